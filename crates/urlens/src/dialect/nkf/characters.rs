//! The characters that nkf changes on their way from UTF-8 to UTF-8. All others pass as they are.

const FIRST_HALF_WIDTH: char = '\u{FF61}';
const LAST_HALF_WIDTH: char = '\u{FF9F}';
const VOICED_MARK: char = '゛';
const SEMI_VOICED_MARK: char = '゜';

/// The full-width forms of the half-width katakana, in their order.
const FULL_WIDTH: &str = "。「」、・ヲァィゥェォャュョッーアイウエオカキクケコサシスセソ\
                          タチツテトナニヌネノハヒフヘホマミムメモヤユヨラリルレロワン゛゜";
const FULL_WIDTH_UTF8_LENGTH: usize = 3;

#[derive(Clone, Debug, Default)]
pub(super) struct CharacterWriter {
    /// A widened katakana that a half-width sound mark may still join.
    held: Option<char>,
}

impl CharacterWriter {
    pub(super) fn write_bytes(&mut self, bytes: &[u8], out: &mut impl FnMut(u8)) {
        self.flush(out);
        bytes.iter().copied().for_each(out);
    }

    pub(super) fn write_character(&mut self, character: char, out: &mut impl FnMut(u8)) {
        if let FIRST_HALF_WIDTH..=LAST_HALF_WIDTH = character {
            self.write_half_width(character as usize - FIRST_HALF_WIDTH as usize, out);
        } else {
            self.flush(out);
            write_utf8(through_jis(character), out);
        }
    }

    /// Writes the katakana that `byte` stands for in 7-bit JIS X 0201, if there is one.
    pub(super) fn write_shifted(&mut self, byte: u8, out: &mut impl FnMut(u8)) {
        if let Some(index) = byte.checked_sub(b'!') {
            self.write_half_width(usize::from(index), out);
        }
    }

    pub(super) fn flush(&mut self, out: &mut impl FnMut(u8)) {
        if let Some(held) = self.held.take() {
            write_utf8(held, out);
        }
    }

    fn write_half_width(&mut self, index: usize, out: &mut impl FnMut(u8)) {
        let rest = FULL_WIDTH.get(index * FULL_WIDTH_UTF8_LENGTH..);
        let Some(kana) = rest.and_then(|rest| rest.chars().next()) else {
            return;
        };
        if let Some(joined) = self.held.and_then(|held| with_mark(held, kana)) {
            self.held = None;
            write_utf8(joined, out);
            return;
        }
        self.flush(out);
        if with_mark(kana, VOICED_MARK).is_some() {
            self.held = Some(kana);
        } else {
            write_utf8(kana, out);
        }
    }
}

/// Only the combinations that JIS X 0208 has: not `ヷ` or `ヺ`.
fn with_mark(kana: char, mark: char) -> Option<char> {
    let distance = match mark {
        VOICED_MARK if kana == 'ウ' => return Some('ヴ'),
        VOICED_MARK if "カキクケコサシスセソタチツテトハヒフヘホ".contains(kana) => {
            1
        }
        SEMI_VOICED_MARK if "ハヒフヘホ".contains(kana) => 2,
        _ => return None,
    };
    char::from_u32(u32::from(kana) + distance)
}

/// nkf holds text as JIS codes. Where two characters share a code, the same one comes back for both.
fn through_jis(character: char) -> char {
    match character {
        '\u{2015}' => '\u{2014}',
        '\u{2225}' => '\u{2016}',
        '\u{FF0D}' => '\u{2212}',
        '\u{FFE0}' => '\u{A2}',
        '\u{FFE1}' => '\u{A3}',
        '\u{FFE2}' => '\u{AC}',
        '\u{FFE3}' => '\u{203E}',
        '\u{FFE4}' => '\u{A6}',
        '\u{FFE5}' => '\u{A5}',
        _ => character,
    }
}

fn write_utf8(character: char, out: &mut impl FnMut(u8)) {
    character.encode_utf8(&mut [0; 4]).bytes().for_each(out);
}
