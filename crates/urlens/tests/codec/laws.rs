//! Laws that hold for every dialect, on seeded random input.

use std::borrow::Cow;

use fastrand::Rng;
use urlens::dialect::{BadEscape, BadUtf8};
use urlens::{Decoder, Encoder, Error};

const TEXT: &str = "a|Z|0|f| |+|/|.|..|*|&|~|é|あ|😀|ｶﾞ|\n|\0|%20|%2b|%25|%C3%A9|%E3%81%82|\
                    %F0%9F%98%80|%|%4|%zz|%E3|%81|%ED%A0|%u3042|%uD83D|%uDE00|%+1|%８１|%Ｅ３";
const NOT_TEXT: [&[u8]; 5] = [b"\xED\xA0\xBD", b"\xED\xB8\x80", b"\xFF", b"\xE3", b"\x81"];

/// Draws from a few kinds of piece at a time, so that long runs of the awkward ones occur.
fn random_input(rng: &mut Rng, only_text: bool) -> Vec<u8> {
    let mut kinds: Vec<_> = TEXT.split('|').map(str::as_bytes).collect();
    if !only_text {
        kinds.extend(NOT_TEXT);
    }
    rng.shuffle(&mut kinds);
    kinds.truncate(rng.usize(1..8));
    let count = rng.usize(..40);
    (0..count)
        .flat_map(|_| kinds[rng.usize(..kinds.len())])
        .copied()
        .collect()
}

fn random_text(rng: &mut Rng) -> String {
    String::from_utf8(random_input(rng, true)).unwrap()
}

fn encoders(rng: &mut Rng) -> Vec<Encoder> {
    let mut all = Encoder::all().to_vec();
    for base in [
        Encoder::FORM,
        Encoder::JS_ESCAPE,
        Encoder::NKF_MQ,
        Encoder::BOTOCORE_SIGV4_PATH,
    ] {
        all.push(base.clone().keeping_escapes());
        all.extend((0..4).map(|_| base.clone().with_max_length(rng.usize(..200))));
    }
    all
}

fn decoders() -> Vec<Decoder> {
    let lenient = |base: Decoder| {
        base.with_bad_escape(BadEscape::Keep)
            .with_bad_utf8(BadUtf8::KeepEscaped)
    };
    let custom = [
        Decoder::RFC3986,
        Decoder::JAVA_URL_DECODER,
        Decoder::QS_DECODE,
    ]
    .map(lenient);
    [Decoder::all(), &custom].concat()
}

/// Byte by byte, and in two chunks that meet at every place.
fn chunkings(input: &[u8]) -> impl Iterator<Item = Vec<&[u8]>> {
    let halves = (0..=input.len()).map(|at| vec![&input[..at], &input[at..]]);
    halves.chain([input.chunks(1).collect()])
}

macro_rules! streamed {
    ($dialect:expr, $chunks:expr) => {{
        let (mut stream, mut out) = ($dialect.stream(), Vec::new());
        let pushed = $chunks
            .iter()
            .try_for_each(|chunk| stream.push(chunk, &mut out));
        pushed.and_then(|()| stream.finish(&mut out)).map(|()| out)
    }};
}

#[test]
fn encoding_a_stream_equals_encoding_the_whole() {
    let mut rng = Rng::with_seed(1);
    for encoder in encoders(&mut rng) {
        for round in 0..12 {
            let input = random_input(&mut rng, round % 2 == 0);
            let whole = encoder
                .encode_bytes(&input)
                .map(|text| text.as_bytes().to_vec());
            for chunks in chunkings(&input) {
                assert_eq!(streamed!(encoder, chunks), whole, "{encoder:?} {chunks:?}");
            }
        }
    }
}

#[test]
fn decoding_a_stream_equals_decoding_the_whole() {
    let mut rng = Rng::with_seed(2);
    for decoder in decoders() {
        for round in 0..50 {
            let input = random_input(&mut rng, round % 2 == 0);
            let whole = decoder.decode_bytes(&input).map(Vec::from);
            for chunks in chunkings(&input) {
                assert_eq!(streamed!(decoder, chunks), whole, "{decoder:?} {chunks:?}");
            }
        }
    }
}

#[test]
fn streams_hold_little_back() {
    let mut rng = Rng::with_seed(3);
    for decoder in [
        Decoder::WHATWG,
        Decoder::DOTNET_HTTP_UTILITY_URL_DECODE,
        Decoder::JS_UNESCAPE,
    ] {
        for _ in 0..100 {
            let input = random_text(&mut rng).repeat(10);
            let (mut stream, mut out) = (decoder.stream(), Vec::new());
            stream.push(input.as_bytes(), &mut out).unwrap();
            out.clear();
            stream.finish(&mut out).unwrap();
            assert!(out.len() < 64, "{decoder} {input}");
        }
    }
}

