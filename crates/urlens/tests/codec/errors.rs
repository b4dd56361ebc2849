//! What errors say, and where they point.

use urlens::ErrorKind::*;
use urlens::{Decoder, Encoder};

#[test]
fn strict_decoding_names_the_first_fault() {
    for (input, kind, span) in [
        ("100%", MalformedEscape, 3..4),
        ("%zz", MalformedEscape, 0..3),
        ("a%2", MalformedEscape, 1..3),
        ("50% off", MalformedEscape, 2..3),
        ("%%41", MalformedEscape, 0..1),
        ("é%u3042", MalformedEscape, 2..8),
        ("%E3%81", TruncatedCharacter, 0..6),
        ("a%E3%8", TruncatedCharacter, 1..6),
        ("%E3%81a", InvalidUtf8, 0..6),
        ("%41%FF%zz", InvalidUtf8, 3..6),
        ("%ED%A0%80", InvalidUtf8, 0..3),
    ] {
        let error = urlens::decode(input).unwrap_err();
        assert_eq!((error.kind(), error.span()), (kind, span), "{input}");
        assert!(
            error
                .to_string()
                .ends_with(&format!("at byte {}", error.span().start))
        );
    }
}

#[test]
fn a_result_that_is_not_text_is_an_error_only_for_text() {
    for (decoder, input, kind, span) in [
        (Decoder::PHP_URLDECODE, "%zz%FF", InvalidUtf8, 3..6),
        (Decoder::JS_UNESCAPE, "a%uD83D", LoneSurrogate, 1..7),
    ] {
        let error = decoder.decode(input).unwrap_err();
        assert_eq!((error.kind(), error.span()), (kind, span));
        assert!(decoder.decode_bytes(input.as_bytes()).is_ok());
    }
}

#[test]
fn functions_on_text_refuse_other_bytes() {
    let fault = |error: urlens::Error| (error.kind(), error.span());
    let encode = |bytes| Encoder::JS_ENCODE_URI.encode_bytes(bytes).map_err(fault);
    assert_eq!(encode(b"a\xFF"), Err((InvalidUtf8, 1..2)));
    assert_eq!(encode(b"a\xED\xA0\x80"), Err((LoneSurrogate, 1..4)));
    let decoded = Decoder::JAVA_URL_DECODER.decode_bytes(b"%C3\xA9");
    assert_eq!(decoded.map_err(fault), Err((InvalidUtf8, 3..4)));
    assert_eq!(Encoder::RFC3986.encode_bytes(b"a\xFF").unwrap(), "a%FF");
}

#[test]
fn streams_refuse_to_change_what_they_wrote_long_ago() {
    let long = "a".repeat(3 << 20);
    let mut out = Vec::new();

    let mut stream = Decoder::QS_DECODE.stream();
    stream.push(long.as_bytes(), &mut out).unwrap();
    let error = stream.push(b"%zz and some more", &mut out).unwrap_err();
    assert_eq!((error.kind(), error.span().start), (TooLong, long.len()));
    assert_eq!(stream.finish(&mut out), Err(error));

    let mut stream = Encoder::BOTOCORE_SIGV4_PATH.stream();
    stream.push(long.as_bytes(), &mut out).unwrap();
    stream.push(b"/b/../..", &mut out).unwrap();
    assert_eq!(stream.finish(&mut out).unwrap_err().kind(), TooLong);
}
