//! Unit's percent-decoding, which is strict in rules and lenient in a request's query.

use alloc::vec::Vec;

use crate::Error;
use crate::error::Cause;
use crate::percent::{escaped_byte, malformed_escape};

/// What a `+` stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Plus {
    Literal,
    Space,
}

/// Appends `text` decoded. A malformed escape stays as it is.
pub(super) fn decode_into(text: &[u8], plus: Plus, out: &mut Vec<u8>) {
    let mut at = 0;
    while let Some(&raw) = text.get(at) {
        let (byte, length) = match escaped_byte(&text[at..]) {
            Some(byte) => (byte, 3),
            None if raw == b'+' && plus == Plus::Space => (b' ', 1),
            None => (raw, 1),
        };
        out.push(byte);
        at += length;
    }
}

pub(super) fn decoded(text: &str, plus: Plus) -> Vec<u8> {
    let mut out = Vec::new();
    decode_into(text.as_bytes(), plus, &mut out);
    out
}

/// Refuses the first malformed escape in a string of the rules.
pub(super) fn check_escapes(text: &str) -> Result<(), Error> {
    let bytes = text.as_bytes();
    let mut percents = text.match_indices('%');
    match percents.find(|&(at, _)| escaped_byte(&bytes[at..]).is_none()) {
        Some((at, _)) => Err(Error::new(
            Cause::RulesEscape,
            malformed_escape(bytes, at).span(),
        )),
        None => Ok(()),
    }
}
