//! The cost of bytes as something that no legacy charset should be used on.

use super::{Cost, Sample, tables};

/// As random bytes, or as ASCII text with some stray bytes in it.
pub(super) fn noise(sample: Sample<'_>) -> Cost {
    const PRIOR: Cost = 5;
    const CHANGE: Cost = 3;
    let (mut strays, mut last) = (0, sample.bytes[0]);
    for &byte in sample.judged() {
        strays += tables::ASCII
            .get(usize::from(byte))
            .map_or(7, |&cost| Cost::from(cost));
        strays += CHANGE * Cost::from((byte ^ last) >> 7);
        last = byte;
    }
    PRIOR + (strays + 2).min(8 * sample.len as Cost)
}

/// Whether the sample costs at most `limit` as UTF-8 that was cut or damaged.
pub(super) fn is_damaged_utf8(sample: Sample<'_>, limit: Cost) -> bool {
    const DAMAGE: Cost = 8;
    let (mut cost, mut looks_like_utf8, mut in_damage) = (0, false, false);
    let mut at = 0;
    while at < sample.len && cost <= limit {
        let (own_cost, len, is_whole) = match sample.bytes[at..] {
            [byte @ 0..=0x7F, ..] => (tables::ASCII[usize::from(byte)], 1, true),
            [0xC3 | 0xCE..=0xD1 | 0xD7..=0xD9, 0x80..=0xBF, ..] => (6, 2, true),
            [0xC2..=0xC5, 0x80..=0xBF, ..] => (11, 2, true),
            [0xE3, 0x80..=0x83, 0x80..=0xBF, ..] => (8, 3, true),
            [0xE0, 0xA4..=0xB9, 0x80..=0xBF, ..] => (10, 3, true),
            [
                0xE1 | 0xE2 | 0xE4..=0xED | 0xEF,
                0x80..=0xBF,
                0x80..=0xBF,
                ..,
            ] => (13, 3, true),
            [0xF0, 0x9F, 0x80..=0xBF, 0x80..=0xBF, ..] => (12, 4, true),
            [0xE3..=0xED, 0x80..=0xBF] | [0xF0, 0x9F, ..] => (9, 2, false),
            [0xC3 | 0xD0 | 0xD1 | 0xE3..=0xED] => (2, 1, false),
            _ => (7, 1, false),
        };
        cost += Cost::from(own_cost) + DAMAGE * Cost::from(!is_whole && !in_damage);
        in_damage = !is_whole;
        looks_like_utf8 |= len > 1;
        at += len;
    }
    looks_like_utf8 && cost <= limit
}
