//! What `nkf -Ww` does to text, one character or construct at a step.

use alloc::vec::Vec;

use super::characters::CharacterWriter;
use super::encoded_word::WordReader;
use super::source::{LOOKAHEAD, Source};

const SHIFT_OUT: u8 = 0x0E;
const SHIFT_IN: u8 = 0x0F;
const ESCAPE: u8 = 0x1B;

const UTF8_BOM: &[u8] = b"\xEF\xBB\xBF";

/// Only the first is dropped, but looking for the others gets the bytes decoded twice.
const BYTE_ORDER_MARKS: &[&[u8]] = &[
    UTF8_BOM,
    b"\0\0\xFE\xFF",
    b"\0\0\xFF\xFE",
    b"\xFE\xFF\0\0",
    b"\xFF\xFE\0\0",
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Progress {
    #[default]
    AtStart,
    Running,
    Ended,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Converter {
    progress: Progress,
    source: Source,
    words: WordReader,
    writer: CharacterWriter,
    /// ASCII stands for katakana. Only an encoded word can change this, but it outlasts the word.
    shifted_out: bool,
}

impl Converter {
    pub(super) fn percent_decoding() -> Self {
        Self {
            source: Source::percent_decoding(),
            ..Self::default()
        }
    }

    pub(super) fn push(&mut self, input: &[u8], out: &mut impl FnMut(u8)) {
        // In pieces, so that one large push is not copied whole.
        for piece in input.chunks(LOOKAHEAD) {
            if self.progress == Progress::Ended {
                return;
            }
            self.source.extend(piece);
            while self.progress != Progress::Ended && self.source.has_lookahead() {
                self.step(out);
            }
        }
    }

    pub(super) fn finish(&mut self, out: &mut impl FnMut(u8)) {
        while self.progress != Progress::Ended {
            self.step(out);
        }
        if !self.has_aborted() {
            self.writer.flush(out);
        }
    }

    /// Whether nkf would have exited midway, as it does on over 256 blanks after an encoded word.
    pub(super) fn has_aborted(&self) -> bool {
        self.source.has_overflowed()
    }

    fn step(&mut self, out: &mut impl FnMut(u8)) {
        self.source.begin_step();
        if self.progress == Progress::AtStart {
            self.skip_byte_order_mark();
            self.progress = Progress::Running;
        } else if self.convert_next(out).is_none() || self.has_aborted() {
            self.progress = Progress::Ended;
        }
    }

    fn skip_byte_order_mark(&mut self) {
        let mut seen = Vec::new();
        let mark = self
            .source
            .read_one_of(BYTE_ORDER_MARKS, <[u8]>::eq, &mut seen);
        if mark != Some(UTF8_BOM) {
            self.source.put_back_all(&seen);
        }
    }

    fn read(&mut self) -> Option<u8> {
        let byte = self.words.read(&mut self.source);
        byte.filter(|_| !self.has_aborted())
    }

    /// `None` when nkf stops reading; likewise in the methods below.
    fn convert_next(&mut self, out: &mut impl FnMut(u8)) -> Option<()> {
        let byte = self.read()?;
        let in_word = self.words.is_in_word();
        match byte {
            0x80.. => self.convert_multibyte(byte, out)?,
            b'!'..=b'~' if self.shifted_out => self.writer.write_shifted(byte, out),
            b'=' if !in_word => self.convert_equals_sign(out),
            SHIFT_OUT | SHIFT_IN if in_word => self.shifted_out = byte == SHIFT_OUT,
            ESCAPE if in_word => self.convert_escape_sequence(out)?,
            _ => self.writer.write_bytes(&[byte], out),
        }
        Some(())
    }

    /// A bad sequence is dropped with every byte that its lead claims, ASCII included. A byte that
    /// cannot lead claims one more, and a second byte below `@` cuts any sequence short.
    fn convert_multibyte(&mut self, lead: u8, out: &mut impl FnMut(u8)) -> Option<()> {
        let mut sequence = [lead, self.read()?, 0, 0];
        let length = match sequence {
            [0xE0..=0xEF, b'@'..=0xFF, ..] => 3,
            [0xF0..=0xF4, b'@'..=0xFF, ..] => 4,
            _ => 2,
        };
        for slot in &mut sequence[2..length] {
            // nkf reads on after an end met here, and may find a byte put back beneath it.
            let Some(byte) = self.read() else {
                return Some(());
            };
            *slot = byte;
        }
        let text = core::str::from_utf8(&sequence[..length]).unwrap_or_default();
        for character in text.chars() {
            self.writer.write_character(character, out);
        }
        Some(())
    }

    fn convert_equals_sign(&mut self, out: &mut impl FnMut(u8)) {
        if !self.source.accept(|next| next == b'?') {
            self.writer.write_bytes(b"=", out);
        } else if let Err(text) = self.words.open(&mut self.source) {
            self.writer.write_bytes(&text, out);
        }
    }

    fn convert_escape_sequence(&mut self, out: &mut impl FnMut(u8)) -> Option<()> {
        match self.read() {
            // Announces a revised character set.
            Some(b'&') => _ = self.read()?,
            Some(b'(') => match self.read()? {
                b'B' | b'J' | b'H' => self.shifted_out = false,
                other => self.writer.write_bytes(&[ESCAPE, b'(', other], out),
            },
            None if self.has_aborted() => return None,
            next => {
                self.writer.write_bytes(&[ESCAPE], out);
                self.words.put_back(next?, &mut self.source);
            }
        }
        Some(())
    }
}
