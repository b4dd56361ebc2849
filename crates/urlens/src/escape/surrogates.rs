//! Java's strings as bytes: UTF-8, in which a surrogate takes three bytes.

use alloc::borrow::Cow;

use super::not_text;
use super::rewriter::Rewriter;
use crate::Error;
use crate::percent::utf8::{self, HIGH_SURROGATES, LOW_SURROGATES};

pub(super) fn check(input: &[u8]) -> Result<(), Error> {
    let mut at = 0;
    while let Err(error) = str::from_utf8(&input[at..]) {
        at += error.valid_up_to();
        utf8::first_surrogate(&input[at..]).ok_or_else(|| not_text(at))?;
        at += 3;
    }
    Ok(())
}

/// The place of each surrogate, and for a pair of them its character.
fn find(text: &[u8]) -> impl Iterator<Item = (usize, Option<char>)> {
    let mut next = 0;
    core::iter::from_fn(move || {
        let unit_at = |at: usize| utf8::first_surrogate(&text[at..]);
        let (at, first) = (next..text.len()).find_map(|at| Some((at, unit_at(at)?)))?;
        let pair = unit_at(at + 3)
            .filter(|second| HIGH_SURROGATES.contains(&first) && LOW_SURROGATES.contains(second))
            .map(|second| utf8::join_pair(first, second));
        next = at + if pair.is_some() { 6 } else { 3 };
        Some((at, pair))
    })
}

pub(super) fn first_lone(text: &[u8]) -> Option<usize> {
    find(text).find_map(|(at, pair)| pair.is_none().then_some(at))
}

/// Joins the halves that were unescaped one by one.
pub(super) fn paired(text: Cow<'_, [u8]>) -> Cow<'_, [u8]> {
    let mut joined = Rewriter::new(&text);
    for (at, pair) in find(&text) {
        if let Some(character) = pair {
            joined.replace_by_char(at..at + 6, character);
        }
    }
    match joined.finish() {
        Cow::Owned(joined) => joined.into(),
        Cow::Borrowed(_) => text,
    }
}
