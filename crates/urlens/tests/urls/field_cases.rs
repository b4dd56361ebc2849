//! Faults that people met, each reduced to a small input.

use urlens::host::{self, Host};
use urlens::uri::Syntax;
use urlens::{Encoder, Uri, Url, to_uri};

#[test]
fn slash_inside_one_segment() {
    assert_eq!(Encoder::SEGMENT.encode("tools/cli"), "tools%2Fcli");
    let uri = Uri::parse("https://git.example/api/projects/tools%2fcli").unwrap();
    assert_eq!(
        uri.normalize(),
        "https://git.example/api/projects/tools%2Fcli"
    );
}

#[test]
fn numeric_zone_id() {
    let text = "http://[fe80::1%2541]:8080/";
    let uri = Uri::parse_with(text, Syntax::RFC3986.with_zone_ids()).unwrap();
    let host = Host::Ipv6 {
        address: "fe80::1".parse().unwrap(),
        zone: Some("41"),
    };
    assert_eq!(
        (uri.parsed_host(), uri.port()),
        (Some(host), Ok(Some(8080)))
    );
    assert_eq!(uri.normalize(), text);
    assert!(Uri::parse(text).is_err() && Url::parse(text).is_err());
}

#[test]
fn sharp_s_in_a_domain() {
    assert_eq!(
        host::to_ascii("grüße.example").unwrap(),
        "xn--gre-6ka8l.example"
    );
}

#[test]
fn encoded_dot_segment() {
    let text = "https://example.com/docs/old/%2e%2E/guide";
    assert_eq!(
        Uri::parse(text).unwrap().normalize(),
        "https://example.com/docs/guide"
    );
    assert_eq!(Url::parse(text).unwrap(), "https://example.com/docs/guide");
}

#[test]
fn base_without_a_trailing_slash() {
    for (base, reference, path) in [
        ("/api/v2", "users", "/api/users"),
        ("/api/v2/", "users", "/api/v2/users"),
        ("/api/v2/", "/users", "/users"),
    ] {
        let base = format!("https://example.com{base}");
        assert_eq!(
            Uri::parse(&base)
                .unwrap()
                .resolve(reference)
                .unwrap()
                .path(),
            path
        );
        assert_eq!(
            Url::parse(&base)
                .unwrap()
                .resolve(reference)
                .unwrap()
                .path(),
            path
        );
    }
}

#[test]
fn fine_in_a_browser_but_not_a_uri() {
    let text = "https://example.com/css?family=Sans|Mono&f={id}%20x";
    assert_eq!(Url::parse(text).unwrap(), text);
    assert_eq!(Uri::parse(text).unwrap_err().span(), 35..36);
    assert_eq!(
        to_uri(text).unwrap(),
        "https://example.com/css?family=Sans%7CMono&f=%7Bid%7D%20x"
    );
}
