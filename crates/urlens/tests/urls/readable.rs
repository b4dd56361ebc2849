//! `to_uri`, `display` and default schemes.

use urlens::ErrorKind::*;
use urlens::{display, to_uri, with_default_scheme};

#[test]
fn to_uri_changes_only_what_is_not_valid() {
    for (text, uri) in [
        (
            "https://한글.kr/한글",
            "https://xn--bj0bj06e.kr/%ED%95%9C%EA%B8%80",
        ),
        (
            "HTTP://Ex.com:80/./a b%7e%?[x]#a#b",
            "HTTP://Ex.com:80/./a%20b%7e%25?%5Bx%5D#a%23b",
        ),
        (
            " http://good.example\\@evil.example\\\n?\\ ",
            "http://good.example/@evil.example/?%5C",
        ),
        ("http://a@b:c d@h", "http://a%40b:c%20d@h"),
        ("mailto:é\\@a", "mailto:%C3%A9%5C@a"),
        ("foo://a b/", "foo://a%20b/"),
        ("../a b", "../a%20b"),
    ] {
        assert_eq!(to_uri(text).unwrap(), uri);
    }
}

#[test]
fn to_uri_guesses_nothing() {
    for (text, kind, span) in [
        ("a.org/b", MissingScheme, 0..0),
        ("http://a b/", DomainToAscii, 8..9),
        ("http://é:x", PortInvalid, 10..11),
        ("http://[::g]", Ipv6InvalidCodePoint, 10..11),
    ] {
        let error = to_uri(text).unwrap_err();
        assert_eq!((error.kind(), error.span()), (kind, span), "{text}");
    }
}

#[test]
fn display_decodes_only_what_is_safe() {
    assert_eq!(
        display("https://xn--bj0bj06e.kr/%ED%95%9C%EA%B8%80%7e"),
        "https://한글.kr/한글~"
    );
    assert_eq!(display("/a\u{202E}\x1b"), "/a%E2%80%AE%1B");
    for text in [
        "/%2F%3F%23%26%3D%2B%25%20%22%0A",
        "/%E2%80%8B%E3%80%80%E3%85%A4%C2%AD%F0%9F%94%92",
        "/%82%A0%E3%81",
        "https://bank.example%E2%88%95%41@evil.example/",
        "%68ttp:x",
        "1.2.3.4 \"https://p%D0%B0ypal.com/\"",
        "///p%D0%B0ypal.com/",
        "/\\p%D0%B0ypal.com/",
        "p%D0%B0ypal.com/x",
        "https:///p%D0%B0ypal.com/",
    ] {
        assert_eq!(display(text), text);
    }
    assert_eq!(display("https://a.com／@b/"), "https://a.com%EF%BC%8F@b/");
    assert_eq!(
        display("%ED%95%9C.txt?u=//%ED%95%9C.kr"),
        "한.txt?u=//한.kr"
    );
    assert_eq!(display("/%%34%31"), "/%%341");
}

#[test]
fn a_host_that_could_deceive_stays_in_punycode() {
    let shown = |host: &str| {
        display(&format!("//{}", urlens::host::to_ascii(host).unwrap()))[2..].to_owned()
    };
    for host in [
        "bücher.de",
        "日本語ドメインabc.jp",
        "ソニー.jp",
        "한국abc.kr",
        "пример.com",
        "сахар.ru",
        "مثال.إختبار",
    ] {
        assert_eq!(shown(host), host);
    }
    for host in [
        "pаypal.com",
        "аррӏе.com",
        "한あ.kr",
        "a∕b.com",
        "☕.example",
        "a.comノb.org",
        "ɢoogle.com",
        "ꓑꓮꓬꓑꓮꓡ.com",
        "գօօց.com",
        "еьау.com",
        "gοogle.한국",
    ] {
        assert!(shown(host).is_ascii(), "{host}");
    }
}

#[test]
fn a_default_scheme_is_added_only_before_a_host() {
    for (text, expected) in [
        ("a.org", "s://a.org"),
        ("//a", "s://a"),
        ("a.org:80?b", "s://a.org:80?b"),
        ("[::1]:80", "s://[::1]:80"),
    ] {
        assert_eq!(with_default_scheme(text, "s"), expected);
    }
    for text in ["http://a", "tel:110", "urn:isbn:1", "/a", "../a", "?a", ""] {
        assert_eq!(with_default_scheme(text, "s"), text);
    }
}
