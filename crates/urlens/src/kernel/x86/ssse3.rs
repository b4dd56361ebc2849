//! 16 lanes, on x86-64 processors that have a byte shuffle but no AVX2.

use core::arch::x86_64::*;

use crate::kernel::level::Job;
use crate::kernel::shuffles::{Compression, Expansion};
use crate::kernel::vector::{Simd, Vector, lanewise, tail_of_16};

#[derive(Clone, Copy, Debug)]
pub(in crate::kernel) struct Ssse3(());

#[derive(Clone, Copy)]
pub(in crate::kernel) struct Bytes(__m128i);

impl Ssse3 {
    pub(super) fn detect() -> Option<Self> {
        has_features!("ssse3").then_some(Self(()))
    }

    #[inline(always)]
    pub(super) fn run<J: Job>(self, job: J) -> J::Output {
        #[target_feature(enable = "ssse3")]
        fn enabled<J: Job>(simd: Ssse3, job: J) -> J::Output {
            job.vectorised(simd)
        }
        // SAFETY: `detect` found this feature, or `self` would not exist.
        unsafe { enabled(self, job) }
    }
}

impl Simd for Ssse3 {
    type Vector = Bytes;
    const LANES: usize = 16;

    #[inline(always)]
    fn splat(self, byte: u8) -> Bytes {
        // SAFETY: `self` proves SSSE3.
        Bytes(unsafe { _mm_set1_epi8(byte as i8) })
    }

    #[inline(always)]
    fn table(self, entries: &[u8; 16]) -> Bytes {
        self.load(entries)
    }

    #[inline(always)]
    fn load(self, block: &[u8]) -> Bytes {
        // SAFETY: `self` proves SSSE3, and slicing checks for the 16 bytes that are read.
        Bytes(unsafe { _mm_loadu_si128(block[..16].as_ptr().cast()) })
    }

    #[inline(always)]
    fn load_tail(self, input: &[u8], count: usize) -> Bytes {
        self.load(&tail_of_16(input, count))
    }
}

impl Vector for Bytes {
    lanewise! {
        and = _mm_and_si128,
        or = _mm_or_si128,
        xor = _mm_xor_si128,
        wrapping_add = _mm_add_epi8,
        wrapping_sub = _mm_sub_epi8,
        saturating_add = _mm_adds_epu8,
        saturating_sub = _mm_subs_epu8,
        min = _mm_min_epu8,
        equals = _mm_cmpeq_epi8,
        lookup = _mm_shuffle_epi8,
        lookup_low_nibbles = _mm_shuffle_epi8,
    }

    #[inline(always)]
    fn select(self, chosen: Self, otherwise: Self) -> Self {
        otherwise.xor(otherwise.xor(chosen).and(self))
    }

    #[inline(always)]
    fn high_nibbles(self) -> Self {
        // SAFETY: a vector proves SSSE3.
        Self(unsafe { _mm_and_si128(_mm_srli_epi16::<4>(self.0), _mm_set1_epi8(15)) })
    }

    #[inline(always)]
    fn times_16(self) -> Self {
        // SAFETY: a vector proves SSSE3.
        Self(unsafe { _mm_slli_epi16::<4>(self.0) })
    }

    #[inline(always)]
    fn look_back(self, previous: Self) -> [Self; 2] {
        // SAFETY: a vector proves SSSE3.
        unsafe {
            [
                Self(_mm_alignr_epi8::<15>(self.0, previous.0)),
                Self(_mm_alignr_epi8::<14>(self.0, previous.0)),
            ]
        }
    }

    #[inline(always)]
    fn bits(self) -> u64 {
        // SAFETY: a vector proves SSSE3.
        u64::from(unsafe { _mm_movemask_epi8(self.0) } as u32)
    }

    #[inline(always)]
    fn sum(self) -> usize {
        // SAFETY: a vector proves SSSE3.
        unsafe {
            let sums = _mm_sad_epu8(self.0, _mm_setzero_si128());
            (_mm_cvtsi128_si32(sums) + _mm_extract_epi16::<4>(sums)) as usize
        }
    }

    #[inline(always)]
    unsafe fn store(self, out: *mut u8) {
        // SAFETY: a vector proves SSSE3, and the caller promises the room.
        unsafe { _mm_storeu_si128(out.cast(), self.0) }
    }

    #[inline(always)]
    unsafe fn store_expanded(self, second: Self, escaped: u64, mut out: *mut u8) -> *mut u8 {
        // SAFETY: a vector proves SSSE3. Patterns have 32 aligned bytes. Each group's 32 bytes
        // start at least 8 before the end of the result, and the caller promises 24 more.
        unsafe {
            let groups = [
                _mm_unpacklo_epi8(self.0, second.0),
                _mm_unpackhi_epi8(self.0, second.0),
            ];
            for (group, pairs) in (0..).zip(groups) {
                let pattern = Expansion::of(escaped, group);
                for half in [0, 16] {
                    let indexes = _mm_load_si128(pattern.as_ptr().add(half).cast());
                    let text = _mm_shuffle_epi8(pairs, indexes);
                    Self(_mm_xor_si128(text, _mm_set1_epi8(b'%' as i8))).store(out.add(half));
                }
                out = out.add(pattern.len());
            }
        }
        out
    }

    #[inline(always)]
    unsafe fn store_compressed(self, dropped: u64, out: *mut u8) -> *mut u8 {
        // SAFETY: a vector proves SSSE3, and the caller promises the room.
        unsafe { compress_16(self.0, dropped, out) }
    }
}

/// [`Vector::store_compressed`] for 16 lanes; higher bits of `dropped` are ignored.
///
/// # Safety
/// The processor has SSSE3, and `out` has room for 16 bytes.
#[inline(always)]
pub(super) unsafe fn compress_16(bytes: __m128i, dropped: u64, mut out: *mut u8) -> *mut u8 {
    // SAFETY: patterns have 16 readable bytes.
    // Each store is of 8 bytes and starts no later than its group does in the vector.
    unsafe {
        for group in 0..2 {
            let pattern = Compression::of(dropped, group);
            let indexes = _mm_loadu_si128(pattern.as_ptr().cast());
            _mm_storel_epi64(out.cast(), _mm_shuffle_epi8(bytes, indexes));
            out = out.add(pattern.len());
        }
    }
    out
}
