//! The Encoding Standard's tables, a character at a time.

use core::sync::atomic::{AtomicBool, AtomicU16, Ordering};

use encoding_rs::{DecoderResult, EncoderResult, Encoding};

use super::table::Code;

pub(super) fn character(encoding: &'static Encoding, code: Code) -> Option<char> {
    if code.0 < 0x80 {
        return char::from_u32(code.0.into());
    }
    let mut text = [0; 16];
    let mut decoder = encoding.new_decoder_without_bom_handling();
    match decoder.decode_to_utf8_without_replacement(code.bytes(&mut [0; 3]), &mut text, true) {
        (DecoderResult::InputEmpty, _, len @ ..4) => {
            str::from_utf8(&text[..len]).ok()?.parse().ok()
        }
        _ => None,
    }
}

pub(super) fn code(encoding: &'static Encoding, character: char) -> Option<Code> {
    if character.is_ascii() {
        return Some(Code::single(character as u8));
    }
    let (mut text, mut bytes) = ([0; 4], [0; 8]);
    let text = character.encode_utf8(&mut text);
    let mut encoder = encoding.new_encoder();
    match encoder.encode_from_utf8_without_replacement(text, &mut bytes, true) {
        (EncoderResult::InputEmpty, _, length) => Code::of(&bytes[..length]),
        _ => None,
    }
}

/// The standard reads JIS X 0212 but never writes it, so its table is turned round on first use.
/// That costs no space in the binary, and threads that race store the same numbers.
pub(super) fn jis_x_0212_code(point: u16) -> Option<Code> {
    static CODES: [AtomicU16; 1 << 16] = [const { AtomicU16::new(0) }; 1 << 16];
    static FILLED: AtomicBool = AtomicBool::new(false);

    if !FILLED.load(Ordering::Acquire) {
        for code in
            (0x21..=0x7E).flat_map(|row| (0x21..=0x7E).map(move |cell| Code::pair(row, cell)))
        {
            let found = character(encoding_rs::EUC_JP, code);
            if let Some(slot) = found.and_then(|found| CODES.get(found as usize)) {
                slot.store(code.0, Ordering::Relaxed);
            }
        }
        FILLED.store(true, Ordering::Release);
    }
    let code = CODES[usize::from(point)].load(Ordering::Relaxed);
    (code != 0).then_some(Code(code))
}
