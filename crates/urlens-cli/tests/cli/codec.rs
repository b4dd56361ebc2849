//! `encode`, `decode`, `compare` and `dialects`.

use serde_json::json;

use crate::support::{piped, urlens};

#[test]
fn results() {
    let (raw, encoded) = (
        ":/?#[]@!$&'()*+,;=% ",
        "%3A%2F%3F%23%5B%5D%40%21%24%26%27%28%29%2A%2B%2C%3B%3D%25%20",
    );
    let cases: &[(&[&str], &str)] = &[
        (&["encode", raw], encoded),
        (&["decode", encoded], raw),
        (
            &["encode", "-d", "js.encodeURI", "커 & 디"],
            "%EC%BB%A4%20&%20%EB%94%94",
        ),
        (
            &["encode", "-d", "encodeURIComponent", "&!'()*"],
            "%26!'()*",
        ),
        (&["decode", "a+b"], "a+b"),
        (&["decode", "-d", "FORM", "a+b"], "a b"),
        (&["decode", "-d", "php.urlencode", "a+b"], "a b"),
        (&["decode", "%25ED%2595%259C"], "%ED%95%9C"),
        (&["decode", "--times", "32", "%252541"], "A"),
        (&["decode", "--lenient", "%%41%E9"], "%A%E9"),
        (
            &[
                "encode", "--safe", "-/", "--space", "plus", "--hex", "lower", "a/ +é",
            ],
            "a/+%2b%c3%a9",
        ),
        (
            &[
                "encode",
                "-d",
                "form",
                "--space",
                "%20",
                "--also-escape",
                ".",
                "a. ",
            ],
            "a%2E%20",
        ),
        (&["encode", "--keep-escapes", "%20 %"], "%20%20%25"),
        (&["encode", "--max-length", "16", "новости"], "%D0%BD%D0%BE"),
        (&["encode", "--", "-a b"], "-a%20b"),
        (&["encode", " a\n"], "%20a%0A"),
        (&["encode", ""], ""),
    ];
    for (args, expected) in cases {
        assert_eq!(urlens(args).ok(), format!("{expected}\n"), "{args:?}");
    }
}

#[test]
fn bytes_in_and_out() {
    assert_eq!(
        urlens(&["decode", "--charset", "bytes", "%FF%00"]).stdout,
        b"\xFF\0\n"
    );
    assert_eq!(piped(&["encode"], b"a\xFF").ok(), "a%FF\n");
    let expected = json!({"input": "\u{FFFD}%FE", "input_hex": "ff254645", "output_hex": "fffe"});
    assert_eq!(
        piped(&["decode", "-d", "urldecode", "--json"], b"\xFF%FE").json(),
        [expected]
    );
}

#[test]
fn an_error_has_the_offset_a_caret_and_a_hint() {
    for (input, offset, carets) in [
        ("100%", 3, "   ^"),
        ("%zz", 0, "^^^"),
        ("%E3%81", 0, "^^^^^^"),
    ] {
        let ran = urlens(&["decode", input]);
        assert_eq!((ran.status, ran.text()), (1, ""));
        let drawn = format!("argument 1, offset {offset}\n  | {input}\n  | {carets}\n  = hint: ");
        assert!(ran.stderr.contains(&drawn), "{}", ran.stderr);
    }
}

#[test]
fn an_error_in_a_later_pass_points_into_the_original() {
    let rows = urlens(&["decode", "--times", "3", "--json", "%252541%2525zz"]).json();
    assert_eq!(
        (&rows[0]["error"]["start"], &rows[0]["error"]["end"]),
        (&json!(7), &json!(14))
    );
}

#[test]
fn utf8_means_text_even_for_a_dialect_of_bytes() {
    assert_eq!(
        urlens(&["decode", "-d", "urldecode", "--charset", "UTF-8", "%E9"]).status,
        1
    );
}

#[test]
fn carets_follow_a_long_answer_row_by_row() {
    let ran = urlens(&[
        "compare",
        "-d",
        "rfc3986,form",
        &format!("{} b", "a".repeat(85)),
    ]);
    assert!(ran.ok().contains("\naaaaa+b\n     ^\n"), "{}", ran.text());
}

#[test]
fn passwords_stay_out_of_diagnostics() {
    let ran = urlens(&["decode", "postgres://app:hunter%2@db.example/shop"]);
    assert!(ran.stderr.contains("app:********@db"), "{}", ran.stderr);
}

#[test]
fn compare_groups_equal_answers() {
    let rows = urlens(&["compare", "--json", "a b"]).json();
    let groups = rows[0]["groups"].as_array().unwrap();
    let outputs: Vec<_> = groups.iter().map(|group| &group["output"]).collect();
    assert_eq!(outputs, ["a%20b", "a+b"]);
    let count = |group: &serde_json::Value| group["dialects"].as_array().unwrap().len();
    assert_eq!(groups.iter().map(count).sum::<usize>(), 37 + 2);

    let rows = urlens(&[
        "compare",
        "--decode",
        "--json",
        "-d",
        "rfc3986,urldecode,rawurldecode",
        "%FF",
    ])
    .json();
    let groups = &rows[0]["groups"];
    assert_eq!(
        groups[0],
        json!({"dialects": ["php.urldecode", "php.rawurldecode"], "output_hex": "ff"})
    );
    assert_eq!(groups[1]["error"]["code"], "invalid-utf8");
}

#[test]
fn compare_marks_where_answers_differ() {
    let ran = urlens(&["compare", "--decode", "-d", "whatwg,form", "%ED%95%9C+a"]);
    assert!(ran.ok().contains("\n한 a\n  ^\n    form"), "{}", ran.text());
}

#[test]
fn dialects_lists_and_describes() {
    let list = urlens(&["dialects"]);
    assert!(list.ok().lines().all(|line| line.len() <= 80));
    for id in [
        "rfc3986",
        "jq16.uri",
        "java.URLDecoder@25",
        "whatwg.path",
        "php.parse_str",
    ] {
        assert!(list.ok().contains(id), "{id}");
    }
    let rows = urlens(&["dialects", "--json", "urlencode"]).json();
    assert_eq!(rows.len(), 1);
    for (field, value) in [
        ("id", "php.urlencode"),
        ("bare", "-._"),
        ("space", "plus"),
        ("call", "urlencode($s)"),
    ] {
        assert_eq!(rows[0][field], value);
    }
    let rows = urlens(&["dialects", "--json", "form"]).json();
    assert!(
        rows.iter().map(|row| &row["kind"]).eq([
            "encoder",
            "decoder",
            "query-parser",
            "query-builder"
        ]
        .iter())
    );
    assert_eq!(
        urlens(&["dialects", "--json", "jq.uri@1.8"]).json()[0]["id"],
        "jq.uri"
    );
}

#[test]
fn no_bytes_cause_a_panic_or_bad_json() {
    let mut rng = fastrand::Rng::with_seed(1);
    let alphabet = b"%%%%+u0289AbEDf \x1b\r\n\n\xE3\x81\xED\xA0\xFF";
    let input: Vec<u8> = (0..3000)
        .map(|_| alphabet[rng.usize(..alphabet.len())])
        .collect();
    let commands: [&[&str]; 4] = [
        &["decode", "--times", "3"],
        &["encode", "-d", "escape"],
        &["compare"],
        &["compare", "--decode"],
    ];
    for args in commands {
        assert!(piped(args, &input).status <= 1, "{args:?}");
        let rows = piped(&[args, &["--json"]].concat(), [&input[..], b"\n"].concat()).json();
        assert_eq!(rows.len(), input.split(|&byte| byte == b'\n').count());
    }
}
