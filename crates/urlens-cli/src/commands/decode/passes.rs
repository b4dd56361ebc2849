//! Decoding as many times as the user asked for.

use urlens::dialect::DecodeStream;
use urlens::{Decoder, ErrorKind};

use crate::commands::notes::starts_with_escape;
use crate::failure::Refusal;
use crate::run::Stream;

pub struct Passes {
    decoder: Decoder,
    count: usize,
}

impl Passes {
    pub fn new(decoder: Decoder, count: usize) -> Self {
        Self { decoder, count }
    }

    pub fn decoder(&self) -> &Decoder {
        &self.decoder
    }

    pub fn count(&self) -> usize {
        self.count
    }

    pub fn decode(&self, record: &[u8], out: &mut Vec<u8>) -> Result<(), Refusal> {
        let mut layers: Vec<Vec<u8>> = Vec::new();
        for pass in 1..=self.count {
            let input = layers.last().map_or(record, Vec::as_slice);
            if let Err(error) = self.decoder.decode_bytes_into(input, out) {
                let mut refusal = refusal(error, pass);
                let texts: Vec<_> = [record]
                    .into_iter()
                    .chain(layers.iter().map(Vec::as_slice))
                    .collect();
                for pair in texts.windows(2).rev() {
                    let place = |at| place_before(pair[0], pair[1], at);
                    refusal.span = place(refusal.span.start)..place(refusal.span.end);
                }
                return Err(refusal);
            }
            if pass == self.count || input == *out {
                break;
            }
            layers.push(std::mem::take(out));
        }
        Ok(())
    }

    pub fn stream(&self) -> impl Stream + use<> {
        Streams(vec![self.decoder.stream(); self.count])
    }
}

fn refusal(error: urlens::Error, pass: usize) -> Refusal {
    let hint = match error.kind() {
        _ if pass > 1 => Some(format!("it decodes with --times {}", pass - 1)),
        ErrorKind::MalformedEscape => Some("--lenient leaves it as it is written".into()),
        ErrorKind::TruncatedCharacter | ErrorKind::InvalidUtf8 => {
            Some("--lenient leaves such escapes, and --charset bytes gives their bytes".into())
        }
        _ => None,
    };
    let mut refusal = Refusal::from(error);
    if pass > 1 {
        refusal.message += &format!(" in pass {pass}");
    }
    hint.into_iter().fold(refusal, Refusal::with_hint)
}

/// The place in `encoded` that gave `decoded[at]`. It can be a little off after a character that
/// a runtime replaced or read from `%uXXXX`.
fn place_before(encoded: &[u8], decoded: &[u8], at: usize) -> usize {
    let mut place = 0;
    for index in 0..at {
        let rest = &encoded[place.min(encoded.len())..];
        let was_decoded = starts_with_escape(rest)
            && (rest.starts_with(b"%25") || decoded.get(index) != Some(&b'%'));
        place += if was_decoded { 3 } else { 1 };
    }
    place.min(encoded.len())
}

/// A stream has forgotten the text that a later pass's place would be traced through.
fn streamed_refusal(error: urlens::Error, pass: usize) -> Refusal {
    Refusal {
        span_is_in_input: pass == 1,
        ..refusal(error, pass)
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
