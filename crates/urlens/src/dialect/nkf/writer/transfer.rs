//! The MIME encodings that the output can be wrapped in.

use alloc::vec::Vec;

use super::{Header, Set};

/// A body's line is broken once it is this wide.
const FULL_WIDTH: usize = 72;

/// It lasts from one file to the next, so that their outputs share a line.
#[derive(Clone, Debug, Default)]
pub(in crate::dialect::nkf) enum Transfer {
    #[default]
    Plain,
    /// `-MQ`
    Quoted(QuotedLines),
    /// `-MB`, and the width of its line.
    Base64(Base64, usize),
    /// `-M`
    Header(Header),
}

impl Transfer {
    #[inline]
    pub(super) fn put(&mut self, bytes: &[u8], set: &mut Set, out: &mut Vec<u8>) {
        match self {
            Self::Plain => out.extend_from_slice(bytes),
            Self::Quoted(lines) => bytes.iter().for_each(|&byte| lines.put(byte, out)),
            Self::Base64(digits, width) => {
                for &byte in bytes {
                    break_if_full(width, b"\n", out);
                    *width += digits.put(byte, out);
                }
            }
            Self::Header(header) => bytes.iter().for_each(|&byte| header.put(byte, set, out)),
        }
    }

    pub(super) fn close(&mut self, set: &mut Set, out: &mut Vec<u8>) {
        match self {
            Self::Plain => {}
            Self::Quoted(lines) => lines.break_if_full(out),
            Self::Base64(digits, width) => {
                break_if_full(width, b"\n", out);
                *width += digits.pad(out);
            }
            Self::Header(header) => header.close(set, out),
        }
    }
}

fn break_if_full(width: &mut usize, line_end: &[u8], out: &mut Vec<u8>) {
    if *width >= FULL_WIDTH {
        out.extend_from_slice(line_end);
        *width = 0;
    }
}

/// Quoted-printable that escapes all but letters, digits and line ends.
#[derive(Clone, Debug)]
pub(in crate::dialect::nkf) struct QuotedLines {
    /// `=`, or what `tr` would put in its place.
    marker: u8,
    width: usize,
}

impl QuotedLines {
    pub(in crate::dialect::nkf) fn new(marker: u8) -> Self {
        Self { marker, width: 0 }
    }

    fn put(&mut self, byte: u8, out: &mut Vec<u8>) {
        if !is_line_end(byte) {
            self.break_if_full(out);
        }
        quote(self.marker, byte, &mut self.width, out);
    }

    fn break_if_full(&mut self, out: &mut Vec<u8>) {
        break_if_full(&mut self.width, &[self.marker, b'\n'], out);
    }
}

#[inline]
pub(super) fn quote(marker: u8, byte: u8, width: &mut usize, out: &mut Vec<u8>) {
    if is_line_end(byte) {
        out.push(byte);
        *width = 0;
    } else if byte.is_ascii_alphanumeric() {
        out.push(byte);
        *width += 1;
    } else {
        let digit = |nibble: u8| b"0123456789ABCDEF"[usize::from(nibble)];
        out.extend_from_slice(&[marker, digit(byte >> 4), digit(byte & 0xF)]);
        *width += 3;
    }
}

pub(super) fn is_line_end(byte: u8) -> bool {
    matches!(byte, b'\r' | b'\n')
}

/// Writes each digit as soon as it is known, since nkf breaks lines by the digits written.
/// Both methods return how many they wrote.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::dialect::nkf) struct Base64 {
    bits: u16,
    /// How many of `bits` are unwritten: 0, 2 or 4.
    unwritten: u8,
}

impl Base64 {
    pub(super) fn put(&mut self, byte: u8, out: &mut Vec<u8>) -> usize {
        self.bits = self.bits << 8 | u16::from(byte);
        self.unwritten += 2;
        out.push(digit(self.bits >> self.unwritten));
        if self.unwritten < 6 {
            return 1;
        }
        out.push(digit(self.bits));
        self.unwritten = 0;
        2
    }

    pub(super) fn pad(&mut self, out: &mut Vec<u8>) -> usize {
        let Self { bits, unwritten } = core::mem::take(self);
        if unwritten == 0 {
            return 0;
        }
        let padding: &[u8] = if unwritten == 2 { b"==" } else { b"=" };
        out.push(digit(bits << (6 - unwritten)));
        out.extend_from_slice(padding);
        1 + padding.len()
    }
}

fn digit(bits: u16) -> u8 {
    b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"[usize::from(bits % 64)]
}
