//! What a chain did wrong, in words.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::action::Action;
use super::fix::Remedy;
use super::{Op, Step};
use crate::dialect::Space;
use crate::percent::{escaped_byte, utf8};
use crate::{Charset, Decoder};

type Fault = (String, Remedy);

/// A sentence for each fault, and the remedy for the gravest.
pub(super) fn describe(sent: &[u8], steps: &[Step]) -> (String, Remedy) {
    let story = Story { sent, steps };
    let faults = [
        story.cut(),
        story.charset(),
        story.html(),
        story.normalization(),
        story.layers(),
        story.plus(),
    ];
    let mut faults: Vec<_> = faults.into_iter().flatten().collect();
    if faults.is_empty() {
        faults.push(story.mismatch());
    }
    let sentences: Vec<_> = faults.iter().map(|it| &*it.0).collect();
    (sentences.join(" "), faults[0].1)
}

fn fault(sentence: &str, remedy: Remedy) -> Option<Fault> {
    Some((sentence.into(), remedy))
}

fn has_escape(text: &[u8]) -> bool {
    memchr::memchr_iter(b'%', text).any(|at| escaped_byte(&text[at..]).is_some())
}

struct Story<'a> {
    sent: &'a [u8],
    steps: &'a [Step],
}

impl Story<'_> {
    fn input(&self, index: usize) -> &[u8] {
        self.steps[..index].last().map_or(self.sent, Step::output)
    }

    fn got(&self) -> &[u8] {
        self.input(self.steps.len())
    }

    /// Whether a cut took away all that `shows` a fault.
    fn is_cut_away(&self, shows: impl Fn(&[u8]) -> bool) -> bool {
        self.count(Op::Cut) > 0 && !shows(self.got())
    }

    fn position(&self, op: Op) -> Option<usize> {
        self.steps.iter().position(|it| it.op() == op)
    }

    fn count(&self, op: Op) -> usize {
        self.steps.iter().filter(|it| it.op() == op).count()
    }

    fn is_led_by(&self, id: &str) -> bool {
        self.steps
            .iter()
            .any(|it| it.dialects().first() == Some(&id))
    }

    /// Whether an encoder wrote a space as `+`.
    fn writes_plus(&self) -> bool {
        self.steps.iter().enumerate().any(|(index, step)| {
            matches!(step.action, Action::Encode(encoder, _) if encoder.space() == Some(Space::Plus))
                && self.input(index).contains(&b' ')
        })
    }

    fn cut(&self) -> Option<Fault> {
        let index = self.position(Op::Cut)?;
        let delimiter = self.steps[index].delimiter()?;
        let meaning = match delimiter {
            '&' => "which starts the next parameter",
            '#' => "which starts the fragment",
            '?' => "which ends the path",
            '/' => "which ends a path segment",
            ';' => "which some servers take for a separator",
            _ => "which ends a parameter's name",
        };
        let before = self.steps[..index].iter().rev().map(Step::op);
        let (lead, remedy) = match { before }.find(|op| matches!(op, Op::Encode | Op::Decode)) {
            Some(Op::Decode) => (
                "The value was decoded before the URL was split, so it was",
                Remedy::SplitFirst,
            ),
            Some(_) => (
                "The encoder is not one for values, so the value was",
                Remedy::EncodeValue,
            ),
            None => ("The value was not encoded, so it was", Remedy::EncodeValue),
        };
        fault(
            &format!("{lead} cut at a bare `{delimiter}`, {meaning}."),
            remedy,
        )
    }

    fn charset(&self) -> Option<Fault> {
        let of = |ops: &[Op]| {
            self.steps
                .iter()
                .filter(|it| ops.contains(&it.op()))
                .find_map(Step::charset)
        };
        let is_read = self.count(Op::Decode) + self.count(Op::Misread) >= self.count(Op::Encode);
        let misreadings = self.steps.iter().filter(|it| it.op() != Op::Encode);
        let again = misreadings.filter_map(Step::charset).nth(1);
        let again = again.map_or(String::new(), |it| format!(", and then once more as {it}"));
        let is_ascii = self.sent.is_ascii();
        let held = Decoder::PHP_RAWURLDECODE
            .decode_bytes(self.sent)
            .unwrap_or_default();
        let (sentence, remedy) = match (of(&[Op::Encode]), of(&[Op::Decode, Op::Misread])) {
            (None, _) if self.is_led_by("js.escape") && !is_ascii => (
                "JavaScript's escape() wrote Latin-1 and `%uXXXX`, where URLs have UTF-8.".into(),
                Remedy::EncodeUtf8,
            ),
            (None, None) if self.is_led_by("js.unescape") && !held.is_ascii() => (
                "JavaScript's unescape() read each byte as a Latin-1 character.".into(),
                Remedy::DecodeUtf8,
            ),
            (None, None) if !utf8::is_valid(&held) && is_read && self.has_lost_bytes() => (
                "The value holds bytes that are not UTF-8, and was read as if they were.".into(),
                Remedy::EncodeUtf8,
            ),
            (None, None) => return None,
            (None, Some(read))
                if !utf8::is_valid(&held) && (is_ascii || !utf8::is_valid(self.sent)) =>
            {
                (
                    format!("The bytes were read as {read}."),
                    Remedy::EncodeUtf8,
                )
            }
            (None, Some(read)) => (
                format!("The text was written in UTF-8, but read as {read}{again}."),
                Remedy::DecodeUtf8,
            ),
            (Some(written), read) if !is_read || read == Some(written) => {
                let lacks = if self.fits_in(written) {
                    ""
                } else {
                    ", which lacks some of its characters"
                };
                (
                    format!("The text was written in {written}{lacks}."),
                    Remedy::EncodeUtf8,
                )
            }
            (Some(written), _) if !self.fits_in(written) => (
                format!("The text was written in {written}, which lacks some of its characters."),
                Remedy::EncodeUtf8,
            ),
            (Some(written), read) => (
                format!(
                    "The text was written in {written}, but read as {}.",
                    read.unwrap_or(Charset::UTF_8)
                ),
                Remedy::EncodeUtf8,
            ),
        };
        Some((sentence, remedy))
    }

    fn has_lost_bytes(&self) -> bool {
        memchr::memmem::find(self.got(), utf8::REPLACEMENT).is_some()
    }

    fn fits_in(&self, charset: Charset) -> bool {
        str::from_utf8(self.sent).is_ok_and(|text| charset.encode(text).is_ok())
    }

    fn html(&self) -> Option<Fault> {
        let sentence = match (self.count(Op::HtmlEscape), self.count(Op::HtmlUnescape)) {
            (0, 0) => return None,
            (0, _) => "The value was read as HTML, where `&` starts a character reference.",
            (1, 0) => "The value was escaped for HTML, and nothing undid that.",
            (_, 0) => "The value was escaped for HTML more than once.",
            _ => "The value was escaped for HTML, and came out of it changed.",
        };
        fault(sentence, Remedy::EncodeBeforeHtml)
    }

    fn normalization(&self) -> Option<Fault> {
        let form = match (self.position(Op::Nfd), self.position(Op::Nfc)) {
            (Some(_), _) => "decomposed (NFD), as in file names from macOS",
            (None, Some(_)) => "composed (NFC)",
            (None, None) => return None,
        };
        fault(
            &format!("The characters were {form}: they look the same, but their bytes differ."),
            Remedy::Normalize,
        )
    }

    fn layers(&self) -> Option<Fault> {
        let times = |count: usize| ["never", "once", "twice", "three times", "four times"][count];
        let (encoded, decoded) = (self.count(Op::Encode), self.count(Op::Decode));
        let counts = format!(
            "The value was encoded {}, but decoded {}.",
            times(encoded),
            times(decoded)
        );
        match (encoded, decoded) {
            _ if encoded == decoded => None,
            (1, 0) if self.steps[0].output() == self.sent || self.is_cut_away(has_escape) => None,
            (1, 0) if has_escape(self.sent) => fault(
                "The value was encoded already, and was encoded again.",
                Remedy::EncodeOnce,
            ),
            (1, 0) => {
                let remedy = if self.writes_plus() {
                    Remedy::DecodeForm
                } else {
                    Remedy::Decode
                };
                fault("The value was encoded, but never decoded.", remedy)
            }
            (_, 0) => fault(
                &format!(
                    "The value was encoded {}, and never decoded.",
                    times(encoded)
                ),
                Remedy::EncodeOnce,
            ),
            (0, 1) if !has_escape(self.sent) => None,
            (0, 1) => fault(
                "The value's own `%XX` was taken for an escape. That is right only if the value was encoded already.",
                Remedy::EncodeValue,
            ),
            (0, _) => fault(
                &format!("The value was not encoded, but decoded {}.", times(decoded)),
                Remedy::DecodeOnce,
            ),
            _ if encoded > decoded => fault(&counts, Remedy::EncodeOnce),
            _ => fault(&counts, Remedy::DecodeOnce),
        }
    }

    fn plus(&self) -> Option<Fault> {
        let pluses = |text: &[u8]| memchr::memchr_iter(b'+', text).count();
        let index = self.steps.iter().rposition(|it| it.op() == Op::Decode)?;
        let Action::Decode(decoder, _) = self.steps[index].action else {
            return None;
        };
        if pluses(self.input(index)) == 0
            || self.is_cut_away(|got| got.contains(&b'+') || got.contains(&b' '))
        {
            return None;
        }
        let is_encoded = self.position(Op::Encode).is_some_and(|at| at < index);
        match (decoder.space(), self.writes_plus(), is_encoded) {
            (Space::Percent, true, true) => fault(
                "A form encoder wrote a space as `+`, and the decoder left it a plus sign.",
                Remedy::DecodeForm,
            ),
            (Space::Percent, ..) => None,
            _ if pluses(self.sent) == 0 => None,
            (_, _, false) => fault(
                "A `+` was sent without encoding, and a form decoder read it as a space.",
                Remedy::EncodeValue,
            ),
            _ if self.count(Op::Decode) > self.count(Op::Encode) => {
                fault("That made a space of a `+`.", Remedy::DecodeOnce)
            }
            (_, false, _) => fault(
                "The encoder left a `+` bare, and a form decoder read it as a space.",
                Remedy::EncodeValue,
            ),
            _ => None,
        }
    }

    /// As many decoders as encoders, which do not undo each other.
    fn mismatch(&self) -> Fault {
        let is_decoded_first = self.position(Op::Decode) < self.position(Op::Encode);
        let keeps_percent = |step: &Step| matches!(step.action, Action::Encode(encoder, _) if encoder.bare().contains(b'%'));
        let (sentence, remedy) = if self.is_led_by("js.decodeURI") {
            (
                "decodeURI is for whole URLs: it leaves the escapes of `#$&+,/:;=?@`.",
                Remedy::Decode,
            )
        } else if self.count(Op::Encode) == 0 {
            (
                "The value was not encoded, and the decoder changed it.",
                Remedy::EncodeValue,
            )
        } else if is_decoded_first {
            (
                "The value was decoded, and then encoded again by other rules.",
                Remedy::EncodeOnce,
            )
        } else if self.steps.iter().any(keeps_percent) && has_escape(self.sent) {
            (
                "The encoder left a `%` bare, so the value's own `%XX` was decoded.",
                Remedy::EncodeValue,
            )
        } else {
            (
                "The decoder does not undo what the encoder did.",
                Remedy::EncodeValue,
            )
        };
        (sentence.into(), remedy)
    }
}
