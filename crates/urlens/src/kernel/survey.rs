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

    /// Lets a longer text be surveyed by its first 64 bytes, if all the others are in this set and
    /// none is a `.` after a `/`.
    const UNEVENTFUL: Option<NibbleSet> = None;

    fn survey(self, masks: impl Masks) -> Self::Output;

    /// For any other text of more than 64 bytes, or a processor without vectors.
    fn otherwise(self) -> Self::Output;
}

impl Level {
    #[inline(always)]
    pub(crate) fn survey<S: Survey>(self, text: &[u8], survey: S) -> S::Output {
        if text.len() > LONGEST && S::UNEVENTFUL.is_none() {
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
        if let Some(set) = &T::UNEVENTFUL
            && text.len() > LONGEST
            && !is_rest_uneventful(simd, text, set)
        {
            return survey.otherwise();
        }
        if S::LANES < LONGEST && text.len() >= S::LANES {
            return survey.survey(Overlapping { simd, text });
        }
        let first = &text[..text.len().min(S::LANES)];
        survey.survey(Short {
            simd,
            bytes: simd.load_tail(first, first.len()),
            used: simd.first_lanes(first.len()),
        })
    }

    fn scalar(self) -> T::Output {
        self.survey.otherwise()
    }
}

#[inline(always)]
fn is_rest_uneventful<S: Simd>(simd: S, text: &[u8], set: &NibbleSet) -> bool {
    // Each vector starts on the last byte of the one before, so that no pair is missed.
    let mut at = LONGEST - 1;
    loop {
        let start = at.min(text.len() - S::LANES);
        let bytes = simd.load(&text[start..]);
        let outsiders = Classifier::new(simd, set).outsiders(bytes).bits();
        let dots =
            bytes.equals(simd.splat(b'.')).bits() & bytes.equals(simd.splat(b'/')).bits() << 1;
        if (outsiders | dots) >> (at + 1 - start) != 0 {
            return false;
        }
        if start + S::LANES == text.len() {
            return true;
        }
        at = start + S::LANES - 1;
    }
}

/// At most one vector, and zeros.
#[derive(Clone, Copy)]
struct Short<S: Simd> {
    simd: S,
    bytes: S::Vector,
    used: u64,
}

impl<S: Simd> Masks for Short<S> {
    #[inline(always)]
    fn outside(self, set: &NibbleSet) -> u64 {
        Classifier::new(self.simd, set).outsiders(self.bytes).bits() & self.used
    }

    #[inline(always)]
    fn equal(self, byte: u8) -> u64 {
        self.bytes.equals(self.simd.splat(byte)).bits() & self.used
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
            mask |= Classifier::new(self.simd, set).outsiders(bytes).bits() << start;
        }
        mask
    }

    #[inline(always)]
    fn equal(self, byte: u8) -> u64 {
        let mut mask = 0;
        for number in 0..LONGEST / S::LANES {
            let (bytes, start) = self.vector(number);
            mask |= bytes.equals(self.simd.splat(byte)).bits() << start;
        }
        mask
    }
}
