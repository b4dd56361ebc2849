//! A short text as bit masks, so that a whole URL can be judged with no loop.

use super::level::{Job, Level};
use super::set::{Classifier, NibbleSet};
use super::vector::{Simd, Vector};

const LONGEST: usize = u64::BITS as usize;

/// Bit `i` of each answer is about byte `i`. Bits past the end of the text are clear.
pub(crate) trait Masks: Copy {
    fn outside(self, set: &NibbleSet) -> u64;
    fn equal(self, byte: u8) -> u64;
}

/// A shortcut, and the general way. Mark both and all that passes the masks on `#[inline(always)]`.
pub(crate) trait Survey {
    type Output;

    fn survey(self, masks: impl Masks) -> Self::Output;

    /// For a text of more than 64 bytes, or a processor without vectors.
    fn otherwise(self) -> Self::Output;
}

impl Level {
    #[inline(always)]
    pub(crate) fn survey<S: Survey>(self, text: &[u8], survey: S) -> S::Output {
        if text.len() > LONGEST {
            survey.otherwise()
        } else {
            self.run(Surveying { text, survey })
        }
    }
}

struct Surveying<'a, S> {
    text: &'a [u8],
    survey: S,
}

impl<T: Survey> Job for Surveying<'_, T> {
    type Output = T::Output;

    #[inline(always)]
    fn vectorised<S: Simd>(self, simd: S) -> T::Output {
        let Self { text, survey } = self;
        match text.len().checked_sub(S::LANES) {
            None => survey.survey(Short {
                simd,
                bytes: simd.load_tail(text, text.len()),
                used: (1 << text.len()) - 1,
            }),
            Some(_) => survey.survey(Overlapping { simd, text }),
        }
    }

    fn scalar(self) -> T::Output {
        self.survey.otherwise()
    }
}

/// Less than one vector, and zeros.
#[derive(Clone, Copy)]
struct Short<S: Simd> {
    simd: S,
    bytes: S::Vector,
    used: u32,
}

impl<S: Simd> Masks for Short<S> {
    #[inline(always)]
    fn outside(self, set: &NibbleSet) -> u64 {
        (Classifier::new(self.simd, set).outsiders(self.bytes).bits() & self.used).into()
    }

    #[inline(always)]
    fn equal(self, byte: u8) -> u64 {
        (self.bytes.equals(self.simd.splat(byte)).bits() & self.used).into()
    }
}

/// At least one vector. Those that would run past the end slide back, and repeat some bits.
#[derive(Clone, Copy)]
struct Overlapping<'a, S> {
    simd: S,
    text: &'a [u8],
}

impl<S: Simd> Overlapping<'_, S> {
    #[inline(always)]
    fn vector(self, number: usize) -> (S::Vector, usize) {
        let start = (number * S::LANES).min(self.text.len() - S::LANES);
        (self.simd.load(&self.text[start..]), start)
    }
}

impl<S: Simd> Masks for Overlapping<'_, S> {
    #[inline(always)]
    fn outside(self, set: &NibbleSet) -> u64 {
        let mut mask = 0;
        for number in 0..LONGEST / S::LANES {
            let (bytes, start) = self.vector(number);
            mask |= u64::from(Classifier::new(self.simd, set).outsiders(bytes).bits()) << start;
        }
        mask
    }

    #[inline(always)]
    fn equal(self, byte: u8) -> u64 {
        let mut mask = 0;
        for number in 0..LONGEST / S::LANES {
            let (bytes, start) = self.vector(number);
            mask |= u64::from(bytes.equals(self.simd.splat(byte)).bits()) << start;
        }
        mask
    }
}
