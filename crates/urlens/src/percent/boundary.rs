//! Where encoded text can be cut without splitting an escape or a character.

use super::utf8;

/// The longest escape: Java reads `%` and two digits of three bytes each.
const LONGEST_ESCAPE: usize = 7;

/// How far past a place one must see to know that it is a boundary.
pub(crate) const LOOKAHEAD: usize = LONGEST_ESCAPE + 1;

/// A boundary is always this close: an escape to get in step, then a character of four escapes.
pub(crate) const LOOKBEHIND: usize = 64;

/// What an escape stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Escape {
    /// A byte, which may be part of a character.
    Byte(u8),
    /// A UTF-16 unit, which may be half of a character.
    Unit(u16),
    /// Nothing: a break in a long line.
    LineBreak,
}

/// The last boundary at or before `limit`, or 0. `escape` reads the escape that a slice starts
/// with, and gives its length.
pub(crate) fn last_boundary(
    text: &[u8],
    limit: usize,
    escape: impl Fn(&[u8]) -> Option<(Escape, usize)>,
) -> usize {
    if limit >= text.len() {
        return text.len();
    }
    let outside_escapes = |&at: &usize| {
        text[at] == b'%' || !text[at.saturating_sub(LONGEST_ESCAPE - 1)..at].contains(&b'%')
    };
    let window = limit.saturating_sub(LOOKBEHIND - LONGEST_ESCAPE)..limit;
    let mut at = window.into_iter().find(outside_escapes).unwrap_or(0);
    // What came before the window is unknown, so assume the worst.
    let (mut bytes_due, mut low_half_due) = if at == 0 { (0, false) } else { (3, true) };
    let mut boundary = 0;
    while at <= limit {
        let rest = &text[at..];
        let surrogate = || utf8::first_surrogate(rest).map(|unit| (Escape::Unit(unit), 3));
        let (token, len) = escape(rest)
            .or_else(surrogate)
            .unwrap_or((Escape::Byte(rest[0]), 1));
        let continues = match token {
            Escape::Byte(byte) => bytes_due > 0 && utf8::CONTINUATION.contains(&byte),
            Escape::Unit(unit) => low_half_due && utf8::LOW_SURROGATES.contains(&unit),
            Escape::LineBreak => bytes_due > 0,
        };
        if !continues {
            boundary = at;
        }
        (bytes_due, low_half_due) = match token {
            Escape::Byte(_) if continues => (bytes_due - 1, false),
            Escape::Byte(lead) => (utf8::sequence(lead).map_or(0, |(len, _)| len - 1), false),
            Escape::Unit(unit) => (0, utf8::HIGH_SURROGATES.contains(&unit)),
            Escape::LineBreak => (bytes_due, false),
        };
        at += len;
    }
    boundary
}

/// The plain `%XX`, for [`last_boundary`].
pub(crate) fn byte_escape(text: &[u8]) -> Option<(Escape, usize)> {
    super::escaped_byte(text).map(|byte| (Escape::Byte(byte), 3))
}

/// `%uXXXX`, for [`last_boundary`].
pub(crate) fn unit_escape(text: &[u8]) -> Option<(Escape, usize)> {
    super::escaped_unit(text).map(|unit| (Escape::Unit(unit), 6))
}

/// JavaScript's `escape`, in which `%XX` is a whole character too.
pub(crate) fn latin1_or_unit_escape(text: &[u8]) -> Option<(Escape, usize)> {
    let latin1 = super::escaped_byte(text).map(|byte| (Escape::Unit(byte.into()), 3));
    latin1.or_else(|| unit_escape(text))
}
