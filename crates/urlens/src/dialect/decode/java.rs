//! Java 17 reads the two characters after a `%` with `Integer.parseInt`, which accepts far more
//! than hex digits.

use crate::percent::boundary::Escape;
use crate::percent::utf8;

/// The zero of each run of decimal digits (general category Nd) outside ASCII that fits one
/// UTF-16 unit.
const ZEROS: [u32; 36] = [
    0x0660, 0x06F0, 0x07C0, 0x0966, 0x09E6, 0x0A66, 0x0AE6, 0x0B66, 0x0BE6, 0x0C66, 0x0CE6, 0x0D66,
    0x0DE6, 0x0E50, 0x0ED0, 0x0F20, 0x1040, 0x1090, 0x17E0, 0x1810, 0x1946, 0x19D0, 0x1A80, 0x1A90,
    0x1B50, 0x1BB0, 0x1C40, 0x1C50, 0xA620, 0xA8D0, 0xA900, 0xA9D0, 0xA9F0, 0xAA50, 0xABF0, 0xFF10,
];

const FULL_WIDTH_OFFSET: u32 = 'Ａ' as u32 - 'A' as u32;

/// The escape that `input` starts with, and its length.
pub(super) fn lax_escape(input: &[u8]) -> Option<(Escape, usize)> {
    let digits = input.strip_prefix(b"%")?;
    let first = utf8::first_char(digits)?;
    let second = utf8::first_char(&digits[first.len_utf8()..])?;
    let value = match (first, digit(second)?) {
        ('+', low) | ('-', low @ 0) => low,
        (_, low) => digit(first)? << 4 | low,
    };
    Some((
        Escape::Byte(value as u8),
        1 + first.len_utf8() + second.len_utf8(),
    ))
}

/// `Character.digit(character, 16)`.
pub(crate) fn digit(character: char) -> Option<u32> {
    let code = u32::from(character);
    match character {
        'Ａ'..='Ｆ' | 'ａ'..='ｆ' => char::from_u32(code - FULL_WIDTH_OFFSET)?.to_digit(16),
        '\0'..='\x7F' => character.to_digit(16),
        _ => ZEROS
            .iter()
            .map(|zero| code.wrapping_sub(*zero))
            .find(|value| *value < 10),
    }
}
