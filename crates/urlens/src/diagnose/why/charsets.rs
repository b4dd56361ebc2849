//! Which charsets are worth a search.
//!
//! Whatever else happened, the characters outside ASCII went through one charset on writing and
//! one on reading. Each pair is tried on a sample, and those that come closest are the suspects.

use alloc::string::String;
use alloc::vec::Vec;

use super::action::Action;
use super::gap::{WIDE, dig};
use crate::escape::Format;
use crate::{Charset, Decoder, Encoder};

/// One for each set of tables.
pub(super) static READERS: [Decoder; 4] = [
    Decoder::PYTHON_UNQUOTE,
    Decoder::JAVA_URL_DECODER,
    Decoder::PHP_RAWURLDECODE,
    Decoder::WHATWG,
];
static WRITERS: [Encoder; 3] = [
    Encoder::JAVA_URL_ENCODER,
    Encoder::PHP_RAWURLENCODE,
    Encoder::WHATWG_COMPONENT,
];

/// The likeliest first. Only these are tried against each other; the rest, against UTF-8.
pub(super) const COMMON: [Charset; 11] = [
    Charset::ISO_8859_1,
    Charset::WINDOWS_1252,
    Charset::SHIFT_JIS,
    Charset::WINDOWS_31J,
    Charset::EUC_KR,
    Charset::WINDOWS_949,
    Charset::GBK,
    Charset::EUC_JP,
    Charset::WINDOWS_1251,
    Charset::BIG5,
    Charset::KOI8_R,
];

/// The bytes outside ASCII that are tried, and those that are compared.
const SAMPLE: usize = 48;
const COMPARED: usize = 15;
/// For writing, and for reading.
const MOST_SUSPECTS: usize = 3;

#[derive(Default)]
pub(super) struct Suspects {
    pub(super) written: Vec<Charset>,
    pub(super) read: Vec<Charset>,
}

/// Whether a byte may be part of a character outside ASCII. ISO-2022-JP starts one with ESC.
pub(super) fn is_legacy(byte: u8) -> bool {
    !byte.is_ascii() || byte == 0x1B
}

pub(super) fn suspects(sent: &[u8], got: &[u8]) -> Suspects {
    let mut suspects = Suspects::default();
    let (sample, wanted) = (sampled(&unescaped(sent)), marks(&unescaped(got)));
    let closeness = |text: &[u8]| {
        let marks = marks(text);
        let common = marks
            .iter()
            .zip(&wanted)
            .take_while(|(one, other)| one == other);
        2 * common.count() + usize::from(marks == wanted)
    };
    if !sample.iter().copied().any(is_legacy) || marks(&sample) == wanted {
        return suspects;
    }
    let rare = Charset::all().iter().copied().filter(|it| {
        !COMMON.contains(it)
            && !matches!(
                *it,
                Charset::UTF_8 | Charset::REPLACEMENT | Charset::X_USER_DEFINED
            )
    });
    let charsets: Vec<_> = [None]
        .into_iter()
        .chain(COMMON.into_iter().chain(rare).map(Some))
        .collect();
    let is_common = |charset: Option<Charset>| charset.is_some_and(|it| COMMON.contains(&it));
    let mut tried = Vec::new();
    for &written in &charsets {
        for wire in on_the_wire(&sample, written) {
            tried.push((closeness(&unescaped(&wire)), written, None));
            for &read in &charsets {
                let readers = match (written, read) {
                    (None, _) => &READERS[..],
                    (_, None) => &READERS[..1],
                    _ if written == read || (is_common(written) && is_common(read)) => &READERS[..],
                    _ => continue,
                };
                for reader in readers {
                    let Some(text) = Action::Decode(reader, read).apply(&wire) else {
                        continue;
                    };
                    tried.push((closeness(&unescaped(&text)), written, read));
                    if let (None, Some(charset)) = (written, read)
                        && let Some(twice) = Action::Misread(reader, charset).apply(&sampled(&text))
                    {
                        tried.push((closeness(&twice), written, read));
                    }
                }
            }
        }
    }
    let best = tried.iter().map(|it| it.0).max().unwrap_or(0);
    if best <= closeness(&sample) {
        return suspects;
    }
    tried.retain(|it| it.0 == best);
    // One wrong charset is likelier than two.
    tried.sort_by_key(|&(_, written, read)| written.is_some() && read.is_some() && written != read);
    for (_, written, read) in tried {
        for (list, charset) in [(&mut suspects.written, written), (&mut suspects.read, read)] {
            list.extend(charset.filter(|it| list.len() < MOST_SUSPECTS && !list.contains(it)));
        }
    }
    suspects
}

/// The different ways in which encoders write the sample in a charset.
fn on_the_wire(sample: &[u8], charset: Option<Charset>) -> Vec<Vec<u8>> {
    let mut wires = Vec::new();
    for writer in &WRITERS {
        let wire = Action::Encode(writer, charset).apply(sample);
        wires.extend(wire.filter(|it| !wires.contains(it)));
    }
    wires
}

/// The text without any of its percent escapes and HTML entities. A reference that a browser
/// writes for a character that the charset lacks gets a `?`, as other encoders write.
fn unescaped(mut text: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(text.len());
    loop {
        let before = text;
        match (dig(&mut text), &before[..before.len() - text.len()]) {
            (None, _) => break,
            (Some(it), [.., b'u', a, b, c, d]) if it.byte == WIDE => {
                let unit = [a, b, c, d].iter().fold(0, |unit, &&digit| {
                    unit << 4 | char::from(digit).to_digit(16).unwrap_or(0)
                });
                let character = char::from_u32(unit).unwrap_or(char::REPLACEMENT_CHARACTER);
                bytes.extend_from_slice(character.encode_utf8(&mut [0; 4]).as_bytes());
            }
            (Some(it), _)
                if it.byte == b'#'
                    && matches!(text, [b'1'..=b'9', b'0'..=b'9', b'0'..=b'9', ..]) =>
            {
                bytes.push(b'?');
            }
            (Some(it), _) => bytes.push(it.byte),
        }
    }
    for _layer in 0..2 {
        if bytes.contains(&b';')
            && let Ok(Ok(plain)) =
                str::from_utf8(&bytes).map(|it| Format::HTML4.unescape(it).map(String::from))
        {
            bytes = plain.into();
        }
    }
    bytes
}

/// The first characters outside ASCII, each with the few after it, which a wrong charset may swallow.
fn sampled(text: &[u8]) -> Vec<u8> {
    let (mut sample, mut taken, mut distance) = (Vec::new(), 0, usize::MAX);
    let is_shifted = text.contains(&0x1B);
    for &byte in text {
        let continues = matches!(byte, 0x80..0xC0);
        if taken >= SAMPLE + 3 * usize::from(continues) {
            break;
        }
        distance = if is_shifted || !byte.is_ascii() {
            0
        } else {
            distance.saturating_add(1)
        };
        if distance <= 2 || byte == b'?' {
            sample.push(byte);
            taken += usize::from(distance == 0 || byte == b'?');
        }
    }
    sample
}

/// The first bytes that tell of a charset: those outside ASCII, and the `?` for a lost character.
fn marks(text: &[u8]) -> Vec<u8> {
    let marks = text
        .iter()
        .copied()
        .filter(|&byte| is_legacy(byte) || byte == b'?');
    marks.take(COMPARED).collect()
}
