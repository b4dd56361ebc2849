//! Advice for a person at a terminal, given once a run.

use std::io::{self, IsTerminal};

pub struct Note {
    /// False once it is given, or when nobody would read it: looking costs time.
    wanted: bool,
    text: Option<String>,
}

impl Note {
    pub fn new(applies: bool) -> Self {
        Self::even_unwatched(applies && io::stderr().is_terminal())
    }

    /// For a warning.
    pub fn even_unwatched(applies: bool) -> Self {
        Self {
            wanted: applies,
            text: None,
        }
    }

    pub fn look(&mut self, find: impl FnOnce() -> Option<String>) {
        if self.wanted {
            self.text = find();
            self.wanted = self.text.is_none();
        }
    }

    pub fn take(&mut self) -> Option<String> {
        self.text.take()
    }
}

/// Whether `text` starts with `%XX`.
pub fn starts_with_escape(text: &[u8]) -> bool {
    matches!(text, [b'%', high, low, ..] if high.is_ascii_hexdigit() && low.is_ascii_hexdigit())
}

pub fn first_escape(text: &[u8]) -> Option<&str> {
    let at = memchr::memchr_iter(b'%', text).find(|&at| starts_with_escape(&text[at..]))?;
    str::from_utf8(&text[at..at + 3]).ok()
}
