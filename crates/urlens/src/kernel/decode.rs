//! Percent-decoding. Valid escapes become bytes, everything else is copied, and the caller is
//! told whether a `%` was left over.

use alloc::borrow::Cow;
use alloc::string::String;
use alloc::vec::Vec;

use super::level::{Job, Level};
use super::vector::{Blocks, MAX_LANES, Simd, Vector};

/// `simdutf8` checks shorter input than this byte by byte.
const UTF8_BLOCK: usize = 64;

/// Room past the input's length: for the last vector's padding, and for padding to `UTF8_BLOCK`.
const SLACK: usize = UTF8_BLOCK;
const _: () = assert!(SLACK >= MAX_LANES);

/// What decoding met on the way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Decoded {
    /// A `%` did not start a valid escape, and was copied.
    pub(crate) stray_percent: bool,
    /// The output is all ASCII.
    pub(crate) ascii: bool,
}

#[inline]
pub(crate) const fn hex_value(digit: u8) -> Option<u8> {
    match digit {
        b'0'..=b'9' => Some(digit - b'0'),
        b'A'..=b'F' => Some(digit - b'A' + 10),
        b'a'..=b'f' => Some(digit - b'a' + 10),
        _ => None,
    }
}

impl Level {
    /// Decodes well-formed text, borrowing when nothing changes. `None` if a `%` is stray or the
    /// result is not UTF-8.
    #[inline]
    pub(crate) fn decode_text(self, text: &str, plus_is_space: bool) -> Option<Cow<'_, str>> {
        self.run(DecodeText {
            text,
            plus_is_space,
        })
    }

    /// Whether `input` has a `%`, or a `+` that stands for a space.
    pub(crate) fn needs_decoding(self, input: &[u8], plus_is_space: bool) -> bool {
        self.run(Search(Decode {
            input,
            plus_is_space,
        }))
    }

    /// Appends the decoded bytes.
    pub(crate) fn decode_into(
        self,
        input: &[u8],
        plus_is_space: bool,
        out: &mut Vec<u8>,
    ) -> Decoded {
        let job = Decode {
            input,
            plus_is_space,
        };
        self.run(Append(job, out))
    }

    /// Appends what [`Self::decode_text`] gives, or nothing. Returns whether it did.
    pub(crate) fn decode_into_string(
        self,
        text: &str,
        plus_is_space: bool,
        out: &mut String,
    ) -> bool {
        // SAFETY: what is appended is checked below, and removed unless it is UTF-8. Nothing can
        // unwind in between.
        let bytes = unsafe { out.as_mut_vec() };
        let start = bytes.len();
        let decoded = self.decode_into(text.as_bytes(), plus_is_space, bytes);
        let sound = decoded.is_sound_text(bytes, start);
        if !sound {
            bytes.truncate(start);
        }
        sound
    }
}

impl Decoded {
    #[inline(always)]
    fn is_sound_text(self, out: &mut Vec<u8>, start: usize) -> bool {
        !self.stray_percent && self.is_utf8(out, start)
    }

    /// Whether the output, which starts at `start` in `out`, is UTF-8.
    #[inline(always)]
    pub(crate) fn is_utf8(self, out: &mut Vec<u8>, start: usize) -> bool {
        if self.ascii {
            return true;
        }
        // Padding with ASCII changes no verdict, and puts short values on the vectorised check.
        let end = out.len();
        out.extend_from_slice(&[0; UTF8_BLOCK]);
        let padded_len = (end - start).next_multiple_of(UTF8_BLOCK);
        let valid = simdutf8::basic::from_utf8(&out[start..start + padded_len]).is_ok();
        out.truncate(end);
        valid
    }
}

#[derive(Clone, Copy)]
struct Decode<'a> {
    input: &'a [u8],
    plus_is_space: bool,
}

impl Decode<'_> {
    /// The byte besides `%` that decoding changes, or `%` again.
    #[inline(always)]
    fn other_trigger(&self) -> u8 {
        if self.plus_is_space { b'+' } else { b'%' }
    }
}

struct Search<'a>(Decode<'a>);

