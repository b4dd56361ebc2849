//! From a record, which may be a URL, to a parser's answer.

use std::ops::Range;

use clap::ValueEnum;
use serde::ser::{Serialize, SerializeMap, Serializer};
use urlens::query::{self, Parsed, Parser};

use crate::failure::Refusal;
use crate::output::json::Fault;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum RecordKind {
    Url,
    #[value(alias = "value")]
    Query,
}

/// Go may give both. Spans are in the record.
pub struct Answer<'a> {
    pub parsed: Option<Parsed<'a>>,
    pub refusal: Option<Refusal>,
}

pub(super) fn query_span(record: &[u8], kind: Option<RecordKind>) -> Range<usize> {
    if kind.map_or_else(|| query::is_url(record), |kind| kind == RecordKind::Url) {
        query::span_in_url(record).unwrap_or_default()
    } else {
        0..record.len()
    }
}

pub fn read<'a>(parser: &Parser, record: &'a [u8], kind: Option<RecordKind>) -> Answer<'a> {
    let span = query_span(record, kind);
    let (parsed, error) = match parser.parse(&record[span.clone()]) {
        Ok(parsed) => {
            let error = parsed.error().cloned();
            (Some(parsed), error)
        }
        Err(error) => (None, Some(error)),
    };
    let refusal = error.map(|error| Refusal::from(error).shifted(span.start));
    Answer { parsed, refusal }
}

impl Serialize for Answer<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_map(None)?;
        if let Some(parsed) = &self.parsed {
            fields.serialize_entry("output", parsed.value())?;
        }
        if let Some(refusal) = &self.refusal {
            fields.serialize_entry("error", &Fault::of(refusal))?;
        }
        fields.end()
    }
}
