//! Users' text on a terminal: made harmless, measured and wrapped.

use std::borrow::Cow;
use std::fmt::Write;

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// Reports for people fit this many columns.
pub const COLUMNS: usize = 80;

/// Whether a terminal would act on the character, or reorder its neighbours.
pub fn is_dangerous(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{61C}' | '\u{200E}' | '\u{200F}' | '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// The text, with dangerous characters and bytes that are not UTF-8 as backslash escapes.
pub fn visible(bytes: &[u8]) -> Cow<'_, str> {
    // With no branch for each byte, so that it is vectorized.
    let is_printable_ascii = bytes
        .iter()
        .fold(true, |all, byte| all & matches!(byte, b' '..=b'~'));
    if let Ok(text) = str::from_utf8(bytes)
        && (is_printable_ascii || !text.contains(is_dangerous))
    {
        return Cow::Borrowed(text);
    }
    let mut shown = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        for character in chunk.valid().chars() {
            match character {
                _ if !is_dangerous(character) => shown.push(character),
                '\0'..='\x7F' => shown.extend((character as u8).escape_ascii().map(char::from)),
                _ => shown.extend(character.escape_unicode()),
            }
        }
        // Writing to a string cannot fail.
        let _ = write!(shown, "{}", chunk.invalid().escape_ascii());
    }
    Cow::Owned(shown)
}

/// Fills lines of `COLUMNS` with the words of `text`, after `lead` and then under its end.
pub fn wrap(lead: &str, text: &str) -> String {
    let indent = lead.width();
    let (mut lines, mut column) = (String::from(lead), indent);
    for word in text.split(' ') {
        if column > indent {
            let fits = column + 1 + word.width() <= COLUMNS;
            lines += &if fits {
                " ".into()
            } else {
                format!("\n{:indent$}", "")
            };
            column = if fits { column + 1 } else { indent };
        }
        for character in word.split_inclusive(|_| true) {
            if column + character.width() > COLUMNS {
                lines += &format!("\n{:indent$}", "");
                column = indent;
            }
            lines += character;
            column += character.width();
        }
    }
    lines
}

/// The text within `columns`, ending in `…` if it was cut.
pub fn shorten(text: &str, columns: usize) -> Cow<'_, str> {
    let (mut width, mut cut) = (0, 0);
    for (at, character) in text.char_indices() {
        if width < columns {
            cut = at;
        }
        width += character.width().unwrap_or(0).max(1);
        if width > columns {
            return format!("{}…", &text[..cut]).into();
        }
    }
    text.into()
}
