//! The fewest steps between a text and what arrived.
//!
//! An encoder puts a character at most one layer of escapes deeper, and a decoder lifts it by at
//! most one. So two texts are read side by side, as far as they spell the same characters.

use alloc::vec::Vec;

use super::Op;
use super::action::DELIMITERS;
use crate::percent::escaped_byte;

/// The most bytes that are compared.
const FARTHEST: usize = 2048;

/// A byte under `layers` layers of escapes: `%2541` is `A` under two.
#[derive(Clone, Copy)]
pub(super) struct Buried {
    pub(super) byte: u8,
    layers: usize,
}

/// What stands for a `%uXXXX`.
pub(super) const WIDE: u8 = 0xFF;

/// Takes one byte off the front of `text`, with all its escapes.
#[inline]
pub(super) fn dig(text: &mut &[u8]) -> Option<Buried> {
    let (&first, mut rest) = text.split_first()?;
    let (mut byte, mut layers) = (first, 0);
    while byte == b'%' {
        (byte, rest) = match *rest {
            [b'u', a, b, c, d, ..] if [a, b, c, d].iter().all(u8::is_ascii_hexdigit) => {
                (WIDE, &rest[5..])
            }
            [high, low, ..] => match escaped_byte(&[b'%', high, low]) {
                Some(byte) => (byte, &rest[2..]),
                None => break,
            },
            _ => break,
        };
        layers += 1;
    }
    *text = rest;
    Some(Buried { byte, layers })
}

/// The bytes of a text, with only the first of each run outside ASCII, since charsets differ in those.
fn outline<'a>(text: &'a mut &[u8]) -> impl Iterator<Item = Buried> + 'a {
    let mut was_ascii = true;
    core::iter::from_fn(|| dig(text)).filter(move |it| {
        core::mem::replace(&mut was_ascii, it.byte.is_ascii()) || it.byte.is_ascii()
    })
}

/// The steps that cannot be done without.
#[derive(Clone, Copy, Default)]
pub(super) struct Gap {
    encodings: u8,
    decodings: u8,
    cuts: u8,
}

impl Gap {
    pub(super) fn steps(self) -> usize {
        usize::from(self.encodings) + usize::from(self.decodings) + usize::from(self.cuts)
    }

    pub(super) fn is_narrowed_by(self, op: Op) -> bool {
        match op {
            Op::Encode => self.encodings > 0,
            Op::Decode => self.decodings > 0,
            Op::Cut => self.cuts > 0,
            _ => false,
        }
    }
}

/// How the bytes outside ASCII compare with those that arrived, under whatever escapes.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Likeness {
    #[default]
    Different,
    /// As far as those go.
    SameStart,
    /// No charset is left to apply.
    Same,
}

fn foreign_bytes<'a>(text: &'a mut &[u8]) -> impl Iterator<Item = u8> + 'a {
    let bytes = core::iter::from_fn(|| dig(text)).map(|it| it.byte);
    bytes.filter(|byte| !byte.is_ascii()).take(FARTHEST)
}

pub(super) struct Goal {
    outline: Vec<Buried>,
    foreign_bytes: Vec<u8>,
}

impl Goal {
    pub(super) fn new(got: &[u8]) -> Self {
        Self {
            outline: outline(&mut { got }).take(FARTHEST).collect(),
            foreign_bytes: foreign_bytes(&mut { got }).collect(),
        }
    }

    /// Leaves in `text` what it did not read.
    pub(super) fn likeness(&self, text: &mut &[u8]) -> Likeness {
        let (mut have, wanted) = (foreign_bytes(text), &self.foreign_bytes);
        if !wanted.iter().all(|&byte| have.next() == Some(byte)) {
            Likeness::Different
        } else if wanted.len() == FARTHEST || have.next().is_some() {
            Likeness::SameStart
        } else {
            Likeness::Same
        }
    }

    /// `None` if `steps` cannot be enough. Leaves in `text` what it did not read.
    pub(super) fn gap(&self, text: &mut &[u8], steps: usize) -> Option<Gap> {
        let (mut gap, mut wanted) = (Gap::default(), self.outline.iter());
        // Entities, charsets, stray `%` signs and dot segments change the letters that follow.
        let mut letters_may_change = false;
        for have in outline(text).take(FARTHEST) {
            let Some(want) = wanted.next() else {
                gap.cuts = DELIMITERS.contains(&have.byte).into();
                break;
            };
            match (have.byte, want.byte) {
                (b' ' | b'+', b' ' | b'+') => continue,
                (0x80.., 0x80..) => letters_may_change = true,
                (one, other) if one == other => {
                    letters_may_change |= matches!(one, b'&' | b'%' | b'/');
                }
                (one, other)
                    if one.is_ascii_alphanumeric()
                        && other.is_ascii_alphanumeric()
                        && !letters_may_change =>
                {
                    return None;
                }
                _ => break,
            }
            if have.layers != want.layers {
                let excess = |one: usize, other| u8::try_from(one.saturating_sub(other)).ok();
                gap.encodings = gap.encodings.max(excess(want.layers, have.layers)?);
                gap.decodings = gap.decodings.max(excess(have.layers, want.layers)?);
                if gap.steps() > steps {
                    return None;
                }
            }
        }
        (gap.steps() <= steps).then_some(gap)
    }
}
