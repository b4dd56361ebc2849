//! Wildcards, regular expressions and targets, beyond what was recorded.

use serde_json::json;
use urlens::ErrorKind;
use urlens::route::Rules;

use crate::matches;

fn backtracking(pattern: &[u8], text: &[u8]) -> bool {
    match pattern {
        [] => text.is_empty(),
        [b'*', rest @ ..] => (0..=text.len()).any(|at| backtracking(rest, &text[at..])),
        [first, rest @ ..] => text.first() == Some(first) && backtracking(rest, &text[1..]),
    }
}

#[test]
fn wildcards_agree_with_backtracking() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut word = |letters: &[u8], longest| -> String {
        (0..random.usize(..=longest))
            .map(|_| char::from(letters[random.usize(..letters.len())]))
            .collect()
    };
    for _ in 0..20_000 {
        let (pattern, text) = (word(b"aaab**", 9), word(b"aab", 12));
        if !pattern.contains("**") {
            assert_eq!(
                matches(json!({"query": pattern}), &format!("/?{text}")),
                backtracking(pattern.as_bytes(), text.as_bytes()),
                "{pattern} on {text}"
            );
        }
    }
}

#[test]
fn regular_expressions_are_read_as_pcre_reads_them() {
    for (pattern, target, expected) in [
        (r"~\.php$", "/a%2Ephp", true),
        (r"~\.php$", "/a.php%0A", true),
        (r"~\.php\z", "/a.php%0A", false),
        (r"!~^/a", "/a", false),
        (r"~%41", "/A", false),
        (r"~^/%41", "/%2541", true),
        (r"~(?i)^/A\d+$", "/a12", true),
        (r"~^/.$", "/é", false),
        (r"~^/[é]{2}$", "/é", true),
        (r"~^/\xFF", "/%FF", true),
        (r"~^/{id}\<", "/{id}<", true),
        (r"~^/[]a&&b[]+$", "/]&[", true),
        (r"~^/[a-c-e]+$", "/b-e", true),
        (r"~^/[a-c-e]+$", "/d", false),
        (r"~^/[+--][[:digit:]][\w-]$", "/,1-", true),
    ] {
        assert_eq!(
            matches(json!({"uri": pattern}), target),
            expected,
            "{pattern}"
        );
    }
    for pattern in [
        "~(?!a)", r"~(a)\1", "~a++", "~(?R)", "~[a", "~(", "~\\", "~%",
    ] {
        let error = Rules::parse(&json!({"uri": pattern}).to_string()).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::InvalidRules);
        assert!(!error.message().contains('\n'));
    }
}

#[test]
fn paths_are_normalized_and_faults_have_places() {
    let rules = Rules::parse("{}").unwrap();
    for (target, uri) in [
        ("/a/..", "/"),
        ("/a//..//b/.?x", "/b/"),
        ("/.../..a/%252e", "/.../..a/%2e"),
        ("/a#%zz", "/a"),
        ("https://u@h:1?/x", "/"),
        ("http://h//a", "/a"),
    ] {
        assert_eq!(rules.test(target).unwrap().uri(), uri.as_bytes());
    }
    for (target, fault) in [
        ("/a/../%2e.%2Fb", "%2e."),
        ("http://h/a%zz", "%zz"),
        ("/a%00", "%00"),
        ("/?a\rb", "\r"),
        ("*", "*"),
        ("", ""),
    ] {
        let error = rules.test(target).unwrap_err();
        assert_eq!(
            (error.kind(), &target[error.span()]),
            (ErrorKind::BadRequest, fault)
        );
    }
}

/// Each would take hours if it were quadratic.
#[test]
fn long_input_takes_linear_time() {
    let many = |text: &str| text.repeat(1 << 20);
    let target = format!("/{}", many("aaaa"));
    assert!(!matches(json!({"uri": many("*a") + "*b*"}), &target));
    assert!(!matches(
        json!({"uri": format!("*{}b*", many("a"))}),
        &target
    ));
    assert!(!matches(json!({"uri": "~(a*)*b"}), &target));
    assert!(matches(json!({"uri": "/"}), &(many("/a") + &many("/.."))));
    assert!(matches(
        json!({"arguments": {"a": "1"}}),
        &format!("/?{}", many("a=1&"))
    ));
}
