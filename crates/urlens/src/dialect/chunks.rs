//! The part that both streams share: turning chunks cut anywhere into pieces cut at boundaries.

use alloc::vec::Vec;

use crate::Error;
use crate::percent::boundary::LOOKAHEAD;

/// How much a stream holds for a dialect whose answer depends on the whole value.
pub(super) const HELD_WINDOW: usize = 1 << 20;

/// A part of a value that starts and ends at a boundary.
#[derive(Clone, Copy)]
pub(super) struct Piece<'a> {
    /// The piece, then some of what follows it. Nothing follows only at the end of the value.
    pub(super) with_lookahead: &'a [u8],
    pub(super) len: usize,
    /// Where the piece starts in the value.
    pub(super) offset: usize,
}

impl<'a> Piece<'a> {
    pub(super) fn whole(value: &'a [u8]) -> Self {
        Self {
            with_lookahead: value,
            len: value.len(),
            offset: 0,
        }
    }

    pub(super) fn bytes(self) -> &'a [u8] {
        &self.with_lookahead[..self.len]
    }

    pub(super) fn is_last(self) -> bool {
        self.len == self.with_lookahead.len()
    }

    pub(super) fn is_whole(self) -> bool {
        self.offset == 0 && self.is_last()
    }
}

/// Converts a value piece by piece.
pub(super) trait Converter {
    /// The last place at or before `limit` where `pending` may be cut. 0 waits for more.
    fn boundary(&self, pending: &[u8], limit: usize) -> usize;

    /// Converts the next piece. An error's span is in the whole value.
    fn convert(&mut self, piece: Piece<'_>, out: &mut Vec<u8>) -> Result<(), Error>;
}

#[derive(Clone, Debug)]
pub(super) struct Chunks<C> {
    converter: C,
    pending: Vec<u8>,
    /// Bytes of the value before `pending`.
    offset: usize,
    failure: Option<Error>,
}

impl<C: Converter> Chunks<C> {
    pub(super) fn new(converter: C) -> Self {
        Self {
            converter,
            pending: Vec::new(),
            offset: 0,
            failure: None,
        }
    }

    pub(super) fn push(&mut self, chunk: &[u8], out: &mut Vec<u8>) -> Result<(), Error> {
        self.failure.clone().map_or(Ok(()), Err)?;
        self.pending.extend_from_slice(chunk);
        let limit = self.pending.len().saturating_sub(LOOKAHEAD);
        match self.converter.boundary(&self.pending, limit) {
            0 => Ok(()),
            len => self.convert(len, out),
        }
    }

    pub(super) fn finish(mut self, out: &mut Vec<u8>) -> Result<(), Error> {
        self.failure.take().map_or(Ok(()), Err)?;
        self.convert(self.pending.len(), out)
    }

    fn convert(&mut self, len: usize, out: &mut Vec<u8>) -> Result<(), Error> {
        let piece = Piece {
            with_lookahead: &self.pending,
            len,
            offset: self.offset,
        };
        self.failure = all_or_nothing(out, |out| self.converter.convert(piece, out)).err();
        self.pending.drain(..len);
        self.offset = self.offset.saturating_add(len);
        self.failure.clone().map_or(Ok(()), Err)
    }
}

/// Takes back what `write` appended if it fails.
pub(super) fn all_or_nothing(
    out: &mut Vec<u8>,
    write: impl FnOnce(&mut Vec<u8>) -> Result<(), Error>,
) -> Result<(), Error> {
    let start = out.len();
    write(out).inspect_err(|_| out.truncate(start))
}
