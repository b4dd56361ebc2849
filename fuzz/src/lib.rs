//! What the fuzz targets share.

/// The answer, if there is one. An error must have its place inside the input.
#[track_caller]
pub fn checked<T>(outcome: Result<T, urlens::Error>, input: impl AsRef<[u8]>) -> Option<T> {
    if let Err(error) = &outcome {
        assert!(input.as_ref().get(error.span()).is_some(), "{error:?}");
    }
    outcome.ok()
}

/// One of the items, by any byte.
pub fn pick<T>(items: &[T], choice: u8) -> &T {
    &items[usize::from(choice) % items.len()]
}

/// What stands before and after the last line break, so that the first may hold others.
pub fn two_lines(text: &str) -> (&str, &str) {
    text.rsplit_once('\n').unwrap_or((text, ""))
}
