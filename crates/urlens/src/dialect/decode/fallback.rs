//! What Node.js and qs do when `decodeURIComponent` throws.

use alloc::string::String;
use alloc::vec::Vec;

use super::walk::Wanted;
use super::{BadEscape, Decoder, Fallback};
use crate::Error;
use crate::dialect::chunks::Piece;
use crate::percent::{escaped_byte, utf8};

impl Decoder {
    pub(super) fn fall_back(
        &self,
        fallback: Fallback,
        value: &[u8],
        out: &mut Vec<u8>,
    ) -> Result<(), Error> {
        let narrows = match fallback {
            Fallback::Undecoded => false,
            Fallback::NarrowUnits => true,
            Fallback::NarrowUnitsIfEscaped => seems_escaped(value),
        };
        let start = out.len();
        self.read_without_escapes(value, out)?;
        if narrows {
            let narrowed = narrow(&out[start..]);
            out.truncate(start);
            out.extend_from_slice(String::from_utf8_lossy(&narrowed).as_bytes());
        }
        Ok(())
    }

    /// Applies only the rules for `+` and for input that is not UTF-8.
    fn read_without_escapes(&self, value: &[u8], out: &mut Vec<u8>) -> Result<(), Error> {
        let lenient = self.clone().with_bad_escape(BadEscape::Keep);
        let mut offset = 0;
        // A `%` at the end of a piece starts no escape.
        for piece in value.split_inclusive(|&byte| byte == b'%') {
            lenient.walk(
                Piece {
                    offset,
                    ..Piece::whole(piece)
                },
                Wanted::Bytes,
                out,
            )?;
            offset += piece.len();
        }
        Ok(())
    }
}

/// `URLSearchParams` decodes only a value with an escape, but skips each `+` while it looks.
fn seems_escaped(value: &[u8]) -> bool {
    let mut recent = [0; 3];
    value.iter().filter(|&&byte| byte != b'+').any(|&byte| {
        recent = [recent[1], recent[2], byte];
        escaped_byte(&recent).is_some()
    })
}

/// Decodes the valid escapes, and keeps the low byte of every other UTF-16 unit.
fn narrow(text: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(text.len());
    for run in text.chunk_by(|_, &next| next != b'%') {
        let escaped = escaped_byte(run);
        bytes.extend(escaped);
        let rest = &run[if escaped.is_some() { 3 } else { 0 }..];
        bytes.extend(utf8::units(rest).map(|unit| unit as u8));
    }
    bytes
}
