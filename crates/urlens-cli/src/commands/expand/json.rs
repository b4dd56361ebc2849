//! JSON as template values. It is read raw, so that keys keep their order and numbers their text.

use std::fmt;
use std::ops::Range;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;
use urlens::template::Value;

use super::variables::{Names, Variables};
use crate::failure::Refusal;

/// Members that the template does not use may have any shape, as exported records do.
pub fn variables(text: &str, names: &mut Names) -> Result<Variables, Refusal> {
    let source = Source(text);
    let object = source.parse::<&RawValue>(text)?.get();
    if !object.starts_with('{') {
        return Err(refusal(
            "the variables are not a JSON object",
            source.span(object),
            r#"write names and values, as in {"id": 7, "tags": ["a", "b"]}"#,
        ));
    }
    let Members(members) = source.parse(object)?;
    members
        .into_iter()
        .filter(|(name, _)| names.admit(name))
        .map(|(name, json)| Ok((name, source.value(json.get())?)))
        .collect()
}

/// `json` is a slice of `argument`, and spans are in the latter.
pub fn value(argument: &str, json: &str) -> Result<Option<Value>, Refusal> {
    let source = Source(argument);
    let checked: &RawValue = source
        .parse(json)
        .map_err(|refusal| refusal.with_hint("or give plain text as NAME=V"))?;
    source.value(checked.get())
}

/// The text that spans refer to. Its methods take slices of it.
struct Source<'a>(&'a str);

impl<'a> Source<'a> {
    fn span(&self, part: &str) -> Range<usize> {
        let start = part.as_ptr().addr() - self.0.as_ptr().addr();
        start..start + part.len()
    }

    fn value(&self, json: &'a str) -> Result<Option<Value>, Refusal> {
        if json.starts_with('[') {
            let mut items = Vec::new();
            for item in self.parse::<Vec<&RawValue>>(json)? {
                items.extend(self.scalar(item.get())?);
            }
            Ok(Some(Value::List(items)))
        } else if json.starts_with('{') {
            let mut pairs = Vec::new();
            for (key, value) in self.parse::<Members>(json)?.0 {
                pairs.extend(self.scalar(value.get())?.map(|text| (key, text)));
            }
            Ok(Some(Value::Map(pairs)))
        } else {
            Ok(self.scalar(json)?.map(Value::Text))
        }
    }

    fn scalar(&self, json: &'a str) -> Result<Option<String>, Refusal> {
        match json.as_bytes() {
            b"null" => Ok(None),
            [b'"', ..] => self.parse(json).map(Some),
            [b'[' | b'{', ..] => Err(refusal(
                "a template's lists and maps cannot be nested",
                self.span(json),
                "flatten it, or give the inner value as a string",
            )),
            _ => Ok(Some(json.into())),
        }
    }

    fn parse<T: Deserialize<'a>>(&self, json: &'a str) -> Result<T, Refusal> {
        serde_json::from_str(json).map_err(|error| {
            let described = error.to_string();
            let reason = described.split(" at line ").next().unwrap_or_default();
            refusal(
                &format!("this is not valid JSON: {reason}"),
                self.span(culprit(json, &error)),
                "JSON has strings and keys in double quotes, which a shell keeps inside single ones",
            )
        })
    }
}

/// The character that the error is about, or the empty end of the text.
fn culprit<'a>(json: &'a str, error: &serde_json::Error) -> &'a str {
    let earlier_lines = json
        .split_inclusive('\n')
        .take(error.line().saturating_sub(1));
    let at = (earlier_lines.map(str::len).sum::<usize>() + error.column()).saturating_sub(1);
    json.char_indices()
        .map(|(start, character)| start..start + character.len_utf8())
        .find(|span| !error.is_eof() && span.contains(&at))
        .map_or(&json[json.len()..], |span| &json[span])
}

fn refusal(message: &str, span: Range<usize>, hint: &str) -> Refusal {
    Refusal {
        code: urlens::ErrorKind::InvalidJson.code(),
        message: message.into(),
        span,
        span_is_in_input: true,
        hints: vec![hint.into()],
    }
}

/// An object's members in order, duplicates included.
struct Members<'a>(Vec<(String, &'a RawValue)>);

impl<'a> Deserialize<'a> for Members<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'a> Visitor<'a> for Members<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<M: MapAccess<'a>>(mut self, mut map: M) -> Result<Self, M::Error> {
        while let Some(member) = map.next_entry()? {
            self.0.push(member);
        }
        Ok(self)
    }
}
