//! Splitting a query into pairs, 64 bytes at a time, and only then decoding them.

use alloc::borrow::Cow;
use alloc::string::String;
use core::convert::Infallible;
use core::iter::FusedIterator;
use core::ops::Range;

use crate::kernel::{Level, Masks, Survey};
use crate::{AsciiSet, Decoder};

const WINDOW: usize = u64::BITS as usize;

/// Bytes that decode to themselves. Others may too, but are looked at.
const PLAIN: AsciiSet = AsciiSet::all_but("%+");

/// The decoded names and values of a query or a form's body, as a browser reads them: `+` is a
/// space, a bad escape stays, and bytes that are not UTF-8 become U+FFFD. To keep those, use
/// [`pairs`]. Text without escapes is borrowed.
///
/// ```
/// let pairs: Vec<_> = urlens::form::parse("a=1&b=x+y&a").collect();
/// assert_eq!(pairs, [("a", "1"), ("b", "x y"), ("a", "")].map(|(n, v)| (n.into(), v.into())));
/// ```
#[inline]
pub fn parse<T: AsRef<[u8]> + ?Sized>(query: &T) -> Parse<'_> {
    Parse(pairs(query))
}

/// The pairs of a query or a form's body, each as it is written and where.
///
/// ```
/// let pair = urlens::form::pairs("a&q=%83e+").last().unwrap();
/// assert_eq!((pair.raw_value(), pair.value_span()), (Some(&b"%83e+"[..]), Some(4..9)));
/// assert_eq!(*pair.value_bytes(), *b"\x83e ");
/// ```
#[inline]
pub fn pairs<T: AsRef<[u8]> + ?Sized>(query: &T) -> Pairs<'_> {
    Pairs::new(query.as_ref())
}

/// The iterator of [`parse`].
#[derive(Clone, Debug)]
pub struct Parse<'a>(Pairs<'a>);

impl<'a> Iterator for Parse<'a> {
    type Item = (Cow<'a, str>, Cow<'a, str>);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let pair = self.0.next()?;
        Some(match pair.source {
            // With no owned name to drop on unwinding, the pair can stay in registers.
            Source::Text(text) if pair.name_is_plain => {
                let (name, value) = (
                    &text[pair.name_span()],
                    pair.lossy(pair.value_or_end(), pair.value_is_plain),
                );
                (name.into(), value)
            }
            _ => (pair.name(), pair.value()),
        })
    }
}

impl FusedIterator for Parse<'_> {}

#[derive(Clone, Copy, Debug)]
enum Source<'a> {
    Text(&'a str),
    Bytes(&'a [u8]),
}

impl<'a> Source<'a> {
    #[inline]
    fn bytes(self) -> &'a [u8] {
        match self {
            Self::Text(text) => text.as_bytes(),
            Self::Bytes(bytes) => bytes,
        }
    }
}

/// The iterator of [`pairs`].
#[derive(Clone, Debug)]
pub struct Pairs<'a> {
    source: Source<'a>,
    /// Where the next pair starts.
    at: usize,
    /// The bits of what has been read are clear.
    window: Window,
}

/// A bit for each of 64 bytes.
#[derive(Clone, Copy, Debug)]
struct Window {
    start: usize,
    ampersands: u64,
    equals: u64,
    encoded: u64,
}

impl Window {
    #[inline]
    fn at(query: &[u8], start: usize) -> Self {
        let bytes = &query[start..query.len().min(start + WINDOW)];
        Level::best().survey(bytes, Look { bytes, start })
    }
}

struct Look<'a> {
    bytes: &'a [u8],
    start: usize,
}

impl Survey for Look<'_> {
    type Output = Window;

    #[inline(always)]
    fn survey(self, masks: impl Masks) -> Window {
        Window {
            start: self.start,
            ampersands: masks.equal(b'&'),
            equals: masks.equal(b'='),
            encoded: masks.outside(&PLAIN.0),
        }
    }

    fn otherwise(self) -> Window {
        let mask = |test: fn(u8) -> bool| {
            self.bytes
                .iter()
                .rev()
                .fold(0, |mask, &byte| mask << 1 | u64::from(test(byte)))
        };
        Window {
            start: self.start,
            ampersands: mask(|byte| byte == b'&'),
            equals: mask(|byte| byte == b'='),
            encoded: mask(|byte| !PLAIN.contains(byte)),
        }
    }
}

impl<'a> Pairs<'a> {
    #[inline]
    fn new(query: &'a [u8]) -> Self {
        let source = Level::best()
            .text(query)
            .map_or(Source::Bytes(query), Source::Text);
        Self {
            source,
            at: 0,
            window: Window::at(query, 0),
        }
    }

    /// Reads up to the next `&` or the end.
    #[inline(always)]
    fn next_piece(&mut self) -> Pair<'a> {
        let (query, start) = (self.source.bytes(), self.at);
        let (mut equals, mut first_encoded, mut encoded_end) = (usize::MAX, usize::MAX, 0);
        let end = loop {
            let window = &mut self.window;
            let own = window.ampersands ^ window.ampersands.wrapping_sub(1);
            let first = |mask: u64| {
                if mask == 0 {
                    usize::MAX
                } else {
                    window.start + mask.trailing_zeros() as usize
                }
            };
            let (encoded, end) = (window.encoded & own, first(window.ampersands));
            equals = equals.min(first(window.equals & own));
            first_encoded = first_encoded.min(first(encoded));
            if encoded != 0 {
                encoded_end = window.start + WINDOW - encoded.leading_zeros() as usize;
            }
            if end != usize::MAX || window.start + WINDOW >= query.len() {
                window.ampersands &= !own;
                window.equals &= !own;
                window.encoded &= !own;
                break end.min(query.len());
            }
            *window = Window::at(query, window.start + WINDOW);
        };
        self.at = end + 1;
        let name_end = equals.min(end);
        Pair {
            source: self.source,
            start,
            name_end,
            end,
            name_is_plain: first_encoded >= name_end,
            value_is_plain: encoded_end <= name_end,
        }
    }
}

