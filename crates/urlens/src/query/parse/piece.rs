//! A part of a query that remembers its place, for errors.

use std::ops::Range;

use crate::query::Bytes;
use crate::{Decoder, Error};

#[derive(Clone, Copy)]
pub(super) struct Piece<'a> {
    pub(super) bytes: &'a [u8],
    pub(super) start: usize,
    /// `None` leaves it to the decoder, which reads UTF-8.
    pub(super) conversion: Option<&'a Conversion<'a>>,
}

/// Decodes a piece in a legacy charset, given where it starts in the query.
pub(super) type Conversion<'a> =
    dyn for<'p> Fn(&Decoder, &'p [u8], usize) -> Result<Bytes<'p>, Error> + 'a;

impl<'a> Piece<'a> {
    pub(super) fn whole(bytes: &'a [u8]) -> Self {
        Self {
            bytes,
            start: 0,
            conversion: None,
        }
    }

    pub(super) fn is_empty(self) -> bool {
        self.bytes.is_empty()
    }

    pub(super) fn span(self) -> Range<usize> {
        self.start..self.start + self.bytes.len()
    }

    pub(super) fn find(self, wanted: u8) -> Option<usize> {
        self.bytes.iter().position(|&byte| byte == wanted)
    }

    pub(super) fn skip(self, count: usize) -> Self {
        Self {
            bytes: &self.bytes[count..],
            start: self.start + count,
            ..self
        }
    }

    pub(super) fn take(self, count: usize) -> Self {
        Self {
            bytes: &self.bytes[..count],
            ..self
        }
    }

    /// What stands before the first `end`, or all of it.
    pub(super) fn until(self, end: u8) -> Self {
        self.find(end).map_or(self, |at| self.take(at))
    }

    pub(super) fn without_question_mark(self) -> Self {
        self.skip(self.bytes.starts_with(b"?").into())
    }

    /// Empty parts included.
    pub(super) fn split(self, separators: &'static [u8]) -> impl Iterator<Item = Self> {
        let mut next = self.start;
        let parts = self
            .bytes
            .split(|byte| separators.iter().any(|separator| separator == byte));
        parts.map(move |bytes| {
            let start = next;
            next += bytes.len() + 1;
            Self {
                bytes,
                start,
                ..self
            }
        })
    }

    /// The parts between `&` that are not empty.
    pub(super) fn parameters(self) -> impl Iterator<Item = Self> {
        self.split(b"&").filter(|part| !part.is_empty())
    }

    /// The name, and the value if there is an `=`.
    pub(super) fn cut(self) -> (Self, Option<Self>) {
        self.find(b'=')
            .map_or((self, None), |at| (self.take(at), Some(self.skip(at + 1))))
    }

    /// The name and the value, which is empty if there is no `=`.
    pub(super) fn pair(self) -> (Self, Self) {
        let (name, value) = self.cut();
        (name, value.unwrap_or(self.skip(self.bytes.len())))
    }

    pub(super) fn decode(self, decoder: &Decoder) -> Result<Bytes<'a>, Error> {
        if self.is_empty() {
            return Ok(self.bytes.into());
        }
        let decoded = match self.conversion {
            Some(convert) => convert(decoder, self.bytes, self.start),
            None => decoder.decode_bytes(self.bytes),
        };
        match decoded {
            // A decoder leaves spare room, which adds up over millions of short values.
            Ok(Bytes::Owned(roomy)) => Ok(roomy.as_slice().to_vec().into()),
            other => other.map_err(|error| error.shifted(self.start)),
        }
    }

    pub(super) fn decode_pair(self, decoder: &Decoder) -> Result<(Bytes<'a>, Bytes<'a>), Error> {
        let (name, value) = self.pair();
        Ok((name.decode(decoder)?, value.decode(decoder)?))
    }
}
