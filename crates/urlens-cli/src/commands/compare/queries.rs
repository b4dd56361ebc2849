//! `urlens compare --query`

use std::hash::{DefaultHasher, Hash, Hasher};

use serde::{Serialize, Serializer};
use urlens::query::{Parser, Value};

use super::readings;
use crate::commands::query::{Answer, Source, read};
use crate::failure::{Failure, Fatal};
use crate::names;
use crate::output::Output;
use crate::run::RecordCommand;

pub(super) struct Comparing {
    parsers: Vec<&'static Parser>,
    source: Source,
    reports: u64,
}

impl Comparing {
    pub(super) fn new(ids: &[String], source: Source) -> Result<Self, Fatal> {
        let mut parsers: Vec<&Parser> = Vec::new();
        for id in ids {
            let parser = names::query_parser(id)?;
            if parsers.iter().all(|known| known.id() != parser.id()) {
                parsers.push(parser);
            }
        }
        if parsers.is_empty() {
            parsers.extend(Parser::all());
        }
        Ok(Self {
            parsers,
            source,
            reports: 0,
        })
    }

    /// The parsers whose answers have the same key, in the order of their first members.
    fn group<K: PartialEq>(
        &self,
        record: &[u8],
        source: &Source,
        key_of: impl Fn(&Answer<'_>) -> K,
    ) -> Vec<(K, Vec<&'static Parser>)> {
        let mut groups: Vec<(K, Vec<_>)> = Vec::new();
        for &parser in &self.parsers {
            let key = key_of(&read(parser, record, source));
            match groups.iter_mut().find(|(known, _)| *known == key) {
                Some((_, members)) => members.push(parser),
                None => groups.push((key, vec![parser])),
            }
        }
        groups
    }
}

impl RecordCommand for Comparing {
    const NAME: &'static str = "compare";

    fn answer(&mut self, record: &[u8], out: &mut Output) -> Result<(), Failure> {
        #[derive(Serialize)]
        struct Fields<'a> {
            groups: Vec<Group<'a>>,
        }
        let charset = super::charset_of(record, self.source.charset.as_ref());
        let source = &Source {
            kind: self.source.kind,
            charset: Some(charset.into()),
        };
        if !out.json {
            let mut groups = self.group(record, source, readings::Reading::of);
            groups.sort_by_key(|(reading, _)| reading.is_refusal());
            self.reports += 1;
            return Ok(readings::write(record, &groups, self.reports == 1, out)?);
        }
        let mut groups = self.group(record, source, |answer| {
            let output = answer
                .parsed
                .as_ref()
                .map(|parsed| fingerprint(parsed.value()));
            (
                output,
                answer
                    .refusal
                    .as_ref()
                    .map(|it| (it.message.clone(), it.span.clone())),
            )
        });
        groups.sort_by_key(|((output, _), _)| output.is_none());
        let groups = groups.into_iter().map(|(_, parsers)| Group {
            record,
            source,
            parsers,
        });
        Ok(out.json_record(
            record,
            Fields {
                groups: groups.collect(),
            },
        )?)
    }
}

/// Equal for values that are equal as JSON, where the order of a map's keys does not count.
pub(super) fn fingerprint(value: &Value<'_>) -> u64 {
    let mut hasher = DefaultHasher::new();
    match value {
        Value::Text(text) => ("text", text).hash(&mut hasher),
        Value::Pairs(pairs) if !pairs.is_empty() => ("pairs", pairs).hash(&mut hasher),
        Value::Groups(groups) if !groups.is_empty() => ("groups", groups).hash(&mut hasher),
        Value::Null => "null".hash(&mut hasher),
        Value::List(items) => items
            .iter()
            .for_each(|item| fingerprint(item).hash(&mut hasher)),
        Value::Map(entries) => {
            let hashes = entries.iter().map(|(key, value)| {
                let mut entry = DefaultHasher::new();
                (key, fingerprint(value)).hash(&mut entry);
                entry.finish()
            });
            ("map", hashes.fold(0, u64::wrapping_add)).hash(&mut hasher);
        }
        _ => {}
    }
    hasher.finish()
}

/// Its answer is worked out again when it is written, so that only one is held at a time.
struct Group<'a> {
    record: &'a [u8],
    source: &'a Source,
    parsers: Vec<&'static Parser>,
}

impl Serialize for Group<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields<'a> {
            dialects: Vec<&'a str>,
            #[serde(flatten)]
            answer: Answer<'a>,
        }
        Fields {
            dialects: self.parsers.iter().map(|parser| parser.id()).collect(),
            answer: read(self.parsers[0], self.record, self.source),
        }
        .serialize(serializer)
    }
}
