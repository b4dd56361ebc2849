//! The charsets as Java, Python and PHP have them.

use alloc::vec::Vec;

use super::Charset;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Runtime {
    Java,
    Python,
    Php,
}

/// Turns text into bytes as one call of the runtime's converter does.
#[derive(Clone, Debug)]
pub(crate) struct Writer(core::convert::Infallible);

impl Writer {
    /// `None` where the runtime's table was not recorded.
    pub(crate) fn new(_runtime: Runtime, _charset: Charset) -> Option<Self> {
        None
    }

    /// Appends the character's bytes. Returns false, having changed nothing, if there are none.
    pub(crate) fn push(&mut self, _character: char, _out: &mut Vec<u8>) -> bool {
        match self.0 {}
    }

    /// Appends what Java or PHP writes for a character that `push` did not take.
    pub(crate) fn push_substitute(&mut self, _character: char, _out: &mut Vec<u8>) {
        match self.0 {}
    }

    /// Ends the text, which may shift back to ASCII. The writer is then as new.
    pub(crate) fn finish(&mut self, _out: &mut Vec<u8>) {
        match self.0 {}
    }
}

/// Turns bytes into text as one call of the runtime's converter does.
#[derive(Clone, Debug)]
pub(crate) struct Reader(core::convert::Infallible);

/// What some bytes stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    Character(char),
    /// No text: a change of mode, or something that the runtime drops.
    Nothing,
    /// A fault, for which the runtime writes one substitute.
    Bad,
}

impl Reader {
    /// A step looks at no more bytes than this.
    pub(crate) const LOOKAHEAD: usize = 32;

    /// `None` where the runtime's table was not recorded.
    pub(crate) fn new(_runtime: Runtime, _charset: Charset) -> Option<Self> {
        None
    }

    /// Reads the start of `bytes`, and says how many it took. `bytes` is not empty, and runs to the
    /// end of the input or is at least [`Self::LOOKAHEAD`] long.
    pub(crate) fn step(&mut self, _bytes: &[u8]) -> (Step, usize) {
        match self.0 {}
    }
}
