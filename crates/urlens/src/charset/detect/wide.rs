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
const KATAKANA: usize = 2;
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
    [5, 7, 6, 11, 6, 12, 14, 0, 0],
    [1, 2, 2, 4, 6, 6, 13, 1, 0],
];

const OTHER_CHANGES: Changes = [
    [0, 0, 0, 0, 6, 10, 12, 8, 1],
    [0; 9],
    [0; 9],
    [0; 9],
    [1, 0, 0, 0, 3, 5, 9, 3, 1],
    [2, 0, 0, 0, 4, 0, 12, 8, 2],
    [5, 0, 0, 0, 6, 9, 1, 8, 2],
    [4, 0, 0, 0, 6, 12, 14, 0, 0],
    [0, 0, 0, 0, 6, 8, 11, 1, 0],
];

const ROW: usize = 94;
const HALF_WIDTH_START: usize = 120 * ROW;

/// The tables of a language.
struct Script {
    cells: &'static [u8],
    pairs: &'static [u8],
    changes: &'static Changes,
}

const JAPANESE: Script = Script {
    cells: &tables::JAPANESE,
    pairs: &tables::JAPANESE_PAIRS,
    changes: &JAPANESE_CHANGES,
};
const KOREAN: Script = Script {
    cells: &tables::KOREAN,
    pairs: &tables::KOREAN_PAIRS,
    changes: &OTHER_CHANGES,
};
const SIMPLIFIED: Script = Script {
    cells: &tables::SIMPLIFIED,
    pairs: &tables::SIMPLIFIED_PAIRS,
    changes: &OTHER_CHANGES,
};
const TRADITIONAL: Script = Script {
    cells: &tables::TRADITIONAL,
    pairs: &tables::TRADITIONAL_PAIRS,
    changes: &OTHER_CHANGES,
};

#[derive(Clone, Copy)]
struct Character<'a> {
    /// Where its cell is.
    place: usize,
    cell: u8,
    /// The bytes after it.
    rest: &'a [u8],
}

impl Character<'_> {
    fn kind(self) -> usize {
        usize::from(self.cell >> 5)
    }

    fn cost(self) -> Cost {
        Cost::from(self.cell & 31)
    }

    /// Its column in the table of kana. The long vowel mark is not in the row of katakana, and
    /// borrows a free column there.
    fn kana_column(self) -> usize {
        match self.kind() {
            HIRAGANA => self.place - 3 * ROW,
            KATAKANA => self.place.checked_sub(4 * ROW).unwrap_or(ROW - 1),
            _ => self.place - HALF_WIDTH_START,
        }
    }
}

impl Wide {
    /// `None` if the sample is not valid, or costs `limit` or more.
    #[inline]
    pub(super) fn score(self, sample: Sample<'_>, limit: Cost) -> Option<Score> {
        match self {
            Self::ShiftJis => score(sample, limit, || JAPANESE, shift_jis, |_| None),
            Self::EucJp => score(sample, limit, || JAPANESE, euc_jp, jis_x_0212),
            Self::EucKr => score(sample, limit, || KOREAN, plain, |_| None),
            Self::Gbk => score(sample, limit, || SIMPLIFIED, plain, four_byte_gb),
            Self::Big5 => score(sample, limit, || TRADITIONAL, plain, |_| None),
        }
    }
}

