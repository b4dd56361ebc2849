//! Offsets as the caller's language counts them.

use std::io::{self, Write};

use serde_json::ser::{CompactFormatter, Formatter};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    /// The input is not a string.
    Bytes,
    Utf16,
    CodePoints,
}

impl Unit {
    /// The length of the characters that start in these bytes.
    pub fn count(self, bytes: &[u8]) -> usize {
        let width = |byte: &u8| match (self, byte) {
            (Self::Bytes, _) => 1,
            (_, 0x80..=0xBF) => 0,
            (Self::Utf16, 0xF0..) => 2,
            _ => 1,
        };
        bytes.iter().map(width).sum()
    }
}

/// Bytes between the counts that are kept.
const STRIDE: usize = 256;

/// Writes JSON, converting each number whose key names an offset. The answers can thus be the very
/// types that the command prints.
pub(super) struct Converting<'a> {
    text: &'a [u8],
    unit: Unit,
    /// The count at each stride, as far as any offset has reached.
    counts: Vec<usize>,
    is_offset: bool,
}

impl<'a> Converting<'a> {
    pub(super) fn new(text: &'a [u8], unit: Unit) -> Self {
        Self {
            text,
            unit,
            counts: Vec::new(),
            is_offset: false,
        }
    }

    fn convert(&mut self, offset: usize) -> usize {
        let offset = offset.min(self.text.len());
        let stride = offset / STRIDE;
        for next in self.counts.len()..stride {
            let before = self.counts.last().unwrap_or(&0);
            self.counts
                .push(before + self.unit.count(&self.text[next * STRIDE..][..STRIDE]));
        }
        self.counts[..stride].last().unwrap_or(&0)
            + self.unit.count(&self.text[stride * STRIDE..offset])
    }
}

impl Formatter for Converting<'_> {
    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        fragment: &str,
    ) -> io::Result<()> {
        // The last string before a field's number is its key.
        self.is_offset = matches!(fragment, "start" | "end" | "offset");
        out.write_all(fragment.as_bytes())
    }

    fn write_u64<W: Write + ?Sized>(&mut self, out: &mut W, mut number: u64) -> io::Result<()> {
        if self.is_offset && self.unit != Unit::Bytes {
            number = self.convert(number as usize) as u64;
        }
        CompactFormatter.write_u64(out, number)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_offset_is_what_the_language_counts() {
        let text = "aé東😀".repeat(90);
        let mut utf16 = Converting::new(text.as_bytes(), Unit::Utf16);
        let mut points = Converting::new(text.as_bytes(), Unit::CodePoints);
        let places = text.char_indices().map(|(at, _)| at).chain([text.len()]);
        for at in places.clone().rev().step_by(7).chain(places) {
            assert_eq!(utf16.convert(at), text[..at].encode_utf16().count());
            assert_eq!(points.convert(at), text[..at].chars().count());
        }
    }
}
