//! The crate's one error type.

use core::fmt;
use core::ops::Range;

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
    span: Range<usize>,
}

impl Error {
    pub(crate) fn new(cause: Cause, span: Range<usize>) -> Self {
        Self { cause, span }
    }

    /// The same error, in a text that has `offset` more bytes in front.
    pub(crate) fn shifted(self, offset: usize) -> Self {
        let Range { start, end } = self.span;
        Self::new(
            self.cause,
            start.saturating_add(offset)..end.saturating_add(offset),
        )
    }

    pub(crate) fn cause(&self) -> Cause {
        self.cause
    }

    /// The kind of fault, for programs.
    pub fn kind(&self) -> ErrorKind {
        self.cause.describe().0
    }

    /// The bytes at fault in the original input. It is empty when something is missing.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }

    /// What is wrong, for people. It never quotes the input, and its wording may change.
    pub fn message(&self) -> &str {
        self.cause.describe().1
    }

    /// What to do about it, for people. Its wording may change.
    pub fn hint(&self) -> &str {
        self.cause.describe().2
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} at byte {}", self.message(), self.span.start)
    }
}

impl core::error::Error for Error {}

/// Declares the kinds with their codes, and under each the causes that share it.
macro_rules! kinds {
    ($(
        $(#[$doc:meta])*
        $kind:ident = $code:literal {
            $($(#[$only:meta])* $cause:ident: $message:literal, $hint:literal;)*
        }
    )*) => {
        /// The kinds of [`Error`].
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum ErrorKind {
            $($(#[$doc])* $kind,)*
        }

        impl ErrorKind {
            /// A stable name in kebab case, the same one that the command line prints.
            pub const fn code(self) -> &'static str {
                match self {
                    $(Self::$kind => $code,)*
                }
            }
        }

        /// Finer than [`ErrorKind`], so that messages can be specific without a promise.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Cause {
            $($($(#[$only])* $cause,)*)*
        }

        impl Cause {
            const fn describe(self) -> (ErrorKind, &'static str, &'static str) {
                match self {
                    $($($(#[$only])* Self::$cause => (ErrorKind::$kind, $message, $hint),)*)*
                }
            }
        }
    };
}

kinds! {
    /// A `%` is not followed by two hex digits.
    MalformedEscape = "malformed-escape" {
        StrayPercent: "`%` is not followed by two hex digits",
            "a percent sign that stands for itself is written `%25`";
        CutEscape: "the text ends inside an escape",
            "the text may have been cut short; a percent sign that stands for itself is written `%25`";
        UnicodeEscape: "`%uXXXX` is not a percent escape",
            "it comes from JavaScript's escape(), which the dialect js.unescape undoes";
    }
    /// The text ends before the last byte of a UTF-8 character.
    TruncatedCharacter = "truncated-character" {
        CutCharacter: "the text ends inside a UTF-8 character",
            "it was cut short after encoding, or it is in another charset";
    }
    /// Bytes are not UTF-8 where text is needed.
    InvalidUtf8 = "invalid-utf8" {
        DecodedNotUtf8: "the decoded bytes are not UTF-8",
            "the text is in another charset, such as Shift_JIS or windows-1252, or it is binary data";
        InputNotUtf8: "the input is not UTF-8, and this function takes only text",
            "convert the input to UTF-8, or use a dialect that works on bytes, such as rfc3986";
    }
    /// Half of a UTF-16 surrogate pair stands alone.
    LoneSurrogate = "lone-surrogate" {
        LoneSurrogate: "half of a UTF-16 surrogate pair stands alone",
            "the text was probably cut in the middle of an emoji; cut between characters";
    }
    /// The input is past a limit, which the message names.
    TooLong = "too-long" {
        PastHeldWindow: "this would change output that was written more than 1 MiB ago",
            "the dialect's answer depends on the whole value, so convert it in one piece or use another dialect";
    }
}
