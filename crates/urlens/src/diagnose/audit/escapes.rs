//! What the client sent, from what the server wrote.

use alloc::borrow::Cow;
use alloc::vec::Vec;

use crate::log::logged_byte;
use crate::percent::hex_number;

/// How a log writes the bytes that would break its line.
#[derive(Clone, Copy)]
pub(super) enum Escapes {
    /// nginx's and Apache's.
    Server,
    Json,
}

impl Escapes {
    /// A backslash that starts no escape of the log is the client's, and stays.
    pub(super) fn undo(self, written: &[u8]) -> Cow<'_, [u8]> {
        let (mut sent, mut rest) = (Vec::new(), written);
        while let Some(at) = memchr::memchr(b'\\', rest) {
            sent.extend_from_slice(&rest[..at]);
            rest = &rest[at + self.undo_first(&rest[at..], &mut sent)..];
        }
        if rest.len() == written.len() {
            return written.into();
        }
        sent.extend_from_slice(rest);
        sent.into()
    }

    /// Gives the length of what it has read.
    fn undo_first(self, text: &[u8], sent: &mut Vec<u8>) -> usize {
        if let Self::Json = self
            && let Some((character, len)) = json_character(text)
        {
            sent.extend_from_slice(character.encode_utf8(&mut [0; 4]).as_bytes());
            return len;
        }
        // Without `escape=json`, nginx writes `\xNN` into a JSON log too.
        let (byte, len) = match (self, text.get(1)) {
            (_, Some(b'x')) => logged_byte(text).map_or((b'\\', 1), |byte| (byte, 4)),
            (_, Some(&byte @ (b'"' | b'\\'))) | (Self::Json, Some(&byte @ b'/')) => (byte, 2),
            (_, Some(b'b')) => (8, 2),
            (_, Some(b't')) => (b'\t', 2),
            (_, Some(b'n')) => (b'\n', 2),
            (_, Some(b'r')) => (b'\r', 2),
            (Self::Server, Some(b'v')) => (11, 2),
            (Self::Json, Some(b'f')) => (12, 2),
            _ => (b'\\', 1),
        };
        sent.push(byte);
        len
    }
}

fn json_character(text: &[u8]) -> Option<(char, usize)> {
    let units = text
        .chunks_exact(6)
        .map_while(|escape| hex_number(escape.strip_prefix(b"\\u")?));
    let character = char::decode_utf16(units).next()?;
    let character = character.unwrap_or(char::REPLACEMENT_CHARACTER);
    Some((character, 6 * character.len_utf16()))
}

/// The quote that ends a field, or else the end of the text.
pub(super) fn closing_quote(text: &[u8], mut at: usize) -> usize {
    while let Some(len) = text
        .get(at..)
        .and_then(|rest| memchr::memchr2(b'"', b'\\', rest))
    {
        if text[at + len] == b'"' {
            return at + len;
        }
        at += len + 2;
    }
    text.len()
}
