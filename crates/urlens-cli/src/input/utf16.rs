//! UTF-16 to UTF-8 without loss. Charset libraries replace a lone surrogate; here it keeps its
//! three-byte form, so that each dialect can treat it as its runtime does.

use std::collections::VecDeque;
use std::io::{self, Read};

pub struct Utf16Reader {
    source: Box<dyn Read>,
    unit_of: fn([u8; 2]) -> u16,
    /// Half a unit, or half a pair, that waits for the next read.
    undecoded: Vec<u8>,
    decoded: VecDeque<u8>,
}

impl Utf16Reader {
    pub fn new(source: Box<dyn Read>, unit_of: fn([u8; 2]) -> u16) -> Self {
        Self {
            source,
            unit_of,
            undecoded: Vec::new(),
            decoded: VecDeque::new(),
        }
    }

    /// Returns whether the source has more.
    fn refill(&mut self) -> io::Result<bool> {
        let mut chunk = [0; 1 << 15];
        let len = self.source.read(&mut chunk)?;
        self.undecoded.extend_from_slice(&chunk[..len]);
        let (pairs, odd_byte) = self.undecoded.as_chunks();
        if len == 0 && !odd_byte.is_empty() {
            let message = "it starts with a UTF-16 byte order mark but has an odd number of bytes \
                           (-0 and --whole read bytes exactly)";
            return Err(io::Error::new(io::ErrorKind::InvalidData, message));
        }
        let mut units: Vec<u16> = pairs.iter().copied().map(self.unit_of).collect();
        units.pop_if(|last| len > 0 && (0xD800..0xDC00).contains(last));
        self.undecoded.drain(..2 * units.len());
        for character in char::decode_utf16(units) {
            match character.map_err(|error| error.unpaired_surrogate()) {
                Ok(character) => self
                    .decoded
                    .extend(character.encode_utf8(&mut [0; 4]).bytes()),
                Err(unit) => {
                    let [middle, low] = [unit >> 6, unit].map(|bits| 0x80 | (bits & 0x3F) as u8);
                    self.decoded.extend([0xED, middle, low]);
                }
            }
        }
        Ok(len > 0)
    }
}

impl Read for Utf16Reader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.decoded.is_empty() && self.refill()? {}
        self.decoded.read(buffer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_may_end_anywhere_and_lone_surrogates_survive() {
        let units = [0x61, 0xD83D, 0xDE00, 0xDC00, 0xD800];
        let bytes: Vec<u8> = units.into_iter().flat_map(u16::to_le_bytes).collect();
        for split in 0..=bytes.len() {
            let [first, second] =
                [&bytes[..split], &bytes[split..]].map(|half| io::Cursor::new(half.to_vec()));
            let mut text = Vec::new();
            let mut reader = Utf16Reader::new(Box::new(first.chain(second)), u16::from_le_bytes);
            reader.read_to_end(&mut text).unwrap();
            assert_eq!(text, b"a\xF0\x9F\x98\x80\xED\xB0\x80\xED\xA0\x80");
        }
    }
}
