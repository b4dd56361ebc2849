//! Every `console` example in the README and docs/ is run, and must print what it shows.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::support::BINARY;

fn pages() -> Vec<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let docs = std::fs::read_dir(root.join("docs")).unwrap();
    docs.map(|entry| entry.unwrap().path())
        .chain([root.join("README.md")])
        .collect()
}

/// Standard output and standard error, together.
fn run_in_shell(line: &str) -> String {
    let script = format!("urlens() {{ \"$URLENS\" \"$@\"; }}; {{ {line}\n}} 2>&1");
    let mut shell = Command::new("sh");
    shell
        .args(["-c", &script])
        .env("URLENS", BINARY)
        .env_remove("CLICOLOR_FORCE");
    // The developer's own credentials would add a signature.
    for name in [
        "AWS_ACCESS_KEY_ID",
        "AWS_REGION",
        "AWS_DEFAULT_REGION",
        "OAUTH_CONSUMER_SECRET",
    ] {
        shell.env_remove(name);
    }
    String::from_utf8(shell.output().unwrap().stdout).unwrap()
}

#[test]
fn console_examples_are_true() {
    let mut checked = 0;
    for page in pages() {
        if page.extension() != Some("md".as_ref()) {
            continue;
        }
        let text = std::fs::read_to_string(&page).unwrap();
        for block in text.split("```console").skip(1) {
            for example in block.split("\n```").next().unwrap().split("\n$ ").skip(1) {
                let (line, expected) = example.split_once('\n').unwrap_or((example, ""));
                assert_eq!(
                    run_in_shell(line).trim_end(),
                    expected.trim_end(),
                    "{}: {line}",
                    page.display()
                );
                checked += 1;
            }
        }
    }
    assert!(checked >= 10);
}
