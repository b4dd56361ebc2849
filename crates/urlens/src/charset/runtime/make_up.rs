//! KS X 1001's make-up sequences, which spell a Hangul syllable that has no code of its own as four
//! characters of row 4: a filler, the initial, the vowel, and the final or another filler.

use alloc::vec::Vec;

use super::Step;

const ROW: u8 = 0xA4;
pub(super) const FILLER: [u8; 2] = [ROW, 0xD4];
const LENGTH: usize = 8;

const FIRST_SYLLABLE: usize = 0xAC00;
// The cells of the letters, in the order by which Unicode numbers the syllables.
const INITIALS: &[u8] =
    b"\xA1\xA2\xA4\xA7\xA8\xA9\xB1\xB2\xB3\xB5\xB6\xB7\xB8\xB9\xBA\xBB\xBC\xBD\xBE";
const VOWELS: &[u8] =
    b"\xBF\xC0\xC1\xC2\xC3\xC4\xC5\xC6\xC7\xC8\xC9\xCA\xCB\xCC\xCD\xCE\xCF\xD0\xD1\xD2\xD3";
const FINALS: &[u8] = b"\xD4\xA1\xA2\xA3\xA4\xA5\xA6\xA7\xA9\xAA\xAB\xAC\xAD\xAE\
    \xAF\xB0\xB1\xB2\xB4\xB5\xB6\xB7\xB8\xBA\xBB\xBC\xBD\xBE";

/// Returns false if the character is no syllable.
pub(super) fn write(character: char, out: &mut Vec<u8>) -> bool {
    let number = (character as usize).wrapping_sub(FIRST_SYLLABLE);
    let (open, last) = (number / FINALS.len(), FINALS[number % FINALS.len()]);
    let Some(&initial) = INITIALS.get(open / VOWELS.len()) else {
        return false;
    };
    out.extend_from_slice(&FILLER);
    out.extend_from_slice(&[ROW, initial, ROW, VOWELS[open % VOWELS.len()], ROW, last]);
    true
}

/// `bytes` starts with [`FILLER`].
pub(super) fn read(bytes: &[u8]) -> (Step, usize) {
    let Some(sequence) = bytes.get(..LENGTH) else {
        return (Step::Bad, bytes.len());
    };
    syllable(&sequence[FILLER.len()..]).map_or((Step::Bad, 1), |syllable| {
        (Step::Character(syllable), LENGTH)
    })
}

fn syllable(letters: &[u8]) -> Option<char> {
    let mut number = 0;
    for (letter, cells) in letters.chunks(2).zip([INITIALS, VOWELS, FINALS]) {
        number = number * cells.len() + cells.iter().position(|&cell| letter == [ROW, cell])?;
    }
    char::from_u32((FIRST_SYLLABLE + number) as u32)
}
