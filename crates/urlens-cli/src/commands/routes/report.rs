//! A verdict as a line for people, or as JSON.

use serde::Serialize;
use urlens::route::{Attempt, Pass, Verdict};

use crate::output::json::OutputField;

pub fn line(verdict: &Verdict<'_>, array: Option<&str>) -> String {
    let name = |attempt: &Attempt<'_>| match array {
        Some(array) => format!("route {array}/{}", attempt.index()),
        None => format!("route {}", attempt.index()),
    };
    let taken = |attempt: &Attempt<'_>| match attempt.pass() {
        Some(pass) => format!("{}, pass {}", name(attempt), readable(pass)),
        None => name(attempt),
    };
    if let Some(route) = verdict.route() {
        return format!("match: {}", taken(route));
    }
    if verdict.matched().is_none() {
        let open = with_answer(verdict, None)
            .map(|route| format!("{} needs {}", name(route), joined(route.unanswered(), ", ")));
        let last = with_answer(verdict, Some(true)).next();
        let otherwise = last.map_or("no match".into(), taken);
        return format!("depends: {}; else {otherwise}", joined(open, "; "));
    }
    if verdict.attempts().is_empty() {
        return "no match: there are no routes".into();
    }
    let failures = with_answer(verdict, Some(false))
        .map(|route| format!("{} fails {}", name(route), joined(route.failed(), ", ")));
    format!("no match: {}", joined(failures, "; "))
}

/// Spaces around the slashes tell them from one within a name.
fn readable(pass: &Pass) -> String {
    match pass.segments() {
        Some(names) if names.iter().any(|name| name.contains('/')) => names.join(" / "),
        Some(names) => names.join("/"),
        None => format!("{} (has variables)", pass.as_str()),
    }
}

fn joined(parts: impl Iterator<Item = impl Into<String>>, separator: &str) -> String {
    parts.map(Into::into).collect::<Vec<_>>().join(separator)
}

fn with_answer<'a>(
    verdict: &'a Verdict<'a>,
    answer: Option<bool>,
) -> impl Iterator<Item = &'a Attempt<'a>> {
    let attempts = verdict.attempts().iter();
    attempts.filter(move |attempt| attempt.matched() == answer)
}

#[derive(Serialize)]
pub struct Fields<'a> {
    matched: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    routes: Option<&'a str>,
    #[serde(flatten)]
    taken: Destination<'a>,
    failed: Vec<Failed<'a>>,
    unanswered: Vec<Unanswered<'a>>,
    /// The route that is taken if no unanswered one is.
    #[serde(skip_serializing_if = "Option::is_none")]
    otherwise: Option<Destination<'a>>,
    #[serde(flatten)]
    uri: Uri<'a>,
}

#[derive(Default, Serialize)]
struct Destination<'a> {
    route: Option<usize>,
    pass: Option<&'a [String]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pass_template: Option<&'a str>,
}

#[derive(Serialize)]
struct Failed<'a> {
    route: usize,
    conditions: Vec<&'a str>,
}

#[derive(Serialize)]
struct Unanswered<'a> {
    #[serde(flatten)]
    destination: Destination<'a>,
    conditions: Vec<&'a str>,
}

#[derive(Serialize)]
enum Uri<'a> {
    #[serde(rename = "uri")]
    Text(Option<&'a str>),
    #[serde(rename = "uri_hex")]
    Hex(String),
}

impl<'a> Fields<'a> {
    pub fn new(verdict: &'a Verdict<'a>, array: Option<&'a str>) -> Self {
        let failed = with_answer(verdict, Some(false)).map(|attempt| Failed {
            route: attempt.index(),
            conditions: attempt.failed().collect(),
        });
        let unanswered = with_answer(verdict, None).map(|attempt| Unanswered {
            destination: Destination::of(attempt),
            conditions: attempt.unanswered().collect(),
        });
        let matched = verdict.matched();
        let last = with_answer(verdict, Some(true)).next();
        Self {
            matched,
            routes: array,
            taken: verdict.route().map(Destination::of).unwrap_or_default(),
            failed: failed.collect(),
            unanswered: unanswered.collect(),
            otherwise: last.filter(|_| matched.is_none()).map(Destination::of),
            uri: match OutputField::of(verdict.uri()) {
                OutputField::OutputHex(hex) => Uri::Hex(hex),
                _ => Uri::Text(str::from_utf8(verdict.uri()).ok()),
            },
        }
    }
}

impl<'a> Destination<'a> {
    fn of(attempt: &Attempt<'a>) -> Self {
        let pass = attempt.pass();
        Self {
            route: Some(attempt.index()),
            pass: pass.and_then(Pass::segments),
            pass_template: pass
                .filter(|pass| pass.segments().is_none())
                .map(Pass::as_str),
        }
    }
}
