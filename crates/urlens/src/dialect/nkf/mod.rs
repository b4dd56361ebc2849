//! Two uses of nkf 2.1.5 that pass for a URL encoder and a URL decoder.
//!
//! nkf is a converter for Japanese mail, and does that work even from UTF-8 to UTF-8. Both dialects
//! therefore send their text through the same stages:
//!
//! 1. `source` hands out the input, decoding `%XX` for [`UrlInput`].
//! 2. `encoded_word` decodes MIME encoded words.
//! 3. `converter` drops a leading BOM and whatever is not UTF-8.
//! 4. `characters` widens half-width katakana and replaces nine symbols.
//!
//! Where this differs from nkf:
//!
//! - `=?ISO-2022-JP?` words are ordinary text. So are, inside other words, the escape sequences that
//!   leave ASCII (`ESC $`, `ESC ( I`, `ESC .`, `ESC N`). Outside words nkf ignores them too.
//! - A run of white space in or after an encoded word is taken to end after 8 KiB.

mod characters;
#[cfg(feature = "nkf-command")]
pub mod command;
mod converter;
mod encoded_word;
mod ring;
mod source;
#[cfg(test)]
mod tests;

use alloc::vec::Vec;

use converter::Converter;

/// `nkf -WwMQ | tr = %`: quoted-printable with `%` for `=`, soft line breaks included.
#[derive(Clone, Debug, Default)]
pub(crate) struct QuotedPrintable {
    converter: Converter,
    line: Line,
}

impl QuotedPrintable {
    /// `nkf -W --oc=CHARSET -MQ | tr = %`, or `None` if nkf has no such charset.
    #[cfg(feature = "charset")]
    pub(crate) fn in_charset(_charset: crate::Charset) -> Option<Self> {
        None
    }

    /// Appends ASCII to `out`. Up to 16 KiB of text waits for the next call.
    pub(crate) fn push(&mut self, text: &str, out: &mut Vec<u8>) {
        self.converter
            .push(text.as_bytes(), &mut |byte| self.line.write(byte, out));
    }

    pub(crate) fn finish(mut self, out: &mut Vec<u8>) {
        self.converter
            .finish(&mut |byte| self.line.write(byte, out));
        if !self.converter.has_aborted() {
            self.line.break_if_full(out);
        }
    }
}

/// `nkf -Ww --url-input`.
#[derive(Clone, Debug)]
pub(crate) struct UrlInput {
    converter: Converter,
}

impl Default for UrlInput {
    fn default() -> Self {
        Self {
            converter: Converter::percent_decoding(),
        }
    }
}

impl UrlInput {
    /// `nkf --ic=CHARSET -w --url-input`, or `None` if nkf has no such charset.
    #[cfg(feature = "charset")]
    pub(crate) fn in_charset(_charset: crate::Charset) -> Option<Self> {
        None
    }

    /// Appends to `out`. Up to 16 KiB of input waits for the next call.
    pub(crate) fn push(&mut self, input: &[u8], out: &mut Vec<u8>) {
        self.converter.push(input, &mut |byte| out.push(byte));
    }

    pub(crate) fn finish(mut self, out: &mut Vec<u8>) {
        self.converter.finish(&mut |byte| out.push(byte));
    }
}

/// The quoted-printable line being written.
#[derive(Clone, Debug, Default)]
struct Line {
    width: u8,
}

impl Line {
    const FULL_WIDTH: u8 = 72;

    fn write(&mut self, byte: u8, out: &mut Vec<u8>) {
        if matches!(byte, b'\r' | b'\n') {
            out.push(byte);
            self.width = 0;
            return;
        }
        self.break_if_full(out);
        if byte.is_ascii_alphanumeric() {
            out.push(byte);
            self.width += 1;
        } else {
            let digit = |nibble: u8| b"0123456789ABCDEF"[usize::from(nibble)];
            out.extend_from_slice(&[b'%', digit(byte >> 4), digit(byte & 0xF)]);
            self.width += 3;
        }
    }

    fn break_if_full(&mut self, out: &mut Vec<u8>) {
        if self.width >= Self::FULL_WIDTH {
            out.extend_from_slice(b"%\n");
            self.width = 0;
        }
    }
}
