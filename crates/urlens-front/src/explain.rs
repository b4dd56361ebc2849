//! An explanation for programs.

use std::collections::BTreeMap;

use serde::Serialize;
use urlens::diagnose::{Explanation, Finding, Part};

use crate::characters::{self, Character};
use crate::fields::{OutputField, hex};

#[derive(Serialize)]
pub struct Fields<'a> {
    findings: Vec<FindingFields<'a>>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    unlisted: BTreeMap<&'static str, usize>,
    fixed: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fixed_hex: Option<String>,
    /// What `--fix` prints.
    #[serde(flatten)]
    output: Option<OutputField<'a>>,
    kind: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    assumed_scheme: Option<&'static str>,
    decoded_length: usize,
    encoded_length: usize,
    parts: Vec<PartFields<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    characters: Vec<Character>,
}

#[derive(Serialize)]
struct FindingFields<'a> {
    code: &'static str,
    severity: &'static str,
    start: usize,
    end: usize,
    message: &'a str,
    reads: Option<&'a str>,
    cause: Option<&'a str>,
    fix: Option<&'a str>,
}

#[derive(Serialize)]
struct PartFields<'a> {
    role: &'static str,
    start: usize,
    end: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    text: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    charset: Option<&'static str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    nested: Vec<PartFields<'a>>,
}

impl<'a> Fields<'a> {
    pub fn of(record: &'a [u8], explanation: &'a Explanation, with_output: bool) -> Self {
        let fixed = explanation
            .fixed()
            .map(|bytes| str::from_utf8(bytes).map_err(|_| bytes));
        // Collecting would sort, with code that the web page cannot spare.
        let mut unlisted = BTreeMap::new();
        unlisted.extend(
            explanation
                .unlisted()
                .map(|(code, count)| (code.name(), count)),
        );
        Self {
            findings: explanation.findings().iter().map(finding).collect(),
            unlisted,
            fixed: fixed.and_then(Result::ok),
            fixed_hex: fixed.and_then(Result::err).map(hex),
            output: with_output.then(|| OutputField::of(explanation.fixed().unwrap_or(record))),
            kind: explanation.kind().name(),
            assumed_scheme: explanation.assumes_scheme().then_some("https"),
            decoded_length: explanation.decoded_length(),
            encoded_length: explanation.encoded_length(),
            parts: explanation.parts().iter().map(part).collect(),
            characters: characters::of(explanation).0,
        }
    }
}

fn finding(finding: &Finding) -> FindingFields<'_> {
    FindingFields {
        code: finding.code().name(),
        severity: finding.severity().name(),
        start: finding.span().start,
        end: finding.span().end,
        message: finding.message(),
        reads: finding.reads(),
        cause: finding.cause(),
        fix: finding.fix(),
    }
}

fn part(it: &Part) -> PartFields<'_> {
    PartFields {
        role: it.role().name(),
        start: it.span().start,
        end: it.span().end,
        name: it.name(),
        text: it.text(),
        charset: it.charset().map(|charset| charset.name()),
        nested: it.nested().iter().map(part).collect(),
    }
}
