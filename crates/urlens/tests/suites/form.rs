//! The URL Standard's tests of `application/x-www-form-urlencoded`.

use serde_json::Value;
use urlens::form;

use crate::{cases, expect, text};

fn check(case: &Value, query: &str) -> Result<(), String> {
    let pairs = |query: &str| -> Value {
        form::parse(query)
            .map(|(name, value)| vec![name, value])
            .collect()
    };
    expect(case, &pairs(query), &case["output"])?;
    expect(
        case,
        &pairs(&form::serialize(form::parse(query))),
        &case["output"],
    )
}

pub fn parser(suite: &Value) -> Vec<Result<(), String>> {
    cases(suite)
        .map(|case| check(case, text(case, "input")))
        .collect()
}

pub fn sort(suite: &Value) -> Vec<Result<(), String>> {
    cases(suite)
        .map(|case| check(case, &form::sort(text(case, "input"))))
        .collect()
}
