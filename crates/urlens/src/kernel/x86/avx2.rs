//! 32 lanes, on x86-64 processors since 2013.

use core::arch::x86_64::*;

use super::ssse3::compress_16;
use crate::kernel::level::Job;
use crate::kernel::shuffles::{ALL_ESCAPED, Expansion};
use crate::kernel::vector::{Simd, Vector, lanewise, up_to_3_bytes};

#[derive(Clone, Copy, Debug)]
pub(in crate::kernel) struct Avx2(());

#[derive(Clone, Copy)]
pub(in crate::kernel) struct Bytes(__m256i);

impl Avx2 {
    pub(super) fn detect() -> Option<Self> {
        has_features!("avx2", "bmi1", "bmi2", "popcnt").then_some(Self(()))
    }

    #[inline(always)]
    pub(super) fn run<J: Job>(self, job: J) -> J::Output {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn enabled<J: Job>(simd: Avx2, job: J) -> J::Output {
            job.vectorised(simd)
        }
        // SAFETY: `detect` found these features, or `self` would not exist.
        unsafe { enabled(self, job) }
    }
}

impl Simd for Avx2 {
    type Vector = Bytes;
    const LANES: usize = 32;

    #[inline(always)]
    fn splat(self, byte: u8) -> Bytes {
        // SAFETY: `self` proves AVX2.
        Bytes(unsafe { _mm256_set1_epi8(byte as i8) })
    }

    #[inline(always)]
    fn table(self, entries: &[u8; 16]) -> Bytes {
        // SAFETY: `self` proves AVX2, and `entries` has the 16 bytes that are read.
        Bytes(unsafe { _mm256_broadcastsi128_si256(_mm_loadu_si128(entries.as_ptr().cast())) })
    }

    #[inline(always)]
    fn load(self, block: &[u8]) -> Bytes {
        // SAFETY: `self` proves AVX2, and slicing checks for the 32 bytes that are read.
        Bytes(unsafe { _mm256_loadu_si256(block[..32].as_ptr().cast()) })
    }

    /// A masked load takes the whole words, and the input's last word supplies the other bytes.
    /// Values vary in length, so branching on it would often be mispredicted.
    #[inline(always)]
    fn load_tail(self, input: &[u8], count: usize) -> Bytes {
        let tail = &input[input.len() - count..];
        let odd_bytes = match input.last_chunk() {
            Some(word) => (u64::from(u32::from_le_bytes(*word)) >> (32 - 8 * (count % 4))) as u32,
            None => up_to_3_bytes(tail),
        };
        if input.len() < 4 {
            // An empty slice dangles, and a masked load from an unmapped page is very slow.
            // SAFETY: `self` proves AVX2.
            return Bytes(unsafe { _mm256_setr_epi32(odd_bytes as i32, 0, 0, 0, 0, 0, 0, 0) });
        }
        // SAFETY: `self` proves AVX2. The load touches only the first `count / 4` words of `tail`.
        Bytes(unsafe {
            let words = _mm256_set1_epi32((count / 4) as i32);
            let numbers = _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7);
            let whole = _mm256_cmpgt_epi32(words, numbers);
            let partial = _mm256_cmpeq_epi32(words, numbers);
            _mm256_or_si256(
                _mm256_maskload_epi32(tail.as_ptr().cast(), whole),
                _mm256_and_si256(_mm256_set1_epi32(odd_bytes as i32), partial),
            )
        })
    }
}

impl Vector for Bytes {
    lanewise! {
        and = _mm256_and_si256,
        or = _mm256_or_si256,
        xor = _mm256_xor_si256,
        wrapping_add = _mm256_add_epi8,
        wrapping_sub = _mm256_sub_epi8,
        saturating_add = _mm256_adds_epu8,
        saturating_sub = _mm256_subs_epu8,
        min = _mm256_min_epu8,
        equals = _mm256_cmpeq_epi8,
        lookup = _mm256_shuffle_epi8,
        lookup_low_nibbles = _mm256_shuffle_epi8,
    }

    #[inline(always)]
    fn select(self, chosen: Self, otherwise: Self) -> Self {
        // SAFETY: a vector proves AVX2.
        Self(unsafe { _mm256_blendv_epi8(otherwise.0, chosen.0, self.0) })
    }

    #[inline(always)]
    fn high_nibbles(self) -> Self {
        // SAFETY: a vector proves AVX2.
        Self(unsafe { _mm256_and_si256(_mm256_srli_epi16::<4>(self.0), _mm256_set1_epi8(15)) })
    }

    #[inline(always)]
    fn times_16(self) -> Self {
        // SAFETY: a vector proves AVX2.
        Self(unsafe { _mm256_slli_epi16::<4>(self.0) })
    }

