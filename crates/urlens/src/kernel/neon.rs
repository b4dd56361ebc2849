//! 16 lanes, on 64-bit Arm. The module is compiled only for targets that always have NEON.

use core::arch::aarch64::*;

use super::level::Job;
use super::shuffles::{Compression, Expansion};
use super::vector::{Simd, Vector, lanewise, tail_of_16};

#[derive(Clone, Copy, Debug)]
pub(super) struct Backend;

#[derive(Clone, Copy)]
pub(super) struct Bytes(uint8x16_t);

impl Backend {
    #[inline]
    pub(super) fn best() -> Option<Self> {
        Some(Self)
    }

    pub(super) fn slower(self) -> Option<Self> {
        None
    }

    pub(super) fn name(self) -> &'static str {
        "neon"
    }

    #[inline]
    pub(super) fn run<J: Job>(self, job: J) -> J::Output {
        job.vectorised(self)
    }
}

impl Simd for Backend {
    type Vector = Bytes;
    const LANES: usize = 16;

    #[inline(always)]
    fn splat(self, byte: u8) -> Bytes {
        // SAFETY: the target has NEON.
        Bytes(unsafe { vdupq_n_u8(byte) })
    }

    #[inline(always)]
    fn table(self, entries: &[u8; 16]) -> Bytes {
        self.load(entries)
    }

    #[inline(always)]
    fn load(self, block: &[u8]) -> Bytes {
        // SAFETY: the target has NEON, and slicing checks for the 16 bytes that are read.
        Bytes(unsafe { vld1q_u8(block[..16].as_ptr()) })
    }

    #[inline(always)]
    fn load_tail(self, input: &[u8], count: usize) -> Bytes {
        self.load(&tail_of_16(input, count))
    }
}

impl Vector for Bytes {
    lanewise! {
        and = vandq_u8,
        or = vorrq_u8,
        xor = veorq_u8,
        wrapping_add = vaddq_u8,
        wrapping_sub = vsubq_u8,
        saturating_add = vqaddq_u8,
        saturating_sub = vqsubq_u8,
        min = vminq_u8,
        equals = vceqq_u8,
        lookup = vqtbl1q_u8,
    }

    #[inline(always)]
    fn select(self, chosen: Self, otherwise: Self) -> Self {
        // SAFETY: the target has NEON.
        Self(unsafe { vbslq_u8(self.0, chosen.0, otherwise.0) })
    }

    #[inline(always)]
    fn lookup_low_nibbles(self, bytes: Self) -> Self {
        self.lookup(bytes.and(Backend.splat(15)))
    }

    #[inline(always)]
    fn high_nibbles(self) -> Self {
        // SAFETY: the target has NEON.
        Self(unsafe { vshrq_n_u8::<4>(self.0) })
    }

    #[inline(always)]
    fn times_16(self) -> Self {
        // SAFETY: the target has NEON.
        Self(unsafe { vshlq_n_u8::<4>(self.0) })
    }

    #[inline(always)]
    fn look_back(self, previous: Self) -> [Self; 2] {
        // SAFETY: the target has NEON.
        unsafe {
            [
                Self(vextq_u8::<15>(previous.0, self.0)),
                Self(vextq_u8::<14>(previous.0, self.0)),
            ]
        }
    }

    /// NEON has no such instruction: give each lane its bit's weight, and add up each half.
    #[inline(always)]
    fn bits(self) -> u64 {
        let weights = Backend.table(&[1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128]);
        // SAFETY: the target has NEON.
        unsafe {
            let weighted = vandq_u8(vcltzq_s8(vreinterpretq_s8_u8(self.0)), weights.0);
            let paired = vzip1q_u8(weighted, vextq_u8::<8>(weighted, weighted));
            u64::from(vaddvq_u16(vreinterpretq_u16_u8(paired)))
        }
    }

    #[inline(always)]
    fn sum(self) -> usize {
        // SAFETY: the target has NEON.
        usize::from(unsafe { vaddlvq_u8(self.0) })
    }

    #[inline(always)]
    unsafe fn store(self, out: *mut u8) {
        // SAFETY: the target has NEON, and the caller promises the room.
        unsafe { vst1q_u8(out, self.0) }
    }

    #[inline(always)]
    unsafe fn store_expanded(self, second: Self, escaped: u64, mut out: *mut u8) -> *mut u8 {
        // SAFETY: the target has NEON. Patterns have 32 bytes. Each group's 32 bytes start at
        // least 8 before the end of the result, and the caller promises 24 more.
        unsafe {
            let groups = [vzip1q_u8(self.0, second.0), vzip2q_u8(self.0, second.0)];
            for (group, pairs) in (0..).zip(groups) {
                let pattern = Expansion::of(escaped, group);
                for half in [0, 16] {
                    let text = vqtbl1q_u8(pairs, vld1q_u8(pattern.as_ptr().add(half)));
                    vst1q_u8(out.add(half), veorq_u8(text, vdupq_n_u8(b'%')));
                }
                out = out.add(pattern.len());
            }
        }
        out
    }

    #[inline(always)]
    unsafe fn store_compressed(self, dropped: u64, mut out: *mut u8) -> *mut u8 {
        // SAFETY: the target has NEON. Each store is of 8 bytes and starts no later than its
        // group does in the vector, so both fit the room that the caller promises.
        unsafe {
            for group in 0..2 {
                let pattern = Compression::of(dropped, group);
                vst1_u8(out, vqtbl1_u8(self.0, vld1_u8(pattern.as_ptr())));
                out = out.add(pattern.len());
            }
        }
        out
    }
}
