//! A model of nkf 2.1.5, for the command and for two uses of nkf that pass for a URL encoder and a
//! URL decoder.
//!
//! nkf is a converter for Japanese mail, and does that work even from UTF-8 to UTF-8. All text
//! therefore goes through the same stages:
//!
//! 1. `source` hands out the input, decoding `%XX` for [`UrlInput`].
//! 2. `encoded_word` decodes MIME encoded words.
//! 3. `converter` drops a leading BOM, and turns bytes into `jis` codes in the charset that is given
//!    or that `detector` finds. It drops whatever is not in that charset.
//! 4. `writer` widens half-width katakana, writes the output's charset, and adds a MIME encoding.
//!
//! Where this differs from nkf:
//!
//! - The UTF-8 dialects do without tables, so to them `=?ISO-2022-JP?` words are ordinary text. So
//!   are, inside other words, the escape sequences that leave ASCII (`ESC $`, `ESC ( I`). Outside
//!   words nkf ignores them too.
//! - A byte order mark under `-MB`, and one crash under `-M`, are written properly.
//! - A run of white space in or after an encoded word is taken to end after 8 KiB.

#![cfg_attr(
    not(feature = "nkf-command"),
    allow(
        dead_code,
        unused_imports,
        reason = "only the command makes every choice"
    )
)]

#[cfg(feature = "nkf-command")]
pub mod command;
mod converter;
mod detector;
mod encoded_word;
#[cfg(feature = "nkf-command")]
mod flags;
mod jis;
mod kana;
mod ring;
mod settings;
mod source;
#[cfg(test)]
mod tests;
mod writer;

use alloc::boxed::Box;
use alloc::vec::Vec;

use converter::Converter;
use settings::{Encoding, Settings};
use writer::{QuotedLines, Transfer};

/// `nkf -WwMQ | tr = %`: quoted-printable with `%` for `=`, soft line breaks included.
#[derive(Clone, Debug)]
pub(crate) struct QuotedPrintable {
    converter: Box<Converter>,
}

impl Default for QuotedPrintable {
    fn default() -> Self {
        Self::new(Settings::UTF_8)
    }
}

impl QuotedPrintable {
    /// `nkf -W --oc=CHARSET -MQ | tr = %`, or `None` if nkf has no such charset.
    #[cfg(feature = "charset")]
    pub(crate) fn in_charset(charset: crate::Charset) -> Option<Self> {
        Some(Self::new(between(Encoding::UTF_8, encoding_of(charset)?)))
    }

    fn new(settings: Settings) -> Self {
        Self {
            converter: Converter::new(settings, Transfer::Quoted(QuotedLines::new(b'%'))).into(),
        }
    }

    /// Appends ASCII to `out`. Up to 16 KiB of text waits for the next call.
    pub(crate) fn push(&mut self, text: &str, out: &mut Vec<u8>) {
        self.converter.push(text.as_bytes(), out);
    }

    pub(crate) fn finish(mut self, out: &mut Vec<u8>) {
        self.converter.finish(out);
    }
}

/// `nkf -Ww --url-input`.
#[derive(Clone, Debug)]
pub(crate) struct UrlInput {
    converter: Box<Converter>,
}

impl Default for UrlInput {
    fn default() -> Self {
        Self::new(Settings::UTF_8)
    }
}

impl UrlInput {
    /// `nkf --ic=CHARSET -w --url-input`, or `None` if nkf has no such charset.
    #[cfg(feature = "charset")]
    pub(crate) fn in_charset(charset: crate::Charset) -> Option<Self> {
        Some(Self::new(between(encoding_of(charset)?, Encoding::UTF_8)))
    }

    fn new(mut settings: Settings) -> Self {
        settings.decodes_percent = true;
        Self {
            converter: Converter::new(settings, Transfer::Plain).into(),
        }
    }

    /// Appends to `out`. Up to 16 KiB of input waits for the next call.
    pub(crate) fn push(&mut self, input: &[u8], out: &mut Vec<u8>) {
        self.converter.push(input, out);
    }

    pub(crate) fn finish(mut self, out: &mut Vec<u8>) {
        self.converter.finish(out);
    }
}

#[cfg(feature = "charset")]
fn encoding_of(charset: crate::Charset) -> Option<Encoding> {
    use crate::Charset;

    Some(match charset {
        Charset::UTF_8 => Encoding::UTF_8,
        Charset::SHIFT_JIS => Encoding::SHIFT_JIS,
        Charset::WINDOWS_31J => Encoding::WINDOWS_31J,
        Charset::EUC_JP => Encoding::EUC_JP,
        Charset::ISO_2022_JP => Encoding::ISO_2022_JP,
        _ => return None,
    })
}

/// Naming UTF-8 must give what naming nothing gives.
#[cfg(feature = "charset")]
fn between(input: Encoding, output: Encoding) -> Settings {
    if input == output {
        return Settings::UTF_8;
    }
    Settings {
        input: Some(input),
        output,
        ..Settings::DEFAULT
    }
}
