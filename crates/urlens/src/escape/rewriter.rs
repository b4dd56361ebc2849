//! Replacing parts of a text from left to right, and tracing the result back to them.

use alloc::borrow::Cow;
use alloc::vec::Vec;
use core::ops::Range;

use crate::Error;
use crate::percent::utf8;

/// Copies nothing until something is replaced.
pub(super) struct Rewriter<'a> {
    pub(super) input: &'a [u8],
    /// How much of the input `output` accounts for.
    done: usize,
    output: Vec<u8>,
    trace: Option<Trace>,
}

/// Looks for the input that a span of the output came from.
struct Trace {
    sought: Range<usize>,
    found: Range<usize>,
}

impl<'a> Rewriter<'a> {
    pub(super) fn new(input: &'a [u8]) -> Self {
        Self {
            input,
            done: 0,
            output: Vec::new(),
            trace: None,
        }
    }

    /// Whether it is worth replacing in small steps, so that an error's place is exact.
    pub(super) fn is_tracing(&self) -> bool {
        self.trace.is_some()
    }

    /// Keeps the input before `span`, and has `write` append what stands for `span`.
    #[inline]
    pub(super) fn replace_with(&mut self, span: Range<usize>, write: impl FnOnce(&mut Vec<u8>)) {
        self.keep_until(span.start);
        let start = self.output.len();
        write(&mut self.output);
        if let Some(trace) = &mut self.trace {
            trace.see(start..self.output.len(), |_| span.clone());
        }
        self.done = span.end;
    }

    #[inline]
    pub(super) fn replace(&mut self, span: Range<usize>, with: &[u8]) {
        self.replace_with(span, |out| out.extend_from_slice(with));
    }

    pub(super) fn replace_by_char(&mut self, span: Range<usize>, character: char) {
        self.replace_with(span, |out| utf8::push_char(character, out));
    }

    /// Calls `read` at each `marker`. It says where to go on, or `None` if no escape starts there.
    #[inline]
    pub(super) fn at_each(
        &mut self,
        marker: u8,
        mut read: impl FnMut(&mut Self, usize) -> Result<Option<usize>, Error>,
    ) -> Result<(), Error> {
        let mut at = 0;
        while let Some(skipped) = self.input[at..].iter().position(|&byte| byte == marker) {
            at += skipped;
            at = read(self, at)?.unwrap_or(at + 1);
        }
        Ok(())
    }

    pub(super) fn finish(mut self) -> Cow<'a, [u8]> {
        if self.done == 0 && self.output.is_empty() {
            return self.input.into();
        }
        self.keep_until(self.input.len());
        self.output.into()
    }

    #[inline]
    fn keep_until(&mut self, end: usize) {
        let (from, start) = (self.done, self.output.len());
        self.output.extend_from_slice(&self.input[from..end]);
        if let Some(trace) = &mut self.trace {
            trace.see(start..self.output.len(), |at| from + at..from + at + 1);
        }
    }
}

impl Trace {
    /// `origin` gives the input behind a byte, by its offset in `written`.
    fn see(&mut self, written: Range<usize>, origin: impl Fn(usize) -> Range<usize>) {
        if written.contains(&self.sought.start) {
            self.found = origin(self.sought.start - written.start);
        }
        if !self.sought.is_empty() && written.contains(&(self.sought.end - 1)) {
            self.found.end = origin(self.sought.end - 1 - written.start).end;
        }
    }
}

/// Moves an error in what `rewrite` made of `input` to its place in `input`.
pub(super) fn traced(
    error: Error,
    input: &[u8],
    rewrite: impl FnOnce(&mut Rewriter<'_>) -> Result<(), Error>,
) -> Error {
    let mut text = Rewriter::new(input);
    text.trace = Some(Trace {
        sought: error.span(),
        found: input.len()..input.len(),
    });
    if let Err(earlier) = rewrite(&mut text) {
        return earlier;
    }
    text.keep_until(input.len());
    match text.trace {
        Some(trace) => error.with_span(trace.found),
        None => error,
    }
}

/// How many bytes at the start of `text` pass `test`.
pub(super) fn run_length(text: &[u8], test: impl Fn(&u8) -> bool) -> usize {
    text.iter().take_while(|byte| test(byte)).count()
}

/// The length of the LF or CRLF that `text` starts with.
pub(super) fn line_break(text: &[u8]) -> Option<usize> {
    match text {
        [b'\n', ..] => Some(1),
        [b'\r', b'\n', ..] => Some(2),
        _ => None,
    }
}

pub(super) fn is_blank(byte: &u8) -> bool {
    matches!(byte, b' ' | b'\t')
}

/// Each character of UTF-8 text with its place. Other bytes are passed over.
pub(super) fn characters(text: &[u8]) -> impl Iterator<Item = (Range<usize>, char)> {
    let mut next = 0;
    text.utf8_chunks().flat_map(move |chunk| {
        let start = next;
        next += chunk.valid().len() + chunk.invalid().len();
        let placed = move |(at, character): (usize, char)| {
            (start + at..start + at + character.len_utf8(), character)
        };
        chunk.valid().char_indices().map(placed)
    })
}
