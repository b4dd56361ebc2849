//! Dialects in a charset other than UTF-8.

mod decoding;
mod detecting;
mod encoder;
mod encoding;

use alloc::format;

pub(super) use decoding::Decoding;
pub use detecting::Detected;
pub use encoder::{CharsetEncoder, Unmappable};
pub(super) use encoding::Encoding;

use super::Decoder;
use super::input::Conversion;
use crate::charset::runtime::Runtime;
use crate::error::{Cause, causes};
use crate::{Charset, Error};

causes! {
    UnsupportedCharset {
        DialectLacksCharset: "{}", "use another dialect, such as rfc3986 or form";
    }
}

fn unsupported(what: &str, charset: Charset) -> Error {
    Error::new(Cause::DialectLacksCharset, 0..0)
        .with_detail(format!("{what} cannot work in {charset}"))
}

impl Conversion {
    fn runtime(self) -> Option<Runtime> {
        match self {
            Self::Standard | Self::Browser => None,
            Self::Java => Some(Runtime::Java),
            Self::Python => Some(Runtime::Python),
            Self::Php => Some(Runtime::Php),
        }
    }
}

impl Decoder {
    /// Reads the decoded bytes in `charset`, and gives UTF-8. Java, Python, PHP and nkf use their
    /// own tables where those were recorded; all others use the Encoding Standard's.
    ///
    /// The [rule for bad UTF-8](Self::with_bad_utf8) then serves for bytes that are no character.
    /// A dialect that would return such bytes refuses them, except that PHP writes `?`.
    /// `js.decodeURI` and `js.unescape` refuse every value.
    ///
    /// ```
    /// use urlens::{Charset, Decoder};
    ///
    /// let value = "%83e%83X%83g%95%5C";
    /// assert_eq!(Decoder::FORM.with_charset(Charset::SHIFT_JIS).decode(value)?, "テスト表");
    /// // Java converts each run of escapes by itself.
    /// assert_eq!(Decoder::JAVA_URL_DECODER.with_charset(Charset::SHIFT_JIS).decode(value)?, "�e�X�g表");
    /// # Ok::<(), urlens::Error>(())
    /// ```
    #[must_use]
    pub const fn with_charset(mut self, charset: Charset) -> Self {
        if matches!(charset, Charset::UTF_8) {
            self.charset = None;
            return self;
        }
        self.charset = Some(charset);
        self.without_fallback()
    }
}
