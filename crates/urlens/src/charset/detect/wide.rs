//! The cost of bytes as Japanese, Korean or Chinese.

use super::{Cost, Sample, tables};

/// How a charset lays out its characters, and so which tables serve.
#[derive(Clone, Copy)]
pub(super) enum Wide {
    ShiftJis,
    EucJp,
    EucKr,
    Gbk,
    Big5,
}

/// What a reading costs.
pub(super) struct Score {
    pub(super) cost: Cost,
    /// It holds a code of three or four bytes, of which the tables know nothing.
    pub(super) has_long_code: bool,
}

// The kinds of character. The first seven are the high three bits of a cell, whose low five are
// the character's cost among its kind.
/// An ideograph, or in Korean a syllable.
const MAIN: usize = 0;
const HIRAGANA: usize = 1;
const HALF_WIDTH: usize = 3;
const INVALID: usize = 7;
const ASCII_LETTER: usize = 7;
/// Any other ASCII, and both ends of the value.
const EDGE: usize = 8;

/// The cost of one kind (the column) after another (the row). In order: main, hiragana, katakana,
/// half-width katakana, symbol, full-width letter or digit, foreign letter, ASCII letter, edge.
type Changes = [[u8; 9]; 9];

const JAPANESE_CHANGES: Changes = [
    [1, 3, 6, 11, 6, 9, 14, 8, 1],
    [4, 1, 7, 12, 6, 10, 14, 9, 2],
    [5, 6, 0, 14, 6, 9, 14, 8, 2],
    [7, 8, 12, 0, 8, 12, 16, 9, 2],
    [2, 3, 3, 8, 3, 4, 9, 3, 1],
    [3, 5, 4, 10, 4, 0, 12, 8, 2],
    [6, 7, 7, 14, 6, 9, 1, 8, 2],
    [6, 7, 6, 11, 6, 12, 14, 0, 0],
    [1, 2, 2, 7, 6, 6, 13, 1, 0],
];

const OTHER_CHANGES: Changes = [
    [0, 0, 0, 0, 6, 10, 12, 8, 1],
    [0; 9],
    [0; 9],
    [0; 9],
    [1, 0, 0, 0, 3, 5, 9, 3, 1],
    [2, 0, 0, 0, 4, 0, 12, 8, 2],
    [5, 0, 0, 0, 6, 9, 1, 8, 2],
    [5, 0, 0, 0, 6, 12, 14, 0, 0],
    [0, 0, 0, 0, 6, 8, 11, 1, 0],
];

const ROW: usize = 94;
const HALF_WIDTH_START: usize = 120 * ROW;

enum Code {
    /// Its place in the table of cells, and its length.
    Listed(usize, usize),
    /// Its cost and length.
    Long(Cost, usize),
}

impl Wide {
    /// `None` if the sample is not valid, or costs `limit` or more.
    pub(super) fn score(self, sample: Sample<'_>, limit: Cost) -> Option<Score> {
        use tables::*;
        let japanese = (&JAPANESE[..], &JAPANESE_PAIRS[..], &JAPANESE_CHANGES);
        let other = |cells, pairs| (cells, pairs, &OTHER_CHANGES);
        match self {
            Self::ShiftJis => score(sample, limit, japanese, shift_jis),
            Self::EucJp => score(sample, limit, japanese, euc_jp),
            Self::EucKr => score(sample, limit, other(&KOREAN[..], &KOREAN_PAIRS[..]), plain),
            Self::Gbk => score(sample, limit, other(&SIMPLIFIED, &SIMPLIFIED_PAIRS), gbk),
            Self::Big5 => score(
                sample,
                limit,
                other(&TRADITIONAL, &TRADITIONAL_PAIRS),
                plain,
            ),
        }
    }
}

#[inline(always)]
fn score(
    sample: Sample<'_>,
    limit: Cost,
    (cells, pairs, changes): (&[u8], &[u8], &Changes),
    code_at: impl Fn(&[u8]) -> Option<Code>,
) -> Option<Score> {
    let (mut cost, mut has_long_code) = (0, false);
    let (mut last_kind, mut last_place, mut last_cost) = (EDGE, 0, 0);
    let mut after_pair = false;
    let mut at = 0;
    while at < sample.len {
        let byte = sample.bytes[at];
        if byte.is_ascii() {
            let kind = if byte.is_ascii_alphabetic() {
                ASCII_LETTER
            } else {
                EDGE
            };
            cost += Cost::from(tables::ASCII[usize::from(byte)]);
            if last_kind < ASCII_LETTER {
                cost += Cost::from(changes[last_kind][kind]);
            }
            (last_kind, after_pair) = (kind, false);
            at += 1;
            continue;
        }
        let (kind, place, own_cost, len) = match code_at(&sample.bytes[at..])? {
            Code::Listed(place, len) => {
                let cell = *cells.get(place)?;
                (usize::from(cell >> 5), place, Cost::from(cell & 31), len)
            }
            Code::Long(own_cost, len) => {
                has_long_code = true;
                (MAIN, 0, own_cost, len)
            }
        };
        if kind == INVALID {
            return None;
        }
        cost += Cost::from(changes[last_kind][kind]);
        cost += match kind {
            HIRAGANA..=HALF_WIDTH => kana(kind, (kind == last_kind).then_some(last_place), place),
            _ => own_cost,
        };
        if (last_kind == MAIN && kind <= HIRAGANA) || (last_kind == HIRAGANA && kind == MAIN) {
            let is_pair = is_common_pair(pairs, last_place, place);
            cost += pair_cost(is_pair, after_pair, last_cost + own_cost).max(-own_cost);
            after_pair = is_pair;
        }
        if cost >= limit {
            return None;
        }
        (last_kind, last_place, last_cost) = (kind, place, own_cost);
        at += len;
    }
    cost += Cost::from(changes[last_kind][EDGE]);
    (cost < limit).then_some(Score {
        cost,
        has_long_code,
    })
}

