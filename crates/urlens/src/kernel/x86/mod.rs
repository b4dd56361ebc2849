//! x86-64, where the instruction set is known only at run time.

mod avx2;
mod ssse3;

use super::level::Job;

#[derive(Clone, Copy, Debug)]
pub(super) enum Backend {
    Avx2(avx2::Avx2),
    Ssse3(ssse3::Ssse3),
}

impl Backend {
    /// Fastest first.
    #[inline]
    pub(super) fn available() -> impl Iterator<Item = Self> {
        let ssse3 = core::iter::once_with(|| ssse3::Ssse3::detect().map(Self::Ssse3));
        let avx2 = avx2::Avx2::detect().map(Self::Avx2);
        avx2.into_iter().chain(ssse3.flatten())
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Avx2(_) => "avx2",
            Self::Ssse3(_) => "ssse3",
        }
    }

    #[inline(always)]
    pub(super) fn run<J: Job>(self, job: J) -> J::Output {
        match self {
            Self::Avx2(simd) => simd.run(job),
            Self::Ssse3(simd) => simd.run(job),
        }
    }
}
