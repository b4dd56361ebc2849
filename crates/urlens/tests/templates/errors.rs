//! What is refused, and where.

use urlens::ErrorKind;
use urlens::template::{Template, Value};

#[test]
fn a_bad_template_is_marked_at_the_fault() {
    for (text, span, words) in [
        ("/{a/b", 1..5, "not closed"),
        ("{a/{b}", 0..3, "not closed"),
        ("a}", 1..2, "closes no"),
        ("é b", 2..3, "a space"),
        ("\u{FFFE}", 0..3, "U+FFFE"),
        ("5%", 1..2, "hex digits"),
        ("{%4}", 1..2, "hex digits"),
        ("{!a}", 1..2, "reserved"),
        ("{a,}", 3..4, "missing"),
        ("{aé}", 2..4, "variable name"),
        ("{a..b}", 2..3, "dot"),
        ("{..a}", 2..3, "dot"),
        ("{a:01}", 2..5, "9999"),
        ("{a:99999999999}", 2..14, "9999"),
        ("{a:1*}", 4..5, "modifier"),
    ] {
        let error = Template::parse(text).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::InvalidTemplate);
        assert_eq!(error.span(), span, "{text}");
        assert!(error.message().contains(words), "{text}: {error}");
    }
}

#[test]
fn a_list_has_no_prefix() {
    let template = Template::parse("/{x,ids:10}").unwrap();
    let error = template.expand([("ids", Value::list(["1"]))]).unwrap_err();
    assert_eq!(error.span(), 4..10);
    assert!(error.message().contains("`ids`"));
}

#[test]
fn an_expansion_that_would_explode_names_the_limit() {
    let huge = Value::from("é".repeat(1 << 20));
    for (text, value) in [
        ("{v}".repeat(100_000), huge.clone()),
        ("{+v}".repeat(100_000), huge),
        (
            format!("{{?{}*}}", "v".repeat(1 << 20)),
            Value::list(vec![""; 100_000]),
        ),
    ] {
        let template = Template::parse(&text).unwrap();
        let error = template.expand_with(|_| Some(&value)).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::TooLong);
        assert!(error.message().contains("64 MiB"));
    }
}

#[test]
fn a_short_prefix_of_a_huge_value_is_cheap() {
    let template = Template::parse(&"{v:1}".repeat(200_000)).unwrap();
    let expansion = template.expand([("v", "a".repeat(16 << 20))]).unwrap();
    assert_eq!(expansion.len(), 200_000);
}
