//! The cost of bytes as words of an alphabet.

use super::{Cost, Sample, tables};

const LETTERS: usize = 64;
/// Any letter that is not of the alphabet.
const OTHER_LETTER: usize = 1;
/// The cost of holding words of another alphabet too.
const MIXING: Cost = 4;
const INVALID: u8 = 0xFF;

/// For each byte its letter (six bits, 0 if it is none) and above that its case; for each byte a
/// cost of its own; and the cost of each letter after each other.
pub(super) type Table = [u8; 2 * 256 + LETTERS * LETTERS];

/// The cost of no letter, a small one and a capital, and the row that each leads to.
const CASES: [[(u8, u8); 4]; 4] = [
    // Outside a word.
    [(0, 0), (0, 1), (1, 2), (0, 0)],
    // After a small letter.
    [(0, 0), (0, 1), (11, 2), (0, 0)],
    // After one capital.
    [(3, 0), (0, 1), (4, 3), (0, 0)],
    // After several.
    [(0, 0), (10, 1), (0, 3), (0, 0)],
];

/// `None` if the sample is not valid, or costs `limit` or more.
pub(super) fn cost(table: &Table, sample: Sample<'_>, limit: Cost) -> Option<Cost> {
    let pair = |first: u8, second: u8| {
        let [first, second] = [first, second].map(|letter| usize::from(letter) % LETTERS);
        Cost::from(table[512 + first * LETTERS + second])
    };
    let (mut cost, mut last_letter, mut case_row) = (0, 0, 0);
    let (mut last_byte, mut mixing) = (0, MIXING);
    for &byte in sample.judged {
        let letter = table[usize::from(byte)];
        let (case_cost, next_row) = CASES[usize::from(case_row & 3)][usize::from(letter >> 6)];
        // ASCII among ASCII costs what it does in every other charset.
        if (byte | last_byte).is_ascii() {
            cost += Cost::from(tables::ASCII[usize::from(byte & 0x7F)]);
            if usize::from(letter) % LETTERS == OTHER_LETTER {
                cost += core::mem::take(&mut mixing);
            }
        } else {
            let own_cost = table[256 + usize::from(byte)];
            cost += pair(last_letter, letter) + Cost::from(own_cost) + Cost::from(case_cost);
            if cost >= limit || own_cost == INVALID {
                return None;
            }
        }
        (last_byte, last_letter, case_row) = (byte, letter, next_row);
    }
    if !last_byte.is_ascii() {
        cost += pair(last_letter, 0);
    }
    (cost < limit).then_some(cost)
}
