//! The suites for RFC 6570.

use serde_json::Value;
use urlens::template::{self, Template};

use crate::{Check, cases, expect, text};

type Verdicts = Vec<Result<(), String>>;

pub const SUITES: &[(&str, usize, Check)] = &[
    ("uritemplate/spec-examples.json", 64, expansion),
    ("uritemplate/spec-examples-by-section.json", 117, expansion),
    ("uritemplate/extended-tests.json", 53, expansion),
    ("uritemplate/negative-tests.json", 36, expansion),
    ("json-schema-format/uri-template.json", 32, validity),
];

fn expansion(suite: &Value) -> Verdicts {
    let groups = suite.as_object().unwrap().values();
    let checked = groups.flat_map(|group| {
        let cases = group["testcases"].as_array().unwrap().iter();
        cases.map(|case| check(case, &group["variables"]))
    });
    checked.collect()
}

fn check(case: &Value, variables: &Value) -> Result<(), String> {
    let all = variables.as_object().unwrap().iter();
    let defined = all.filter_map(|(name, json)| Some((name, value(json)?)));
    let ours = Template::parse(case[0].as_str().unwrap())
        .and_then(|template| template.expand(defined))
        .map_or(Value::Bool(false), Value::String);
    match &case[1] {
        Value::Array(allowed) if allowed.contains(&ours) => Ok(()),
        expected => expect(case, &ours, expected),
    }
}

fn value(json: &Value) -> Option<template::Value> {
    let scalar = |json: &Value| json.as_str().map_or_else(|| json.to_string(), String::from);
    Some(match json {
        Value::Null => return None,
        Value::Array(items) => template::Value::list(items.iter().map(scalar)),
        Value::Object(pairs) => {
            template::Value::map(pairs.iter().map(|(key, value)| (key, scalar(value))))
        }
        _ => scalar(json).into(),
    })
}

fn validity(suite: &Value) -> Verdicts {
    let check = |case: &Value| {
        let parsed = Template::parse(text(case, "data"));
        expect(case, parsed.is_ok(), case["valid"] == true)
    };
    let all = cases(suite).flat_map(|group| cases(&group["tests"]));
    all.filter(|case| case["data"].is_string())
        .map(check)
        .collect()
}