/// Two rare characters seldom make a known pair by chance, and two common ones usually do. A known
/// pair is mostly a whole word, so nothing is expected of what follows it.
fn pair_cost(is_pair: bool, after_pair: bool, apart: Cost) -> Cost {
    match (is_pair, after_pair) {
        (true, _) => -((apart - 12) / 2).clamp(1, 5),
        (false, true) => 0,
        (false, false) => 2,
    }
}

fn kana(kind: usize, last_place: Option<usize>, place: usize) -> Cost {
    const RUN_START: usize = 92;
    // The long vowel mark is not in the row of katakana, and borrows a free column there.
    let column = |place| if place < ROW { 93 } else { place % ROW };
    let row = (kind - HIRAGANA) * ROW + last_place.map_or(RUN_START, column);
    Cost::from(tables::KANA[row * ROW + column(place)])
}

/// Asks a Bloom filter, which has four bits of one word set for each pair.
fn is_common_pair(filter: &[u8], first: usize, second: usize) -> bool {
    const SPREAD: u64 = 0x9E37_79B9_7F4A_7C15;
    let (words, _) = filter.as_chunks();
    let spread = ((first << 16 | second) as u64).wrapping_mul(SPREAD);
    let mixed = (spread ^ spread >> 32).wrapping_mul(SPREAD);
    let word = u64::from_le_bytes(words[(((spread >> 32) * words.len() as u64) >> 32) as usize]);
    let has = |shift: u32| word >> (mixed >> shift & 63) & 1 == 1;
    has(58) && has(52) && has(46) && has(40)
}

fn shift_jis(bytes: &[u8]) -> Option<Code> {
    let (lead, trail) = match *bytes {
        [kana @ 0xA1..=0xDF, ..] => return Some(half_width(kana, 1)),
        [lead @ 0x81..=0x9F, trail, ..] => (lead - 0x81, trail),
        [lead @ 0xE0..=0xFC, trail, ..] => (lead - 0xC1, trail),
        _ => return None,
    };
    let column = match trail {
        0x40..=0x7E => trail - 0x40,
        0x80..=0xFC => trail - 0x41,
        _ => return None,
    };
    Some(two_bytes(lead, 2 * ROW, column))
}

fn euc_jp(bytes: &[u8]) -> Option<Code> {
    match *bytes {
        [lead @ 0xA1..=0xFE, trail @ 0xA1..=0xFE, ..] => {
            Some(two_bytes(lead - 0xA1, ROW, trail - 0xA1))
        }
        [0x8E, kana @ 0xA1..=0xDF, ..] => Some(half_width(kana, 2)),
        [0x8F, 0xA1..=0xFE, 0xA1..=0xFE, ..] => Some(Code::Long(26, 3)),
        _ => None,
    }
}

fn gbk(bytes: &[u8]) -> Option<Code> {
    match *bytes {
        // Emoji are the four-byte codes that people use.
        [0x94, b'9', _, _, ..] | [0x95, b'0', _, _, ..] => Some(Code::Long(20, 4)),
        [0x81..=0x84 | 0x95..=0x9A, b'0'..=b'9', _, _, ..] => Some(Code::Long(28, 4)),
        _ => plain(bytes),
    }
}

fn plain(bytes: &[u8]) -> Option<Code> {
    match *bytes {
        [lead @ 0x81..=0xFF, trail @ 0x40..=0xFF, ..] => {
            Some(two_bytes(lead - 0x81, 192, trail - 0x40))
        }
        _ => None,
    }
}

fn two_bytes(row: u8, row_len: usize, column: u8) -> Code {
    Code::Listed(usize::from(row) * row_len + usize::from(column), 2)
}

fn half_width(kana: u8, len: usize) -> Code {
    Code::Listed(HALF_WIDTH_START + usize::from(kana - 0xA1), len)
}
