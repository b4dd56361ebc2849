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
    #[inline(always)]
    pub(super) fn best() -> Option<Self> {
        match avx2::Avx2::detect() {
            Some(simd) => Some(Self::Avx2(simd)),
            None => Self::ssse3(),
        }
    }

    /// The next best that this processor has.
    #[cfg(test)]
    pub(super) fn slower(self) -> Option<Self> {
        Self::ssse3().filter(|_| matches!(self, Self::Avx2(_)))
    }

    #[cold]
    fn ssse3() -> Option<Self> {
        ssse3::Ssse3::detect().map(Self::Ssse3)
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
