//! `why` on values of 200 bytes. Nothing else does its job, so these rows have no peer.

use std::hint::black_box;
use std::time::Instant;

use urlens::Encoder;
use urlens::diagnose::why::Inquiry;

use crate::race::Table;

const RUNS: usize = 11;

pub fn run(table: &Table) {
    let sent = "커피 & 東京 (50%) a+b=c/d?#~é".repeat(6);
    let sent = &sent[..(0..=200)
        .rfind(|&end| sent.is_char_boundary(end))
        .unwrap_or(0)];
    let twice = Encoder::FORM
        .encode(&Encoder::JS_ENCODE_URI.encode(sent))
        .into_owned();
    let rows = [
        ("why, 200 bytes encoded twice", twice),
        (
            "why, 200 bytes that nothing explains",
            sent.replace('東', "西"),
        ),
    ];
    for (row, got) in rows.iter().filter(|(row, _)| table.wants(row)) {
        let mut times = [(); RUNS].map(|()| {
            let start = Instant::now();
            black_box(Inquiry::new().ask(sent.as_bytes(), got.as_bytes()))
                .expect("it is within the limit");
            start.elapsed()
        });
        times.sort();
        println!(
            "| {row} | {:.1} ms | | | |",
            times[RUNS / 2].as_secs_f64() * 1e3
        );
    }
}
