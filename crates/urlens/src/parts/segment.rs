//! The pieces of a path.

use core::fmt;

/// What stands between two slashes of a path, still encoded.
///
/// RFC 1808 and RFC 2396 let a segment carry parameters after `;`, and servlet containers still
/// read them. To later standards a `;` is just a character.
///
/// ```
/// let uri = urlens::Uri::parse("/cars;color=red;new/a%3Bb")?;
/// let segments: Vec<_> = uri.segments().collect();
/// assert_eq!(segments[0].name(), "cars");
/// assert!(segments[0].params().eq([("color", Some("red")), ("new", None)]));
/// assert_eq!(segments[1].name(), "a%3Bb");
/// # Ok::<(), urlens::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Segment<'a>(&'a str);

impl<'a> Segment<'a> {
    /// The whole segment.
    pub fn as_str(&self) -> &'a str {
        self.0
    }

    /// What comes before the first `;`.
    pub fn name(&self) -> &'a str {
        self.0.split_once(';').map_or(self.0, |(name, _)| name)
    }

    /// Each parameter's name, and what follows its first `=`.
    pub fn params(&self) -> impl Iterator<Item = (&'a str, Option<&'a str>)> + use<'a> {
        let split = |param: &'a str| {
            param
                .split_once('=')
                .map_or((param, None), |(name, value)| (name, Some(value)))
        };
        self.0.split(';').skip(1).map(split)
    }
}

impl fmt::Display for Segment<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.0)
    }
}

/// An empty path has no segment, and `/` has one that is empty.
pub(crate) fn segments(path: &str) -> impl DoubleEndedIterator<Item = Segment<'_>> {
    let mut segments = path.split('/');
    if path.is_empty() || path.starts_with('/') {
        segments.next();
    }
    segments.map(Segment)
}