impl Job for Search<'_> {
    type Output = bool;

    #[inline(always)]
    fn vectorised<S: Simd>(self, simd: S) -> bool {
        VectorDecoder::new(simd, self.0).has_work()
    }

    fn scalar(self) -> bool {
        let input = self.0.input;
        input.contains(&b'%') || (self.0.plus_is_space && input.contains(&b'+'))
    }
}

struct Append<'a, 'o>(Decode<'a>, &'o mut Vec<u8>);

impl Job for Append<'_, '_> {
    type Output = Decoded;

    #[inline(always)]
    fn vectorised<S: Simd>(self, simd: S) -> Decoded {
        self.1.reserve(self.0.input.len() + SLACK);
        VectorDecoder::new(simd, self.0).append_to(self.1)
    }

    fn scalar(self) -> Decoded {
        let Append(
            Decode {
                input,
                plus_is_space,
            },
            out,
        ) = self;
        out.reserve(input.len() + SLACK);
        let (start, mut rest, mut stray_percent) = (out.len(), input, false);
        while let [byte, after @ ..] = rest {
            rest = after;
            out.push(match (*byte, after) {
                (b'+', _) if plus_is_space => b' ',
                (b'%', _) => {
                    let digit = |index: usize| after.get(index).copied().and_then(hex_value);
                    if let (Some(high), Some(low)) = (digit(0), digit(1)) {
                        rest = &after[2..];
                        high << 4 | low
                    } else {
                        stray_percent = true;
                        b'%'
                    }
                }
                (other, _) => other,
            });
        }
        let ascii = out[start..].is_ascii();
        Decoded {
            stray_percent,
            ascii,
        }
    }
}

/// Search, decode and check in one job, so that a short value pays for one dispatch.
struct DecodeText<'a> {
    text: &'a str,
    plus_is_space: bool,
}

impl<'a> DecodeText<'a> {
    #[inline(always)]
    fn job(&self) -> Decode<'a> {
        Decode {
            input: self.text.as_bytes(),
            plus_is_space: self.plus_is_space,
        }
    }

    #[inline(always)]
    fn finish(decoded: Decoded, mut out: Vec<u8>) -> Option<Cow<'a, str>> {
        if !decoded.is_sound_text(&mut out, 0) {
            return None;
        }
        // SAFETY: just checked.
        Some(Cow::Owned(unsafe { String::from_utf8_unchecked(out) }))
    }
}

impl<'a> Job for DecodeText<'a> {
    type Output = Option<Cow<'a, str>>;

    #[inline(always)]
    fn vectorised<S: Simd>(self, simd: S) -> Self::Output {
        let decoder = VectorDecoder::new(simd, self.job());
        if !decoder.has_work() {
            return Some(Cow::Borrowed(self.text));
        }
        let mut out = Vec::with_capacity(self.text.len() + SLACK);
        Self::finish(decoder.append_to(&mut out), out)
    }

    fn scalar(self) -> Self::Output {
        if !Search(self.job()).scalar() {
            return Some(Cow::Borrowed(self.text));
        }
        let mut out = Vec::new();
        Self::finish(Append(self.job(), &mut out).scalar(), out)
    }
}

/// An escape is recognised at its last digit, by looking back. That needs no load ahead of the
/// block, so the tail is a vector like any other. The `%` and first digit are then dropped, or
/// taken back from the output if the block before has written them.
struct VectorDecoder<'a, S: Simd> {
    simd: S,
    job: Decode<'a>,
    blocks: Blocks<'a, S>,
}

/// What one vector hands to the next.
struct Carry<S: Simd> {
    /// The last vector's hex values, with `PERCENT` for `%` and anything else above 15.
    codes: S::Vector,
    /// All output bytes ORed together.
    seen: S::Vector,
    percents: usize,
    out: *mut u8,
}

/// The code of `%`. No other byte's code reaches it: see `hex_values`.
const PERCENT: u8 = 0xFF;

