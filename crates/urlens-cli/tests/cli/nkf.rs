//! `nkf`. Every expected output is that of nkf 2.1.5.

use std::io::{Read, Write};
use std::path::Path;

use serde_json::Value;

use crate::support::{piped, scratch_file, spawn, urlens};

const RESERVED: &str = ":/?#[]@!$&'()*+,;=% \n";
const HELLO_IN_SHIFT_JIS: &[u8] = b"\x82\xB1\x82\xF1\x82\xC9\x82\xBF\x82\xCD";
const HELLO_IN_EUC_JP: &[u8] = b"\xA4\xB3\xA4\xF3\xA4\xCB\xA4\xC1\xA4\xCF";

fn bytes(row: &Value, field: &str) -> Vec<u8> {
    if let Some(text) = row[field].as_str() {
        return text.into();
    }
    let hex = row[format!("{field}_hex")].as_str().unwrap();
    let byte = |at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap();
    (0..hex.len()).step_by(2).map(byte).collect()
}

/// Gives the number of rows.
fn replay(file: &str) -> usize {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../testdata/reference");
    let rows = std::fs::read_to_string(path.join(file)).unwrap();
    let rows: Vec<Value> = rows
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .filter(|row: &Value| row["op"] == "nkf")
        .collect();
    for row in &rows {
        let flags = row["args"].as_array().unwrap().iter();
        let args: Vec<_> = ["nkf"]
            .into_iter()
            .chain(flags.map(|flag| flag.as_str().unwrap()))
            .collect();
        let ran = piped(&args, bytes(row, "input"));
        assert_eq!((ran.status, ran.stdout), (0, bytes(row, "output")), "{row}");
    }
    rows.len()
}

#[test]
fn recorded_rows() {
    assert_eq!(replay("charsets.jsonl"), 88);
}

#[test]
fn random_samples() {
    assert_eq!(replay("nkf-sampled.jsonl"), 200);
}

#[test]
fn the_url_recipes_undo_each_other() {
    let encoded = piped(&["nkf", "-WwMQ"], RESERVED).ok().replace('=', "%");
    assert_eq!(
        encoded,
        "%3A%2F%3F%23%5B%5D%40%21%24%26%27%28%29%2A%2B%2C%3B%3D%25%20\n"
    );
    assert_eq!(piped(&["nkf", "-w", "--url-input"], encoded).ok(), RESERVED);
}

#[test]
fn each_file_has_its_own_charset_but_they_share_a_line() {
    let shift_jis = scratch_file("nkf-shift-jis", HELLO_IN_SHIFT_JIS);
    let euc_jp = scratch_file("nkf-euc-jp", HELLO_IN_EUC_JP);
    let both = |flag| urlens(&["nkf", flag, "--", &shift_jis, &euc_jp]);
    assert_eq!(both("-w").ok(), "こんにちはこんにちは");
    assert_eq!(both("-w8").ok(), "\u{FEFF}こんにちは\u{FEFF}こんにちは");
    let hello = "=E3=81=93=E3=82=93=E3=81=AB=E3=81=A1=E3=81=AF";
    assert_eq!(
        both("-MQ").ok(),
        format!("{hello}{}=\n{}", &hello[..27], &hello[27..])
    );
    assert_eq!(
        both("-g").ok(),
        format!("{shift_jis}: Shift_JIS\n{euc_jp}: EUC-JP\n")
    );
    assert_eq!(urlens(&["nkf", "-g", &euc_jp]).ok(), "EUC-JP\n");
}

#[test]
fn an_unreadable_file_is_status_2_and_the_others_are_converted() {
    let file = scratch_file("nkf-readable", HELLO_IN_EUC_JP);
    let ran = urlens(&["nkf", "no-such-file", &file, "-s"]);
    assert_eq!((ran.status, ran.text()), (2, "こんにちは"));
    assert!(ran.stderr.contains("cannot read no-such-file"));
    assert!(ran.stderr.contains("flags go before the first file"));

    let folder = urlens(&["nkf", "-g", env!("CARGO_TARGET_TMPDIR")]);
    assert_eq!((folder.status, folder.text()), (2, ""));
}

#[test]
fn other_flags_and_charsets_are_refused_by_name() {
    for (argument, named) in [
        ("-Z", "`-Z`"),
        ("-h", "`-h`"),
        ("-wh1", "`-h1`"),
        ("-wLux", "`-Lu`"),
        ("-Ww32L0", "`-w32L0`"),
        ("-mB", "`-mB`"),
        ("-é", "`-é`"),
        ("--overwrite", "`--overwrite`"),
        ("--ic", "`--ic=CP932`"),
        ("--oc=EUC-KR", "`EUC-KR`"),
        ("--ic=\x1b[2J", "`\\x1b[2J`"),
    ] {
        let ran = piped(&["nkf", argument], "a");
        assert_eq!((ran.status, ran.text()), (2, ""), "{argument}");
        assert!(ran.stderr.contains(named), "{}", ran.stderr);
    }
}

#[test]
fn help_lists_flags_and_charsets_wherever_it_is_asked_for() {
    let help = urlens(&["nkf", "--help"]);
    assert!(help.ok().contains("--url-input") && help.ok().contains("CP932"));
    assert_eq!(urlens(&["nkf", "-w", "--help"]).ok(), help.ok());
}

#[test]
fn where_nkf_gives_up_so_does_this() {
    let input = format!("=?UTF-8?Q?a?={}b", " ".repeat(300));
    let ran = piped(&["nkf", "-w"], &input);
    assert_eq!((ran.status, ran.text()), (1, "a"));
    assert!(ran.stderr.contains("-m0"));
    assert_eq!(piped(&["nkf", "-wm0"], &input).ok(), input);
}

#[test]
fn output_comes_before_the_input_ends_and_a_closed_pipe_is_quiet() {
    let mut child = spawn(&["nkf", "-w"]);
    let mut stdin = child.stdin.take().unwrap();
    let lines = [HELLO_IN_SHIFT_JIS, b"\n"].concat().repeat(1000);
    let endless = std::thread::spawn(move || while stdin.write_all(&lines).is_ok() {});
    let mut start = [0; "こんにちは".len()];
    child.stdout.take().unwrap().read_exact(&mut start).unwrap();
    assert_eq!(start, "こんにちは".as_bytes());
    let ended = child.wait_with_output().unwrap();
    assert_eq!((ended.status.code(), ended.stderr), (Some(0), vec![]));
    endless.join().unwrap();
}

#[cfg(unix)]
#[test]
fn a_terminal_is_protected_unless_raw() {
    use crate::terminal::on_terminal;

    let file = scratch_file("nkf-controls", b"%1B[2J%E2%80%AE\nb\n");
    let shown = |flag| on_terminal(&["nkf", "-W", "--url-input", flag, &file], false).1;
    assert_eq!(shown("-w"), "\\x1b[2J\\u{202e}\nb\n");
    assert_eq!(shown("--raw"), "\x1b[2J\u{202e}\nb\n");

    let (status, waiting) = on_terminal(&["nkf", "-w"], false);
    assert!(status == 2 && waiting.contains("no input"), "{waiting}");
}
