//! `urlens match`

use serde_json::json;

use crate::support::{piped, scratch_file, urlens};

const ROUTES: &str = r#"[
  {"match": {"uri": "/a*", "host": "h"}, "action": {"pass": "routes/$host"}},
  {"match": {"query": "!x"}, "action": {"pass": "applications/é%2F1"}}
]"#;

#[test]
fn json_tells_the_three_verdicts_apart() {
    let ran = urlens(&["match", "--json", ROUTES, "/b", "/%FF?x", "https://h/a"]);
    assert_eq!((ran.status, &*ran.stderr), (1, ""));
    let (uri, pass) = (
        json!({"route": 0, "conditions": ["uri"]}),
        ["applications", "é/1"],
    );
    let expected = [
        json!({"input": "/b", "matched": true, "route": 1, "pass": pass,
            "failed": [uri], "unanswered": [], "uri": "/b"}),
        json!({"input": "/%FF?x", "matched": false, "route": null, "pass": null,
            "failed": [uri, {"route": 1, "conditions": ["query"]}], "unanswered": [],
            "uri_hex": "2fff"}),
        json!({"input": "https://h/a", "matched": null, "route": null, "pass": null, "failed": [],
            "unanswered": [
                {"route": 0, "pass": null, "pass_template": "routes/$host", "conditions": ["host"]}
            ],
            "otherwise": {"route": 1, "pass": pass}, "uri": "/a"}),
    ];
    assert_eq!(ran.json(), expected);
}

#[test]
fn only_a_certain_match_is_status_0() {
    for (target, status) in [("/b", 0), ("/b?x", 1), ("/a", 1), ("/..", 1)] {
        assert_eq!(
            urlens(&["match", ROUTES, target]).status,
            status,
            "{target}"
        );
    }
}

#[test]
fn a_bad_request_is_a_refused_record() {
    let ran = piped(&["match", "{}"], "/a\r\n\n  /%zz\n/b");
    assert_eq!(ran.text(), "match: route 0\n\n\nmatch: route 0\n");
    assert!(ran.stderr.contains("bad-request") && ran.stderr.contains("line 3, offset 3"));
}

#[test]
fn rules_are_read_as_people_save_them() {
    let text = format!("\u{FEFF}{}", ROUTES.replace('\n', "\r\n"));
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (name, content) in [("routes-8", text.as_bytes()), ("routes-16", &utf16)] {
        let ran = urlens(&["match", &scratch_file(name, content), "/b"]);
        assert_eq!(ran.ok(), "match: route 1, pass applications / é/1\n");
    }
}

#[test]
fn bad_rules_are_status_2() {
    let broken = scratch_file("routes-broken", b"{\n  \"uri\": \"/a**\"\n}\n");
    let latin = scratch_file("routes-latin", b"{\"uri\": \"/\xE9\"}");
    let cases: &[(&[&str], &str)] = &[
        (&[&broken], "  |   \"uri\": \"/a**\"\n  |             ^^\n"),
        (&[&broken], "line 2 of"),
        (&[&latin], "not UTF-8"),
        (&["{\"uri\":"], "the rules, offset 7"),
        (&["no-such-rules.json"], "cannot read the rules"),
        (&["{\"a\":[],\"b\":[]}", "--routes", "c"], "one of: a, b"),
    ];
    for (args, cause) in cases {
        let ran = urlens(&[&["match"], *args, &["/"]].concat());
        assert_eq!((ran.status, ran.text()), (2, ""));
        assert!(ran.stderr.contains(cause), "{}", ran.stderr);
    }
}

#[test]
fn the_examples_in_help_are_true() {
    let help = urlens(&["match", "--help"]);
    let lines = help.ok().lines();
    let examples = lines.filter_map(|line| line.strip_prefix("  urlens ")?.split_once("  "));
    let checked = examples.inspect(|(call, expected)| {
        let args: Vec<_> = call
            .split(' ')
            .map(|word| word.trim_matches('\''))
            .collect();
        assert_eq!(urlens(&args).text().trim_end(), expected.trim());
    });
    assert_eq!(checked.count(), 3);
}
