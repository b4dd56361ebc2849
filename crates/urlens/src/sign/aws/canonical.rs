//! The canonical forms of a path and of headers.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

use crate::Decoder;
use crate::sign::encoded;

/// Proxies and clients add or change these, so the SDKs leave them unsigned.
const UNSIGNED: [&str; 11] = [
    "authorization",
    "connection",
    "expect",
    "keep-alive",
    "proxy-authenticate",
    "proxy-authorization",
    "te",
    "trailer",
    "upgrade",
    "user-agent",
    "x-amzn-trace-id",
];

/// `again` encodes the path as it is written, escapes and all. Otherwise each byte of a segment
/// ends up with one escape, whether or not it had one.
pub(crate) fn uri(path: &str, normalize: bool, again: bool) -> String {
    let mut segments = Vec::new();
    for segment in path.strip_prefix('/').unwrap_or(path).split('/') {
        match segment {
            "" | "." if normalize => {}
            ".." if normalize => drop(segments.pop()),
            _ if again => segments.push(encoded(segment)),
            _ => segments.push(encoded(
                Decoder::RUST_PERCENT_DECODE
                    .decode_bytes(segment.as_bytes())
                    .unwrap_or_default(),
            )),
        }
    }
    if normalize && (path.ends_with('/') || segments.is_empty()) {
        segments.push(String::new());
    }
    segments.iter().flat_map(|segment| ["/", segment]).collect()
}

/// The values under each name, without runs of white space. `only` lists the names to sign.
pub(super) fn headers<'a>(
    all: impl Iterator<Item = (&'a str, &'a str)>,
    only: Option<&str>,
) -> BTreeMap<&'a str, String> {
    let only: Option<alloc::collections::BTreeSet<_>> =
        only.map(|names| names.split(';').collect());
    let mut headers = BTreeMap::new();
    for (name, value) in all.filter(|(name, _)| {
        only.as_ref()
            .map_or(!UNSIGNED.contains(name), |only| only.contains(name))
    }) {
        let value = value.split_ascii_whitespace().collect::<Vec<_>>().join(" ");
        headers
            .entry(name)
            .and_modify(|joined: &mut String| joined.extend([",", &value]))
            .or_insert(value);
    }
    headers
}
