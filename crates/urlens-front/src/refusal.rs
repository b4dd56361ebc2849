//! The error that every front reports.

use std::ops::Range;

/// Why one input has no result.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    pub code: &'static str,
    pub message: String,
    pub span: Range<usize>,
    pub span_is_in_input: bool,
    pub hints: Vec<String>,
}

impl Refusal {
    pub fn new(code: &'static str, message: impl Into<String>, span: Range<usize>) -> Self {
        Self {
            code,
            message: message.into(),
            span,
            span_is_in_input: true,
            hints: Vec::new(),
        }
    }

    pub fn with_hint(mut self, hint: impl Into<String>) -> Self {
        self.hints.push(hint.into());
        self
    }

    /// For a fault found in the part of a text that starts at `offset`.
    pub fn shifted(mut self, offset: usize) -> Self {
        self.span = self.span.start + offset..self.span.end + offset;
        self
    }
}

impl From<urlens::Error> for Refusal {
    fn from(error: urlens::Error) -> Self {
        Self {
            code: error.kind().code(),
            message: error.message().into(),
            span: error.span(),
            span_is_in_input: true,
            hints: vec![error.hint().into()],
        }
    }
}
