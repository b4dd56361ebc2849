//! `&name;` and `&#number;` as Apache Commons Lang 3 has them.

use super::rewriter::{Rewriter, characters, run_length};
use super::{Options, html4_names};
use crate::Error;
use crate::error::{Cause, causes};
use crate::percent::utf8;

causes! {
    InvalidEscape {
        ReferencePastUnicode: "the character reference is above U+10FFFF",
            "no character has that number; the format html-attribute reads it as U+FFFD, as browsers do";
    }
}

const XML: [(char, &str); 5] = [
    ('"', "quot"),
    ('&', "amp"),
    ('\'', "apos"),
    ('<', "lt"),
    ('>', "gt"),
];

pub(super) fn escape_html4(text: &mut Rewriter<'_>, _: Options) -> Result<(), Error> {
    escape(text, |character| match character {
        '?'..='\u{9F}' => None,
        _ => html4_names::name_of(character),
    })
}

pub(super) fn escape_xml(text: &mut Rewriter<'_>, _: Options) -> Result<(), Error> {
    escape(text, |character| {
        Some(XML.iter().find(|entity| entity.0 == character)?.1)
    })
}

pub(super) fn unescape_html4(text: &mut Rewriter<'_>) -> Result<(), Error> {
    unescape(text, html4_names::character_of)
}

pub(super) fn unescape_xml(text: &mut Rewriter<'_>) -> Result<(), Error> {
    unescape(text, |name| {
        Some(XML.iter().find(|entity| entity.1.as_bytes() == name)?.0)
    })
}

pub(super) fn escape(
    text: &mut Rewriter<'_>,
    name_of: impl Fn(char) -> Option<&'static str>,
) -> Result<(), Error> {
    for (span, character) in characters(text.input) {
        if let Some(name) = name_of(character) {
            text.replace_with(span, |out| {
                out.push(b'&');
                out.extend_from_slice(name.as_bytes());
                out.push(b';');
            });
        }
    }
    Ok(())
}

fn unescape(text: &mut Rewriter<'_>, character_of: fn(&[u8]) -> Option<char>) -> Result<(), Error> {
    text.at_each(b'&', |text, at| {
        let rest = &text.input[at + 1..];
        let number = number(rest);
        let len = number.map_or_else(|| name(rest).len(), |(_, len)| len);
        if rest.get(len) != Some(&b';') {
            return Ok(None);
        }
        let span = at..at + len + 2;
        let code = match number {
            Some((code, _)) => Some(code).filter(|code| i32::try_from(*code).is_ok()),
            None => character_of(&rest[..len]).map(u32::from),
        };
        let Some(code) = code else {
            return Ok(None);
        };
        match (char::from_u32(code), u16::try_from(code)) {
            (Some(character), _) => text.replace_by_char(span.clone(), character),
            (_, Ok(half)) => text.replace_with(span.clone(), |out| utf8::push_unit(half, out)),
            _ => return Err(Error::new(Cause::ReferencePastUnicode, span)),
        }
        Ok(Some(span.end))
    })
}

/// The letters and digits that `text` starts with.
pub(super) fn name(text: &[u8]) -> &[u8] {
    &text[..run_length(text, u8::is_ascii_alphanumeric)]
}

/// The `#123` or `#x7B` that `text` starts with: its value, which saturates, and its length.
pub(super) fn number(text: &[u8]) -> Option<(u32, usize)> {
    let (radix, start) = match text {
        [b'#', b'x' | b'X', ..] => (16, 2),
        [b'#', ..] => (10, 1),
        _ => return None,
    };
    let digits = text[start..]
        .iter()
        .map_while(|&byte| char::from(byte).to_digit(radix));
    let (value, end) = digits.fold((0_u32, start), |(value, end), digit| {
        (value.saturating_mul(radix).saturating_add(digit), end + 1)
    });
    (end > start).then_some((value, end))
}
