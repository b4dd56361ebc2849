//! ISO-2022-JP's modes. The runtimes write them alike, and each reads them in its own way.

use alloc::vec::Vec;

use super::table::{Code, Table};
use super::{Runtime, Step};

const ESC: u8 = 0x1B;
const SHIFT_OUT: u8 = 0x0E;
const SHIFT_IN: u8 = 0x0F;
/// EUC-JP's first byte for a half-width katakana.
const KATAKANA_LEAD: u8 = 0x8E;
/// Python looks this far for the end of an escape sequence.
const LONGEST_ESCAPE: usize = 16;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Mode {
    #[default]
    Ascii,
    Roman,
    Katakana,
    JisX0208,
    JisX0212,
}

impl Mode {
    pub(super) fn write(&mut self, code: Code, out: &mut Vec<u8>) {
        let [high, low] = code.0.to_be_bytes();
        let mode = match high {
            0 if low.is_ascii() => Self::Ascii,
            0 => Self::Roman,
            KATAKANA_LEAD => Self::Katakana,
            0x80.. => Self::JisX0208,
            _ => Self::JisX0212,
        };
        self.shift(mode, out);
        if mode.is_double() {
            out.push(high & 0x7F);
        }
        out.push(low & 0x7F);
    }

    pub(super) fn shift(&mut self, mode: Self, out: &mut Vec<u8>) {
        if core::mem::replace(self, mode) != mode {
            out.extend_from_slice(match mode {
                Self::Ascii => b"\x1B(B",
                Self::Roman => b"\x1B(J",
                Self::Katakana => b"\x1B(I",
                Self::JisX0208 => b"\x1B$B",
                Self::JisX0212 => b"\x1B$(D",
            });
        }
    }

    fn is_double(self) -> bool {
        matches!(self, Self::JisX0208 | Self::JisX0212)
    }

    /// Reads a character of this mode. `bytes` starts with a byte below 0x80.
    fn read(self, table: &Table, bytes: &[u8]) -> (Step, usize) {
        let character = match (self, bytes) {
            (Self::Roman, [b'\\', ..]) => Some('\u{A5}'),
            (Self::Roman, [b'~', ..]) => Some('\u{203E}'),
            (Self::Ascii | Self::Roman, &[byte, ..]) => Some(byte.into()),
            // Java gets here with controls and the space too, and adds the offset all the same.
            (Self::Katakana, &[byte @ ..0x60, ..]) => char::from_u32(0xFF40 + u32::from(byte)),
            (Self::JisX0208, &[row @ b'!'..=b'~', cell @ b'!'..=b'~', ..]) => {
                table.character(Code::pair(row | 0x80, cell | 0x80))
            }
            (Self::JisX0212, &[row @ b'!'..=b'~', cell @ b'!'..=b'~', ..]) => {
                table.character(Code::pair(row, cell))
            }
            _ => None,
        };
        let length = if self.is_double() { 2 } else { 1 };
        (
            character.map_or(Step::Bad, Step::Character),
            bytes.len().min(length),
        )
    }
}

/// What a reader remembers.
#[derive(Clone, Debug, Default)]
pub(super) struct Shifts {
    mode: Mode,
    /// Java: where Shift In goes back to.
    before_shift_out: Mode,
    /// Python: inside an escape sequence that is not ISO 2022's, which is copied as Latin-1.
    in_foreign_escape: bool,
    /// PHP: how many bytes of an unknown escape sequence are still to be copied, whatever the mode.
    to_copy: u8,
}

impl Shifts {
    pub(super) fn step(&mut self, table: &Table, bytes: &[u8]) -> (Step, usize) {
        match table.runtime {
            Runtime::Java => self.java(table, bytes),
            Runtime::Python => self.python(table, bytes),
            Runtime::Php => self.php(table, bytes),
        }
    }

    fn enter(&mut self, mode: Mode, length: usize) -> (Step, usize) {
        self.mode = mode;
        (Step::Nothing, length)
    }

    fn java(&mut self, table: &Table, bytes: &[u8]) -> (Step, usize) {
        match bytes {
            [ESC, b'(', b'B', ..] => self.enter(Mode::Ascii, 3),
            [ESC, b'(', b'J', ..] => self.enter(Mode::Roman, 3),
            [ESC, b'(', b'I', ..] => self.enter(Mode::Katakana, 3),
            [ESC, b'$', b'@' | b'B', ..] => self.enter(Mode::JisX0208, 3),
            [ESC, b'(' | b'$', _, ..] => (Step::Bad, 3),
            [ESC, ..] => (Step::Bad, bytes.len().min(2)),
            [SHIFT_OUT, ..] => {
                self.before_shift_out = self.mode;
                self.enter(Mode::Katakana, 1)
            }
            [SHIFT_IN, ..] => self.enter(self.before_shift_out, 1),
            [0x80..=0xFF, ..] => (Step::Bad, 1),
            _ => self.mode.read(table, bytes),
        }
    }

