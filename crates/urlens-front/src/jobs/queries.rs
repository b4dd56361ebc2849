//! Reading and building queries.

use super::{Job, Options, limited, text};
use crate::Refusal;
use crate::query::{RecordKind, Source, read};

pub fn source(options: &mut Options) -> Result<Source, Refusal> {
    let kinds = [
        ("url", RecordKind::Url),
        ("query", RecordKind::Query),
        ("value", RecordKind::Query),
    ];
    Ok(Source {
        kind: options.one_of("kind", &kinds)?,
        charset: options.choice()?,
    })
}

pub(super) fn query(options: &mut Options) -> Result<Job, Refusal> {
    let (parser, source) = (options.query_parser()?, source(options)?);
    limited(move |input, out| {
        let answer = read(parser, input.bytes, &source);
        answer.refusal.map_or(Ok(()), Err)?;
        input.json(&answer.parsed.as_ref().map(|it| it.value()), out)
    })
}

/// The input is the caller's value as JSON, so a place in it would mean nothing to the caller.
pub(super) fn build(options: &mut Options) -> Result<Job, Refusal> {
    let (builder, charset) = (options.query_builder()?, options.charset()?);
    limited(move |input, out| {
        let json = String::from_utf8_lossy(input.bytes);
        let built = match charset {
            Some(charset) => builder.build_in(&json, charset),
            None => builder.build(&json),
        };
        text(&built.map_err(Options::unusable)?, out)
    })
}
