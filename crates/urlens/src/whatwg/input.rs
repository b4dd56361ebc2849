//! The text that the parser reads: without the white space that browsers ignore, but able to say
//! where each of its bytes came from.

use alloc::borrow::Cow;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

use crate::kernel::Level;
use crate::{AsciiSet, Error};

pub(crate) struct Input<'a> {
    pub(crate) text: Cow<'a, str>,
    /// For each stretch that was removed, in order: its place in `text` and its span in the original.
    gaps: Vec<(usize, Range<usize>)>,
}

impl<'a> Input<'a> {
    /// Removes tabs and newlines, and spaces and controls at either end.
    pub(crate) fn trimmed(original: &'a str) -> Self {
        let is_blank = |character| character <= ' ';
        let end = original.trim_end_matches(is_blank).len();
        let start = end - original[..end].trim_start_matches(is_blank).len();
        Self::within(original, start..end)
    }

    /// Removes tabs and newlines.
    pub(super) fn untrimmed(original: &'a str) -> Self {
        Self::within(original, 0..original.len())
    }

    fn within(original: &'a str, kept: Range<usize>) -> Self {
        let mut input = Self {
            text: original[kept.clone()].into(),
            gaps: Vec::new(),
        };
        input.add_gap(0, 0..kept.start);
        let is_ignored = |character| matches!(character, '\t' | '\n' | '\r');
        let printable = Level::best().skip(input.text.as_bytes(), &AsciiSet::PRINTABLE.0, 0);
        if input.text.as_bytes()[printable..]
            .iter()
            .any(|&byte| is_ignored(byte.into()))
        {
            let mut text = String::with_capacity(kept.len());
            for (at, character) in original[kept.clone()].char_indices() {
                if is_ignored(character) {
                    input.add_gap(text.len(), kept.start + at..kept.start + at + 1);
                } else {
                    text.push(character);
                }
            }
            input.text = text.into();
        }
        input.add_gap(input.text.len(), kept.end..original.len());
        input
    }

    fn add_gap(&mut self, at: usize, span: Range<usize>) {
        match self.gaps.last_mut() {
            _ if span.is_empty() => {}
            Some((_, last)) if last.end == span.start => last.end = span.end,
            _ => self.gaps.push((at, span)),
        }
    }

    /// The spans of the original that were removed.
    pub(super) fn ignored(&self) -> impl Iterator<Item = Range<usize>> {
        self.gaps.iter().map(|(_, span)| span.clone())
    }

    /// Moves an error from the text into the original.
    pub(crate) fn locate(&self, error: Error) -> Error {
        let original = |at: usize| {
            let gaps_before = &self.gaps[..self.gaps.partition_point(|(place, _)| *place <= at)];
            gaps_before
                .last()
                .map_or(at, |(place, span)| span.end + at - place)
        };
        let span = error.span();
        let start = original(span.start);
        error.with_span(
            start..if span.is_empty() {
                start
            } else {
                original(span.end - 1) + 1
            },
        )
    }
}
