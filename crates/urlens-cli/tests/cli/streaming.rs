//! Slow, long and endless input, and output that goes away.

use std::io::{BufRead, BufReader, Read, Write};

use crate::support::{command, piped, spawn};

const LIMIT: usize = 16 << 20;

#[test]
fn a_result_appears_before_the_next_line_is_sent() {
    let mut child = spawn(&["encode"]);
    let mut stdin = child.stdin.take().unwrap();
    let mut results = BufReader::new(child.stdout.take().unwrap()).lines();
    for (line, expected) in [("\n", ""), ("a b\n", "a%20b")] {
        stdin.write_all(line.as_bytes()).unwrap();
        assert_eq!(results.next().unwrap().unwrap(), expected);
    }
    drop(stdin);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let mut child = spawn(&["encode"]);
    drop(child.stdout.take());
    let mut stdin = child.stdin.take().unwrap();
    while stdin.write_all(b"a b\n").is_ok() {}
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn so_does_a_closed_pipe_for_errors() {
    let mut child = spawn(&["decode", "--on-error", "skip"]);
    drop(child.stderr.take());
    let mut stdin = child.stdin.take().unwrap();
    while stdin.write_all(b"%\n").is_ok() {}
    assert_eq!(child.wait().unwrap().code(), Some(1));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_never_a_success() {
    for args in [&["encode", "a"][..], &["dialects"], &["man"], &["--help"]] {
        let full = std::fs::File::create("/dev/full").unwrap();
        let output = command(args).stdout(full).output().unwrap();
        assert_eq!(output.status.code(), Some(2), "{args:?}");
    }
}

#[test]
fn a_long_record_gives_the_same_as_a_short_one() {
    let count = LIMIT / 9 + 50_000;
    let (raw, encoded) = ("あ".repeat(count), "%E3%81%82".repeat(count));
    assert!(piped(&["decode"], format!("a\n{encoded}\r\n%42")).ok() == format!("a\n{raw}\nB\n"));
    let twice = encoded.replace('%', "%25");
    assert!(piped(&["decode", "--whole", "--times", "2"], &twice).ok() == raw);
    assert!(piped(&["encode", "--whole"], &encoded).ok() == twice);
}

#[test]
fn an_error_in_a_streamed_record_stops_the_run_and_says_so() {
    let ran = piped(
        &["decode"],
        format!("{}%zz\nnext\n", "a".repeat(LIMIT + 100)),
    );
    assert_eq!(ran.status, 1);
    assert!(!ran.text().contains("next"));
    for part in [&format!("offset {}", LIMIT + 100), "a%zz\n", "streamed"] {
        assert!(ran.stderr.contains(part), "{}", ran.stderr);
    }
}

#[test]
fn a_record_past_the_limit_is_refused_by_name_and_the_run_goes_on() {
    for excess in [1, 100_000] {
        let ran = piped(
            &["compare", "-d", "form", "--json"],
            format!("{}\nb\n", "a".repeat(LIMIT + excess)),
        );
        let rows = ran.json();
        assert_eq!((ran.status, &rows[1]["input"]), (1, &"b".into()));
        assert!(
            rows[0]["error"]["message"]
                .as_str()
                .unwrap()
                .contains("16 MiB")
        );
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_long_line_streams_in_little_memory() {
    let mut child = spawn(&["encode"]);
    let (mut stdin, mut stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let counter =
        std::thread::spawn(move || std::io::copy(stdout.by_ref(), &mut std::io::sink()).unwrap());
    for _ in 0..100 {
        stdin.write_all(&vec![b' '; 1 << 20]).unwrap();
    }
    let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    let kilobytes = |name| -> usize {
        let value = status
            .lines()
            .find_map(|line| line.strip_prefix(name))
            .unwrap();
        value.trim_end_matches("kB").trim().parse().unwrap()
    };
    // The pages of the program itself grow with its code, and not with the input.
    let data = kilobytes("VmHWM:") - kilobytes("RssFile:");
    assert!(data < 22_000, "{data} kB");
    drop(stdin);
    assert_eq!(counter.join().unwrap(), (300 << 20) + 1);
    assert!(child.wait().unwrap().success());
}
