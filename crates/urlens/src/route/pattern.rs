//! Patterns, and lists of them.

use alloc::boxed::Box;
use alloc::vec::Vec;

use regex::bytes::Regex;

use super::decode::{Plus, check_escapes, decode_into};
use super::json::Node;
use super::pcre::Compiler;
use crate::Error;
use crate::error::Cause;

/// Nothing here has spare room, which would add up over a million patterns.
#[derive(Clone, Debug)]
pub(super) struct Patterns {
    wanted: Box<[Pattern]>,
    negated: Box<[Pattern]>,
}

#[derive(Clone, Debug)]
enum Pattern {
    /// The decoded text without its stars, and the offsets in it where they stood.
    Wildcard {
        text: Box<[u8]>,
        stars: Box<[usize]>,
    },
    Regex(Box<Regex>),
}

impl Patterns {
    pub fn read(list: &Node<'_>, plus: Plus, regexes: &mut Compiler) -> Result<Self, Error> {
        let nodes = list.one_or_many();
        let is_negated = |node: &&Node<'_>| node.text().is_ok_and(|text| text.starts_with('!'));
        let count = nodes.iter().filter(is_negated).count();
        let mut negated = Vec::with_capacity(count);
        let mut wanted = Vec::with_capacity(nodes.len() - count);
        for node in nodes {
            let written = checked(node)?;
            check_escapes(written).map_err(|error| node.locate(error))?;
            let (side, body) = match written.strip_prefix('!') {
                Some(body) => (&mut negated, body),
                None => (&mut wanted, written),
            };
            side.push(match body.strip_prefix('~') {
                Some(source) => {
                    let offset = written.len() - source.len();
                    let locate = |error: Error| node.locate(error.shifted(offset));
                    Pattern::Regex(regexes.compile(source).map_err(locate)?.into())
                }
                None => Pattern::wildcard(body, plus),
            });
        }
        Ok(Self {
            wanted: wanted.into(),
            negated: negated.into(),
        })
    }

    pub fn accept(&self, value: &[u8]) -> bool {
        let hits = |pattern: &Pattern| pattern.hits(value);
        !self.negated.iter().any(hits) && (self.wanted.is_empty() || self.wanted.iter().any(hits))
    }
}

/// The text of a pattern, after the check that Unit makes under every condition.
pub(super) fn checked<'n>(node: &'n Node<'_>) -> Result<&'n str, Error> {
    let text = node.text()?;
    let is_regex = text.starts_with('~') || text.starts_with("!~");
    match text.find("**") {
        Some(at) if !is_regex => Err(node.locate(Error::new(Cause::RulesDoubleStar, at..at + 2))),
        _ => Ok(text),
    }
}

impl Pattern {
    fn wildcard(written: &str, plus: Plus) -> Self {
        let mut text = Vec::new();
        let mut stars = Vec::with_capacity(written.matches('*').count());
        for (index, piece) in written.split('*').enumerate() {
            if index > 0 {
                stars.push(text.len());
            }
            decode_into(piece.as_bytes(), plus, &mut text);
        }
        Self::Wildcard {
            text: text.into(),
            stars: stars.into(),
        }
    }

    fn hits(&self, value: &[u8]) -> bool {
        match self {
            Self::Regex(regex) => regex.is_match(value),
            Self::Wildcard { text, stars } if stars.is_empty() => **text == *value,
            Self::Wildcard { text, stars } => fit(text, stars, value).is_some(),
        }
    }
}

/// The earliest place for each piece leaves the most for the next, so nothing is tried twice.
fn fit<'v>(text: &[u8], stars: &[usize], value: &'v [u8]) -> Option<&'v [u8]> {
    let middle = value
        .strip_prefix(&text[..*stars.first()?])?
        .strip_suffix(&text[*stars.last()?..])?;
    let mut pieces = stars.windows(2).map(|ends| &text[ends[0]..ends[1]]);
    pieces.try_fold(middle, after)
}

/// What follows the first `piece` in `value`. Knuth-Morris-Pratt keeps repetitive text linear.
fn after<'v>(value: &'v [u8], piece: &[u8]) -> Option<&'v [u8]> {
    if piece.len() > value.len() {
        return None;
    }
    let advance = |borders: &[usize], mut matched: usize, byte: u8| {
        while matched > 0 && piece[matched] != byte {
            matched = borders[matched - 1];
        }
        matched + usize::from(piece[matched] == byte)
    };
    let mut borders = alloc::vec![0; piece.len()];
    for at in 1..piece.len() {
        borders[at] = advance(&borders, borders[at - 1], piece[at]);
    }
    let (mut rest, mut matched) = (value, 0);
    while matched < piece.len() {
        matched = advance(&borders, matched, *rest.split_off_first()?);
    }
    Some(rest)
}
