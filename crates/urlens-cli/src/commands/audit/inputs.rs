//! What is audited, and reading it in batches.

use std::ffi::{OsStr, OsString};
use std::io;
use std::path::{Path, PathBuf};

use urlens::diagnose::audit::Line;

use super::workers::Pool;
use crate::input::{self, Block, Framing, Progress, Reader};
use crate::output::Messages;
use crate::output::text::visible;

/// A batch ends with the line that takes it past this size. Where reads happen to end plays no
/// part, so the same input always gives the same batches and the same sums.
const BATCH_SIZE: usize = 256 << 10;

enum Input {
    Arguments(Vec<(u64, OsString)>),
    Stdin,
    File(PathBuf),
}

pub struct Inputs(Vec<Input>);

impl Inputs {
    pub fn new(arguments: Vec<OsString>, mut files: Vec<PathBuf>, messages: &mut Messages) -> Self {
        let mut texts = Vec::new();
        for (number, argument) in (1..).zip(arguments) {
            if names_file(&argument) {
                files.push(argument.into());
                continue;
            }
            if argument != "/" && Path::new(&argument).is_dir() {
                messages.note(&format!(
                    "argument {number} is checked as a text; to read the files of that folder, name them"
                ));
            }
            texts.push((number, argument));
        }
        let file = |path: PathBuf| {
            if path == Path::new("-") {
                Input::Stdin
            } else {
                Input::File(path)
            }
        };
        let texts = (!texts.is_empty()).then_some(Input::Arguments(texts));
        let inputs: Vec<_> = texts
            .into_iter()
            .chain(files.into_iter().map(file))
            .collect();
        Self(if inputs.is_empty() {
            vec![Input::Stdin]
        } else {
            inputs
        })
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// As the user would write it: `-` is standard input, and arguments have no name.
    pub fn file_name(&self, input: usize) -> Option<&OsStr> {
        match &self.0[input] {
            Input::Arguments(_) => None,
            Input::Stdin => Some("-".as_ref()),
            Input::File(path) => Some(path.as_os_str()),
        }
    }

    /// For people, and safe to print.
    pub fn description(&self, input: usize) -> String {
        match &self.0[input] {
            Input::Arguments(_) => "the arguments".into(),
            Input::Stdin => "standard input".into(),
            Input::File(path) => visible(path.as_os_str().as_encoded_bytes()).into(),
        }
    }

    /// Gives whether all could be read. One that cannot does not keep the others from being read.
    pub fn read(&self, pool: &mut Pool<'_, '_>, messages: &mut Messages) -> bool {
        let mut is_complete = true;
        for (index, input) in self.0.iter().enumerate() {
            let path = match input {
                Input::Arguments(texts) => {
                    for (number, text) in texts {
                        pool.check_here(text.as_encoded_bytes(), Line::new(index, *number));
                    }
                    continue;
                }
                Input::Stdin => None,
                Input::File(path) => Some(path.as_path()),
            };
            let mut progress = Progress::of(path);
            let mut batcher = Batcher {
                pool,
                pending: Vec::new(),
                next: Line::new(index, 1),
            };
            let outcome =
                input::open_counted(path, Framing::Lines, &progress).and_then(|mut reader| {
                    batcher
                        .read(&mut reader)
                        .map(|()| reader.has_only_bare_cr())
                });
            batcher.send();
            progress.clear();
            let name = self.description(index);
            match outcome {
                Ok(false) => {}
                Ok(true) => messages.note(&format!(
                    "{name} has CR but no LF, so it is one line; if CR ends its lines, pipe it through `tr '\\r' '\\n'`"
                )),
                Err(error) => {
                    let from = match batcher.next.number {
                        1 => String::new(),
                        number => format!(" from line {number} on"),
                    };
                    messages.error(format_args!("cannot read {name}{from}: {error}"));
                    is_complete = false;
                }
            }
            messages.flush();
        }
        is_complete
    }
}

/// A mistyped name of a log is a file too: checked as a text, it would pass for a clean log.
fn names_file(argument: &OsStr) -> bool {
    let text = argument.to_string_lossy();
    let could_be_url = text.contains(['?', '%', '=', ':', '#']);
    let name = text.trim_end_matches(|it: char| it.is_ascii_digit() || ".-".contains(it));
    let is_log = [".log", "_log", ".jsonl"]
        .iter()
        .any(|it| name.ends_with(it))
        || text.contains(".log.");
    let is_list = [".txt", ".gz"].iter().any(|it| name.ends_with(it)) && !text.contains('/');
    text == "-"
        || Path::new(argument).metadata().is_ok_and(|it| !it.is_dir())
        || (!could_be_url && (is_log || is_list))
}

struct Batcher<'p, 'scope, 'env> {
    pool: &'p mut Pool<'scope, 'env>,
    pending: Vec<u8>,
    /// The first line of `pending`.
    next: Line,
}

impl Batcher<'_, '_, '_> {
    fn read(&mut self, reader: &mut Reader) -> io::Result<()> {
        while let Some(block) = reader.next_block()? {
            match block {
                Block::Records(lines, _) | Block::Whole(lines) => self.push(lines),
                Block::Long => {
                    self.send();
                    reader.skip_long_line()?;
                    self.pool.refuse(self.next);
                    self.next.number += 1;
                }
            }
        }
        Ok(())
    }

    fn push(&mut self, mut lines: &[u8]) {
        loop {
            let room = BATCH_SIZE - self.pending.len();
            let Some(len) = lines
                .get(room..)
                .and_then(|rest| memchr::memchr(b'\n', rest))
            else {
                return self.pending.extend_from_slice(lines);
            };
            let (last, rest) = lines.split_at(room + len + 1);
            self.pending.extend_from_slice(last);
            self.send();
            lines = rest;
        }
    }

    fn send(&mut self) {
        if !self.pending.is_empty() {
            let first = self.next;
            self.next.number += memchr::memchr_iter(b'\n', &self.pending).count() as u64;
            let empty = Vec::with_capacity(BATCH_SIZE + BATCH_SIZE / 16);
            self.pool
                .check(std::mem::replace(&mut self.pending, empty), first);
        }
    }
}
