//! botocore's path clean-up. Unlike RFC 3986, it drops empty segments too, and a path that ends
//! in `.` or `..` gets no final slash.

use alloc::vec::Vec;

use crate::Error;
use crate::dialect::chunks::{HELD_WINDOW, Piece};
use crate::error::Cause;
use crate::percent::utf8;

#[derive(Clone, Debug, Default)]
pub(super) struct DotSegments {
    /// The segments that a later `..` can still remove, each after a slash.
    held: Vec<u8>,
    /// The length so far of the segment that is being read.
    open_len: usize,
    /// Whether the input starts with a slash; `None` until there is input.
    absolute: Option<bool>,
    /// Whether the start of the path has been given out.
    released: bool,
    /// The first surrogate in `held`, by its place there and in the input. Python refuses it only
    /// if its segment stays.
    surrogate: Option<(usize, usize)>,
}

impl DotSegments {
    /// Takes the next piece of the path, and returns what is settled.
    pub(super) fn push(&mut self, piece: Piece<'_>) -> Result<Vec<u8>, Error> {
        let mut at = piece.offset;
        for ended in piece.bytes().split_inclusive(|&byte| byte == b'/') {
            self.absolute.get_or_insert(ended == b"/");
            let text = ended.strip_suffix(b"/").unwrap_or(ended);
            if self.open_len == 0 && !text.is_empty() {
                self.held.push(b'/');
            }
            if self.surrogate.is_none() {
                let found = text
                    .windows(3)
                    .position(|bytes| utf8::first_surrogate(bytes).is_some());
                self.surrogate =
                    found.map(|index| (self.held.len() + index, at.saturating_add(index)));
            }
            self.held.extend_from_slice(text);
            self.open_len = self.open_len.saturating_add(text.len());
            at = at.saturating_add(ended.len());
            if text.len() < ended.len() {
                self.close_segment(at - 1)?;
            }
        }
        if !piece.is_last() {
            // Releasing only once twice the window is held keeps the copying linear.
            let excess = self.held.len().saturating_sub(HELD_WINDOW);
            return if excess > HELD_WINDOW {
                self.release(excess)
            } else {
                Ok(Vec::new())
            };
        }
        self.close_segment(at)?;
        if self.absolute.is_none() {
            return Ok(b"/".into());
        }
        let has_segments = self.released || !self.held.is_empty();
        if !has_segments || piece.bytes().ends_with(b"/") {
            self.held.push(b'/');
        }
        self.release(self.held.len())
    }

    fn close_segment(&mut self, end: usize) -> Result<(), Error> {
        let removed = match core::mem::take(&mut self.open_len) {
            1 if self.held.ends_with(b".") => 1,
            2 if self.held.ends_with(b"..") => 2,
            _ => 0,
        };
        for _ in 0..removed {
            match self.held.iter().rposition(|&byte| byte == b'/') {
                Some(slash) => self.held.truncate(slash),
                None if self.released => {
                    return Err(Error::new(
                        Cause::PastHeldWindow,
                        end.saturating_sub(2)..end,
                    ));
                }
                None => {}
            }
        }
        self.surrogate
            .take_if(|(index, _)| *index >= self.held.len());
        Ok(())
    }

    fn release(&mut self, len: usize) -> Result<Vec<u8>, Error> {
        if let Some((_, at)) = self.surrogate {
            return Err(Error::new(Cause::LoneSurrogate, at..at.saturating_add(3)));
        }
        let added_slash = !self.released && self.absolute == Some(false);
        self.released = true;
        Ok(self.held.drain(..len).skip(added_slash.into()).collect())
    }
}
