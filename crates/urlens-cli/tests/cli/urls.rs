//! `parse`, `normalize`, `resolve`, `to-uri`, `display` and `idna`.

use serde_json::{Value, json};

use crate::support::{piped, urlens};

fn parts(args: &[&str]) -> Value {
    let row = urlens(&[&["parse", "--json"], args].concat())
        .json()
        .remove(0);
    [
        "scheme", "userinfo", "host", "port", "path", "query", "fragment", "origin",
    ]
    .map(|field| row[field].clone())
    .into_iter()
    .collect()
}

#[test]
fn parse_gives_the_same_fields_under_each_standard() {
    for standard in ["whatwg", "rfc3986", "iri", "rfc2396", "rfc1738"] {
        let parsed = parts(&[
            "--standard",
            standard,
            "foo://user@example.com:8042/over/there?name=ferret#nose",
        ]);
        assert_eq!(
            parsed,
            json!([
                "foo",
                "user",
                "example.com",
                8042,
                "/over/there",
                "name=ferret",
                "nose",
                null
            ])
        );
    }
    assert_eq!(
        parts(&["HTTP://A:80?"]),
        json!(["http", null, "a", null, "/", "", null, "http://a"])
    );
    assert_eq!(
        parts(&["--standard", "rfc3986", "HTTP://A:080#"]),
        json!(["HTTP", null, "A", 80, "", null, "", "http://a"])
    );
    assert_eq!(
        parts(&["//a/b c?d"]),
        json!([null, null, null, null, "//a/b%20c", "d", null, null])
    );
    assert_eq!(
        parts(&["--base", "ws://a/b/", "c"]),
        json!(["ws", null, "a", null, "/b/c", null, null, "ws://a"])
    );
}

#[test]
fn parse_reads_a_zone_id_only_when_asked() {
    let text = "http://[fe80::1%2541]:8080/";
    let row = &urlens(&["parse", "--json", "--zone-ids", text]).json()[0];
    assert_eq!(
        [&row["address"], &row["zone"], &row["port"]],
        [&json!("fe80::1"), &json!("41"), &json!(8080)]
    );
    for standard in ["whatwg", "rfc3986"] {
        let ran = urlens(&["parse", "--standard", standard, text]);
        assert!(
            ran.status == 1 && ran.stderr.contains("--zone-ids"),
            "{}",
            ran.stderr
        );
    }
}

#[test]
fn warnings_are_placed_in_the_record_and_capped() {
    let row = &urlens(&[
        "parse",
        "--json",
        "--default-scheme",
        "http",
        &format!("  a/{}", "|".repeat(150)),
    ])
    .json()[0];
    assert_eq!(
        [
            &row["warnings"][0]["start"],
            &row["warnings"][99]["start"],
            &row["more_warnings"]
        ],
        [4, 103, 50]
    );
}

#[test]
fn results() {
    let cases: &[(&[&str], &str)] = &[
        (
            &["normalize", "HTTP://Example.COM:80/a/./b/../c/%7Euser"],
            "http://example.com/a/c/~user",
        ),
        (
            &["resolve", "http://a/b/c/d;p?q", "g", "//g", ""],
            "http://a/b/c/g\nhttp://g\nhttp://a/b/c/d;p?q",
        ),
        (
            &["resolve", "--standard", "whatwg", "http://a/b", "//g"],
            "http://g/",
        ),
        (
            &["resolve", "--default-scheme", "https", "a.org/b/", "c.html"],
            "https://a.org/b/c.html",
        ),
        (
            &["to-uri", "https://한글.kr/한글"],
            "https://xn--bj0bj06e.kr/%ED%95%9C%EA%B8%80",
        ),
        (
            &["display", "https://xn--bj0bj06e.kr/%ED%95%9C%EA%B8%80"],
            "https://한글.kr/한글",
        ),
        (&["normalize", "--profile", "whatwg", "/a/..//b"], "/.//b"),
        (&["idna", "XN--a.example"], "xn--a.example"),
        (&["idna", "--punycode", "--decode", "bcher-kva"], "bücher"),
        (
            &["parse", "http://a/b?"],
            "scheme=http\thost=a\tpath=/b\tquery=",
        ),
        (&["parse", "--get", "port", "http://a/"], ""),
    ];
    for (args, expected) in cases {
        assert_eq!(urlens(args).ok(), format!("{expected}\n"), "{args:?}");
    }
}

#[test]
fn errors_offer_the_way_out() {
    let cases: &[(&[&str], i32, &str)] = &[
        (&["parse", "example.com/a"], 1, "--default-scheme https"),
        (
            &["to-uri", "위키백과.org/wiki/한글"],
            1,
            "--default-scheme https",
        ),
        (&["normalize", "http://a/b|c"], 1, "to-uri"),
        (&["resolve", "http://a/", "b c"], 1, "--standard whatwg"),
        (
            &["parse", "--standard", "rfc1738", "http://a/~b"],
            1,
            "`~` is not allowed by RFC 1738",
        ),
        (&["parse", "db://app:p#ss@db/"], 1, "app:****@db"),
        (
            &["idna", "--strict", "a_b.example"],
            1,
            "not a valid DNS name",
        ),
        (
            &["to-uri", "example.com:8080/é"],
            1,
            "--default-scheme https",
        ),
        (&["resolve", "/a", "b"], 2, "has no scheme"),
        (
            &["to-uri", "--default-scheme", "a b", "c"],
            2,
            "a scheme is",
        ),
    ];
    for (args, status, part) in cases {
        let ran = urlens(args);
        assert_eq!((ran.status, ran.text()), (*status, ""), "{args:?}");
        assert!(ran.stderr.contains(part), "{}", ran.stderr);
    }
}

#[test]
fn lines_stay_aligned() {
    let input = b" http://a/ \r\n\n \t\nhttp://[\nhttp://b/\xFF\nhttp://c/";
    for command in [
        &["normalize"][..],
        &["to-uri"],
        &["resolve", "http://h/"],
        &["parse", "--get", "href"],
    ] {
        let ran = piped(command, input);
        assert_eq!(
            (ran.status, ran.text()),
            (1, "http://a/\n\n\n\n\nhttp://c/\n"),
            "{command:?}"
        );
        assert_eq!(
            piped(&[command, &["--json"]].concat(), input).json().len(),
            6
        );
    }
    assert_eq!(piped(&["display"], b"/%41\n/\xFF\n").stdout, b"/A\n/%FF\n");
}
