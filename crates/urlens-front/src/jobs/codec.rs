//! Encoding and decoding one value.

use urlens::charset::{Choice, Hints};
use urlens::dialect::{BadUtf8, CharsetEncoder, HexCase, Space, Unmappable};
use urlens::escape::Format;
use urlens::{Charset, Decoder, Encoder, ErrorKind};

use super::options::plain;
use super::{Job, Options, Shape, check_length, limited};
use crate::{Front, Refusal};

fn encoder(options: &mut Options) -> Result<CharsetEncoder, Refusal> {
    let mut encoder = options.encoder()?.unwrap_or(&Encoder::RFC3986).clone();
    let is_nkf = encoder.id() == Encoder::NKF_MQ.id();
    let charset = options.charset()?.unwrap_or(Charset::UTF_8);
    let unmappable = options.one_of(
        "unmappable",
        &[
            ("refuse", Unmappable::Refuse),
            ("replace", Unmappable::Replace),
            ("reference", Unmappable::Reference),
        ],
    )?;
    let safe = options.text("safe")?.unwrap_or_default();
    let escaped = options.text("also-escape")?.unwrap_or_default();
    let space = options.one_of(
        "space",
        &[("percent", Space::Percent), ("plus", Space::Plus)],
    )?;
    let hex = options.one_of(
        "hex",
        &[("upper", HexCase::Upper), ("lower", HexCase::Lower)],
    )?;
    let keeps_escapes = options.flag("keep-escapes")?;
    if !safe.is_ascii() || !escaped.is_ascii() {
        return Err(Options::wrong(
            "only ASCII characters can be chosen; others are always escaped",
        ));
    }
    let changes_set = keeps_escapes || !safe.is_empty() || !escaped.is_empty();
    check_adjustable(
        is_nkf,
        changes_set || space.is_some() || hex.is_some() || unmappable.is_some(),
    )?;

    encoder = space.into_iter().fold(encoder, Encoder::with_space);
    encoder = hex.into_iter().fold(encoder, Encoder::with_hex_case);
    encoder = options
        .number("max-length")?
        .into_iter()
        .fold(encoder, Encoder::with_max_length);
    if keeps_escapes {
        encoder = encoder.keeping_escapes();
    }
    let encoder = encoder
        .with_safe(&safe)
        .with_also_escaped(&escaped)
        .with_charset(charset);
    encoder.encode("").map_err(Options::unusable)?;
    Ok(unmappable
        .into_iter()
        .fold(encoder, CharsetEncoder::with_unmappable))
}

/// nkf is modelled as a whole program, so options that change a dialect would do nothing.
fn check_adjustable(is_nkf: bool, is_adjusted: bool) -> Result<(), Refusal> {
    if is_nkf && is_adjusted {
        return Err(Options::wrong("nkf's rules cannot be changed by options")
            .with_hint("start from another dialect"));
    }
    Ok(())
}

pub(super) fn encode(options: &mut Options) -> Result<Job, Refusal> {
    let encoder = encoder(options)?;
    Ok(Box::new(move |input, out| {
        encoder.encode_bytes_into(input.bytes, out)?;
        Ok(Shape::Text)
    }))
}

/// A decoder that gives text, also where its runtime would give any bytes.
struct Decoding {
    decoder: Decoder,
    /// Present when the charset is detected.
    hints: Option<Hints>,
    front: Front,
}

fn decoder(options: &mut Options) -> Result<Decoder, Refusal> {
    let decoder = options.decoder()?.unwrap_or(&Decoder::RFC3986).clone();
    if !options.flag("lenient")? {
        return Ok(decoder);
    }
    check_adjustable(decoder.id() == Decoder::NKF_URL_INPUT.id(), true)?;
    Ok(decoder.lenient())
}

impl Decoding {
    fn new(options: &mut Options) -> Result<Self, Refusal> {
        let (mut decoder, mut hints) = (decoder(options)?, None);
        match options.choice()? {
            Some(Choice::Detected(given)) => hints = Some(given),
            Some(Choice::Known(charset)) if charset != Charset::UTF_8 => {
                decoder = decoder.with_charset(charset);
            }
            _ if decoder.bad_utf8() == Some(BadUtf8::KeepBytes) => {
                decoder = decoder.with_bad_utf8(BadUtf8::Refuse);
            }
            _ => {}
        }
        decoder.decode("").map_err(Options::unusable)?;
        Ok(Self {
            decoder,
            hints,
            front: options.front,
        })
    }

    #[inline]
    fn run(&self, input: &[u8], out: &mut Vec<u8>) -> Result<(), Refusal> {
        let Some(hints) = &self.hints else {
            return self
                .decoder
                .decode_bytes_into(input, out)
                .map_err(|error| self.refusal(error));
        };
        check_length(input)?;
        let detected = self
            .decoder
            .decode_detecting(input, hints)
            .map_err(|error| self.refusal(error))?;
        out.extend_from_slice(detected.text().as_bytes());
        Ok(())
    }

    #[cold]
    fn refusal(&self, error: urlens::Error) -> Refusal {
        let (front, kind, refusal) = (self.front, error.kind(), Refusal::from(error));
        match kind {
            ErrorKind::MalformedEscape => refusal.with_hint(format!(
                "{} leaves it as it is written",
                front.switch("lenient")
            )),
            ErrorKind::InvalidUtf8 | ErrorKind::TruncatedCharacter | ErrorKind::InvalidBytes => {
                refusal.with_hint(format!(
                    "{} detects the charset, and {} gives the bytes",
                    front.option("charset", "auto"),
                    front.call("decode-bytes")
                ))
            }
            _ => refusal,
        }
    }
}

pub(super) fn decode(options: &mut Options) -> Result<Job, Refusal> {
    let decoding = Decoding::new(options)?;
    Ok(Box::new(move |input, out| {
        decoding.run(input.bytes, out).map(|()| Shape::Text)
    }))
}

pub(super) fn decode_bytes(options: &mut Options) -> Result<Job, Refusal> {
    let decoder = decoder(options)?;
    if decoder.id() == Decoder::NKF_URL_INPUT.id() {
        return Err(
            Options::wrong("nkf converts what it decodes, so it gives only text")
                .with_hint(format!("use {}", options.front.call("decode"))),
        );
    }
    let decoder = decoder.with_bad_utf8(BadUtf8::KeepBytes);
    Ok(Box::new(move |input, out| {
        decoder.decode_bytes_into(input.bytes, out)?;
        Ok(Shape::Bytes)
    }))
}

fn format(options: &mut Options) -> Result<Format, Refusal> {
    let known = || plain(Format::all().iter().map(|it| it.name()));
    let format = options.named_or("format", "", Format::by_name, known)?;
    match options.charset()? {
        Some(_) if !format.holds_bytes() && format != Format::MIME_HEADER => Err(Options::wrong(
            format!("a charset does not apply to {format}"),
        )),
        Some(charset) => Ok(format.with_charset(charset)),
        // Bytes that are not text are then refused.
        None if format.holds_bytes() => Ok(format.with_charset(Charset::UTF_8)),
        None => Ok(format),
    }
}

pub(super) fn escape(options: &mut Options) -> Result<Job, Refusal> {
    let format = format(options)?;
    limited(move |input, out| {
        out.extend_from_slice(&format.escape_bytes(input.bytes)?);
        Ok(Shape::Text)
    })
}

pub(super) fn unescape(options: &mut Options) -> Result<Job, Refusal> {
    let format = format(options)?;
    limited(move |input, out| {
        out.extend_from_slice(&format.unescape_bytes(input.bytes)?);
        Ok(Shape::Text)
    })
}