    fn python(&mut self, table: &Table, bytes: &[u8]) -> (Step, usize) {
        if self.in_foreign_escape {
            self.in_foreign_escape = !ends_escape(bytes[0]);
            return copy(bytes);
        }
        match bytes {
            [ESC, b'(', b'B', ..] => self.enter(Mode::Ascii, 3),
            [ESC, b'(', b'J', ..] => self.enter(Mode::Roman, 3),
            [ESC, b'$', b'@' | b'B', ..] => self.enter(Mode::JisX0208, 3),
            [ESC, b'$', b'(', b'@' | b'B', ..] => self.enter(Mode::JisX0208, 4),
            // These choose a second set, to which nothing ever shifts.
            [ESC, b')', b'B' | b'J', ..] => (Step::Nothing, 3),
            [ESC, b'$', b')', b'@' | b'B', ..] => (Step::Nothing, 4),
            [ESC] | [ESC, b'(' | b')' | b'$' | b'.' | b'&', ..] => {
                match &bytes[..python_escape_length(bytes)] {
                    // Meant for `ESC & @`, which announces the 1990 edition.
                    [_, _, _, ESC, b'$', b'B'] => self.enter(Mode::JisX0208, 6),
                    escape => (Step::Bad, escape.len()),
                }
            }
            [ESC, ..] => {
                self.in_foreign_escape = true;
                copy(bytes)
            }
            [..b' ', ..] => copy(bytes),
            [0x80..=0xFF, ..] => (Step::Bad, 1),
            _ => self.mode.read(table, bytes),
        }
    }

    fn php(&mut self, table: &Table, bytes: &[u8]) -> (Step, usize) {
        if self.to_copy > 0 {
            self.to_copy -= 1;
            return copy(bytes);
        }
        match bytes {
            [ESC, b'(', b'B' | b'H', ..] => self.enter(Mode::Ascii, 3),
            [ESC, b'(', b'J', ..] => self.enter(Mode::Roman, 3),
            [ESC, b'(', b'I', ..] => self.enter(Mode::Katakana, 3),
            [ESC, b'$', b'@' | b'B', ..] => self.enter(Mode::JisX0208, 3),
            [ESC, b'$', b'(', b'@' | b'B', ..] => self.enter(Mode::JisX0208, 4),
            [ESC, b'$', b'(', b'D', ..] => self.enter(Mode::JisX0212, 4),
            [ESC, b'(' | b'$'] | [ESC, b'$', b'('] => (Step::Bad, bytes.len()),
            [ESC, rest @ ..] => {
                self.to_copy = match rest {
                    [b'$', b'(', ..] => 2,
                    [b'(' | b'$', ..] => 1,
                    _ => 0,
                };
                (Step::Bad, 1)
            }
            [SHIFT_OUT, ..] => self.enter(Mode::Katakana, 1),
            [SHIFT_IN, ..] => self.enter(Mode::Ascii, 1),
            [..=b' ' | 0x7F, ..] => copy(bytes),
            [0x60..0x7F, ..] if self.mode == Mode::Katakana => copy(bytes),
            [byte @ 0xA1..=0xDF, ..] => Mode::Katakana.read(table, &[byte & 0x7F]),
            [0x80..=0xFF, ..] => (Step::Bad, 1),
            _ => self.mode.read(table, bytes),
        }
    }
}

/// An escape sequence that is cut short takes all that is left, and an endless one only its ESC.
fn python_escape_length(bytes: &[u8]) -> usize {
    let mut at = 1;
    while at < LONGEST_ESCAPE {
        match bytes.get(at..).unwrap_or_default() {
            [] => return bytes.len(),
            [b'&', b'@', ..] => at += 3,
            &[byte, ..] if ends_escape(byte) => return at + 1,
            _ => at += 1,
        }
    }
    1
}

fn ends_escape(byte: u8) -> bool {
    (b'@'..=b'Z').contains(&byte)
}

fn copy(bytes: &[u8]) -> (Step, usize) {
    (Step::Character(bytes[0].into()), 1)
}