impl<'a, S: Simd> VectorDecoder<'a, S> {
    #[inline(always)]
    fn new(simd: S, job: Decode<'a>) -> Self {
        let blocks = Blocks::new(simd, job.input);
        Self { simd, job, blocks }
    }

    #[inline(always)]
    fn triggers(&self, bytes: S::Vector) -> u32 {
        let percents = bytes.equals(self.simd.splat(b'%'));
        let others = bytes.equals(self.simd.splat(self.job.other_trigger()));
        percents.or(others).bits()
    }

    #[inline(always)]
    fn has_work(&self) -> bool {
        if self.triggers(self.blocks.tail) != 0 {
            return true;
        }
        for block in self.blocks.body() {
            if self.triggers(self.simd.load(block)) != 0 {
                return true;
            }
        }
        false
    }

    /// The value of each hex digit, and 16 for every other byte.
    #[inline(always)]
    fn hex_values(&self, bytes: S::Vector) -> S::Vector {
        let simd = self.simd;
        // Moving `9` to 255 and then down by 6 opens a gap, so that only digits end below 16.
        let digits = bytes
            .wrapping_add(simd.splat(0xFF - b'9'))
            .saturating_sub(simd.splat(6))
            .wrapping_add(simd.splat(0x10));
        let letters = bytes
            .or(simd.splat(0x20))
            .wrapping_add(simd.splat(b'a'.wrapping_neg()))
            .saturating_add(simd.splat(10));
        digits.min(letters).min(simd.splat(16))
    }

    /// # Safety
    /// `carry.out` has room for a vector, and follows what the vectors before have written.
    #[inline(always)]
    unsafe fn write_vector(&self, bytes: S::Vector, carry: &mut Carry<S>) {
        let simd = self.simd;
        let percents = bytes.equals(simd.splat(b'%'));
        let values = self.hex_values(bytes);
        let codes = values.or(percents);
        let [first_digit, opener] = codes.look_back(carry.codes);
        let both_hex = values
            .or(first_digit)
            .and(simd.splat(0xF0))
            .equals(simd.splat(0));
        let ends_escape = both_hex.and(opener.equals(simd.splat(PERCENT)));

        let plus_change = simd.splat(u8::from(self.job.plus_is_space) * (b' ' ^ b'+'));
        let plain = bytes.xor(bytes.equals(simd.splat(b'+')).and(plus_change));
        let decoded = first_digit.and(simd.splat(15)).times_16().or(values);
        let output = ends_escape.select(decoded, plain);

        carry.codes = codes;
        carry.seen = carry.seen.or(output);
        carry.percents += percents.bits().count_ones() as usize;
        let ends = ends_escape.bits();
        let taken_back = (ends & 1) << 1 | (ends >> 1 & 1);
        // SAFETY: an escape that ends in the first or second lane began in the vector before,
        // which could not drop those two or one bytes. The caller promises the room.
        unsafe {
            let out = carry.out.sub(taken_back as usize);
            carry.out = output.store_compressed(ends >> 1 | ends >> 2, out);
        }
    }

    /// `out` should have room for the input and `SLACK` more bytes.
    #[inline(always)]
    fn append_to(&self, out: &mut Vec<u8>) -> Decoded {
        let input_len = self.job.input.len();
        let start = out.spare_capacity_mut()[..input_len + SLACK]
            .as_mut_ptr()
            .cast();
        let mut carry = Carry::<S> {
            codes: self.simd.splat(0),
            seen: self.simd.splat(0),
            percents: 0,
            out: start,
        };
        // SAFETY: output never gets ahead of input, and slicing checked the room for the input
        // and the tail's padding. The padding is zeros, which are copied and then not counted.
        let written = unsafe {
            for block in self.blocks.body() {
                self.write_vector(self.simd.load(block), &mut carry);
            }
            self.write_vector(self.blocks.tail, &mut carry);
            let written = carry.out.offset_from_unsigned(start) - (S::LANES - self.blocks.tail_len);
            out.set_len(out.len() + written);
            written
        };
        Decoded {
            stray_percent: 2 * carry.percents != input_len - written,
            ascii: carry.seen.bits() == 0,
        }
    }
}
