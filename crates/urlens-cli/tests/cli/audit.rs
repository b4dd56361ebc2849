//! `urlens audit`

use std::io::Write;

use serde_json::json;
use unicode_width::UnicodeWidthStr;

use crate::support::{piped, scratch_file, urlens};

const LOG: &str = r#"192.0.2.1 - - [10/Oct/2026:13:55:36 +0900] "GET /?q=a%2520b HTTP/1.1" 200 5 "-" "curl/8"

192.0.2.1 - - [10/Oct/2026:13:55:37 +0900] "GET / HTTP/1.1" 200 5 "https://example.com/?q=c%2520d" "curl/8"
192.0.2.1 - - [10/Oct/2026:13:55:38 +0900] "-" 400 0 "-" "-"
"#;

#[test]
fn json_has_the_sums() {
    let ran = piped(&["audit", "--json"], LOG);
    let place = |referrer, line| json!({"part": "parameter", "name": "q", "referrer": referrer, "count": 1, "lines": [line], "count_at_most": 1});
    let expected = json!({
        "lines": 4, "lines_without_url": 1, "urls": 3, "faulty_urls": 2, "complete": true,
        "refused": {"count": 0, "lines": []},
        "findings": [{
            "code": "double-encoded", "severity": "warning", "message": urlens::diagnose::Code::DoubleEncoded.summary(),
            "count": 2, "lines": [1, 3], "example": "/?q=a%2520b",
            "places": [place(false, 1), place(true, 3)], "unlisted_places": 0, "approximate": false,
        }],
    });
    assert_eq!((ran.status, ran.json()), (1, vec![expected]));
}

#[test]
fn the_status_is_1_only_above_info() {
    assert!(
        urlens(&["audit", "/a%2Fb", "/"])
            .ok()
            .ends_with("Nothing is wrong.\n")
    );
    assert!(
        piped(&["audit"], "")
            .ok()
            .ends_with("There was no URL to check.\n")
    );
    let faulty = urlens(&["audit", "/", "/%zz"]);
    assert_eq!(faulty.status, 1);
    assert!(
        faulty.text().contains("argument 2") && faulty.text().contains("urlens explain '/%zz'")
    );
}

#[test]
fn files_are_read_as_people_save_and_name_them() {
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(LOG.as_bytes()).unwrap();
    let windows = format!("\u{FEFF}{}", LOG.trim_end().replace('\n', "\r\n"));
    let utf16 = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let expected = piped(&["audit", "--json"], LOG).json();
    for content in [gzip.finish().unwrap(), windows.into_bytes(), utf16] {
        let file = scratch_file("audit-saved", &content);
        assert_eq!(urlens(&["audit", "--json", &file]).json(), expected);
        assert_eq!(urlens(&["audit", "--json", "-f", &file]).json(), expected);
    }
}

#[test]
fn several_files_are_named_and_a_missing_one_is_status_2() {
    let [one, two] = ["audit-1", "audit-2"].map(|name| scratch_file(name, LOG.as_bytes()));
    let ran = urlens(&["audit", "--json", &one, "no-such.log", &two]);
    let sums = &ran.json()[0];
    assert_eq!((ran.status, &sums["complete"]), (2, &json!(false)));
    assert!(ran.stderr.contains("cannot read no-such.log"));
    assert_eq!(sums["findings"][0]["lines"], json!([1, 3, 1, 3]));
    assert_eq!(sums["findings"][0]["files"], json!([one, one, two, two]));
    assert!(urlens(&["audit", &one, &two]).text().contains("audit-2:3"));
    let alone = urlens(&["audit", "no-such.log"]);
    assert_eq!((alone.status, alone.text()), (2, ""));
}

#[test]
fn list_takes_a_line_whole() {
    let line = "see https://example.com/ at 100%25%zz";
    assert_eq!(urlens(&["audit", line]).status, 0);
    assert_eq!(urlens(&["audit", "--list", line]).status, 1);
}

#[test]
fn approximate_sums_say_so_and_do_not_depend_on_threads_or_reads() {
    let line = |index| match index % 9 {
        0 if index > 30_000 => "/?late=%zz\n".into(),
        _ => format!("/?p{}=%zz\n", index * 7919 % 20_011),
    };
    let list: String = (0..60_000).map(line).collect();
    let file = scratch_file("audit-endless", list.as_bytes());
    let sums = urlens(&["audit", "--json", "--threads", "1", &file]).json();
    assert_eq!(
        piped(&["audit", "--json", "--threads", "5"], &list).json(),
        sums
    );
    let finding = &sums[0]["findings"][0];
    assert_eq!(
        (&finding["count"], &finding["approximate"]),
        (&json!(60_000), &json!(true))
    );
    assert_eq!(finding["places"][0]["name"], "late");
    assert!(urlens(&["audit", &file]).text().contains("may be too low"));
}

#[test]
fn a_line_over_the_limit_is_refused_and_the_rest_is_checked() {
    let [just_over, far_over] = [1, 1 << 20].map(|excess| "a".repeat((16 << 20) + excess));
    let ran = piped(
        &["audit", "--json"],
        format!("/\n{just_over}\n{far_over}\n/a%2Fb\n"),
    );
    let sums = &ran.json()[0];
    assert_eq!(
        (ran.status, &sums["refused"]),
        (1, &json!({"count": 2, "lines": [2, 3]}))
    );
    assert_eq!(sums["findings"][0]["lines"], json!([4]));
}

#[test]
fn the_report_is_safe_and_fits_80_columns() {
    let list = format!(
        "https://kim:hunter2@example.com/%zz\n/?\x1b[2J\u{202e}=%zz\n/?{}=%zz\n/?password=hunter2%2520\n",
        "검색어".repeat(30)
    );
    let file = scratch_file(&"監査".repeat(30), list.repeat(9).as_bytes());
    for args in [&["audit", &file][..], &["audit", &file, &file]] {
        let ran = urlens(args);
        let report = ran.text();
        assert!(
            report.contains("?검색어") && report.contains("?\\x1b[2J"),
            "{report}"
        );
        assert!(
            !report.contains(['\x1b', '\u{202e}']) && !report.contains("hunter2"),
            "{report}"
        );
        assert!(report.lines().all(|line| line.width() <= 80), "{report}");
    }
    assert!(
        !urlens(&["audit", "--json", &file])
            .text()
            .contains("hunter2")
    );
}

#[cfg(unix)]
#[test]
fn a_terminal_gets_colour_progress_and_no_waiting() {
    use crate::terminal::on_terminal;

    assert!(on_terminal(&["audit", "/%zz"], true).1.contains("\x1b["));
    assert!(!on_terminal(&["audit", "/%zz"], false).1.contains('\x1b'));
    assert_eq!(on_terminal(&["audit"], false).0, 2);
    let line = format!("/{}\n", "a".repeat(1000));
    let long = scratch_file("audit-progress", line.repeat(9000).as_bytes());
    assert!(on_terminal(&["audit", &long], false).1.contains("MiB"));
}
