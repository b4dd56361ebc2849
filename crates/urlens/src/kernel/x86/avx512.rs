//! 64 lanes, on processors that can also compress bytes: Intel's since Ice Lake, and AMD's since
//! Zen 4. Those before, which slow their clock for such vectors, are left to AVX2.

use core::arch::x86_64::*;

use crate::kernel::level::Job;
use crate::kernel::vector::{Simd, Vector, lanewise};

#[derive(Clone, Copy, Debug)]
pub(in crate::kernel) struct Avx512(());

#[derive(Clone, Copy)]
pub(in crate::kernel) struct Bytes(__m512i);

impl Avx512 {
    pub(super) fn detect() -> Option<Self> {
        has_features!(
            "avx512bw",
            "avx512vl",
            "avx512vbmi",
            "avx512vbmi2",
            "bmi1",
            "bmi2",
            "lzcnt",
            "popcnt"
        )
        .then_some(Self(()))
    }

    #[inline(always)]
    pub(super) fn run<J: Job>(self, job: J) -> J::Output {
        #[target_feature(
            enable = "avx512bw,avx512vl,avx512vbmi,avx512vbmi2,bmi1,bmi2,lzcnt,popcnt"
        )]
        fn enabled<J: Job>(simd: Avx512, job: J) -> J::Output {
            job.vectorised(simd)
        }
        // SAFETY: `detect` found these features, or `self` would not exist.
        unsafe { enabled(self, job) }
    }
}

impl Simd for Avx512 {
    type Vector = Bytes;
    const LANES: usize = 64;
    /// It writes 64 bytes for a third that may be as short as 21.
    const EXPAND_OVERRUN: usize = 43;

    #[inline(always)]
    fn first_lanes(self, count: usize) -> u64 {
        // SAFETY: `self` proves BMI2.
        unsafe { _bzhi_u64(u64::MAX, count as u32) }
    }

    #[inline(always)]
    fn splat(self, byte: u8) -> Bytes {
        // SAFETY: `self` proves AVX-512.
        Bytes(unsafe { _mm512_set1_epi8(byte as i8) })
    }

    #[inline(always)]
    fn table(self, entries: &[u8; 16]) -> Bytes {
        // SAFETY: `self` proves AVX-512, and `entries` has the 16 bytes that are read.
        Bytes(unsafe { _mm512_broadcast_i32x4(_mm_loadu_si128(entries.as_ptr().cast())) })
    }

    #[inline(always)]
    fn load(self, block: &[u8]) -> Bytes {
        // SAFETY: `self` proves AVX-512, and slicing checks for the 64 bytes that are read.
        Bytes(unsafe { _mm512_loadu_si512(block[..64].as_ptr().cast()) })
    }

    #[inline(always)]
    fn load_tail(self, input: &[u8], count: usize) -> Bytes {
        // An empty slice dangles, and a masked load from an unmapped page is very slow.
        if input.is_empty() {
            return self.splat(0);
        }
        let tail = &input[input.len() - count..];
        // SAFETY: `self` proves AVX-512. The load touches only the `count` bytes of `tail`.
        Bytes(unsafe { _mm512_maskz_loadu_epi8(self.first_lanes(count), tail.as_ptr().cast()) })
    }
}

/// Masks pass through vectors, as the trait has them; the compiler keeps them in mask registers.
impl Vector for Bytes {
    lanewise! {
        and = _mm512_and_si512,
        or = _mm512_or_si512,
        xor = _mm512_xor_si512,
        wrapping_add = _mm512_add_epi8,
        wrapping_sub = _mm512_sub_epi8,
        saturating_add = _mm512_adds_epu8,
        saturating_sub = _mm512_subs_epu8,
        min = _mm512_min_epu8,
        lookup = _mm512_shuffle_epi8,
        lookup_low_nibbles = _mm512_shuffle_epi8,
    }

    #[inline(always)]
    fn equals(self, other: Self) -> Self {
        // SAFETY: a vector proves AVX-512.
        Self(unsafe { _mm512_movm_epi8(_mm512_cmpeq_epi8_mask(self.0, other.0)) })
    }

