//! Any rules are refused or can test any target, and a match has a route.
#![no_main]

use libfuzzer_sys::fuzz_target;
use urlens::route::Rules;
use urlens_fuzz::{checked, two_lines};

fuzz_target!(|text: &str| {
    let (rules, target) = two_lines(text);
    // Random text seldom becomes a whole configuration.
    let action = r#""action": {"return": 204}"#;
    let configurations = [
        rules.to_string(),
        format!(r#"[{{"match": {{"uri": "{rules}"}}, {action}}}]"#),
        format!(
            r#"[{{"match": {{"query": "{rules}", "arguments": {{"a": "{rules}"}}}}, {action}}}]"#
        ),
        format!(r#"[{{"match": {{{rules}}}, {action}}}]"#),
        format!(r#"[{{"action": {{"pass": "{rules}"}}}}]"#),
    ];
    for json in configurations {
        if let Some(rules) = checked(Rules::parse(&json), &json)
            && let Some(verdict) = checked(rules.test(target), target)
        {
            assert!(verdict.matched() != Some(true) || verdict.route().is_some());
        }
    }
});
