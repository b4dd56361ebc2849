//! PCRE patterns on the `regex` crate. Where the two read the same text differently, it is
//! rewritten or refused, so that the answer does not differ silently.

use alloc::format;
use alloc::string::String;

use regex::bytes::{Regex, RegexBuilder};

use crate::Error;
use crate::error::Cause;

const COUNT_LIMIT: usize = 2000;
const SOURCE_LIMIT: usize = 32 << 10;
const COMPILED_LIMIT: usize = 256 << 10;

/// Counts what it compiles, since a short expression can take much memory.
#[derive(Default)]
pub(super) struct Compiler {
    count: usize,
}

impl Compiler {
    pub fn compile(&mut self, source: &str) -> Result<Regex, Error> {
        let error = |cause| Error::new(cause, 0..source.len());
        let unusable = |reason: &str| error(Cause::RulesRegex).with_detail(reason.into());
        self.count += 1;
        if self.count > COUNT_LIMIT {
            return Err(error(Cause::RulesManyRegexes));
        }
        if source.len() > SOURCE_LIMIT {
            return Err(error(Cause::RulesLargeRegex));
        }
        RegexBuilder::new(&translate(source.as_bytes()).map_err(unusable)?)
            .unicode(false)
            .size_limit(COMPILED_LIMIT)
            .dfa_size_limit(COMPILED_LIMIT)
            .build()
            .map_err(|fault| match fault {
                // The lines before the reason quote the rewritten pattern.
                regex::Error::Syntax(report) => {
                    let reason = report.rsplit_once("\nerror: ");
                    unusable(reason.map_or("bad syntax", |(_, reason)| reason))
                }
                _ => error(Cause::RulesLargeRegex),
            })
    }
}

fn translate(mut rest: &[u8]) -> Result<String, &'static str> {
    let mut out = String::new();
    while let Some(&first) = rest.first() {
        let length = match rest {
            [b'\\', b'Z', ..] => put(r"(?:\n?\z)", 2, &mut out),
            [b'\\', ..] => escape(rest, &mut out)?,
            [b'[', ..] => class(rest, &mut out)?,
            // PCRE's `$` also matches before a last newline, which `%0A` can supply.
            [b'$', ..] => put(r"(?:\n?$)", 1, &mut out),
            [b'(', b'?', b'R', ..] => return Err("recursion is not supported"),
            [b'*' | b'+' | b'?' | b'{', ..] => match quantifier(rest) {
                Some(length) if rest.get(length) == Some(&b'+') => {
                    return Err("possessive quantifiers are not supported");
                }
                Some(length) => copy(&rest[..length], &mut out),
                None => literal(first, &mut out),
            },
            _ => copy(&[first], &mut out),
        };
        rest = &rest[length..];
    }
    Ok(out)
}

/// The length of the quantifier at the start. To PCRE any other `{` is itself.
fn quantifier(text: &[u8]) -> Option<usize> {
    let Some(inside) = text.strip_prefix(b"{") else {
        return Some(1);
    };
    let is_count = |byte: &&u8| byte.is_ascii_digit() || b", ".contains(byte);
    let length = inside.iter().take_while(is_count).count();
    let has_digit = inside[..length].iter().any(u8::is_ascii_digit);
    (has_digit && inside.get(length) == Some(&b'}')).then_some(length + 2)
}

// Each function below translates the start of its input, and returns how many bytes that was.

/// PCRE has no nested classes, and no `&&`, `--` or `~~`.
fn class(text: &[u8], out: &mut String) -> Result<usize, &'static str> {
    let first = copy(&text[..1 + usize::from(text.starts_with(b"[^"))], out);
    let (mut at, mut can_start_range, mut is_in_range) = (first, false, false);
    loop {
        let rest = &text[at..];
        let is_dash = can_start_range && rest.starts_with(b"-") && !rest.starts_with(b"-]");
        at += match *rest {
            [] => return Err("unclosed character class"),
            [b']', ..] if at > first => return Ok(at + put("]", 1, out)),
            _ if is_dash => put("-", 1, out),
            [b'\\', b'b', ..] => put(r"\x08", 2, out),
            [b'\\', ..] => escape(rest, out)?,
            [byte, ..] => match named_class(rest) {
                Some(length) => copy(&rest[..length], out),
                None => literal(byte, out),
            },
        };
        (can_start_range, is_in_range) = (!is_dash && !is_in_range, is_dash);
    }
}

fn named_class(text: &[u8]) -> Option<usize> {
    let name = text.strip_prefix(b"[:")?;
    let is_name = |byte: &&u8| byte.is_ascii_lowercase() || **byte == b'^';
    let length = name.iter().take_while(is_name).count();
    name[length..].starts_with(b":]").then_some(length + 4)
}

fn escape(text: &[u8], out: &mut String) -> Result<usize, &'static str> {
    let hex = |high: u8, low: u8| high.is_ascii_hexdigit() && low.is_ascii_hexdigit();
    Ok(match text[1..] {
        [] => return Err("it ends with a backslash"),
        [b'h', ..] => put(r"[\t\x20\xA0]", 2, out),
        [b'v', ..] => put(r"[\n-\r\x85]", 2, out),
        [b'x', high, low, ..] if hex(high, low) => copy(&text[..4], out),
        [b'x', b'{', high, low, b'}', ..] if hex(high, low) => {
            copy(&[b'\\', b'x', high, low], out);
            6
        }
        [b'x', ..] => return Err("`\\x` needs two hex digits"),
        [b'u' | b'U' | b'p' | b'P', ..] => return Err("Unicode escapes are not supported"),
        [byte, ..] if byte.is_ascii_alphanumeric() => copy(&text[..2], out),
        [byte, ..] => 1 + literal(byte, out),
    })
}

fn put(replacement: &str, length: usize, out: &mut String) -> usize {
    out.push_str(replacement);
    length
}

fn literal(byte: u8, out: &mut String) -> usize {
    put(&format!(r"\x{byte:02X}"), 1, out)
}

/// Unit runs PCRE on bytes, so a character that is not ASCII is as many literals.
fn copy(bytes: &[u8], out: &mut String) -> usize {
    for &byte in bytes {
        if byte.is_ascii() {
            out.push(char::from(byte));
        } else {
            literal(byte, out);
        }
    }
    bytes.len()
}
