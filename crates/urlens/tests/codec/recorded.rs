//! Every answer that was recorded from a real runtime.

use serde_json::Value;
use urlens::dialect::{HexCase, Space};
use urlens::{AsciiSet, Decoder, Encoder};

fn reference(name: &str) -> String {
    let path = format!(
        "{}/../../testdata/reference/{name}",
        env!("CARGO_MANIFEST_DIR")
    );
    std::fs::read_to_string(&path).unwrap_or_else(|error| panic!("{path}: {error}"))
}

/// A field that is text, or hex under the same name with `_hex`.
fn bytes(row: &Value, field: &str) -> Option<Vec<u8>> {
    if let Some(text) = row[field].as_str() {
        return Some(text.into());
    }
    let hex = row[format!("{field}_hex")].as_str()?;
    let byte = |at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap();
    Some((0..hex.len()).step_by(2).map(byte).collect())
}

fn replay(name: &str) -> usize {
    let mut wrong = Vec::new();
    let rows = reference(name);
    for line in rows.lines() {
        let row: Value = serde_json::from_str(line).unwrap();
        let (id, input) = (
            row["dialect"].as_str().unwrap(),
            bytes(&row, "input").unwrap(),
        );
        let answer: Option<Vec<u8>> = if row["op"] == "encode" {
            let encoded = Encoder::by_name(id).unwrap().encode_bytes(&input);
            encoded.ok().map(|text| text.as_bytes().into())
        } else {
            Decoder::by_name(id)
                .unwrap()
                .decode_bytes(&input)
                .ok()
                .map(Vec::from)
        };
        if answer != bytes(&row, "output") {
            let shown = answer.map(|bytes| bytes.escape_ascii().to_string());
            wrong.push(format!("{line}\n    but we give {shown:?}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    rows.lines().count()
}

#[test]
fn decoders() {
    assert_eq!(replay("decoders.jsonl"), 29 * 56);
}

#[test]
fn random_samples() {
    assert!(replay("sampled.jsonl") > 2000);
}

#[test]
fn encoders() {
    let table = reference("encoders.tsv");
    assert_eq!(table.lines().skip(1).count(), 37);
    for line in table.lines().skip(1) {
        let fields: Vec<_> = line.split('\t').collect();
        let [id, _, runtime, punctuation, space, hex_case, _] = fields[..] else {
            panic!("{line}");
        };
        let encoder = Encoder::by_name(id).unwrap();
        assert!(
            runtime.contains(encoder.about().unwrap().version().unwrap()),
            "{id}"
        );
        let bare = AsciiSet::ALPHANUMERIC.with(punctuation);
        assert_eq!(encoder.bare(), bare, "{id}");
        assert_eq!(encoder.space() == Some(Space::Plus), space == "+", "{id}");
        assert_eq!(
            encoder.hex_case() == HexCase::Lower,
            hex_case == "lower",
            "{id}"
        );

        for byte in (0..128).filter(|byte| id != "nkf.MQ" || !b"\r\n".contains(byte)) {
            let expected = match byte {
                b' ' => space.into(),
                _ if bare.contains(byte) => char::from(byte).to_string(),
                _ if hex_case == "lower" => format!("%{byte:02x}"),
                _ => format!("%{byte:02X}"),
            };
            let input = format!("a{}b", char::from(byte));
            assert_eq!(encoder.encode(&input), format!("a{expected}b"), "{id}");
        }
    }
}
