//! Choosing an instruction set, and running a loop with it.

use super::arch::Backend;
use super::vector::Simd;

/// One piece of work in its two forms. Implementations mark `vectorised` and all that it calls
/// `#[inline(always)]`, so that they compile inside the function that enables the instructions.
pub(super) trait Job {
    type Output;

    fn vectorised<S: Simd>(self, simd: S) -> Self::Output;
    fn scalar(self) -> Self::Output;
}

/// An instruction set that this processor has, or none.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Level(Option<Backend>);

impl Level {
    /// The fastest level. The probe is cached, so this costs a load.
    #[inline(always)]
    pub(crate) fn best() -> Self {
        Self(Backend::best())
    }

    /// Every level that this processor has, fastest first.
    #[cfg(test)]
    pub(crate) fn available() -> impl Iterator<Item = Self> {
        core::iter::successors(Some(Self::best()), |level| Some(Self(level.0?.slower())))
    }

    pub(crate) fn name(self) -> &'static str {
        self.0.map_or("scalar", Backend::name)
    }

    #[inline(always)]
    pub(super) fn run<J: Job>(self, job: J) -> J::Output {
        match self.0 {
            Some(backend) => backend.run(job),
            None => run_scalar(job),
        }
    }
}

/// Out of line, so that the dispatch stays small enough to inline.
#[inline(never)]
fn run_scalar<J: Job>(job: J) -> J::Output {
    job.scalar()
}
