//! UTF-8 by hand, for the places where its bytes are spread over escapes or it holds surrogates.
//!
//! Many runtimes' strings can hold half of a surrogate pair. Such a half is written here as
//! UTF-8 would write it, in three bytes, as in WTF-8.

use alloc::vec::Vec;
use core::ops::RangeInclusive;

pub(crate) const REPLACEMENT: &[u8] = "\u{FFFD}".as_bytes();
pub(crate) const CONTINUATION: RangeInclusive<u8> = 0x80..=0xBF;
pub(crate) const HIGH_SURROGATES: RangeInclusive<u16> = 0xD800..=0xDBFF;
pub(crate) const LOW_SURROGATES: RangeInclusive<u16> = 0xDC00..=0xDFFF;

/// The length of the character that `lead` starts, and what its second byte may be
/// (Unicode, table 3-7). `None` if no multi-byte character starts so.
pub(crate) fn sequence(lead: u8) -> Option<(usize, RangeInclusive<u8>)> {
    Some(match lead {
        0xC2..=0xDF => (2, CONTINUATION),
        0xE0 => (3, 0xA0..=0xBF),
        0xED => (3, 0x80..=0x9F),
        0xE1..=0xEF => (3, CONTINUATION),
        0xF0 => (4, 0x90..=0xBF),
        0xF1..=0xF3 => (4, CONTINUATION),
        0xF4 => (4, 0x80..=0x8F),
        _ => return None,
    })
}

/// The character that `input` starts with.
pub(crate) fn first_char(input: &[u8]) -> Option<char> {
    let len = sequence(*input.first()?).map_or(1, |(len, _)| len);
    str::from_utf8(input.get(..len)?).ok()?.chars().next()
}

/// The surrogate that `input` starts with, in its three-byte form.
pub(crate) fn first_surrogate(input: &[u8]) -> Option<u16> {
    match *input {
        [0xED, second @ 0xA0..=0xBF, third @ 0x80..=0xBF, ..] => {
            Some(0xD000 | u16::from(second & 0x3F) << 6 | u16::from(third & 0x3F))
        }
        _ => None,
    }
}

/// Appends a UTF-16 unit, even a surrogate.
pub(crate) fn push_unit(unit: u16, out: &mut Vec<u8>) {
    match char::from_u32(unit.into()) {
        Some(character) => push_char(character, out),
        None => out.extend([
            0xED,
            0x80 | (unit >> 6 & 0x3F) as u8,
            0x80 | (unit & 0x3F) as u8,
        ]),
    }
}

pub(crate) fn push_char(character: char, out: &mut Vec<u8>) {
    out.extend_from_slice(character.encode_utf8(&mut [0; 4]).as_bytes());
}

/// The character that the low ten bits of two units make, whether or not they are surrogates.
pub(crate) fn join_pair(high: u16, low: u16) -> char {
    let code = 0x10000 + (u32::from(high & 0x3FF) << 10 | u32::from(low & 0x3FF));
    char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER)
}

/// The UTF-16 units of text that may hold surrogates. Stops at anything else.
pub(crate) fn units(mut text: &[u8]) -> impl Iterator<Item = u16> {
    let characters = core::iter::from_fn(move || {
        let mut units = [0; 2];
        let (count, len) = match first_char(text) {
            Some(character) => (
                character.encode_utf16(&mut units).len(),
                character.len_utf8(),
            ),
            None => {
                units[0] = first_surrogate(text)?;
                (1, 3)
            }
        };
        text = &text[len..];
        Some(units.into_iter().take(count))
    });
    characters.flatten()
}

pub(crate) fn is_valid(bytes: &[u8]) -> bool {
    simdutf8::basic::from_utf8(bytes).is_ok()
}
