//! A set of ASCII bytes, laid out so that two shuffles test a whole vector.

use super::vector::{Simd, Vector};

/// Row `byte & 15` has bit `byte >> 4` set for each member. Bytes above 127 have no bit.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct NibbleSet([u8; 16]);

const BIT_OF_HIGH_NIBBLE: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0];

impl NibbleSet {
    pub(crate) const EMPTY: Self = Self([0; 16]);

    #[inline]
    pub(crate) const fn contains(&self, byte: u8) -> bool {
        self.0[(byte & 15) as usize] & BIT_OF_HIGH_NIBBLE[(byte >> 4) as usize] != 0
    }

    pub(crate) const fn with(mut self, byte: u8) -> Self {
        self.0[(byte & 15) as usize] |= BIT_OF_HIGH_NIBBLE[(byte >> 4) as usize];
        self
    }

    pub(crate) const fn without(mut self, byte: u8) -> Self {
        self.0[(byte & 15) as usize] &= !BIT_OF_HIGH_NIBBLE[(byte >> 4) as usize];
        self
    }
}

/// A [`NibbleSet`] in registers.
#[derive(Clone, Copy)]
pub(super) struct Classifier<S: Simd> {
    simd: S,
    rows: S::Vector,
}

impl<S: Simd> Classifier<S> {
    #[inline(always)]
    pub(super) fn new(simd: S, set: &NibbleSet) -> Self {
        let rows = simd.table(&set.0);
        Self { simd, rows }
    }

    #[inline(always)]
    pub(super) fn member_bits(self, bytes: S::Vector) -> u64 {
        self.outsiders(bytes).bits() ^ S::ALL_LANES
    }

    /// The mask of the bytes that are not in the set.
    #[inline(always)]
    pub(super) fn outsiders(self, bytes: S::Vector) -> S::Vector {
        let simd = self.simd;
        let row = self.rows.lookup_low_nibbles(bytes);
        let bit = simd.table(&BIT_OF_HIGH_NIBBLE).lookup(bytes.high_nibbles());
        row.and(bit).equals(simd.splat(0))
    }
}
