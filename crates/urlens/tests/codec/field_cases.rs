//! Faults that people met, each reduced to a small input.

use urlens::{Decoder, Encoder, ErrorKind, decode, encode};

#[test]
fn every_reserved_character_round_trips() {
    let raw = ":/?#[]@!$&'()*+,;=% ";
    let encoded = "%3A%2F%3F%23%5B%5D%40%21%24%26%27%28%29%2A%2B%2C%3B%3D%25%20";
    assert_eq!(encode(raw), encoded);
    assert_eq!(decode(encoded).unwrap(), raw);
}

#[test]
fn plus_in_an_email_address_or_base64() {
    assert_eq!(encode("kim+shop@example.com"), "kim%2Bshop%40example.com");
    assert_eq!(encode("ab+cd/eg+g=="), "ab%2Bcd%2Feg%2Bg%3D%3D");
    let sent = Encoder::JS_ENCODE_URI.encode("ab+cd/eg+g==");
    assert_eq!(Decoder::FORM.decode(&sent).unwrap(), "ab cd/eg g==");
}

#[test]
fn form_encoding_outside_a_form() {
    assert_eq!(encode("Q3 plan + budget"), "Q3%20plan%20%2B%20budget");
    assert_eq!(
        Encoder::FORM.encode("Q3 plan + budget"),
        "Q3+plan+%2B+budget"
    );
    assert_eq!(
        Encoder::SEGMENT.encode("annual report 2.pdf"),
        "annual%20report%202.pdf"
    );
}

#[test]
fn object_key_in_a_storage_event() {
    let key = "in/Q1+notes+%2B+todo%281%29.txt";
    assert_eq!(
        Decoder::FORM.decode(key).unwrap(),
        "in/Q1 notes + todo(1).txt"
    );
    let damaged = Decoder::JS_DECODE_URI_COMPONENT.decode(key).unwrap();
    assert_eq!(damaged, "in/Q1+notes+++todo(1).txt");
}

#[test]
fn title_stored_by_javascript_escape() {
    let stored = "%u6771%u4EAC%202%uD83D%uDE00";
    assert_eq!(Decoder::JS_UNESCAPE.decode(stored).unwrap(), "東京 2😀");
    assert_eq!(Encoder::JS_ESCAPE.encode("東京 2😀"), stored);
    assert!(decode(stored).unwrap_err().hint().contains("js.unescape"));
}

#[test]
fn cut_in_the_middle_of_a_character() {
    let cut = "%D0%BD%D0%BE%D0%";
    let error = decode(cut).unwrap_err();
    assert_eq!(
        (error.kind(), error.span().start),
        (ErrorKind::TruncatedCharacter, 12)
    );
    assert_eq!(Decoder::WHATWG.decode(cut).unwrap(), "но\u{FFFD}%");
    assert_eq!(
        Encoder::RFC3986.with_max_length(16).encode("новости"),
        "%D0%BD%D0%BE"
    );
}
