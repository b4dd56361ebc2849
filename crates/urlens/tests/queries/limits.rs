//! Each runtime's limits, and input that is meant to exhaust a parser.

use urlens::ErrorKind;
use urlens::query::Parser;

use crate::{json, parse};

fn pairs(count: usize) -> String {
    (0..count)
        .map(|n| format!("k{n}=1"))
        .collect::<Vec<_>>()
        .join("&")
}

#[test]
fn counts() {
    let count = |id, query: &str| parse(id, query).map(|parsed| parsed.entries().count());
    for id in ["qs", "php", "querystring"] {
        assert_eq!(count(id, &pairs(1001)), Ok(1000));
    }
    assert_eq!(count("rack", &pairs(4096)), Ok(4096));
    assert!(
        count("rack", &pairs(4097))
            .unwrap_err()
            .message()
            .contains("4,096")
    );
    assert_eq!(count("go", &pairs(10_000)), Ok(10_000));
    assert_eq!(count("go", &pairs(10_001)), Ok(0));
    assert_eq!(count("tomcat", &"a".repeat(8173)), Ok(1));
    assert!(count("tomcat", &"a".repeat(8174)).is_err());
}

#[test]
fn depths() {
    let nested = |depth| format!("a{}=1", "[b]".repeat(depth));
    assert_ne!(json("php", &nested(64)), "{}");
    assert_eq!(json("php", &nested(65)), "{}");
    assert!(parse("rack", &nested(99)).is_ok());
    assert_eq!(
        parse("rack", &nested(100)).unwrap_err().kind(),
        ErrorKind::TooLong
    );
}

#[test]
fn a_huge_index_is_just_a_key() {
    for id in ["qs", "php", "rack"] {
        assert_eq!(json(id, "a[999999999]=x"), r#"{"a":{"999999999":"x"}}"#);
    }
}

#[test]
fn hostile_queries_end() {
    let clashes: String = (0..500)
        .map(|n| format!("a[b]{n}=1&a[b][c]{n}=1&"))
        .collect();
    let brackets =
        ["[", "[]", "[a]", "[0]", "[][a]", "]"].map(|it| format!("a{}=1", it.repeat(10_000)));
    for query in brackets.into_iter().chain([clashes, pairs(50_000)]) {
        for parser in Parser::all() {
            if let Ok(parsed) = parser.parse(query.as_bytes()) {
                serde_json::to_writer(std::io::sink(), parsed.value()).unwrap();
            }
        }
    }
}

#[test]
fn any_bytes_give_an_answer_or_an_error_within_them() {
    let mut random = fastrand::Rng::with_seed(1);
    let alphabet = b"ab01[][]=&&;%5B+ ?\n\0\xC3\xA9\xED\xA0\x80";
    for _ in 0..3000 {
        let query: Vec<u8> = (0..random.usize(..24))
            .map(|_| alphabet[random.usize(..alphabet.len())])
            .collect();
        for parser in Parser::all() {
            if let Err(error) = parser.parse(&query) {
                assert!(error.span().end <= query.len(), "{} {query:?}", parser.id());
            }
        }
    }
}
