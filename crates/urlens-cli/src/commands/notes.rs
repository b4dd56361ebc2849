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
