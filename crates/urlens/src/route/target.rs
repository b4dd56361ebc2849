//! A request target as Unit's routes see it.

use alloc::vec::Vec;
use core::ops::Range;
use std::collections::{HashMap, HashSet};

use super::decode::{Plus, decode_into};
use crate::Error;
use crate::error::Cause;
use crate::percent::{escaped_byte, malformed_escape};

pub(super) struct Request<'r> {
    pub uri: Vec<u8>,
    pub query: Vec<u8>,
    /// Where in `query` the values of each name are.
    arguments: HashMap<&'r [u8], Vec<Range<usize>>>,
}

impl<'r> Request<'r> {
    pub fn parse(target: &[u8], names: &'r HashSet<Vec<u8>>) -> Result<Self, Error> {
        let start = path_start(target)
            .ok_or_else(|| Error::new(Cause::TargetStart, 0..target.len().min(1)))?;
        if let Some(at) = target.iter().position(|byte| b"\0\r\n".contains(byte)) {
            return Err(Error::new(Cause::TargetControl, at..at + 1));
        }
        let (sent, _fragment) = split(&target[start..], b'#');
        let (path, query) = split(sent, b'?');
        let mut request = Self {
            uri: normalize(path).map_err(|error| error.shifted(start))?,
            query: Vec::new(),
            arguments: HashMap::new(),
        };
        for pair in query.unwrap_or_default().split(|&byte| byte == b'&') {
            request.push_pair(pair, names);
            request.query.push(b'&');
        }
        request.query.pop();
        Ok(request)
    }

    fn push_pair(&mut self, pair: &[u8], names: &'r HashSet<Vec<u8>>) {
        let (name, value) = split(pair, b'=');
        let name_start = self.query.len();
        decode_into(name, Plus::Space, &mut self.query);
        let known = names.get(&self.query[name_start..]);
        self.query.extend(value.map(|_| b'='));
        let value_start = self.query.len();
        decode_into(value.unwrap_or_default(), Plus::Space, &mut self.query);
        if let Some(name) = known {
            let values = self.arguments.entry(name).or_default();
            values.push(value_start..self.query.len());
        }
    }

    /// The values of an argument, if it is present.
    pub fn values(&self, name: &[u8]) -> Option<impl Iterator<Item = &[u8]>> {
        let spans = self.arguments.get(name)?;
        Some(spans.iter().map(|span| &self.query[span.clone()]))
    }
}

fn split(bytes: &[u8], delimiter: u8) -> (&[u8], Option<&[u8]>) {
    let mut parts = bytes.splitn(2, |&byte| byte == delimiter);
    (parts.next().unwrap_or_default(), parts.next())
}

/// Skips `scheme://authority`. A URL parser would repair the path, and hide what Unit does to it.
fn path_start(target: &[u8]) -> Option<usize> {
    if target.first()? == &b'/' {
        return Some(0);
    }
    let (scheme, rest) = split(target, b':');
    let is_allowed = |byte: &u8| byte.is_ascii_alphanumeric() || b"+-.".contains(byte);
    if !scheme.first()?.is_ascii_alphabetic() || !scheme.iter().all(is_allowed) {
        return None;
    }
    let rest = rest?.strip_prefix(b"//")?;
    let authority = rest.iter().take_while(|byte| !b"/?#".contains(byte));
    Some(target.len() - rest.len() + authority.count())
}

/// Decodes first, so escaped slashes and dots count. `path` is empty or starts with a slash.
fn normalize(path: &[u8]) -> Result<Vec<u8>, Error> {
    let mut uri = alloc::vec![b'/'];
    let (mut at, mut segment_start) = (1, 1);
    while let Some(&raw) = path.get(at) {
        let (byte, length) = match escaped_byte(&path[at..]) {
            Some(0) => return Err(Error::new(Cause::TargetNul, at..at + 3)),
            Some(byte) => (byte, 3),
            None if raw == b'%' => {
                let span = malformed_escape(path, at).span();
                return Err(Error::new(Cause::TargetEscape, span));
            }
            None => (raw, 1),
        };
        if byte == b'/' {
            resolve_dots(&mut uri, segment_start..at)?;
            segment_start = at + length;
        }
        if byte != b'/' || !uri.ends_with(b"/") {
            uri.push(byte);
        }
        at += length;
    }
    resolve_dots(&mut uri, segment_start..at)?;
    Ok(uri)
}

/// Acts on the last segment of `uri`, which was written at `span`.
fn resolve_dots(uri: &mut Vec<u8>, span: Range<usize>) -> Result<(), Error> {
    if uri.ends_with(b"/.") {
        uri.pop();
    } else if let Some(before) = uri.strip_suffix(b"/..") {
        let slash = before.iter().rposition(|&byte| byte == b'/');
        uri.truncate(slash.ok_or_else(|| Error::new(Cause::TargetAboveRoot, span))? + 1);
    }
    Ok(())
}
