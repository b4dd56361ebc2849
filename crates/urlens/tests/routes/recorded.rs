//! Every answer that was recorded from Unit.

use serde_json::{Value, json};
use urlens::ErrorKind;
use urlens::route::Rules;

fn answer(row: &Value) -> &'static str {
    let rules = match row["route"].as_str() {
        Some(name) => json!({
            "listeners": {"*:80": {"pass": row["pass"]}},
            "routes": {" decoy": [], name: [{"action": {"return": 200}}]},
        }),
        None => row["match"].clone(),
    };
    let verdict = Rules::parse(&rules.to_string())
        .and_then(|rules| Ok(rules.test(row["target"].as_str().unwrap_or("/"))?.matched()));
    match verdict.map_err(|error| error.kind()) {
        Ok(Some(true)) => "match",
        Ok(Some(false)) => "no-match",
        Err(ErrorKind::InvalidRules) => "config-rejected",
        Err(ErrorKind::BadRequest) => "bad-request",
        other => panic!("{row}: {other:?}"),
    }
}

#[test]
fn every_row() {
    let path = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../../testdata/reference/unit-routes.jsonl"
    );
    let rows = std::fs::read_to_string(path).unwrap();
    for line in rows.lines() {
        let row: Value = serde_json::from_str(line).unwrap();
        assert_eq!(answer(&row), row["result"], "{line}");
    }
    assert!(rows.lines().count() >= 172);
}
