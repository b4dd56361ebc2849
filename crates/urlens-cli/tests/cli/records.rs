//! How input becomes records, and what a bad one does.

use std::io::Write;

use serde_json::json;

use crate::support::{piped, scratch_file, urlens};

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn files_as_people_save_them_read_like_a_clean_one() {
    let clean = "a b\n\n é😀\n";
    let windows = format!("\u{FEFF}{}", clean.replace('\n', "\r\n"));
    let little_endian: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [
        clean.into(),
        clean.trim_end().into(),
        windows.clone().into(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        gzip(&little_endian),
        little_endian,
        [gzip(clean.trim_end().as_bytes()), vec![0; 100]].concat(),
        [gzip(b"a b\n"), gzip(&clean.as_bytes()[4..])].concat(),
    ] {
        assert_eq!(
            piped(&["encode"], &saved).ok(),
            "a%20b\n\n%20%C3%A9%F0%9F%98%80\n",
            "{saved:?}"
        );
    }
    assert_eq!(piped(&["encode"], "").ok(), "");
}

#[test]
fn lines_that_end_in_cr_alone_get_a_note() {
    let ran = piped(&["encode"], "a\rb\r");
    assert_eq!((ran.status, ran.text()), (0, "a%0Db%0D\n"));
    assert!(ran.stderr.contains("CR but no LF"));
}

#[test]
fn other_framings_are_exact() {
    let input = "\u{FEFF}a\r\n\0b";
    assert_eq!(
        piped(&["encode", "-0"], input).ok(),
        "%EF%BB%BFa%0D%0A\0b\0"
    );
    assert_eq!(
        piped(&["encode", "--whole"], input).ok(),
        "%EF%BB%BFa%0D%0A%00b"
    );
    assert_eq!(piped(&["encode", "-n"], "a\nb\n").ok(), "ab");
    assert_eq!(piped(&["decode"], "a%0Ab\n").ok(), "a\nb\n");
    assert_eq!(
        piped(&["encode", "--whole", "--json"], "").json(),
        [json!({"input": "", "output": ""})]
    );
}

#[test]
fn a_bad_line_keeps_the_others_aligned() {
    for (policy, expected) in [
        (&[][..], "A\n%\nB\n"),
        (&["--on-error", "blank"], "A\n\nB\n"),
        (&["--on-error", "skip"], "A\nB\n"),
        (&["--on-error", "stop"], "A\n"),
    ] {
        let ran = piped(&[&["decode"], policy].concat(), "%41\n%\n%42\n");
        assert_eq!((ran.status, ran.text()), (1, expected));
        assert!(ran.stderr.contains("line 2, offset 0"), "{}", ran.stderr);
    }
    assert_eq!(
        piped(&["encode", "-d", "encodeURI"], b"a\n\xFF\nb\n").text(),
        "a\n\nb\n"
    );
    assert_eq!(urlens(&["decode", "%41", "%", "%42"]).text(), "A\nB\n");
}

#[test]
fn a_bad_record_in_json_is_a_line_like_the_others() {
    let ran = piped(&["decode", "--json"], "é%\n%41\n");
    let rows = ran.json();
    assert_eq!((ran.status, rows.len()), (1, 2));
    let error = &rows[0]["error"];
    assert_eq!(
        [&error["code"], &error["start"], &error["end"]],
        [&json!("malformed-escape"), &json!(2), &json!(3)]
    );
    assert_eq!(rows[1], json!({"input": "%41", "output": "A"}));
}

#[test]
fn line_numbers_count_the_blocks_before() {
    let path = scratch_file(
        "numbers.txt",
        format!("{}%zz\n", "%41\n".repeat(100_000)).as_bytes(),
    );
    let ran = urlens(&["decode", "-f", &path]);
    assert!(
        ran.stderr.contains(&format!("line 100001 of {path}")),
        "{}",
        ran.stderr
    );
}

#[test]
fn an_unreadable_file_is_status_2_and_the_rest_are_read() {
    let cut = gzip(&b"x\n".repeat(1000));
    let cut = scratch_file("cut.gz", &cut[..cut.len() - 4]);
    let odd = scratch_file("odd.txt", b"\xFF\xFEa");
    for bad in ["no-such-file", &cut, &odd] {
        let ran = piped(&["encode", "-f", bad, "-f", "-"], "a b\n");
        assert_eq!(ran.status, 2);
        assert!(ran.text().ends_with("a%20b\n"));
        assert!(
            ran.stderr.contains(&format!("cannot read {bad}")),
            "{}",
            ran.stderr
        );
    }
}
