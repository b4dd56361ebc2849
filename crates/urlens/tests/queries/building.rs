//! What the recorded samples leave out: odd numbers, Python's pairs and nested values, and errors.

use urlens::ErrorKind::{InvalidJson, TooLong};
use urlens::query::Builder;

fn build(id: &str, json: &str) -> Result<String, urlens::Error> {
    Builder::by_name(id).unwrap().build(json)
}

fn value(id: &str, json: &str) -> String {
    let query = build(id, &format!(r#"{{"a":{json}}}"#)).unwrap();
    urlens::Decoder::FORM.decode(&query[2..]).unwrap().into()
}

#[test]
fn numbers_are_written_as_each_language_does() {
    for (number, expected) in [
        ("1.0", ["1", "1.0", "1"]),
        ("-0.0", ["0", "-0.0", "-0"]),
        ("1e14", ["100000000000000", "100000000000000.0", "1.0E+14"]),
        ("1e21", ["1e+21", "1e+21", "1.0E+21"]),
        ("0.00001", ["0.00001", "1e-05", "1.0E-5"]),
        ("1e400", ["Infinity", "inf", "INF"]),
        (
            "123456789012345678901",
            [
                "123456789012345680000",
                "123456789012345678901",
                "1.2345678901235E+20",
            ],
        ),
    ] {
        assert_eq!(
            ["js", "python", "php"].map(|id| value(id, number)),
            expected
        );
    }
}

#[test]
fn python_takes_pairs_and_writes_deeper_values_as_repr() {
    assert_eq!(
        build("python", r#"[["b",1],["a",[2,3]],["b",null]]"#).unwrap(),
        "b=1&a=2&a=3&b=None"
    );
    assert_eq!(
        value("python", r#"[{"it's":["é\n\u00a0",true]}]"#),
        r#"{"it's": ['é\n\xa0', True]}"#
    );
}

#[test]
fn errors_have_their_place() {
    let deep = "[".repeat(10_000) + &"]".repeat(10_000);
    for (id, json, kind, span) in [
        ("form", "{\n\"é\": é}", InvalidJson, 8..10),
        ("form", r#"{"a":"#, InvalidJson, 5..5),
        ("form", "", InvalidJson, 0..0),
        ("form", " 12", InvalidJson, 1..3),
        ("form", r#"[["a"]]"#, InvalidJson, 1..6),
        ("go", r#"{"a":[1]}"#, InvalidJson, 6..7),
        ("qs", &deep, TooLong, 32..33),
    ] {
        let error = build(id, json).unwrap_err();
        assert_eq!((error.kind(), error.span()), (kind, span), "{json:.40}");
    }
}

#[test]
fn a_long_name_cannot_multiply_without_end() {
    let json = format!(
        r#"{{"{}":[{}0]}}"#,
        "a".repeat(1 << 20),
        "0,".repeat(100_000)
    );
    assert_eq!(build("python", &json).unwrap_err().kind(), TooLong);
}
