//! Opening a file, and seeing through gzip and byte order marks.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::Path;

use super::gzip::GzipReader;
use super::utf16::Utf16Reader;
use super::{Framing, Progress, RECORD_LIMIT, Reader};

const GZIP: &[u8] = b"\x1F\x8B\x08";
const UTF8_BOM: &[u8] = b"\xEF\xBB\xBF";
const UTF16_LE_BOM: &[u8] = b"\xFF\xFE";
const UTF16_BE_BOM: &[u8] = b"\xFE\xFF";

/// `None` is standard input. Only lines are text; other records are taken exactly.
pub fn open(path: Option<&Path>, framing: Framing) -> io::Result<Reader> {
    open_counted(path, framing, &Progress::default())
}

/// Counts the file's own bytes, not what they unpack to.
pub fn open_counted(
    path: Option<&Path>,
    framing: Framing,
    progress: &Progress,
) -> io::Result<Reader> {
    let mut source = progress.counting(raw(path)?);
    if framing == Framing::Lines {
        source = as_utf8(unzipped(source)?)?;
    }
    Ok(Reader::new(source, framing))
}

/// All of a text file, with its line ends as they are.
pub fn read_document(path: Option<&Path>) -> io::Result<Vec<u8>> {
    document(as_utf8(unzipped(raw(path)?)?)?)
}

pub enum Text {
    Lines(Reader),
    Document(Vec<u8>),
}

/// A text file in the form that its first line calls for. Blank lines before that do not count.
pub fn open_text(path: Option<&Path>, is_list: fn(&[u8]) -> bool) -> io::Result<Text> {
    let mut source = BufReader::new(as_utf8(unzipped(raw(path)?)?)?);
    let (mut start, mut line) = (Vec::new(), 0);
    let mut limited = source.by_ref().take(RECORD_LIMIT as u64);
    while limited.read_until(b'\n', &mut start)? > 0 && start[line..].trim_ascii().is_empty() {
        line = start.len();
    }
    let is_list = is_list(&start[line..]);
    let whole = Cursor::new(start).chain(source);
    Ok(if is_list {
        Text::Lines(Reader::new(Box::new(whole), Framing::Lines))
    } else {
        Text::Document(document(whole)?)
    })
}

fn document(source: impl Read) -> io::Result<Vec<u8>> {
    let mut text = Vec::new();
    source
        .take(RECORD_LIMIT as u64 + 1)
        .read_to_end(&mut text)?;
    if text.len() > RECORD_LIMIT {
        return Err(io::Error::other(format!(
            "it is longer than the limit of {} MiB",
            RECORD_LIMIT >> 20
        )));
    }
    Ok(text)
}

fn raw(path: Option<&Path>) -> io::Result<Box<dyn Read>> {
    Ok(match path {
        Some(path) => Box::new(File::open(path)?),
        None => Box::new(io::stdin().lock()),
    })
}

fn unzipped(mut source: Box<dyn Read>) -> io::Result<Box<dyn Read>> {
    let start = read_signature(&mut source, &[GZIP])?;
    let is_gzip = start == GZIP;
    let whole = Cursor::new(start).chain(source);
    Ok(if is_gzip {
        Box::new(GzipReader::new(whole))
    } else {
        Box::new(whole)
    })
}

fn as_utf8(mut source: Box<dyn Read>) -> io::Result<Box<dyn Read>> {
    let start = read_signature(&mut source, &[UTF8_BOM, UTF16_LE_BOM, UTF16_BE_BOM])?;
    Ok(match &start[..] {
        UTF8_BOM => source,
        UTF16_LE_BOM => Box::new(Utf16Reader::new(source, u16::from_le_bytes)),
        UTF16_BE_BOM => Box::new(Utf16Reader::new(source, u16::from_be_bytes)),
        _ => Box::new(Cursor::new(start).chain(source)),
    })
}

/// Reads only while a signature is still possible, so that a short first line is not kept waiting.
fn read_signature(source: &mut dyn Read, signatures: &[&[u8]]) -> io::Result<Vec<u8>> {
    let mut start = Vec::new();
    while signatures
        .iter()
        .any(|known| known.len() > start.len() && known.starts_with(&start))
    {
        if source.take(1).read_to_end(&mut start)? == 0 {
            break;
        }
    }
    Ok(start)
}
