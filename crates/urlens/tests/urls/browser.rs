//! What the URL Standard's own tests leave open: the kinds and places of errors.

use urlens::ErrorKind::{self, *};
use urlens::{Url, host};

/// Each error with the text that it points at; a fatal one is last.
fn errors<'a>(text: &'a str, base: &str) -> Vec<(ErrorKind, &'a str)> {
    let mut errors = Vec::new();
    let parsed = Url::parse_reporting(text, Url::parse(base).ok().as_ref(), |error| {
        errors.push(error);
    });
    errors
        .iter()
        .chain(parsed.as_ref().err())
        .map(|error| (error.kind(), &text[error.span()]))
        .collect()
}

#[test]
fn every_validation_error_has_its_place() {
    for (text, base, kind, place) in [
        ("https://a.b_c/", "", DomainToAscii, "b_c"),
        ("https://a\u{2488}b/", "", DomainToAscii, "\u{2488}"),
        (
            "https://exam%70le.org",
            "",
            DomainPercentEncoded,
            "exam%70le.org",
        ),
        ("foo://exa[mple.org", "", HostInvalidCodePoint, "["),
        ("https://127.0.0.1./", "", Ipv4EmptyPart, "."),
        ("https://1.2.3/", "", Ipv4TooFewParts, "1.2.3"),
        ("https://1.2.3.4.5/", "", Ipv4TooManyParts, "1.2.3.4.5"),
        ("https://test.42", "", Ipv4NonNumericPart, "test"),
        ("https://127.0.0X0.1", "", Ipv4NonDecimalPart, "0X0"),
        ("https://255.255.4000.1", "", Ipv4OutOfRangePart, "4000"),
        ("https://[::1", "", Ipv6Unclosed, "[::1"),
        ("https://[:1]", "", Ipv6InvalidCompression, ":"),
        ("https://[1:2:3:4:5:6:7:8:9]", "", Ipv6TooManyPieces, "9"),
        ("https://[1::1::1]", "", Ipv6MultipleCompression, "::"),
        ("https://[1:2:3!:4]", "", Ipv6InvalidCodePoint, "!"),
        ("https://[1:2:3]", "", Ipv6TooFewPieces, "1:2:3"),
        ("https://[::01]", "", Ipv6PieceLeadingZero, "01"),
        (
            "https://[1:1:1:1:1:1:1:127.0.0.1]",
            "",
            Ipv4InIpv6TooManyPieces,
            "127.0.0.1",
        ),
        (
            "https://[ffff::127.0.xyz.1]",
            "",
            Ipv4InIpv6InvalidCodePoint,
            "x",
        ),
        (
            "https://[ffff::127.0.0.4000]",
            "",
            Ipv4InIpv6OutOfRangePart,
            "4000",
        ),
        (
            "https://[ffff::127.0.0]",
            "",
            Ipv4InIpv6TooFewParts,
            "127.0.0",
        ),
        ("https://example.org/>", "", InvalidUrlUnit, ">"),
        ("ht\t\ntps://example.org", "", InvalidUrlUnit, "\t\n"),
        (
            "https:example.org",
            "",
            SpecialSchemeMissingFollowingSolidus,
            "https:",
        ),
        ("💩", "mailto:user@example.org", MissingScheme, ""),
        ("https://example.org\\path", "", InvalidReverseSolidus, "\\"),
        ("https://user@example.org", "", InvalidCredentials, "user@"),
        ("https://#fragment", "", HostMissing, ""),
        (
            " https://exa\tmple.org:70\n000",
            "",
            PortOutOfRange,
            "70\n000",
        ),
        ("https://example.org:7z", "", PortInvalid, "7z"),
        (
            "c|/path",
            "file:///c:/",
            FileInvalidWindowsDriveLetter,
            "c|",
        ),
        ("file://c:", "", FileInvalidWindowsDriveLetterHost, "c:"),
    ] {
        let errors = errors(text, base);
        assert!(errors.contains(&(kind, place)), "{text}: {errors:?}");
    }
}

#[test]
fn a_valid_url_has_none() {
    for text in [
        "https://한글.kr:8/é/../%41?a=/?#b",
        "file:///C:/a",
        "mailto:a@b",
        "../a",
        "foo://[::1]",
    ] {
        assert_eq!(errors(text, "https://a/b"), [], "{text}");
    }
}

#[test]
fn setters_say_why_and_change_nothing() {
    type Setter = fn(&mut Url) -> Result<(), urlens::Error>;
    let cases: [(&str, Setter, ErrorKind); 7] = [
        ("http://a/", |url| url.set_scheme("foo"), CannotSet),
        ("http://a/", |url| url.set_scheme("ht tp"), InvalidScheme),
        ("http://a/", |url| url.set_host("b:80"), CannotSet),
        ("http://a/", |url| url.set_host(""), HostMissing),
        ("http://a/", |url| url.set_host("b\nc"), DomainToAscii),
        ("file:///a", |url| url.set_port(Some(1)), CannotSet),
        ("mailto:a", |url| url.set_path("b"), CannotSet),
    ];
    for (text, setter, kind) in cases {
        let mut url = Url::parse(text).unwrap();
        assert_eq!(
            setter(&mut url).map_err(|error| error.kind()),
            Err(kind),
            "{text}"
        );
        assert_eq!(url, text);
    }
}

#[test]
fn rust_setters_drop_nothing() {
    let mut url = Url::parse("http://a/").unwrap();
    url.set_path("b\n?#").unwrap();
    url.set_query(Some("?\t#"));
    url.set_fragment(Some(""));
    assert_eq!(url, "http://a/b%0A%3F%23??%09%23#");
}

#[test]
fn long_international_hosts_are_refused_by_a_stated_limit() {
    for (length, limit) in [(1001, "1,000"), (1 << 20, "16 KiB")] {
        let error = host::to_ascii(&"é".repeat(length)).unwrap_err();
        assert!(
            error.kind() == TooLong && error.message().contains(limit),
            "{error}"
        );
    }
}

#[test]
fn an_ascii_domain_passes_even_with_bad_punycode() {
    assert_eq!(host::to_ascii("a.XN--a").unwrap(), "a.xn--a");
    for refused in [
        host::to_ascii_strict("a.xn--a"),
        host::to_unicode("a.xn--a"),
        host::to_ascii("é.xn--a"),
    ] {
        assert_eq!(refused.unwrap_err().span().len(), "xn--a".len());
    }
}
