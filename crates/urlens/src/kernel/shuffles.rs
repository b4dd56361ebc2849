//! Shuffle patterns for a group of 8 bytes, one for each 8-bit mask.

/// An index that every back end's shuffle turns into zero.
const ZERO: u8 = 0x80;

/// Turns 8 interleaved pairs into up to 24 bytes: the first of the pair for a plain byte, and
/// zero, first, second for an escaped one.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub(super) struct Expansion {
    indexes: [u8; 24],
    /// Shares the pattern's cache line, and spares a `popcnt` that SSSE3 processors may lack.
    len: u64,
}

impl Expansion {
    /// The pattern for group number `group` of a vector.
    #[inline(always)]
    pub(super) fn of(escaped: u64, group: u32) -> &'static Self {
        &EXPANSIONS[usize::from((escaped >> (8 * group)) as u8)]
    }

    /// 32 readable bytes, aligned to 32.
    #[inline(always)]
    pub(super) fn as_ptr(&self) -> *const u8 {
        core::ptr::from_ref(self).cast()
    }

    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        // A plain read gets merged with the pattern's load, and is then slowly taken from a vector.
        // SAFETY: it is read through a reference.
        unsafe { core::ptr::read_volatile(&self.len) as usize }
    }
}

static EXPANSIONS: [Expansion; 256] = {
    let mut table = [Expansion {
        indexes: [ZERO; 24],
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
        table[mask].len = len as u64;
        mask += 1;
    }
    table
};

/// The 48 bytes that 16 escapes make, in thirds that read from pairs 0, 4 and 8 on.
pub(super) const ALL_ESCAPED: [[u8; 16]; 3] = {
    let mut thirds = [[ZERO; 16]; 3];
    let mut at = 0;
    while at < 48 {
        let (third, pair, digit) = (at / 16, at / 3, at % 3);
        if digit > 0 {
            thirds[third][at % 16] = (2 * (pair - 4 * third) + digit - 1) as u8;
        }
        at += 1;
    }
    thirds
};

/// Moves the kept bytes of a group to the front of a vector.
#[derive(Clone, Copy)]
pub(super) struct Compression {
    mask: usize,
    half: usize,
}

impl Compression {
    /// The pattern for group number `group` of a vector.
    #[inline(always)]
    pub(super) fn of(dropped: u64, group: u32) -> Self {
        Self {
            mask: usize::from((dropped >> (8 * group)) as u8),
            half: group as usize % 2,
        }
    }

    /// Eight indexes into the group's 16 lanes, then eight more readable bytes, so that a shuffle
    /// can take its operand straight from memory.
    #[inline(always)]
    pub(super) fn as_ptr(self) -> *const u8 {
        COMPRESSIONS.indexes[self.half][self.mask..].as_ptr().cast()
    }

    #[inline(always)]
    pub(super) fn len(self) -> usize {
        COMPRESSIONS.lens[self.mask]
    }
}

struct Compressions {
    indexes: [[[u8; 8]; 257]; 2],
    lens: [usize; 256],
}

static COMPRESSIONS: Compressions = {
    let (mut indexes, mut lens) = ([[[0; 8]; 257]; 2], [0; 256]);
    let mut mask = 0;
    while mask < 256 {
        let mut lane = 0;
        while lane < 8 {
            if mask >> lane & 1 == 0 {
                indexes[0][mask][lens[mask]] = lane;
                indexes[1][mask][lens[mask]] = lane + 8;
                lens[mask] += 1;
            }
            lane += 1;
        }
        mask += 1;
    }
    Compressions { indexes, lens }
};
