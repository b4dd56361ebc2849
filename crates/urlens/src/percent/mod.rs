//! The pieces of percent-encoding that no dialect disputes: byte sets, escapes and UTF-8.

pub(crate) mod boundary;
mod set;
pub(crate) mod utf8;

pub use set::AsciiSet;

use crate::kernel::hex_value;

/// The byte that `input` starts by escaping as `%XX`.
#[inline]
pub(crate) fn escaped_byte(input: &[u8]) -> Option<u8> {
    match *input {
        [b'%', high, low, ..] => Some(hex_value(high)? << 4 | hex_value(low)?),
        _ => None,
    }
}

/// The UTF-16 unit that `input` starts by escaping as `%uXXXX`.
pub(crate) fn escaped_unit(input: &[u8]) -> Option<u16> {
    let digits = input.strip_prefix(b"%u")?.get(..4)?;
    digits.iter().try_fold(0, |unit, &digit| {
        Some(unit << 4 | u16::from(hex_value(digit)?))
    })
}
