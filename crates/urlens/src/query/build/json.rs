//! JSON that keeps what `serde_json::Value` loses: order, the spelling of numbers, lone surrogates
//! and the place of each value.

use std::fmt;
use std::ops::Range;
use std::string::ToString;
use std::vec::Vec;

use serde_core::de::{self, Deserializer, IgnoredAny};

use crate::Error;
use crate::error::{Cause, causes};
use crate::query::Bytes;
use crate::query::table::Table;

causes! {
    InvalidJson {
        QueryJsonSyntax: "this is not JSON: {}",
            "give one JSON value, such as {\"a\": \"1\"}";
    }
    TooLong {
        QueryJsonDepth: "the JSON nests deeper than the limit of 32 levels", "flatten it";
    }
}

const DEPTH_LIMIT: usize = 32;

pub(super) struct Json<'a> {
    pub(super) kind: Kind<'a>,
    pub(super) span: Range<usize>,
}

pub(super) enum Kind<'a> {
    Null,
    Bool(bool),
    Number(&'a str),
    Text(Bytes<'a>),
    List(Vec<Json<'a>>),
    Object(Vec<(Bytes<'a>, Json<'a>)>),
}

/// How a language lists the members of an object.
pub(super) type Order = for<'a> fn(Vec<(Bytes<'a>, Json<'a>)>) -> Vec<(Bytes<'a>, Json<'a>)>;

pub(super) fn parse(text: &str, order: Order) -> Result<Json<'_>, Error> {
    serde_json::from_str::<IgnoredAny>(text).map_err(|error| syntax_error(text, &error))?;
    Walk { text, at: 0, order }.value(0)
}

fn syntax_error(text: &str, error: &serde_json::Error) -> Error {
    let lines = text
        .split_inclusive('\n')
        .take(error.line().saturating_sub(1));
    let after = lines.map(str::len).sum::<usize>() + error.column();
    let mut at = if error.is_eof() {
        text.len()
    } else {
        after.saturating_sub(1)
    };
    while !text.is_char_boundary(at) {
        at -= 1;
    }
    let message = error.to_string();
    let what = message.split(" at line ").next().unwrap_or_default();
    Error::at_character(Cause::QueryJsonSyntax, text, at).with_detail(what.into())
}

/// Reads text that is known to be JSON.
struct Walk<'a> {
    text: &'a str,
    at: usize,
    order: Order,
}

impl<'a> Walk<'a> {
    fn skip_while(&mut self, skips: impl Fn(&u8) -> bool) {
        self.at += self.text.as_bytes()[self.at..]
            .iter()
            .take_while(|byte| skips(byte))
            .count();
    }

    fn next_token(&mut self) -> Option<u8> {
        self.skip_while(|byte| byte.is_ascii_whitespace() || b",:".contains(byte));
        self.text.as_bytes().get(self.at).copied()
    }

    fn closes(&mut self) -> bool {
        let closes = matches!(self.next_token(), Some(b']' | b'}'));
        self.at += usize::from(closes);
        closes
    }

    fn value(&mut self, depth: usize) -> Result<Json<'a>, Error> {
        let (token, start) = (self.next_token(), self.at);
        let kind = match token {
            Some(b'[' | b'{') if depth == DEPTH_LIMIT => {
                return Err(Error::new(Cause::QueryJsonDepth, start..start + 1));
            }
            Some(b'[') => self.list(depth + 1)?,
            Some(b'{') => self.object(depth + 1)?,
            Some(b'"') => Kind::Text(self.string()?),
            _ => {
                self.skip_while(|byte| byte.is_ascii_alphanumeric() || b"+-.".contains(byte));
                match &self.text[start..self.at] {
                    "null" => Kind::Null,
                    "true" => Kind::Bool(true),
                    "false" => Kind::Bool(false),
                    number => Kind::Number(number),
                }
            }
        };
        Ok(Json {
            kind,
            span: start..self.at,
        })
    }

    fn list(&mut self, depth: usize) -> Result<Kind<'a>, Error> {
        self.at += 1;
        // Room for four would multiply the memory that many short lists take.
        let mut items = Vec::with_capacity(1);
        while !self.closes() {
            items.push(self.value(depth)?);
        }
        Ok(Kind::List(items))
    }

    /// A repeated name keeps its first place and its last value.
    fn object(&mut self, depth: usize) -> Result<Kind<'a>, Error> {
        self.at += 1;
        let mut members = Table::default();
        while !self.closes() {
            members.insert(self.string()?, self.value(depth)?);
        }
        let mut members = Vec::from_iter(members);
        members.shrink_to_fit();
        Ok(Kind::Object((self.order)(members)))
    }

    fn string(&mut self) -> Result<Bytes<'a>, Error> {
        let (bytes, start) = (self.text.as_bytes(), self.at);
        self.at += 1;
        while bytes[self.at] != b'"' {
            self.at += if bytes[self.at] == b'\\' { 2 } else { 1 };
        }
        self.at += 1;
        let quoted = &self.text[start..self.at];
        let unquoted = serde_json::Deserializer::from_str(quoted).deserialize_bytes(Unquoted);
        unquoted.map_err(|error| syntax_error(quoted, &error).shifted(start))
    }
}

struct Unquoted;

impl<'a> de::Visitor<'a> for Unquoted {
    type Value = Bytes<'a>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string")
    }

    fn visit_borrowed_bytes<E>(self, bytes: &'a [u8]) -> Result<Bytes<'a>, E> {
        Ok(bytes.into())
    }

    fn visit_bytes<E>(self, bytes: &[u8]) -> Result<Bytes<'a>, E> {
        Ok(bytes.to_vec().into())
    }
}
