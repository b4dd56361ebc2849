//! Decoding as many times as the user asked for.

use urlens::charset::Hints;
use urlens::dialect::{DecodeStream, Detected};
use urlens::{Decoder, ErrorKind};

use crate::commands::charset::likely_reading;
use crate::failure::Refusal;
use crate::run::Stream;

/// How much of the earlier passes is kept, for tracing a fault back to its place in the input.
const MOST_KEPT: usize = 256 << 20;

pub struct Passes {
    decoder: Decoder,
    /// Present when the charset is detected.
    hints: Option<Hints>,
    count: usize,
}

impl Passes {
    pub fn new(decoder: Decoder, hints: Option<Hints>, count: usize) -> Self {
        Self {
            decoder,
            hints,
            count,
        }
    }

    pub fn detects(&self) -> bool {
        self.hints.is_some()
    }

    pub fn decoder(&self) -> &Decoder {
        &self.decoder
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// Under detection, also gives the findings of the pass that met a legacy charset, with its input.
    pub fn decode(
        &self,
        record: &[u8],
        out: &mut Vec<u8>,
    ) -> Result<Option<(Vec<u8>, Detected)>, Refusal> {
        let mut found: Option<(_, Detected)> = None;
        let (mut layers, mut traceable) = (Vec::<Vec<u8>>::new(), true);
        for pass in 1..=self.count {
            let input = layers.last().map_or(record, Vec::as_slice);
            let outcome = match &self.hints {
                None => self.decoder.decode_bytes_into(input, out),
                Some(hints) => self.decoder.decode_detecting(input, hints).map(|detected| {
                    out.extend_from_slice(detected.text().as_bytes());
                    if found
                        .as_ref()
                        .is_none_or(|(_, earlier)| earlier.values().next().is_none())
                    {
                        found = Some((input.to_vec(), detected));
                    }
                }),
            };
            if let Err(error) = outcome {
                let mut refusal = self.refusal(error, pass, input);
                layers.pop();
                let earlier = layers
                    .iter()
                    .rev()
                    .map(Vec::as_slice)
                    .chain((pass > 1).then_some(record));
                let trace =
                    |span| earlier.fold(span, |span, text| self.decoder.source_of(text, span));
                refusal.span = if traceable {
                    trace(refusal.span)
                } else {
                    0..record.len()
                };
                return Err(refusal);
            }
            if pass == self.count || input == *out {
                break;
            }
            if layers.iter().map(Vec::len).sum::<usize>() > MOST_KEPT {
                (layers, traceable) = (Vec::new(), false);
            }
            layers.push(std::mem::take(out));
        }
        Ok(found)
    }

    /// Offers `--lenient` only where it would help.
    fn refusal(&self, error: urlens::Error, pass: usize, input: &[u8]) -> Refusal {
        let lenient = self.decoder.clone().lenient();
        let fault = &input[error.span()];
        let hint = match error.kind() {
            _ if pass > 1 || lenient.decode_bytes(fault).is_err() => None,
            ErrorKind::UnsupportedCharset => None,
            ErrorKind::MalformedEscape => Some("--lenient leaves it as it is written"),
            _ if fault.starts_with(b"%") => {
                Some("--lenient leaves such escapes, and --charset bytes gives their bytes")
            }
            _ => Some("--charset bytes passes such bytes through"),
        };
        let is_not_text = matches!(
            error.kind(),
            ErrorKind::InvalidUtf8 | ErrorKind::TruncatedCharacter | ErrorKind::InvalidBytes
        );
        let likely = is_not_text
            .then(|| likely_reading(input, error.span().start))
            .flatten();
        let mut refusal = in_pass(error, pass);
        if let Some((charset, reading)) = likely {
            refusal.message += &format!("; it looks like {charset}");
            refusal.hints[0] = reading;
        }
        hint.into_iter().fold(refusal, Refusal::with_hint)
    }

    pub fn stream(&self) -> impl Stream + use<> {
        Streams(vec![self.decoder.stream(); self.count])
    }
}

fn in_pass(error: urlens::Error, pass: usize) -> Refusal {
    let mut refusal = Refusal::from(error);
    if pass == 1 {
        return refusal;
    }
    refusal.message += &format!(" in pass {pass}");
    refusal.with_hint(format!("it decodes with --times {}", pass - 1))
}

/// A stream has forgotten the text that a later pass's place would be traced through.
fn streamed_refusal(error: urlens::Error, pass: usize) -> Refusal {
    Refusal {
        span_is_in_input: pass == 1,
        ..in_pass(error, pass)
    }
}

/// A stream a pass, each feeding the next.
struct Streams(Vec<DecodeStream>);

impl Streams {
    fn feed(
        streams: &mut [DecodeStream],
        first_pass: usize,
        part: &[u8],
        out: &mut Vec<u8>,
    ) -> Result<(), Refusal> {
        let [stream, later @ ..] = streams else {
            out.extend_from_slice(part);
            return Ok(());
        };
        let refused = |error| streamed_refusal(error, first_pass);
        if later.is_empty() {
            return stream.push(part, out).map_err(refused);
        }
        let mut decoded = Vec::new();
        stream.push(part, &mut decoded).map_err(refused)?;
        Self::feed(later, first_pass + 1, &decoded, out)
    }
}

impl Stream for Streams {
    fn push(&mut self, part: &[u8], out: &mut Vec<u8>) -> Result<(), Refusal> {
        Self::feed(&mut self.0, 1, part, out)
    }

    fn finish(mut self: Box<Self>, out: &mut Vec<u8>) -> Result<(), Refusal> {
        for pass in 1..=self.0.len() {
            let mut rest = Vec::new();
            self.0
                .remove(0)
                .finish(&mut rest)
                .map_err(|error| streamed_refusal(error, pass))?;
            Self::feed(&mut self.0, pass + 1, &rest, out)?;
        }
        Ok(())
    }
}