/// What converting each record by itself gives.
fn one_by_one(
    records: &[u8],
    convert: impl Fn(&[u8]) -> Result<Vec<u8>, Error>,
) -> Option<Vec<u8>> {
    let mut out = b"kept".to_vec();
    for record in records.split_inclusive(|&byte| byte == b'\n') {
        let value = record.strip_suffix(b"\n").unwrap_or(record);
        out.extend(convert(value).ok()?);
        out.extend(&record[value.len()..]);
    }
    Some(out)
}

#[test]
fn records_in_one_call_equal_a_call_each() {
    let mut rng = Rng::with_seed(4);
    for round in 0..100 {
        let records = [(); 3]
            .map(|()| random_input(&mut rng, round % 4 != 0))
            .join(&b'\n');
        let check = |expected: Option<Vec<u8>>, convert: &dyn Fn(&mut Vec<u8>) -> bool| {
            let mut out = b"kept".to_vec();
            assert_eq!(convert(&mut out), expected.is_some(), "{records:?}");
            assert_eq!(out, expected.unwrap_or(b"kept".into()), "{records:?}");
        };
        for encoder in encoders(&mut rng) {
            let expected = one_by_one(&records, |value| {
                Ok(encoder.encode_bytes(value)?.as_bytes().into())
            });
            check(expected, &|out| {
                encoder.encode_records_into(&records, b'\n', out).is_ok()
            });
        }
        for decoder in decoders() {
            let expected = one_by_one(&records, |value| decoder.decode_bytes(value).map(Vec::from));
            check(expected, &|out| {
                decoder.decode_records_into(&records, b'\n', out).is_ok()
            });
        }
    }
}

#[test]
fn all_ways_of_calling_agree_and_borrow_when_they_can() {
    let mut rng = Rng::with_seed(5);
    for _ in 0..200 {
        let text = random_text(&mut rng);
        for encoder in encoders(&mut rng) {
            let encoded = encoder.encode(&text);
            assert!(encoded.is_ascii());
            assert_eq!(matches!(encoded, Cow::Borrowed(_)), encoded == text);
            assert_eq!(encoder.encode_bytes(text.as_bytes()).as_ref(), Ok(&encoded));
            assert_eq!(encoder.display(&text).to_string(), encoded);
            let mut out = String::from("é");
            encoder.encode_into(&text, &mut out);
            assert_eq!(out, format!("é{encoded}"));
        }
        for decoder in decoders() {
            let bytes = decoder.decode_bytes(text.as_bytes());
            let expected = bytes
                .as_deref()
                .ok()
                .and_then(|bytes| str::from_utf8(bytes).ok());
            let decoded = decoder.decode(&text);
            assert_eq!(decoded.as_deref().ok(), expected, "{decoder:?} {text}");
            assert_eq!(
                matches!(decoded, Ok(Cow::Borrowed(_))),
                expected == Some(&text)
            );
            let mut out = String::from("é");
            assert_eq!(
                decoder.decode_into(&text, &mut out).err(),
                decoded.clone().err()
            );
            assert_eq!(out, format!("é{}", expected.unwrap_or("")));
            if let Err(error) = decoded {
                assert!(
                    text.get(error.span())
                        .is_some_and(|place| !place.is_empty())
                );
            }
        }
    }
}

#[test]
fn each_decoder_undoes_its_encoder() {
    let mut rng = Rng::with_seed(6);
    let changes_text = ["nkf.MQ", "botocore.sigv4.path"];
    for encoder in Encoder::all() {
        if encoder.bare().contains(b'%') || changes_text.contains(&encoder.id()) {
            continue;
        }
        for _ in 0..50 {
            let text = random_text(&mut rng);
            let encoded = encoder.encode(&text);
            assert_eq!(
                encoder.decoder().unwrap().decode(&encoded).unwrap(),
                text,
                "{encoder}"
            );
        }
    }
}

#[test]
fn max_length_keeps_the_most_whole_characters_that_fit() {
    let mut rng = Rng::with_seed(7);
    for base in [Encoder::RFC3986, Encoder::FORM, Encoder::JS_ESCAPE] {
        for _ in 0..500 {
            let (text, max_length) = (random_text(&mut rng), rng.usize(..150));
            let ends = text.char_indices().map(|(at, _)| at).chain([text.len()]);
            let mut prefixes = ends.rev().map(|end| base.encode(&text[..end]));
            let expected = prefixes
                .find(|encoded| encoded.len() <= max_length)
                .unwrap();
            assert_eq!(
                base.clone().with_max_length(max_length).encode(&text),
                expected
            );
        }
    }
}
