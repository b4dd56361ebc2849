//! Noticing escapes, for the advice that a front gives beside a result.

/// Whether `text` starts with `%XX`.
pub fn starts_with_escape(text: &[u8]) -> bool {
    matches!(text, [b'%', high, low, ..] if high.is_ascii_hexdigit() && low.is_ascii_hexdigit())
}

pub fn first_escape(text: &[u8]) -> Option<&str> {
    let at = memchr::memchr_iter(b'%', text).find(|&at| starts_with_escape(&text[at..]))?;
    str::from_utf8(&text[at..at + 3]).ok()
}

/// An escape that is left in `output` because `input` had a layer more. One that the dialect kept
/// on purpose is no sign of that.
pub fn next_layer<'a>(input: &[u8], output: &'a [u8]) -> Option<&'a str> {
    memchr::memmem::find(input, b"%25")?;
    first_escape(output)
}

/// Appends `bytes`, with an escape for each that is not UTF-8.
pub fn push_as_text(bytes: &[u8], out: &mut Vec<u8>) {
    for chunk in bytes.utf8_chunks() {
        out.extend_from_slice(chunk.valid().as_bytes());
        // A standard refuses no byte.
        let _ = urlens::Encoder::RFC3986.encode_bytes_into(chunk.invalid(), out);
    }
}
