//! Looks things up in a runtime's recorded differences, and then in the Encoding Standard.

use encoding_rs::Encoding;

use super::{Runtime, generated, standard};
use crate::charset::Charset;

/// A character's one or two bytes as a number.
///
/// EUC-JP's three-byte JIS X 0212 is its row and cell, 0x2121 to 0x7E7E. ISO-2022-JP has EUC-JP's
/// codes, and the two characters in which JIS X 0201 Roman is not ASCII are their bytes plus 0x80.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Code(pub(super) u16);

impl Code {
    pub(super) const JIS_X_0212_LEAD: u8 = 0x8F;

    pub(super) fn single(byte: u8) -> Self {
        Self(byte.into())
    }

    pub(super) fn pair(first: u8, second: u8) -> Self {
        Self(u16::from_be_bytes([first, second]))
    }

    pub(super) fn of(bytes: &[u8]) -> Option<Self> {
        match *bytes {
            [byte] => Some(Self::single(byte)),
            [lead @ 0x80..=0xFF, trail] => Some(Self::pair(lead, trail)),
            [Self::JIS_X_0212_LEAD, row @ 0xA1..=0xFE, cell @ 0xA1..=0xFE] => {
                Some(Self::pair(row - 0x80, cell - 0x80))
            }
            _ => None,
        }
    }

    /// Undoes [`Self::of`].
    pub(super) fn bytes(self, buffer: &mut [u8; 3]) -> &[u8] {
        let [high, low] = self.0.to_be_bytes();
        let start;
        (*buffer, start) = match high {
            0 => ([0, 0, low], 2),
            0x80.. => ([0, high, low], 1),
            _ => ([Self::JIS_X_0212_LEAD, high | 0x80, low | 0x80], 0),
        };
        &buffer[start..]
    }
}

/// The keys from the first to the second have ascending values from the third, or have [`NONE`].
pub(super) type Run = (u16, u16, u16);

pub(super) const NONE: u16 = u16::MAX;

#[derive(Debug)]
pub(super) struct Table {
    pub(super) runtime: Runtime,
    pub(super) charset: Charset,
    /// From codes to code points, where that is not the standard's way.
    pub(super) reads: &'static [Run],
    /// From code points to codes, where that is not the standard code that the runtime reads back.
    pub(super) writes: &'static [Run],
    /// A faulty sequence is swallowed whole if it starts with a byte in one of these ranges...
    pub(super) greedy_leads: &'static [(u8, u8)],
    /// ...and ends with a byte in one of these.
    pub(super) swallowed_trails: &'static [(u8, u8)],
}

impl Table {
    pub(super) fn find(runtime: Runtime, charset: Charset) -> Option<&'static Self> {
        let mut tables = generated::TABLES.iter();
        tables.find(|table| table.charset == charset && table.runtime == runtime)
    }

    pub(super) fn character(&self, code: Code) -> Option<char> {
        match look_up(self.reads, code.0) {
            Some(NONE) => None,
            Some(point) => char::from_u32(point.into()),
            None => standard::character(self.encoding(), code),
        }
    }

    pub(super) fn code(&self, character: char) -> Option<Code> {
        let point = u16::try_from(character).ok()?;
        if let Some(code) = look_up(self.writes, point) {
            return (code != NONE).then_some(Code(code));
        }
        let reads_back = |code: &Code| self.character(*code) == Some(character);
        match standard::code(self.encoding(), character).filter(reads_back) {
            None if self.charset == Charset::EUC_JP => {
                standard::jis_x_0212_code(point).filter(reads_back)
            }
            code => code,
        }
    }

    /// How much of a sequence that stands for nothing is taken as one fault.
    pub(super) fn fault_length(&self, sequence: &[u8]) -> usize {
        let has = |ranges: &[(u8, u8)], byte| {
            let mut ranges = ranges.iter();
            ranges.any(|&(first, last)| (first..=last).contains(byte))
        };
        match sequence {
            [lead, .., trail]
                if has(self.greedy_leads, lead) && has(self.swallowed_trails, trail) =>
            {
                sequence.len()
            }
            _ => 1,
        }
    }

    pub(super) fn has_make_up(&self) -> bool {
        self.runtime == Runtime::Python && self.charset == Charset::EUC_KR
    }

    fn encoding(&self) -> &'static Encoding {
        match self.charset {
            Charset::ISO_2022_JP => encoding_rs::EUC_JP,
            charset => charset.encoding(),
        }
    }
}

fn look_up(runs: &[Run], key: u16) -> Option<u16> {
    let &(first, _, value) = runs.get(runs.partition_point(|&(_, last, _)| last < key))?;
    // Saturating keeps `NONE` as it is.
    Some(value.saturating_add(key.checked_sub(first)?))
}