/// Goes run by run. Every argument that is a function is there to be a constant in one copy of
/// this: `locate` gives the place of the first character and the bytes after it, and `long_code`
/// the cost and length of one that has no place.
#[inline(never)]
fn score(
    sample: Sample<'_>,
    limit: Cost,
    script: impl Fn() -> Script,
    locate: impl Fn(&[u8]) -> Option<(usize, &[u8])>,
    long_code: impl Fn(&[u8]) -> Option<(Cost, usize)>,
) -> Option<Score> {
    const RUN_START: usize = ROW - 2;
    let Script {
        cells,
        pairs,
        changes,
    } = script();
    let first_of = |bytes| {
        let (place, rest) = locate(bytes)?;
        let cell = *cells.get(place)?;
        Some(Character { place, cell, rest })
    };
    let (mut cost, mut has_long_code) = (0, false);
    let (mut bytes, mut last_kind) = (sample.judged, EDGE);
    // The end of a run of ideographs or hiragana, which may make a pair with a run of the other.
    let mut joint: Option<Character<'_>> = None;
    let mut after_pair = false;
    let mut pair_cost = |first: Character<'_>, second: Character<'_>| {
        // Two rare characters seldom make a known pair by chance, and two common ones often do.
        // A known pair is mostly a whole word, so nothing is expected of what follows it.
        let was_after_pair = after_pair;
        after_pair = is_known_pair(pairs, first.place, second.place);
        match (after_pair, was_after_pair) {
            (true, _) => -((first.cost() + second.cost() - 12) >> 1).clamp(1, 5),
            (false, true) => 0,
            (false, false) => 1,
        }
    };
    while let [byte, ref rest @ ..] = *bytes {
        let kind;
        if byte.is_ascii() {
            kind = if byte.is_ascii_alphabetic() {
                ASCII_LETTER
            } else {
                EDGE
            };
            cost += Cost::from(tables::ASCII[usize::from(byte)]);
            (bytes, joint) = (rest, None);
            if last_kind >= ASCII_LETTER {
                last_kind = kind;
                continue;
            }
        } else if let Some(mut last) = first_of(bytes).filter(|first| first.kind() != INVALID) {
            kind = last.kind();
            if let Some(before) = joint.filter(|_| kind <= HIRAGANA) {
                cost += pair_cost(before, last);
            }
            let again = Cost::from(changes[kind][kind]);
            let next_in_run = |rest| first_of(rest).filter(|next| next.kind() == kind);
            match kind {
                MAIN => {
                    cost += last.cost();
                    while let Some(next) = next_in_run(last.rest)
                        && cost < limit
                    {
                        cost += again + next.cost() + pair_cost(last, next);
                        last = next;
                    }
                }
                HIRAGANA..=HALF_WIDTH => {
                    let table = &tables::KANA[(kind - HIRAGANA) * ROW * ROW..][..ROW * ROW];
                    let mut row = last.kana_column();
                    cost += Cost::from(table[RUN_START * ROW + row]);
                    while let Some(next) = next_in_run(last.rest)
                        && cost < limit
                    {
                        let column = next.kana_column();
                        cost += again + Cost::from(table[row * ROW + column]);
                        (last, row) = (next, column);
                    }
                }
                _ => cost += last.cost(),
            }
            (bytes, joint) = (last.rest, (kind <= HIRAGANA).then_some(last));
        } else if let Some((own_cost, len)) = long_code(bytes) {
            (kind, has_long_code) = (MAIN, true);
            cost += own_cost;
            (bytes, joint) = (&bytes[len..], None);
        } else if sample.is_cut() && bytes.len() < 4 {
            break;
        } else {
            return None;
        }
        cost += Cost::from(changes[last_kind][kind]);
        if cost >= limit {
            return None;
        }
        last_kind = kind;
    }
    cost += Cost::from(changes[last_kind][EDGE]);
    (cost < limit).then_some(Score {
        cost,
        has_long_code,
    })
}

/// Asks a Bloom filter, which has four bits of one word set for each pair.
#[inline(always)]
fn is_known_pair(filter: &[u8], first: usize, second: usize) -> bool {
    const SPREAD: u64 = 0x9E37_79B9_7F4A_7C15;
    let (words, _) = filter.as_chunks();
    let hash = (((first << 16 | second) as u64).wrapping_mul(SPREAD) >> 32) * words.len() as u64;
    let word = u64::from_le_bytes(words[(hash >> 32) as usize]);
    let has = |shift: u32| word >> (hash >> shift & 63) & 1 == 1;
    has(26) && has(20) && has(14) && has(8)
}

fn shift_jis(bytes: &[u8]) -> Option<(usize, &[u8])> {
    let (row, trail, rest) = match *bytes {
        [lead @ 0x81..=0x9F, trail, ref rest @ ..] => (lead - 0x81, trail, rest),
        [kana @ 0xA1..=0xDF, ref rest @ ..] => return Some((half_width(kana), rest)),
        [lead @ 0xE0..=0xFC, trail, ref rest @ ..] => (lead - 0xC1, trail, rest),
        _ => return None,
    };
    let column = match trail {
        0x40..=0x7E => trail - 0x40,
        0x80..=0xFC => trail - 0x41,
        _ => return None,
    };
    Some((place(row, 2 * ROW, column), rest))
}

fn euc_jp(bytes: &[u8]) -> Option<(usize, &[u8])> {
    match *bytes.split_first_chunk()?.0 {
        [lead @ 0xA1..=0xFE, trail @ 0xA1..=0xFE] => Some(place(lead - 0xA1, ROW, trail - 0xA1)),
        [0x8E, kana @ 0xA1..=0xDF] => Some(half_width(kana)),
        _ => None,
    }
    .zip(bytes.get(2..))
}

fn plain(bytes: &[u8]) -> Option<(usize, &[u8])> {
    match *bytes {
        [lead @ 0x81..=0xFE, trail @ 0x40..=0xFF, ref rest @ ..] => {
            Some((place(lead - 0x81, 192, trail - 0x40), rest))
        }
        _ => None,
    }
}

fn place(row: u8, row_len: usize, column: u8) -> usize {
    usize::from(row) * row_len + usize::from(column)
}

fn half_width(kana: u8) -> usize {
    HALF_WIDTH_START + usize::from(kana - 0xA1)
}

fn jis_x_0212(bytes: &[u8]) -> Option<(Cost, usize)> {
    matches!(bytes, [0x8F, 0xA1..=0xFE, 0xA1..=0xFE, ..]).then_some((26, 3))
}

fn four_byte_gb(bytes: &[u8]) -> Option<(Cost, usize)> {
    match bytes.first_chunk()? {
        // Emoji are the ones that people use.
        [0x94, b'9', _, _] | [0x95, b'0', _, _] => Some((20, 4)),
        [0x81..=0x84 | 0x95..=0x9A, b'0'..=b'9', _, _] => Some((28, 4)),
        _ => None,
    }
}
