//! Encoding and decoding. Every contender takes `&str` and returns a `Cow<str>` of its own.

use std::borrow::Cow;
use std::hint::black_box;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use crate::inputs::{self, UrlList};
use crate::race::{Contender, Size, Table};

const NOT_UNRESERVED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'-')
    .remove(b'.')
    .remove(b'_')
    .remove(b'~');

pub fn run(table: &Table, corpus: &[UrlList]) {
    let mut workloads = vec![("values of 8-64 B", inputs::values())];
    workloads.extend_from_slice(corpus);
    workloads.push(("1 MB of English", vec![inputs::english()]));
    workloads.push(("1 MB of CJK", vec![inputs::cjk()]));
    for (name, texts) in &workloads {
        encode(table, name, texts);
    }
    for (name, texts) in &workloads {
        let encoded: Vec<_> = texts
            .iter()
            .map(|text| urlens::encode(text).into())
            .collect();
        decode(table, name, &encoded);
    }
    nothing_to_change(table);
}

fn encode(table: &Table, name: &str, texts: &[String]) {
    let peer = |text| Cow::from(utf8_percent_encode(text, NOT_UNRESERVED));
    for text in texts {
        assert_eq!(urlens::encode(text), peer(text));
        assert_eq!(urlens::encode(text), urlencoding::encode(text));
    }
    let ours = Contender::each("urlens", texts, |text| urlens::encode(text));
    let peers = vec![
        Contender::each("percent-encoding", texts, |text| peer(text)),
        Contender::each("urlencoding", texts, |text| urlencoding::encode(text)),
    ];
    table.race(&format!("encode {name}"), Size::of(texts), ours, peers);
}

fn decode(table: &Table, name: &str, texts: &[String]) {
    let peer = |text| percent_decode_str(text).decode_utf8();
    for text in texts {
        let ours = urlens::decode(text).expect("we encoded it");
        assert_eq!(peer(text).as_ref(), Ok(&ours));
        assert_eq!(urlencoding::decode(text), Ok(ours));
    }
    let ours = Contender::each("urlens", texts, |text| urlens::decode(text));
    let peers = vec![
        Contender::each("percent-encoding", texts, |text| peer(text)),
        Contender::each("urlencoding", texts, |text| urlencoding::decode(text)),
    ];
    table.race(&format!("decode {name}"), Size::of(texts), ours, peers);
}

/// The peer copies into a buffer that is already allocated and warm.
fn nothing_to_change(table: &Table) {
    let texts = [inputs::nothing_to_change()];
    let text = &texts[0];
    assert!(matches!(urlens::encode(text), Cow::Borrowed(same) if same == text));
    assert!(matches!(urlens::decode(text), Ok(Cow::Borrowed(same)) if same == text));
    for (verb, ours) in [
        (
            "encode",
            Contender::each("urlens", &texts, |text| urlens::encode(text)),
        ),
        (
            "decode",
            Contender::each("urlens", &texts, |text| urlens::decode(text)),
        ),
    ] {
        let mut copy = vec![1; text.len()];
        let memcpy = Contender::new("memcpy", move || {
            black_box(&mut copy).copy_from_slice(text.as_bytes());
        });
        let row = format!("{verb} 1 MB with nothing to change");
        table.race(&row, Size::of(&texts), ours, vec![memcpy]);
    }
}
