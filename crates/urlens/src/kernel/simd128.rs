//! 16 lanes, in WebAssembly. A module cannot probe for them, so the build must enable `simd128`.

use core::arch::wasm32::*;

use super::level::Job;
use super::shuffles::{Compression, Expansion};
use super::vector::{Simd, Vector, lanewise, tail_of_16};

#[derive(Clone, Copy, Debug)]
pub(super) struct Backend;

#[derive(Clone, Copy)]
pub(super) struct Bytes(v128);

impl Backend {
    #[inline]
    pub(super) fn best() -> Option<Self> {
        Some(Self)
    }

    pub(super) fn slower(self) -> Option<Self> {
        None
    }

    pub(super) fn name(self) -> &'static str {
        "simd128"
    }

    /// One copy of each loop: a call is cheap here, and a download is not.
    #[inline(never)]
    pub(super) fn run<J: Job>(self, job: J) -> J::Output {
        job.vectorised(self)
    }
}

impl Simd for Backend {
    type Vector = Bytes;
    const LANES: usize = 16;

    #[inline(always)]
    fn splat(self, byte: u8) -> Bytes {
        Bytes(u8x16_splat(byte))
    }

    #[inline(always)]
    fn table(self, entries: &[u8; 16]) -> Bytes {
        self.load(entries)
    }

    #[inline(always)]
    fn load(self, block: &[u8]) -> Bytes {
        // SAFETY: slicing checks for the 16 bytes that are read, which need no alignment.
        Bytes(unsafe { v128_load(block[..16].as_ptr().cast()) })
    }

    #[inline(always)]
    fn load_tail(self, input: &[u8], count: usize) -> Bytes {
        self.load(&tail_of_16(input, count))
    }
}

#[allow(
    unused_unsafe,
    reason = "`lanewise` also serves intrinsics that are unsafe"
)]
impl Vector for Bytes {
    lanewise! {
        and = v128_and,
        or = v128_or,
        xor = v128_xor,
        wrapping_add = u8x16_add,
        wrapping_sub = u8x16_sub,
        saturating_add = u8x16_add_sat,
        saturating_sub = u8x16_sub_sat,
        min = u8x16_min,
        equals = u8x16_eq,
        lookup = u8x16_swizzle,
    }

    #[inline(always)]
    fn select(self, chosen: Self, otherwise: Self) -> Self {
        Self(v128_bitselect(chosen.0, otherwise.0, self.0))
    }

    #[inline(always)]
    fn lookup_low_nibbles(self, bytes: Self) -> Self {
        self.lookup(bytes.and(Backend.splat(15)))
    }

    #[inline(always)]
    fn high_nibbles(self) -> Self {
        // x86 has no shift of bytes, and engines emulate one slowly.
        Self(u16x8_shr(self.0, 4)).and(Backend.splat(15))
    }

    #[inline(always)]
    fn times_16(self) -> Self {
        Self(u16x8_shl(self.0, 4))
    }

    #[inline(always)]
    fn look_back(self, previous: Self) -> [Self; 2] {
        [
            u8x16_shuffle::<15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30>(
                previous.0, self.0,
            ),
            u8x16_shuffle::<14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29>(
                previous.0, self.0,
            ),
        ]
        .map(Self)
    }

    #[inline(always)]
    fn bits(self) -> u64 {
        u8x16_bitmask(self.0).into()
    }

    #[inline(always)]
    fn sum(self) -> usize {
        let quarters = u32x4_extadd_pairwise_u16x8(u16x8_extadd_pairwise_u8x16(self.0));
        let halves = u64x2_extract_lane::<0>(quarters) + u64x2_extract_lane::<1>(quarters);
        (halves + (halves >> 32)) as u32 as usize
    }

    #[inline(always)]
    unsafe fn store(self, out: *mut u8) {
        // SAFETY: the caller promises the room, which needs no alignment.
        unsafe { v128_store(out.cast(), self.0) }
    }

    #[inline(always)]
    unsafe fn store_expanded(self, second: Self, escaped: u64, mut out: *mut u8) -> *mut u8 {
        let groups = [
            u8x16_shuffle::<0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23>(
                self.0, second.0,
            ),
            u8x16_shuffle::<8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31>(
                self.0, second.0,
            ),
        ];
        // SAFETY: patterns have 32 bytes. Each group's 32 bytes start at least 8 before the end of
        // the result, and the caller promises 24 more.
        unsafe {
            for (group, pairs) in (0..).zip(groups) {
                let pattern = Expansion::of(escaped, group);
                for half in [0, 16] {
                    let indexes = v128_load(pattern.as_ptr().add(half).cast());
                    let text = Self(u8x16_swizzle(pairs, indexes));
                    text.xor(Backend.splat(b'%')).store(out.add(half));
                }
                out = out.add(pattern.len());
            }
        }
        out
    }

    #[inline(always)]
    unsafe fn store_compressed(self, dropped: u64, mut out: *mut u8) -> *mut u8 {
        // SAFETY: patterns have 16 readable bytes. Each store is of 8 bytes and starts no later
        // than its group does in the vector, so both fit the room that the caller promises.
        unsafe {
            for group in 0..2 {
                let pattern = Compression::of(dropped, group);
                let kept = u8x16_swizzle(self.0, v128_load(pattern.as_ptr().cast()));
                v128_store64_lane::<0>(kept, out.cast());
                out = out.add(pattern.len());
            }
        }
        out
    }
}
