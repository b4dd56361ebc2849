//! Any bytes are explained, with spans inside them, and each way of asking agrees.
#![no_main]

use std::collections::BTreeSet;

use libfuzzer_sys::fuzz_target;
use urlens::charset::Hints;
use urlens::diagnose::{Kind, Part, codes, explain_as, mask_passwords};
use urlens::log::LineDisplay;
use urlens_fuzz::pick;

fn are_inside(parts: &[Part], bytes: &[u8]) -> bool {
    parts
        .iter()
        .all(|it| bytes.get(it.span()).is_some() && are_inside(it.nested(), bytes))
}

fuzz_target!(|input: (u8, &[u8])| {
    let (kind, bytes) = input;
    let (kind, hints) = (
        *pick(
            &[None, Some(Kind::Url), Some(Kind::Query), Some(Kind::Value)],
            kind,
        ),
        Hints::new(),
    );
    let explanation = explain_as(bytes, kind, &hints);
    assert!(are_inside(explanation.parts(), bytes));
    for finding in explanation.findings() {
        assert!(bytes.get(finding.span()).is_some(), "{finding:?}");
        assert!(!finding.message().contains(char::is_control), "{finding:?}");
    }
    let found: BTreeSet<_> = explanation.findings().iter().map(|it| it.code()).collect();
    assert_eq!(found, codes(bytes, kind, &hints).collect());
    assert_eq!(mask_passwords(bytes, 0..bytes.len()).len(), bytes.len());

    let mut shown = Vec::new();
    LineDisplay::new(hints.into()).write(bytes, &mut shown);
    assert!(!shown.iter().any(|&it| it.is_ascii_control() && it != b'\t'));
});
