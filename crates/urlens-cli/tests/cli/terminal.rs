//! What changes when a person is watching.

use std::fs::File;
use std::io::Read;
use std::process::Stdio;

use rustix::fs::{Mode, OFlags};
use rustix::pty::{self, OpenptFlags};

use crate::support::{command, scratch_file};

/// The exit status, and all that a run on a pseudo-terminal shows.
pub fn on_terminal(args: &[&str], colour: bool) -> (i32, String) {
    with_results_on_terminal(args, colour, true)
}

fn with_results_on_terminal(args: &[&str], colour: bool, shows_results: bool) -> (i32, String) {
    let screen = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
    pty::grantpt(&screen)
        .and_then(|()| pty::unlockpt(&screen))
        .unwrap();
    let name = pty::ptsname(&screen, Vec::new()).unwrap();
    let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
    let terminal = || rustix::fs::open(&name, flags, Mode::empty()).unwrap();
    let mut child = command(args)
        .env("TERM", "xterm")
        .env("NO_COLOR", if colour { "" } else { "1" })
        .stdin(terminal())
        .stdout(if shows_results {
            terminal().into()
        } else {
            Stdio::null()
        })
        .stderr(terminal())
        .spawn()
        .unwrap();
    let mut shown = Vec::new();
    // Linux reports the end of a terminal as an error.
    let _ = File::from(screen).read_to_end(&mut shown);
    let shown = String::from_utf8(shown).unwrap().replace("\r\n", "\n");
    (child.wait().unwrap().code().unwrap(), shown)
}

fn shown(args: &[&str]) -> String {
    on_terminal(args, false).1
}

#[test]
fn dangerous_characters_are_escaped_unless_raw() {
    let input = "%1B%0A%E2%80%AE%C2%9B";
    assert_eq!(shown(&["decode", input]), "\\x1b\\n\\u{202e}\\u{9b}\n");
    assert_eq!(shown(&["decode", "--raw", input]), "\x1b\n\u{202e}\u{9b}\n");
    assert!(shown(&["decode", "--json", input]).ends_with("\"\\u001b\\n\\u202e\\u009b\"}\n"));
    assert!(!shown(&["compare", "--decode", input]).contains(['\x1b', '\u{202e}', '\u{9b}']));
    assert_eq!(shown(&["decode", "--charset", "bytes", "%FF"]), "\\xff\n");
}

#[test]
fn notes_are_given_once_and_only_where_they_apply() {
    let both = shown(&["decode", "%2541+", "%2542+"]);
    assert_eq!(both.matches("note:").count(), 2, "{both}");
    assert!(both.contains("--times 2") && both.contains("-d form"));
    assert_eq!(shown(&["decode", "a%2Bb"]), "a+b\n");
    assert_eq!(shown(&["decode", "-d", "form", "a+b"]), "a b\n");
    assert!(shown(&["encode", "a%20b"]).contains("--keep-escapes"));
}

#[test]
fn parse_draws_the_url_within_80_columns() {
    let drawn = shown(&["parse", "--standard", "iri", "https://한글.kr/a?b"]);
    assert!(
        drawn.starts_with("https://한글.kr/a?b\n┬────   ┬──────┬─ ┬\nscheme  host   │  query\n"),
        "{drawn}"
    );
    let long = shown(&["parse", &format!("foo://{0}/{0}?{0}#{0}", "a".repeat(100))]);
    assert!(
        long.lines().all(|line| line.chars().count() <= 80),
        "{long}"
    );
}

#[test]
fn colour_follows_no_color() {
    for args in [&["compare", "a b"][..], &["decode", "%"]] {
        assert!(on_terminal(args, true).1.contains("\x1b["));
        assert!(!shown(args).contains('\x1b'));
    }
}

#[test]
fn no_input_shows_the_usage_instead_of_waiting() {
    let (status, shown) = on_terminal(&["encode"], false);
    assert_eq!(status, 2);
    assert!(shown.contains("Usage: urlens encode"), "{shown}");
}

#[test]
fn a_long_log_shows_its_progress() {
    let line = format!("\"GET /{} HTTP/1.1\"\n", "a".repeat(1000));
    for (lines, has_bar) in [(10, false), (10_000, true)] {
        let log = scratch_file("progress.log", line.repeat(lines).as_bytes());
        let (status, shown) = with_results_on_terminal(&["display", "-f", &log], false, false);
        assert_eq!((status, shown.contains("MiB")), (0, has_bar), "{shown}");
    }
}