impl<'a> Iterator for Pairs<'a> {
    type Item = Pair<'a>;

    #[inline]
    fn next(&mut self) -> Option<Pair<'a>> {
        while self.at < self.source.bytes().len() {
            let pair = self.next_piece();
            if pair.start < pair.end {
                return Some(pair);
            }
        }
        None
    }
}

impl FusedIterator for Pairs<'_> {}

/// One parameter. Spans are in the whole query.
#[derive(Clone, Copy)]
pub struct Pair<'a> {
    source: Source<'a>,
    start: usize,
    name_end: usize,
    end: usize,
    name_is_plain: bool,
    value_is_plain: bool,
}

impl<'a> Pair<'a> {
    /// The whole pair, without an `&`.
    pub fn span(&self) -> Range<usize> {
        self.start..self.end
    }

    /// The name, without the `=`.
    #[inline]
    pub fn name_span(&self) -> Range<usize> {
        self.start..self.name_end
    }

    /// The value, or `None` if there is no `=`.
    #[inline]
    pub fn value_span(&self) -> Option<Range<usize>> {
        (self.name_end < self.end).then(|| self.name_end + 1..self.end)
    }

    /// The name as it is written.
    pub fn raw_name(&self) -> &'a [u8] {
        &self.source.bytes()[self.name_span()]
    }

    /// The value as it is written, or `None` if there is no `=`.
    pub fn raw_value(&self) -> Option<&'a [u8]> {
        Some(&self.source.bytes()[self.value_span()?])
    }

    /// The name as a browser reads it.
    #[inline]
    pub fn name(&self) -> Cow<'a, str> {
        self.lossy(self.name_span(), self.name_is_plain)
    }

    /// The value as a browser reads it. It is empty if there is no `=`.
    #[inline]
    pub fn value(&self) -> Cow<'a, str> {
        self.lossy(self.value_or_end(), self.value_is_plain)
    }

    /// The decoded name, in whatever charset it is.
    pub fn name_bytes(&self) -> Cow<'a, [u8]> {
        decoded_bytes(self.raw_name())
    }

    /// The decoded value, in whatever charset it is.
    pub fn value_bytes(&self) -> Cow<'a, [u8]> {
        decoded_bytes(self.raw_value().unwrap_or_default())
    }

    #[inline]
    pub(super) fn value_or_end(&self) -> Range<usize> {
        self.end.min(self.name_end + 1)..self.end
    }

    /// The name or the value, or an error if it is not UTF-8.
    #[cfg(feature = "serde")]
    #[inline]
    pub(super) fn exact(&self, of_name: bool) -> Result<Cow<'a, str>, crate::Error> {
        const EXACT: Decoder = Decoder::FORM.with_bad_utf8(crate::dialect::BadUtf8::Refuse);
        let (span, is_plain) = if of_name {
            (self.name_span(), self.name_is_plain)
        } else {
            (self.value_or_end(), self.value_is_plain)
        };
        match self.source {
            Source::Text(text) if is_plain => Ok(text[span].into()),
            Source::Text(text) => EXACT
                .decode(&text[span.clone()])
                .map_err(|error| error.shifted(span.start)),
            Source::Bytes(_) => Err(crate::Error::new(crate::error::Cause::DecodedNotUtf8, span)),
        }
    }

    #[inline(always)]
    fn lossy(&self, span: Range<usize>, is_plain: bool) -> Cow<'a, str> {
        match self.source {
            Source::Text(text) => {
                let written = &text[span];
                let decoded = if is_plain {
                    None
                } else {
                    decoded_text(written)
                };
                decoded.map_or(Cow::Borrowed(written), Cow::Owned)
            }
            Source::Bytes(bytes) => Cow::Owned(lossy_text(&bytes[span])),
        }
    }
}

impl core::fmt::Debug for Pair<'_> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Pair")
            .field("name", &self.name())
            .field("span", &self.span())
            .finish_non_exhaustive()
    }
}

/// `None` if nothing changes. A `Cow` would be written through a pointer, which keeps the
/// caller's own out of registers even when it is borrowed.
#[inline]
fn decoded_text(written: &str) -> Option<String> {
    let repaired = || Ok::<_, Infallible>(lossy_text(written.as_bytes()).into());
    match Level::best().decode_text(written, true, repaired) {
        Ok(Cow::Owned(text)) => Some(text),
        Ok(Cow::Borrowed(_)) => None,
    }
}

#[cold]
fn lossy_text(written: &[u8]) -> String {
    String::from_utf8_lossy(&decoded_bytes(written)).into_owned()
}

/// Decodes a name or a value without assuming a charset.
pub(crate) fn decoded_bytes(written: &[u8]) -> Cow<'_, [u8]> {
    const BYTES: Decoder = Decoder::FORM.with_bad_utf8(crate::dialect::BadUtf8::KeepBytes);
    BYTES.decode_bytes(written).unwrap_or(written.into())
}