    #[inline(always)]
    fn look_back(self, previous: Self) -> [Self; 2] {
        // SAFETY: a vector proves AVX2.
        unsafe {
            let halves_before = _mm256_permute2x128_si256::<0x21>(previous.0, self.0);
            [
                Self(_mm256_alignr_epi8::<15>(self.0, halves_before)),
                Self(_mm256_alignr_epi8::<14>(self.0, halves_before)),
            ]
        }
    }

    #[inline(always)]
    fn bits(self) -> u64 {
        // SAFETY: a vector proves AVX2.
        u64::from(unsafe { _mm256_movemask_epi8(self.0) } as u32)
    }

    #[inline(always)]
    fn sum(self) -> usize {
        // SAFETY: a vector proves AVX2.
        unsafe {
            let sums = _mm256_sad_epu8(self.0, _mm256_setzero_si256());
            let sums = _mm_add_epi64(
                _mm256_castsi256_si128(sums),
                _mm256_extracti128_si256::<1>(sums),
            );
            _mm_cvtsi128_si64(_mm_add_epi64(sums, _mm_unpackhi_epi64(sums, sums))) as usize
        }
    }

    #[inline(always)]
    unsafe fn store(self, out: *mut u8) {
        // SAFETY: a vector proves AVX2, and the caller promises the room.
        unsafe { _mm256_storeu_si256(out.cast(), self.0) }
    }

    #[inline(always)]
    unsafe fn store_expanded(self, second: Self, escaped: u64, mut out: *mut u8) -> *mut u8 {
        // SAFETY: a vector proves AVX2. Patterns have 32 aligned bytes. Each store starts inside
        // the result, at least 8 bytes before its end, and the caller promises 24 more.
        unsafe {
            let even = _mm256_unpacklo_epi8(self.0, second.0);
            let odd = _mm256_unpackhi_epi8(self.0, second.0);
            // A shuffle cannot cross halves, so each group's pairs are copied into both.
            let groups = [
                in_both_halves::<0x00>(even),
                in_both_halves::<0x00>(odd),
                in_both_halves::<0x11>(even),
                in_both_halves::<0x11>(odd),
            ];
            for (group, pairs) in (0..).zip(groups) {
                let pattern = Expansion::of(escaped, group);
                let text = _mm256_shuffle_epi8(pairs, _mm256_load_si256(pattern.as_ptr().cast()));
                Self(_mm256_xor_si256(text, _mm256_set1_epi8(b'%' as i8))).store(out);
                out = out.add(pattern.len());
            }
        }
        out
    }

    #[inline(always)]
    unsafe fn store_all_escaped(self, second: Self, out: *mut u8) -> *mut u8 {
        // SAFETY: a vector proves AVX2, and the three stores are exactly the result.
        unsafe {
            let even = _mm256_unpacklo_epi8(self.0, second.0);
            let odd = _mm256_unpackhi_epi8(self.0, second.0);
            let mut thirds = [even, _mm256_alignr_epi8::<8>(odd, even), odd];
            for (third, pattern) in thirds.iter_mut().zip(&ALL_ESCAPED) {
                let text = _mm256_shuffle_epi8(*third, Avx2(()).table(pattern).0);
                *third = _mm256_xor_si256(text, _mm256_set1_epi8(b'%' as i8));
            }
            // The low halves hold the first 48 bytes, and the high halves the rest.
            let [first, middle, last] = thirds;
            Self(_mm256_permute2x128_si256::<0x20>(first, middle)).store(out);
            Self(_mm256_blend_epi32::<0xF0>(last, first)).store(out.add(32));
            Self(_mm256_permute2x128_si256::<0x31>(middle, last)).store(out.add(64));
            out.add(96)
        }
    }

    #[inline(always)]
    unsafe fn store_compressed(self, dropped: u64, out: *mut u8) -> *mut u8 {
        // SAFETY: AVX2 includes SSSE3. The first half yields at most 16 of the promised 32 bytes.
        unsafe {
            let out = compress_16(_mm256_castsi256_si128(self.0), dropped, out);
            compress_16(_mm256_extracti128_si256::<1>(self.0), dropped >> 16, out)
        }
    }
}

/// Copies the low (`0x00`) or high (`0x11`) half into both. The compiler would turn the intrinsic
/// into `vpermq`, which costs AMD processors twice as much.
#[inline]
#[target_feature(enable = "avx2")]
fn in_both_halves<const HALF: i32>(mut vector: __m256i) -> __m256i {
    // SAFETY: the instruction reads and writes only registers.
    unsafe {
        core::arch::asm!(
            "vperm2i128 {0}, {1}, {1}, {2}",
            lateout(ymm_reg) vector,
            in(ymm_reg) vector,
            const HALF,
            options(pure, nomem, nostack, preserves_flags),
        );
    }
    vector
}
