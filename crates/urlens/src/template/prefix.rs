//! The first characters of a value, for `{name:3}`.

use crate::percent::escaped_byte;

/// Where escapes are kept, one that spells a character counts as one and is never cut.
pub(super) fn prefix(value: &str, length: u16, keeps_escapes: bool) -> &str {
    let mut end = 0;
    for _ in 0..length {
        let rest = &value[end..];
        let Some(character) = rest.chars().next() else {
            break;
        };
        let escaped = keeps_escapes.then(|| escaped_length(rest)).flatten();
        end += escaped.unwrap_or(character.len_utf8());
    }
    &value[..end]
}

/// The length of the escaped character that starts `text`, or of one escape if it is not UTF-8.
fn escaped_length(text: &str) -> Option<usize> {
    let mut bytes = [0; 4];
    let mut count = 0;
    for (slot, byte) in bytes
        .iter_mut()
        .zip(text.as_bytes().chunks(3).map_while(escaped_byte))
    {
        *slot = byte;
        count += 1;
    }
    let first = bytes[..count].utf8_chunks().next()?.valid().chars().next();
    Some(3 * first.map_or(1, char::len_utf8))
}
