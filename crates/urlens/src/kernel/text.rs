//! Bytes as text. `simdutf8` checks short input byte by byte, and most input is short ASCII.

use super::level::{Job, Level};
use super::vector::{Blocks, Simd, Vector};

/// Beyond this `simdutf8` is as quick, and a second pass would cost more than it can save.
const LONGEST: usize = 512;

impl Level {
    /// `None` unless the bytes are UTF-8.
    #[inline]
    pub(crate) fn text(self, bytes: &[u8]) -> Option<&str> {
        if bytes.len() <= LONGEST && self.run(IsAscii(bytes)) {
            // SAFETY: ASCII is UTF-8.
            return Some(unsafe { str::from_utf8_unchecked(bytes) });
        }
        simdutf8::basic::from_utf8(bytes).ok()
    }
}

struct IsAscii<'a>(&'a [u8]);

impl Job for IsAscii<'_> {
    type Output = bool;

    #[inline(always)]
    fn vectorised<S: Simd>(self, simd: S) -> bool {
        let blocks = Blocks::new(simd, self.0);
        let mut all = blocks.tail;
        for block in blocks.body() {
            all = all.or(simd.load(block));
        }
        all.bits() == 0
    }

    fn scalar(self) -> bool {
        self.0.is_ascii()
    }
}
