//! What an encoder does with input that is not UTF-8.

use alloc::borrow::Cow;
use alloc::vec::Vec;

use crate::Error;
use crate::dialect::input::{Input, Surrogate};
use crate::error::Cause;
use crate::percent::utf8;

/// Applies an [`Input`] rule to the pieces of one value.
#[derive(Clone, Debug)]
pub(super) struct Repair {
    input: Input,
    /// A surrogate that waits to be merged, and the length of the input that it came from.
    waiting: Option<(u16, usize)>,
}

impl Repair {
    pub(super) fn new(input: Input) -> Self {
        Self {
            input,
            waiting: None,
        }
    }

    pub(super) fn apply<'a>(
        &mut self,
        piece: &'a [u8],
        last: bool,
    ) -> Result<Cow<'a, [u8]>, Error> {
        let (Input::Text(rule) | Input::TextOrBytes(rule)) = self.input else {
            return Ok(Cow::Borrowed(piece));
        };
        if self.waiting.is_none() && utf8::is_valid(piece) {
            return Ok(Cow::Borrowed(piece));
        }
        let mut out = Vec::with_capacity(piece.len());
        let mut at = 0;
        while let rest @ [byte, ..] = &piece[at..] {
            if let Some(character) = utf8::first_char(rest) {
                self.push_char(character, &mut out);
                at += character.len_utf8();
            } else if let Some(unit) = utf8::first_surrogate(rest) {
                if !self.push_surrogate(unit, rule, &mut out) {
                    return Err(Error::new(Cause::LoneSurrogate, at..at + 3));
                }
                at += 3;
            } else if matches!(self.input, Input::TextOrBytes(_)) {
                out.push(*byte);
                at += 1;
            } else {
                return Err(Error::new(Cause::InputNotUtf8, at..at + 1));
            }
        }
        match self.waiting {
            // The last piece of a stream is longer than any character, so it holds this one.
            Some((_, len)) if last => {
                Err(Error::new(Cause::LoneSurrogate, at.saturating_sub(len)..at))
            }
            _ => Ok(Cow::Owned(out)),
        }
    }

    fn push_char(&mut self, character: char, out: &mut Vec<u8>) {
        let Some((surrogate, _)) = self.waiting.take() else {
            return utf8::push_char(character, out);
        };
        let mut buffer = [0; 2];
        let units = character.encode_utf16(&mut buffer);
        utf8::push_char(utf8::join_pair(surrogate, units[0]), out);
        // Taking the first half of a real pair leaves its second half alone in turn.
        self.waiting = units.get(1).map(|&low| (low, character.len_utf8()));
    }

    /// Returns whether the rule accepts it.
    fn push_surrogate(&mut self, unit: u16, rule: Surrogate, out: &mut Vec<u8>) -> bool {
        match rule {
            Surrogate::Keep => utf8::push_unit(unit, out),
            Surrogate::Replace(text) => out.extend_from_slice(text.as_bytes()),
            Surrogate::RefuseHigh if utf8::LOW_SURROGATES.contains(&unit) => {
                out.extend_from_slice(utf8::REPLACEMENT);
            }
            Surrogate::Refuse | Surrogate::RefuseHigh => return false,
            Surrogate::MergeWithNext => match self.waiting.take() {
                Some((first, _)) => utf8::push_char(utf8::join_pair(first, unit), out),
                None => self.waiting = Some((unit, 3)),
            },
        }
        true
    }
}
