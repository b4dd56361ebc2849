//! The mode of ISO-2022-JP, the one charset with a state.
//!
//! A stream must be cloneable and `encoding_rs`'s converters are not, so each part of a text gets
//! a new one, which is first given a sample that puts it in the mode.

use alloc::vec::Vec;

use super::Charset;

pub(crate) const ESCAPE: u8 = 0x1B;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mode {
    Ascii,
    Roman,
    Katakana,
    Jis0208,
}

impl Mode {
    /// The mode that an escape sequence of three bytes switches to.
    pub(crate) fn of(sequence: &[u8]) -> Option<Self> {
        match sequence.strip_prefix(&[ESCAPE])? {
            b"(B" => Some(Self::Ascii),
            b"(J" => Some(Self::Roman),
            b"(I" => Some(Self::Katakana),
            b"$@" | b"$B" => Some(Self::Jis0208),
            _ => None,
        }
    }

    /// Takes the mode that `bytes` end in.
    pub(super) fn follow(&mut self, charset: Charset, bytes: &[u8]) {
        if charset == Charset::ISO_2022_JP {
            *self = bytes.windows(3).rev().find_map(Self::of).unwrap_or(*self);
        }
    }

    pub(super) fn return_to_ascii(&mut self, out: &mut Vec<u8>) {
        if core::mem::replace(self, Self::Ascii) != Self::Ascii {
            out.extend_from_slice(b"\x1B(B");
        }
    }

    /// The encoder never uses the katakana mode.
    pub(super) fn sample_text(self) -> &'static str {
        match self {
            Self::Ascii | Self::Katakana => "",
            Self::Roman => "¥",
            Self::Jis0208 => "あ",
        }
    }

    pub(super) fn sample_bytes(self) -> &'static [u8] {
        match self {
            Self::Ascii => b"",
            Self::Roman => b"\x1B(J!",
            Self::Katakana => b"\x1B(I!",
            Self::Jis0208 => b"\x1B$B!!",
        }
    }
}
