//! The crate's one error type.

mod kinds;

use alloc::borrow::Cow;
use alloc::format;
use core::fmt;
use core::ops::Range;

pub(crate) use kinds::Cause;
pub use kinds::ErrorKind;

/// Why input was refused, where, and what to do about it.
///
/// ```
/// let error = urlens::decode("100%").unwrap_err();
/// assert_eq!(error.kind(), urlens::ErrorKind::MalformedEscape);
/// assert_eq!(error.kind().code(), "malformed-escape");
/// assert_eq!(error.span(), 3..4);
/// assert!(error.hint().contains("%25"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    cause: Cause,
    character: Option<char>,
    span: Range<usize>,
}

impl Error {
    pub(crate) fn new(cause: Cause, span: Range<usize>) -> Self {
        Self {
            cause,
            character: None,
            span,
        }
    }

    /// An error about the character at `at`, or about the end of the text.
    pub(crate) fn at_character(cause: Cause, text: &str, at: usize) -> Self {
        let character = text.get(at..).and_then(|rest| rest.chars().next());
        let span = at..at + character.map_or(0, char::len_utf8);
        Self {
            cause,
            character,
            span,
        }
    }

    pub(crate) fn with_span(self, span: Range<usize>) -> Self {
        Self { span, ..self }
    }

    /// The same error, in a text that has `offset` more bytes in front.
    pub(crate) fn shifted(self, offset: usize) -> Self {
        let Range { start, end } = self.span;
        self.with_span(start.saturating_add(offset)..end.saturating_add(offset))
    }

    pub(crate) fn cause(&self) -> Cause {
        self.cause
    }

    /// The kind of fault, for programs.
    pub fn kind(&self) -> ErrorKind {
        self.cause.describe().0
    }

    /// The bytes at fault in the original input. It is empty when something is missing. In a
    /// stream, offsets stop growing at `usize::MAX`.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }

    /// What is wrong, for people. Of the input it holds at most one character, in a form that is
    /// safe to print. Its wording may change.
    pub fn message(&self) -> Cow<'_, str> {
        let message = self.cause.describe().1;
        let Some((before, after)) = message.split_once("{}") else {
            return message.into();
        };
        Cow::Owned(match self.character {
            Some(' ') => format!("{before}a space{after}"),
            Some(visible @ '!'..='~') => format!("{before}`{visible}`{after}"),
            Some(other) => format!("{before}U+{:04X}{after}", u32::from(other)),
            None => format!("{before}the end of the text{after}"),
        })
    }

    /// What to do about it, for people. Its wording may change.
    pub fn hint(&self) -> Cow<'_, str> {
        self.cause.describe().2.into()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} at byte {}", self.message(), self.span.start)
    }
}

impl core::error::Error for Error {}
