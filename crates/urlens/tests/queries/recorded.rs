//! Every answer that was recorded from a real runtime.

use std::collections::HashMap;

use serde_json::value::RawValue;
use urlens::query::{Builder, Parser};

type Row<'a> = HashMap<&'a str, &'a RawValue>;

fn text(row: &Row<'_>, field: &str) -> Option<String> {
    Some(serde_json::from_str(row.get(field)?.get()).unwrap())
}

fn input(row: &Row<'_>) -> Vec<u8> {
    text(row, "input")
        .map(String::into_bytes)
        .unwrap_or_else(|| {
            let hex = text(row, "input_hex").unwrap();
            let byte = |at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap();
            (0..hex.len()).step_by(2).map(byte).collect()
        })
}

/// One spelling of a JSON text, in which the order of keys still shows.
fn compact(json: &str) -> String {
    let (mut compact, mut rest) = (String::new(), json);
    while let Some(start) = rest.find('"') {
        compact += &rest[..start].replace(' ', "");
        let mut strings = serde_json::Deserializer::from_str(&rest[start..]).into_iter::<String>();
        compact += &serde_json::to_string(&strings.next().unwrap().unwrap()).unwrap();
        rest = &rest[start + strings.byte_offset()..];
    }
    compact + &rest.replace(' ', "")
}

/// The output as JSON, and whether there is an error.
fn answer(row: &Row<'_>) -> (Option<String>, bool) {
    let (id, input) = (text(row, "dialect").unwrap(), input(row));
    if text(row, "op").unwrap() == "build" {
        let query = Builder::by_name(&id)
            .unwrap()
            .build(str::from_utf8(&input).unwrap());
        return query.map_or((None, true), |query| {
            (serde_json::to_string(&query).ok(), false)
        });
    }
    match Parser::by_name(&id).unwrap().parse(&input) {
        Ok(parsed) => (
            serde_json::to_string(parsed.value()).ok(),
            parsed.error().is_some(),
        ),
        Err(_) => (None, true),
    }
}

fn replay(name: &str) -> usize {
    let path = format!(
        "{}/../../testdata/reference/{name}",
        env!("CARGO_MANIFEST_DIR")
    );
    let rows = std::fs::read_to_string(&path).unwrap_or_else(|error| panic!("{path}: {error}"));
    let mut wrong = Vec::new();
    for line in rows.lines() {
        let row: Row<'_> = serde_json::from_str(line).unwrap();
        let expected = row.get("output").map(|output| compact(output.get()));
        let answer = answer(&row);
        if answer != (expected, row.contains_key("error")) {
            wrong.push(format!("{line}\n    but we give {answer:?}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    rows.lines().count()
}

#[test]
fn query_parsers() {
    assert_eq!(replay("query-parsers.jsonl"), 10 * 38);
}

#[test]
fn random_samples() {
    assert!(replay("sampled-queries.jsonl") > 1000);
}
