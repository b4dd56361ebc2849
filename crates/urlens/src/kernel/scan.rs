//! Skipping over the ordinary bytes of a URL.
//!
//! A parser is written once, as a [`Scan`], and is compiled into each instruction set's function,
//! so that a whole URL pays for one dispatch.

use super::level::{Job, Level};
use super::set::{Classifier, NibbleSet};
use super::vector::{MAX_LANES, Simd, Vector};

/// Work on one text. Mark `scan` and all that passes the scanner on `#[inline(always)]`.
pub(crate) trait Scan {
    type Output;

    fn scan(self, scanner: impl Scanner) -> Self::Output;
}

/// What a search passes over without asking. Declared as a constant, so that what it does not use
/// costs nothing.
#[derive(Clone, Copy)]
pub(crate) struct Ordinary {
    bytes: NibbleSet,
    is_long: bool,
    asks_about_dots: bool,
    escapes: &'static [[NibbleSet; 2]],
}

impl Ordinary {
    pub(crate) const fn bytes(bytes: NibbleSet) -> Self {
        Self {
            bytes,
            is_long: false,
            asks_about_dots: false,
            escapes: &[],
        }
    }

    /// Looks at two narrow vectors a step, so that a typical path needs no second step to mispredict.
    pub(crate) const fn in_long_runs(mut self) -> Self {
        self.is_long = true;
        self
    }

    /// Takes out each `.` that follows a `/`, and perhaps other dots.
    pub(crate) const fn except_dot_segments(mut self) -> Self {
        self.asks_about_dots = true;
        self
    }

    /// Adds a `%` whose next two bytes are in one of these pairs of sets. A search may still ask
    /// about it.
    pub(crate) const fn and_escapes(mut self, escapes: &'static [[NibbleSet; 2]]) -> Self {
        self.escapes = escapes;
        self
    }
}

pub(crate) trait Scanner: Copy {
    /// The first index from `from` on that `stops` accepts, or the text's length. `stops` is asked
    /// about each byte that is not ordinary, in order.
    fn search(self, ordinary: &Ordinary, from: usize, stops: impl FnMut(usize) -> bool) -> usize;

    /// The first index from `from` on whose byte is outside `set`, or the text's length.
    #[inline(always)]
    fn skip(self, set: &NibbleSet, from: usize) -> usize {
        self.search(&Ordinary::bytes(*set), from, |_| true)
    }
}

impl Level {
    #[inline(always)]
    pub(crate) fn scan<S: Scan>(self, text: &[u8], scan: S) -> S::Output {
        self.run(Scanning { text, scan })
    }

    /// [`Scanner::skip`], for code that is not a [`Scan`].
    #[cfg(any(feature = "whatwg", feature = "charset", test))]
    pub(crate) fn skip(self, text: &[u8], set: &NibbleSet, from: usize) -> usize {
        struct Skip<'a>(&'a NibbleSet, usize);
        impl Scan for Skip<'_> {
            type Output = usize;

            #[inline(always)]
            fn scan(self, scanner: impl Scanner) -> usize {
                scanner.skip(self.0, self.1)
            }
        }
        self.scan(text, Skip(set, from))
    }
}

struct Scanning<'a, S> {
    text: &'a [u8],
    scan: S,
}

impl<T: Scan> Job for Scanning<'_, T> {
    type Output = T::Output;

    #[inline(always)]
    fn vectorised<S: Simd>(self, simd: S) -> T::Output {
        let len = self.text.len();
        let mut copy = [0; MAX_LANES];
        let (mut padded, mut text_lanes) = (self.text, u64::MAX);
        if len < S::LANES {
            // SAFETY: `copy` has room for a vector.
            unsafe { simd.load_tail(self.text, len).store(copy.as_mut_ptr()) };
            (padded, text_lanes) = (&copy[..S::LANES], simd.first_lanes(len));
        }
        self.scan.scan(VectorScanner {
            simd,
            padded,
            len,
            text_lanes,
        })
    }

    fn scalar(self) -> T::Output {
        self.scan.scan(ScalarScanner(self.text))
    }
}

#[derive(Clone, Copy)]
struct VectorScanner<'a, S> {
    simd: S,
    /// The text, at least one vector long.
    padded: &'a [u8],
    len: usize,
    /// Leaves out the padding of a short text.
    text_lanes: u64,
}

impl<S: Simd> VectorScanner<'_, S> {
    /// A bit for each byte of the vector at `start` that is not ordinary.
    #[inline(always)]
    fn unusual(self, ordinary: &Ordinary, start: usize) -> u64 {
        let simd = self.simd;
        // SAFETY: callers keep `start` at or before `last_start`, where a vector still fits.
        let bytes = simd.load(unsafe { self.padded.get_unchecked(start..start + S::LANES) });
        let mut found = Classifier::new(simd, &ordinary.bytes)
            .outsiders(bytes)
            .bits();
        if !ordinary.escapes.is_empty() {
            let percents = bytes.equals(simd.splat(b'%')).bits();
            for [first, second] in ordinary.escapes {
                let first = Classifier::new(simd, first).member_bits(bytes);
                let second = Classifier::new(simd, second).member_bits(bytes);
                found &= !(percents & first >> 1 & second >> 2);
            }
        }
        if ordinary.asks_about_dots {
            let slashes = bytes.equals(simd.splat(b'/')).bits();
            found |= bytes.equals(simd.splat(b'.')).bits() & (slashes << 1 | 1);
        }
        found & self.text_lanes
    }
}

impl<S: Simd> Scanner for VectorScanner<'_, S> {
    #[inline(always)]
    fn search(
        self,
        ordinary: &Ordinary,
        from: usize,
        mut stops: impl FnMut(usize) -> bool,
    ) -> usize {
        let last_start = self.padded.len() - S::LANES;
        let mut at = from.min(self.len);
        loop {
            // Near the end a vector slides back, instead of running past it.
            let start = at.min(last_start);
            let (mut found, mut end) = (self.unusual(ordinary, start), start + S::LANES);
            if ordinary.is_long && S::LANES < MAX_LANES {
                let second = end.min(last_start);
                found |= self.unusual(ordinary, second) << (second - start);
                end = second + S::LANES;
            }
            found = found.unbounded_shr((at - start) as u32);
            while found != 0 {
                let index = at + found.trailing_zeros() as usize;
                if stops(index) {
                    return index;
                }
                found &= found - 1;
            }
            if end >= self.len {
                return self.len;
            }
            at = end;
        }
    }
}

#[derive(Clone, Copy)]
struct ScalarScanner<'a>(&'a [u8]);

impl Scanner for ScalarScanner<'_> {
    #[inline(always)]
    fn search(
        self,
        ordinary: &Ordinary,
        from: usize,
        mut stops: impl FnMut(usize) -> bool,
    ) -> usize {
        let text = self.0;
        let is_asked = |at: usize| {
            !ordinary.bytes.contains(text[at]) || (ordinary.asks_about_dots && text[at] == b'.')
        };
        (from..text.len())
            .find(|&at| is_asked(at) && stops(at))
            .unwrap_or(text.len())
    }
}
