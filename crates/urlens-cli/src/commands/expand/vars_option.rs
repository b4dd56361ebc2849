//! Variables from `--vars`: JSON text, or a file of it.

use std::ffi::OsStr;
use std::io;
use std::path::Path;

use super::variables::{Names, Variables};
use super::{bad_usage, json, utf8};
use crate::failure::Fatal;
use crate::input::{self, Block, Framing, RECORD_LIMIT};
use crate::output::text::visible;
use crate::output::{Messages, Place};

pub fn read(option: &OsStr, names: &mut Names) -> Result<Variables, Fatal> {
    let typed = option.as_encoded_bytes();
    let mut parse = |bytes: &[u8]| json::variables(utf8(bytes)?, names);
    if let [b'{' | b'[', ..] = typed.trim_ascii_start() {
        let place = Place {
            noun: "--vars",
            number: 0,
            file: None,
        };
        return parse(typed).map_err(|refusal| bad_usage(&refusal, place, typed));
    }
    let file = (option != "-").then(|| Path::new(option));
    let content = content(file).map_err(|error| {
        let name = file.map_or("standard input".into(), |_| visible(typed));
        Messages::new().error(format_args!("cannot read {name}: {error}"));
        Fatal::Reported
    })?;
    let content = content.trim_ascii_end();
    parse(content).map_err(|mut refusal| {
        let (before, after) = content.split_at(refusal.span.start);
        let start = memchr::memrchr(b'\n', before).map_or(0, |newline| newline + 1);
        let end = before.len() + memchr::memchr(b'\n', after).unwrap_or(after.len());
        let place = Place {
            noun: "line",
            number: 1 + memchr::memchr_iter(b'\n', before).count() as u64,
            file,
        };
        refusal.span = before.len() - start..refusal.span.end.min(end) - start;
        bad_usage(&refusal, place, &content[start..end])
    })
}

/// Read as lines, so that a BOM, UTF-16 and gzip work as they do for records.
fn content(file: Option<&Path>) -> io::Result<Vec<u8>> {
    let mut reader = input::open(file, Framing::Lines)?;
    let mut content = Vec::new();
    while let Some(block) = reader.next_block()? {
        match block {
            // The last line always comes with a newline.
            Block::Records(lines, _) if content.len() + lines.len() <= RECORD_LIMIT + 1 => {
                content.extend_from_slice(lines);
            }
            _ => {
                return Err(io::Error::other(format!(
                    "it is longer than the limit of {} MiB",
                    RECORD_LIMIT >> 20
                )));
            }
        }
    }
    Ok(content)
}
