//! How each language turns a value into a string.

use std::format;
use std::string::{String, ToString};
use std::vec::Vec;

use super::json::{Json, Kind};
use crate::Error;
use crate::error::{Cause, causes};
use crate::percent::utf8;
use crate::query::{Bytes, number};

causes! {
    InvalidQuery {
        JsHidesToString: "JavaScript cannot make a string of an object with a member `toString`",
            "write the value as a string, or build with qs.stringify";
    }
}

fn float(written: &str) -> f64 {
    written.parse().unwrap_or_default()
}

/// `String(value)`.
pub(super) fn js<'j>(json: &'j Json<'_>) -> Result<Bytes<'j>, Error> {
    Ok(match &json.kind {
        Kind::Null => b"null".into(),
        Kind::Bool(truth) => truth.to_string().into_bytes().into(),
        Kind::Number(written) => number::js(float(written)).into_bytes().into(),
        Kind::Text(text) => Bytes::Borrowed(text),
        Kind::List(items) => {
            let mut joined = Vec::new();
            for item in items {
                if !matches!(item.kind, Kind::Null) {
                    joined.extend_from_slice(&js(item)?);
                }
                joined.push(b',');
            }
            joined.pop();
            joined.into()
        }
        Kind::Object(members) if members.iter().any(|(name, _)| **name == *b"toString") => {
            return Err(Error::new(Cause::JsHidesToString, json.span.clone()));
        }
        Kind::Object(_) => b"[object Object]".into(),
    })
}

/// What `http_build_query` writes for a scalar. It leaves out a null.
pub(super) fn php<'j>(json: &'j Json<'_>) -> Option<Bytes<'j>> {
    let text = match &json.kind {
        Kind::Text(text) => return Some(Bytes::Borrowed(text)),
        Kind::Bool(truth) => u8::from(*truth).to_string(),
        Kind::Number(written) => match written.parse::<i64>() {
            Ok(integer) => integer.to_string(),
            Err(_) => number::php(float(written)),
        },
        _ => return None,
    };
    Some(text.into_bytes().into())
}

/// `str(value)`.
pub(super) fn python<'j>(json: &'j Json<'_>) -> Bytes<'j> {
    if let Kind::Text(text) = &json.kind {
        return Bytes::Borrowed(text);
    }
    let mut text = String::new();
    repr(json, &mut text);
    text.into_bytes().into()
}

fn repr(json: &Json<'_>, out: &mut String) {
    let comma = |index: usize| if index == 0 { "" } else { ", " };
    match &json.kind {
        Kind::Null => *out += "None",
        Kind::Bool(truth) => *out += if *truth { "True" } else { "False" },
        Kind::Number("-0") => *out += "0",
        Kind::Number(written) if written.contains(['.', 'e', 'E']) => {
            *out += &number::python(float(written));
        }
        Kind::Number(integer) => *out += integer,
        Kind::Text(text) => repr_text(text, out),
        Kind::List(items) => {
            out.push('[');
            for (index, item) in items.iter().enumerate() {
                *out += comma(index);
                repr(item, out);
            }
            out.push(']');
        }
        Kind::Object(members) => {
            out.push('{');
            for (index, (name, value)) in members.iter().enumerate() {
                *out += comma(index);
                repr_text(name, out);
                *out += ": ";
                repr(value, out);
            }
            out.push('}');
        }
    }
}

fn repr_text(text: &[u8], out: &mut String) {
    let quote = if text.contains(&b'\'') && !text.contains(&b'"') {
        '"'
    } else {
        '\''
    };
    out.push(quote);
    for character in char::decode_utf16(utf8::units(text)) {
        match character {
            Ok(special) if special == quote || "\\\t\n\r".contains(special) => {
                out.extend(special.escape_default());
            }
            Ok(plain) if is_printable(plain) => out.push(plain),
            other => {
                *out += &match other.map_or_else(|lone| lone.unpaired_surrogate().into(), u32::from)
                {
                    code @ ..=0xFF => format!("\\x{code:02x}"),
                    code @ ..=0xFFFF => format!("\\u{code:04x}"),
                    code => format!("\\U{code:08x}"),
                }
            }
        }
    }
    out.push(quote);
}

/// Rust and Python escape the same categories, once a combining mark has a letter to sit on.
fn is_printable(character: char) -> bool {
    matches!(character, ' '..='~') || format!("a{character}").escape_debug().count() == 2
}
