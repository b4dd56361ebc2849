//! The catalog, the standards, and encoders of one's own.

use std::collections::HashSet;

use urlens::dialect::{BadEscape, BadUtf8, HexCase, Space};
use urlens::{AsciiSet, Decoder, Encoder};

#[test]
fn standards_leave_their_punctuation_bare() {
    for (ids, punctuation) in [
        ("rfc3986 oauth1 aws query-value userinfo", "-._~"),
        ("rfc2396 whatwg.component", "-_.!~*'()"),
        ("rfc1738", "$-_.+!*'(),"),
        ("form", "*-._"),
        ("segment", "-._~!$&'()*+,;=:@"),
        ("path", "-._~!$&'()*+,;=:@/"),
        ("fragment", "-._~!$&'()*+,;=:@/?"),
        ("whatwg.userinfo", "!$%&'()*+,-._~"),
        ("whatwg.path", "!$%&'()*+,-./:;=@[\\]_|~"),
        ("whatwg.special-query", "!$%&()*+,-./:;=?@[\\]^_`{|}~"),
        ("whatwg.query", "!$%&'()*+,-./:;=?@[\\]^_`{|}~"),
        ("whatwg.fragment", "!#$%&'()*+,-./:;=?@[\\]^_{|}~"),
    ] {
        for id in ids.split(' ') {
            let encoder = Encoder::by_name(id).unwrap();
            assert_eq!(
                encoder.bare(),
                AsciiSet::ALPHANUMERIC.with(punctuation),
                "{id}"
            );
            assert_eq!(encoder.encode(" "), if id == "form" { "+" } else { "%20" });
        }
    }
}

#[test]
fn every_name_finds_its_own_dialect() {
    let mut seen = HashSet::new();
    for encoder in Encoder::all() {
        for name in encoder
            .about()
            .unwrap()
            .aliases()
            .iter()
            .chain([&encoder.id()])
        {
            assert!(seen.insert(name.to_lowercase()), "{name} is used twice");
            assert_eq!(
                Encoder::by_name(&name.to_uppercase()).unwrap().id(),
                encoder.id()
            );
            assert!(Decoder::by_name(name).is_some(), "{name} has no decoder");
        }
    }
    seen.clear();
    for decoder in Decoder::all() {
        for name in decoder
            .about()
            .unwrap()
            .aliases()
            .iter()
            .chain([&decoder.id()])
        {
            assert!(seen.insert(name.to_lowercase()), "{name} is used twice");
            assert_eq!(
                Decoder::by_name(&name.to_lowercase()).unwrap().id(),
                decoder.id()
            );
            assert!(Encoder::by_name(name).is_some(), "{name} has no encoder");
        }
    }
}

#[test]
fn versions_pin_behaviour() {
    let encoder = |name| Encoder::by_name(name).map(Encoder::id);
    assert_eq!(encoder("jq16.uri"), Some("jq.uri@1.6"));
    assert_eq!(encoder("jq.uri@1.8"), Some("jq.uri"));
    assert_eq!(encoder("jq.uri@1.7"), None);
    assert_eq!(encoder("python.quote@3.1"), None);
    assert_eq!(encoder("python.quote@"), None);

    let decode = |name| Decoder::by_name(name).unwrap().decode("%+1").ok();
    assert_eq!(decode("java.URLDecoder@17").as_deref(), Some("\u{1}"));
    assert_eq!(decode("java.URLDecoder@25"), None);
    assert_eq!(decode("java.URLDecoder@25.0.2"), None);
}

#[test]
fn own_encoders() {
    let plus = Encoder::PATH.with_space(Space::Plus);
    assert_eq!(
        (plus.id(), &*plus.encode("a b+c/d")),
        ("custom", "a+b%2Bc/d")
    );
    assert_eq!(plus.with_space(Space::Percent).encode("a b"), "a%20b");
    assert_eq!(
        Encoder::RFC3986.with_safe(" /é").encode("a /é"),
        "a /%C3%A9"
    );
    assert_eq!(
        Encoder::FORM.with_also_escaped("a ").encode("a b"),
        "%61%20b"
    );
    assert_eq!(
        Encoder::new(AsciiSet::EMPTY)
            .with_hex_case(HexCase::Lower)
            .encode("z"),
        "%7a"
    );
    assert_eq!(
        Encoder::JS_ESCAPE
            .with_hex_case(HexCase::Lower)
            .encode("é東"),
        "%e9%u6771"
    );
}

#[test]
fn own_decoders() {
    let lenient = Decoder::RFC3986.with_bad_escape(BadEscape::Keep);
    let decode = |rule| {
        let decoder = lenient.clone().with_bad_utf8(rule);
        decoder.decode_bytes(b"%%41%e9\xFF").ok().map(Vec::from)
    };
    assert_eq!(decode(BadUtf8::Refuse), None);
    assert_eq!(decode(BadUtf8::Replace), Some("%A\u{FFFD}\u{FFFD}".into()));
    assert_eq!(decode(BadUtf8::KeepEscaped), Some(b"%A%e9\xFF".into()));
    assert_eq!(decode(BadUtf8::KeepBytes), Some(b"%A\xE9\xFF".into()));
}

#[test]
fn asking_for_a_refusal_overrides_a_fallback() {
    assert!(
        Decoder::QS_DECODE
            .with_bad_escape(BadEscape::Refuse)
            .decode("%41%zz")
            .is_err()
    );
    let strict = Decoder::NODE_QUERYSTRING_UNESCAPE.with_bad_utf8(BadUtf8::Refuse);
    assert!(strict.decode("%E9").is_err());
    assert_eq!(strict.decode("%41%zz").unwrap(), "A%zz");
}

#[test]
fn decoded_bytes_are_traced_to_their_source() {
    assert_eq!(
        Decoder::JAVA_URL_DECODER.source_of(b"%E9%E9a%25zz", 7..10),
        7..12
    );
    assert_eq!(
        Decoder::JS_UNESCAPE.source_of(b"%uD83D%uDE00a", 1..2),
        0..12
    );
    assert_eq!(Decoder::RFC3986.source_of(b"%41b", 1..1), 3..3);
    assert_eq!(Decoder::QS_DECODE.source_of(b"%41%", 1..2), 0..4);
}

#[test]
fn keeping_escapes_protects_only_valid_ones() {
    assert_eq!(
        Encoder::JS_ESCAPE.keeping_escapes().encode("%u3042あ"),
        "%u3042%u3042"
    );
    let encoder = Encoder::RFC3986.keeping_escapes();
    assert_eq!(
        encoder.encode("%2f %2 %%41é%"),
        "%2f%20%252%20%25%41%C3%A9%25"
    );
    assert_eq!(encoder.with_max_length(11).encode("%41%E3%81%82"), "%41");
}

#[test]
fn max_length_knows_each_syntax() {
    let cut = |encoder: Encoder, len, text| encoder.with_max_length(len).encode(text).into_owned();
    assert_eq!(cut(Encoder::JS_ESCAPE, 14, "é😀"), "%E9");
    assert_eq!(cut(Encoder::JS_ESCAPE, 3, "Ã©"), "%C3");
    assert_eq!(cut(Encoder::FORM, 2, "a b"), "a+");
    assert_eq!(cut(Encoder::RFC3986, 0, "a"), "");
}

#[test]
fn display_honours_width() {
    assert_eq!(
        format!("[{:>6}]", Encoder::RFC3986.display("a b")),
        "[ a%20b]"
    );
}