    #[inline(always)]
    fn select(self, chosen: Self, otherwise: Self) -> Self {
        // SAFETY: a vector proves AVX-512.
        Self(unsafe { _mm512_mask_blend_epi8(self.bits(), otherwise.0, chosen.0) })
    }

    #[inline(always)]
    fn high_nibbles(self) -> Self {
        // SAFETY: a vector proves AVX-512.
        Self(unsafe { _mm512_and_si512(_mm512_srli_epi16::<4>(self.0), _mm512_set1_epi8(15)) })
    }

    #[inline(always)]
    fn times_16(self) -> Self {
        // SAFETY: a vector proves AVX-512.
        Self(unsafe { _mm512_slli_epi16::<4>(self.0) })
    }

    #[inline(always)]
    fn look_back(self, previous: Self) -> [Self; 2] {
        // SAFETY: a vector proves AVX-512.
        unsafe {
            let quarters_before = _mm512_alignr_epi64::<6>(self.0, previous.0);
            [
                Self(_mm512_alignr_epi8::<15>(self.0, quarters_before)),
                Self(_mm512_alignr_epi8::<14>(self.0, quarters_before)),
            ]
        }
    }

    #[inline(always)]
    fn bits(self) -> u64 {
        // SAFETY: a vector proves AVX-512.
        unsafe { _mm512_movepi8_mask(self.0) }
    }

    #[inline(always)]
    fn sum(self) -> usize {
        // SAFETY: a vector proves AVX-512.
        unsafe { _mm512_reduce_add_epi64(_mm512_sad_epu8(self.0, _mm512_setzero_si512())) as usize }
    }

    #[inline(always)]
    unsafe fn store(self, out: *mut u8) {
        // SAFETY: a vector proves AVX-512, and the caller promises the room.
        unsafe { _mm512_storeu_si512(out.cast(), self.0) }
    }

    /// Writes every lane as an escape, and drops the `%` and second digit of the plain ones.
    #[inline(always)]
    unsafe fn store_expanded(self, second: Self, escaped: u64, mut out: *mut u8) -> *mut u8 {
        // SAFETY: a vector proves AVX-512 and BMI2. Each store starts inside the result, at least 21
        // bytes before its end, and the caller promises 43 more.
        unsafe {
            for third in &THIRDS {
                let [percents, _, seconds] = third.places;
                let [before_percents, _, before_seconds] = third.lanes_before;
                let plain = !escaped;
                let dropped = _pdep_u64(plain >> before_percents, percents)
                    | _pdep_u64(plain >> before_seconds, seconds);
                let indexes = Avx512(()).load(&third.indexes).0;
                let text = _mm512_maskz_permutex2var_epi8(!percents, self.0, indexes, second.0);
                out = Self(text)
                    .xor(Avx512(()).splat(b'%'))
                    .store_compressed(dropped, out);
            }
        }
        out
    }

    /// Compressing straight into memory would be far slower on Zen 4.
    #[inline(always)]
    unsafe fn store_compressed(self, dropped: u64, out: *mut u8) -> *mut u8 {
        // SAFETY: a vector proves AVX-512, and the caller promises the room.
        unsafe {
            Self(_mm512_maskz_compress_epi8(!dropped, self.0)).store(out);
            out.add(dropped.count_zeros() as usize)
        }
    }
}

/// 64 of the 192 bytes that a vector of escapes makes.
struct Third {
    /// Into the vector of first digits, and from 64 on that of second digits.
    indexes: [u8; 64],
    /// Which of its bytes are a `%`, a first digit and a second digit.
    places: [u64; 3],
    /// For each of those, how many the thirds before it hold.
    lanes_before: [u32; 3],
}

const THIRDS: [Third; 3] = [third(0), third(1), third(2)];

const fn third(number: usize) -> Third {
    let (mut indexes, mut places, mut lanes_before) = ([0; 64], [0; 3], [0; 3]);
    let mut at = 0;
    while at < 64 {
        let (lane, role) = ((64 * number + at) / 3, (64 * number + at) % 3);
        if places[role] == 0 {
            lanes_before[role] = lane as u32;
        }
        places[role] |= 1 << at;
        indexes[at] = (lane + if role == 2 { 64 } else { 0 }) as u8;
        at += 1;
    }
    Third {
        indexes,
        places,
        lanes_before,
    }
}
