//! Shuffle patterns for a group of 8 bytes, one for each 8-bit mask.

/// An index that every back end's shuffle turns into zero.
const ZERO: u8 = 0x80;

/// Turns 8 interleaved pairs into up to 24 bytes: the first of the pair for a plain byte, and
/// zero, first, second for an escaped one.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub(super) struct Expansion {
    indexes: [u8; 31],
    /// Shares the pattern's cache line, and spares a `popcnt` that SSSE3 processors may lack.
    len: u8,
}

impl Expansion {
    /// The pattern for group number `group` of a vector.
    #[inline(always)]
    pub(super) fn of(escaped: u32, group: u32) -> &'static Self {
        &EXPANSIONS[usize::from((escaped >> (8 * group)) as u8)]
    }

    /// 32 readable bytes, aligned to 32.
    #[inline(always)]
    pub(super) fn as_ptr(&self) -> *const u8 {
        core::ptr::from_ref(self).cast()
    }

    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        usize::from(self.len)
    }
}

static EXPANSIONS: [Expansion; 256] = {
    let mut table = [Expansion {
        indexes: [ZERO; 31],
        len: 0,
    }; 256];
    let mut mask = 0;
    while mask < 256 {
        let (mut lane, mut len) = (0, 0);
        while lane < 8 {
            if mask >> lane & 1 == 1 {
                table[mask].indexes[len + 1] = 2 * lane;
                table[mask].indexes[len + 2] = 2 * lane + 1;
                len += 3;
            } else {
                table[mask].indexes[len] = 2 * lane;
                len += 1;
            }
            lane += 1;
        }
        table[mask].len = len as u8;
        mask += 1;
    }
    table
};

/// Moves the kept bytes of a group to its front.
#[derive(Clone, Copy)]
pub(super) struct Compression(usize);

impl Compression {
    /// The pattern for group number `group` of a vector.
    #[inline(always)]
    pub(super) fn of(dropped: u32, group: u32) -> Self {
        Self(usize::from((dropped >> (8 * group)) as u8))
    }

    /// Eight indexes, the first lowest.
    #[inline(always)]
    pub(super) fn indexes(self) -> u64 {
        COMPRESSIONS.0[self.0]
    }

    #[inline(always)]
    pub(super) fn len(self) -> usize {
        usize::from(COMPRESSIONS.1[self.0])
    }
}

static COMPRESSIONS: ([u64; 256], [u8; 256]) = {
    let (mut indexes, mut lens) = ([0; 256], [0; 256]);
    let mut mask = 0;
    while mask < 256 {
        let mut lane = 0;
        while lane < 8 {
            if mask >> lane & 1 == 0 {
                indexes[mask] |= lane << (8 * lens[mask]);
                lens[mask] += 1;
            }
            lane += 1;
        }
        mask += 1;
    }
    (indexes, lens)
};
