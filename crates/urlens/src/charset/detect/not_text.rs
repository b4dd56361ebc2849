//! The cost of bytes as something that no legacy charset should be used on.

use super::{Cost, Sample, tables};

/// The cost of a byte that repeats the last, as padding does.
const PADDING: Cost = 4;

static STRAYS: [u8; 256] = {
    let mut costs = [7; 256];
    costs.split_at_mut(128).0.copy_from_slice(&tables::ASCII);
    // What people type to mean a bad byte.
    (costs[0x80], costs[0xFE], costs[0xFF]) = (5, 4, 4);
    costs
};

/// As random bytes, or as ASCII text with some stray bytes in it.
pub(super) fn noise(sample: Sample<'_>) -> Cost {
    const PRIOR: Cost = 5;
    const CHANGE: Cost = 3;
    // One byte is too little to go on without a hint.
    if sample.judged.len() == 1 {
        return PRIOR + 2;
    }
    let (mut strays, mut last) = (4, sample.judged[0] ^ 1);
    for &byte in sample.judged {
        let is_repeat = byte == last && !byte.is_ascii();
        strays += if is_repeat {
            PADDING
        } else {
            Cost::from(STRAYS[usize::from(byte)])
        };
        strays += CHANGE * Cost::from((byte ^ last) >> 7);
        last = byte;
    }
    // As the only one among ASCII, FF is a bad byte far more often than the Russian for "I".
    let mut others = sample.judged.iter().filter(|byte| !byte.is_ascii());
    if others.next() == Some(&0xFF) && others.next().is_none() {
        strays -= 7;
    }
    PRIOR + strays.min(8 * sample.judged.len() as Cost)
}

/// Whether the sample costs at most `limit` as UTF-8 that was cut or damaged.
pub(super) fn is_damaged_utf8(sample: Sample<'_>, limit: Cost) -> bool {
    const CUT: Cost = 6;
    const DAMAGE: Cost = 19;
    let (mut cost, mut looks_like_utf8, mut in_damage) = (0, false, false);
    // Good characters less bad bytes. One damaged character leaves up to three bad bytes.
    let mut balance = 0;
    let mut at = 0;
    while at < sample.judged.len() && cost <= limit && balance >= -3 {
        let (own_cost, len) = match sample.whole[at..] {
            // TeX and some Markdown write `%C3%B6` as `\%C3\%B6`.
            [b'\\', 0xC2..=0xF4, b'\\', 0x80..=0xBF, ..] if balance == 0 => return true,
            [byte @ 0..=0x7F, ..] => (tables::ASCII[usize::from(byte)].into(), 1),
            [0xC3 | 0xD0 | 0xD1, 0x80..=0xBF, ..] => (6, 2),
            [0xC2..=0xC5 | 0xCE | 0xCF | 0xD7..=0xD9, 0x80..=0xBF, ..] => (11, 2),
            // Overlong forms of NUL, `.`, `/` and `\`, which a reader of logs needs to see.
            [0xC0, 0x80 | 0xAE | 0xAF, ..] | [0xC1, 0x9C, ..] => (6, 2),
            [0xE3, 0x80..=0x83, 0x80..=0xBF, ..] => (8, 3),
            [0xE0, 0xA4..=0xB9, 0x80..=0xBF, ..] => (10, 3),
            [0xE2, 0x80, 0x80..=0xBF, ..] | [0xEF, 0xBC..=0xBE, 0x80..=0xBF, ..] => (12, 3),
            [0xE4..=0xED, 0x80..=0xBF, 0x80..=0xBF, ..] => (13, 3),
            [0xE1..=0xE3 | 0xEF, 0x80..=0xBF, 0x80..=0xBF, ..] => (17, 3),
            [0xF0, 0x9F, 0x80..=0xBF, 0x80..=0xBF, ..] => (12, 4),
            [0xE3, 0x80..=0x83] | [0xF0, 0x9F] => (CUT + 2, 2),
            [0xE0, 0xA4..=0xB9] | [0xE2..=0xED, 0x80..=0xBF] => (CUT + 8, 2),
            [0xF0, 0x9F, 0x80..=0xBF] => (CUT + 6, 3),
            [0xEF, 0xBB] => (CUT, 2),
            [0xC3] => return cost + CUT <= limit,
            [0xD0 | 0xD1 | 0xE2..=0xED | 0xF0] => (CUT + 2, 1),
            _ => {
                cost += if in_damage { 7 } else { DAMAGE };
                (in_damage, balance) = (true, balance - 1);
                at += 1;
                continue;
            }
        };
        cost += own_cost;
        in_damage = false;
        looks_like_utf8 |= len > 1;
        balance += i32::from(len > 1);
        at += len;
    }
    looks_like_utf8 && cost <= limit && balance >= -3
}
