//! Showing users' text without its secrets.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

/// How the names of headers and parameters with a secret end, in lower case.
const SECRET_NAMES: [&str; 15] = [
    "security-token",
    "securitytoken",
    "session-token",
    "sessiontoken",
    "access-token",
    "access_token",
    "oauth_token",
    "oauth_verifier",
    "signature",
    "secret",
    "password",
    "authorization",
    "cookie",
    "api-key",
    "customer-key",
];
const MASK: &str = "<hidden>";

/// The characters that a message quotes, and how many of them come before a difference.
const LONGEST: usize = 40;
const LEAD: usize = 20;

pub(super) fn is_secret(name: &str) -> bool {
    let name = name.trim_end().as_bytes();
    SECRET_NAMES.iter().any(|secret| {
        let start = name.len().saturating_sub(secret.len());
        name[start..].eq_ignore_ascii_case(secret.as_bytes())
    })
}

/// The line without secret values, and where its byte `at` is then.
pub(super) fn masked(line: &str, at: usize) -> (String, usize) {
    let (mut shown, mut copied, mut moved) = (String::new(), 0, None);
    for (mark, _) in line.match_indices([':', '=', '%']) {
        if mark < copied {
            continue;
        }
        // The value ends where the next pair starts, at the same layer of encoding.
        let (start, ends): (_, &[&str]) = match line.as_bytes()[mark..] {
            [b':', ..] => (mark + 1, &[]),
            [b'=', ..] => (mark + 1, &["&"]),
            [b'%', b'3', b'D' | b'd', ..] => (mark + 3, &["&", "%26"]),
            [b'%', b'2', b'5', b'3', b'D' | b'd', ..] => (mark + 5, &["&", "%26", "%2526"]),
            _ => continue,
        };
        if !is_secret(&line[copied..mark]) {
            continue;
        }
        let is_end = |&at: &usize| {
            let rest = &line.as_bytes()[at..];
            ends.iter().any(|end| rest.starts_with(end.as_bytes()))
        };
        let end = (start..line.len()).find(is_end).unwrap_or(line.len());
        if (copied..end).contains(&at) {
            moved = Some(shown.len() + at.min(start) - copied);
        }
        shown.extend([&line[copied..start], MASK]);
        copied = end;
    }
    let moved = moved.unwrap_or_else(|| shown.len() + at - copied);
    (shown + &line[copied..], moved)
}

/// Short, masked, safe to print, and in backticks.
pub(super) fn quoted(text: &str) -> String {
    from(&masked(text, 0).0, 0)
}

/// Both texts around their first difference.
pub(super) fn contrast(texts: [&str; 2]) -> String {
    let [a, b] = texts.map(|text| masked(text, 0).0);
    let shared = a.chars().zip(b.chars()).take_while(|(a, b)| a == b).count();
    let skipped = if shared < LONGEST - 4 {
        0
    } else {
        shared - LEAD
    };
    format!("{} in A, {} in B", from(&a, skipped), from(&b, skipped))
}

/// [`contrast`] for the values of a header or a parameter.
pub(super) fn contrast_values(name: &str, values: [&str; 2]) -> String {
    if is_secret(name) {
        return format!("{}, whose value is not shown", quoted(name));
    }
    format!("{} is {}", quoted(name), contrast(values))
}

fn from(text: &str, skipped: usize) -> String {
    let mut shown = String::from(if skipped > 0 { "`…" } else { "`" });
    let mut characters = text.chars().skip(skipped);
    for character in characters.by_ref().take(LONGEST) {
        match character {
            ' '..='~' => shown.push(character),
            _ => shown.extend(character.escape_debug()),
        }
    }
    shown + characters.next().map_or("`", |_| "…`")
}

/// Adds an item to a short list that has no repeats. Returns whether there was room.
pub(super) fn add_example(list: &mut Vec<String>, example: impl FnOnce() -> String) -> bool {
    const MOST: usize = 6;
    if list.len() == MOST {
        return false;
    }
    let example = example();
    if !example.is_empty() && !list.contains(&example) {
        list.push(example);
    }
    true
}
