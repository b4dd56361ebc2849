//! The command line against a Node.js line loop, as whole processes, from a file to nowhere.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::inputs::{self, UrlList};
use crate::race::{Contender, Size, Table};

pub const INPUT_SIZE: usize = 100_000_000;

pub fn run(table: &Table, corpus: &[UrlList]) {
    for verb in ["encode", "decode"] {
        let row = format!("command line: {verb} 100 MB of lines");
        if !table.wants(&row) {
            continue;
        }
        if Command::new("node").arg("--version").output().is_err() {
            println!("| {row} | not run: `node` was not found | | | |");
            continue;
        }
        let binary = build_urlens();
        let input = binary.with_file_name("bench-lines.txt");
        let text = lines(corpus, verb == "decode");
        fs::write(&input, &text).expect("the target folder is writable");

        let script = concat!(env!("CARGO_MANIFEST_DIR"), "/line-loop.mjs");
        let urlens = |out| {
            execute(
                Command::new(&binary).args([verb, "-d", "js.encodeURIComponent"]),
                &input,
                out,
            );
        };
        let node = |out| execute(Command::new("node").args([script, verb]), &input, out);
        let results = [&urlens as &dyn Fn(Stdio), &node].map(|program| {
            let output = input.with_extension("out");
            program(
                File::create(&output)
                    .expect("the target folder is writable")
                    .into(),
            );
            let result = fs::read(&output).expect("it was just written");
            fs::remove_file(output).expect("it was just written");
            result
        });
        assert!(results[0] == results[1], "the outputs differ");
        drop(results);

        let ours = Contender::new("urlens", || urlens(Stdio::null()));
        let peer = Contender::new("Node.js", || node(Stdio::null()));
        table.race(&row, Size::Bytes(text.len()), ours, vec![peer]);
        fs::remove_file(&input).expect("it was just written");
    }
}

/// The URLs and the short values, over and over.
fn lines(corpus: &[UrlList], encoded: bool) -> String {
    let values = inputs::values();
    let mut text = String::new();
    for line in corpus
        .iter()
        .flat_map(|(_, urls)| urls)
        .chain(&values)
        .cycle()
    {
        if text.len() >= INPUT_SIZE {
            break;
        }
        text += &if encoded {
            urlens::encode(line)
        } else {
            line.into()
        };
        text.push('\n');
    }
    text
}

pub fn build_urlens() -> PathBuf {
    let build = Command::new(env!("CARGO"))
        .args(["build", "--quiet", "--release", "-p", "urlens-cli"])
        .status();
    assert!(
        build.is_ok_and(|status| status.success()),
        "the command line did not build"
    );
    let this = std::env::current_exe().expect("the benchmark has a path");
    this.with_file_name(format!("urlens{}", std::env::consts::EXE_SUFFIX))
}

pub fn execute(command: &mut Command, input: &Path, output: Stdio) {
    let input = File::open(input).expect("it was just written");
    let status = command.stdin(input).stdout(output).status();
    assert!(
        status.is_ok_and(|status| status.success()),
        "{command:?} failed"
    );
}
