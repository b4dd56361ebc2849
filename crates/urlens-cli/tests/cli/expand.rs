//! `urlens expand`

use serde_json::json;

use crate::support::{Ran, piped, scratch_file, urlens};

fn expand(args: &[&str]) -> Ran {
    urlens(&[&["expand"], args].concat())
}

#[test]
fn variables_come_as_text_or_json() {
    let cases: &[(&[&str], &str)] = &[
        (&["/a{?x}"], "/a"),
        (&["/{x}{?e}", "x=a:=/b", "e="], "/a%3A%3D%2Fb?e="),
        (&["{?t*}", "t=a", "t=b", "t:=[1,null]"], "?t=a&t=b&t=1"),
        (
            &["{?m*}", r#"m:={"z":1.50,"n":null,"a":1e3}"#],
            "?z=1.50&a=1e3",
        ),
        (
            &["{a,b,c}", "a:=true", "b:=null", r#"c:="\u00e9""#],
            "true,%C3%A9",
        ),
        (
            &[
                "{a,b,c}",
                "--vars",
                r#"{"a":1,"b":2,"c":3}"#,
                "b=x",
                "c:=null",
            ],
            "1,x",
        ),
    ];
    for (args, expected) in cases {
        assert_eq!(expand(args).ok(), format!("{expected}\n"));
    }
    assert_eq!(
        expand(&["--json", "{x}", "x=a b"]).json(),
        [json!({"input": "{x}", "output": "a%20b"})]
    );
}

#[test]
fn vars_may_be_a_file_as_people_save_it() {
    let file = scratch_file("vars.json", b"\xEF\xBB\xBF{\r\n \"a\": [1,\r\n 2]\r\n}");
    assert_eq!(expand(&["{/a*}", "--vars", &file]).ok(), "/1/2\n");
    let ran = piped(&["expand", "{a}", "--vars", "-"], "{\n \"a\": x\n}");
    assert_eq!(ran.status, 2);
    assert!(ran.stderr.contains("line 2, offset 6"), "{}", ran.stderr);
}

#[test]
fn each_record_gives_one_expansion() {
    let input = "{\"a\":1,\"x\":[[]]}\n\n{\"a\":}\n{\"a\":[1]}\n{\"b\":null}\n";
    let args = ["expand", "/{a:1}{?b}", "b=0", "-f", "-"];
    let ran = piped(&args, input);
    assert_eq!((ran.status, ran.text()), (1, "/1?b=0\n\n\n\n/\n"));
    assert!(ran.stderr.contains("line 3, offset 5"), "{}", ran.stderr);
    assert!(ran.stderr.contains("offset 2 of the template"));
    let lines = piped(&[&args[..], &["--json"]].concat(), input).json();
    assert_eq!(lines[2]["error"]["code"], "invalid-json");
    assert_eq!(lines[4], json!({"input": "{\"b\":null}", "output": "/"}));
}

#[test]
fn json_that_spans_lines_is_offered_whole() {
    let pretty = "{\n  \"a\": 1\n}\n";
    assert!(
        piped(&["expand", "{a}", "-f", "-"], pretty)
            .stderr
            .contains("pass --whole")
    );
    assert_eq!(
        piped(&["expand", "{a}", "-f", "-", "--whole"], pretty).ok(),
        "1"
    );
}

#[test]
fn a_bad_template_is_status_1_with_a_caret() {
    for args in [&["/{a b}"][..], &["/{a b}", "-f", "-"]] {
        let ran = expand(args);
        assert_eq!((ran.status, ran.text()), (1, ""));
        assert!(
            ran.stderr.contains("| /{a b}\n  |    ^\n"),
            "{}",
            ran.stderr
        );
    }
    let error = &expand(&["--json", "{a:1}", "a=1", "a=2"]).json()[0]["error"];
    assert_eq!(error["code"], "invalid-template");
    assert_eq!((&error["start"], &error["end"]), (&json!(1), &json!(4)));
}

#[test]
fn bad_variables_are_wrong_usage() {
    let deep = format!("a:={}{}", "[".repeat(10_000), "]".repeat(10_000));
    let cases: &[(&[&str], &str)] = &[
        (&[], "<TEMPLATE>"),
        (&["{a}", "a"], "not NAME=V"),
        (&["{a}", "=1"], "not NAME=V"),
        (&["{a}", "a:="], "argument 2, offset 3"),
        (&["{a}", "a:=[1,é]"], "argument 2, offset 6"),
        (&["{a}", r#"a:="\ud800""#], "not valid JSON"),
        (&["{a}", &deep], "nested"),
        (&["{a}", "a=1", "a:={}"], "cannot hold a map"),
        (&["{a}", "--vars", "[1]"], "not a JSON object"),
        (&["{a}", "--vars", "-"], "not valid JSON"),
        (&["{a}", "--vars", "absent.json"], "cannot read absent.json"),
        (&["{a}", "--vars", "-", "-f", "-"], "both"),
    ];
    for (args, cause) in cases {
        let ran = expand(args);
        assert_eq!((ran.status, ran.text()), (2, ""), "{cause}");
        assert!(ran.stderr.contains(cause), "{}", ran.stderr);
    }
}

#[test]
fn an_explosion_is_refused() {
    let ran = expand(&[&"{a}".repeat(5000), &format!("a={}", "x".repeat(20_000))]);
    assert_eq!((ran.status, ran.text()), (1, ""));
    assert!(ran.stderr.contains("64 MiB"));
}

#[cfg(unix)]
#[test]
fn unused_variables_are_noted_only_on_a_terminal() {
    let args = [
        "expand",
        "/{id}",
        "Id=1",
        "Id=2",
        "--vars",
        r#"{"\u001b":1}"#,
    ];
    assert_eq!(
        crate::terminal::on_terminal(&args, false).1,
        "/\nnote: given, but not in the template: `\\x1b`, `Id`\n"
    );
    assert_eq!(urlens(&args).ok(), "/\n");
}
