//! What can be chosen.

use serde::Serialize;
use urlens::dialect::About;
use urlens::query::{Builder, Parser};
use urlens::{Charset, Decoder, Encoder};

use super::{Job, Options, limited};
use crate::Refusal;

#[derive(Serialize)]
struct Dialect {
    id: &'static str,
    kind: &'static str,
    aliases: &'static [&'static str],
    source: &'static str,
    version: Option<&'static str>,
    call: Option<&'static str>,
    purpose: &'static str,
    traps: &'static [&'static str],
}

pub fn dialects(_: &mut Options) -> Result<Job, Refusal> {
    let encoders = Encoder::all()
        .iter()
        .map(|it| ("encoder", it.id(), it.about()));
    let decoders = Decoder::all()
        .iter()
        .map(|it| ("decoder", it.id(), it.about()));
    let parsers = Parser::all()
        .iter()
        .map(|it| ("parser", it.id(), Some(it.about())));
    let builders = Builder::all()
        .iter()
        .map(|it| ("builder", it.id(), Some(it.about())));
    let describe = |(kind, id, about): (_, _, Option<&'static About>)| {
        about.map(|about| Dialect {
            id,
            kind,
            aliases: about.aliases(),
            source: about.source(),
            version: about.version(),
            call: about.call(),
            purpose: about.purpose(),
            traps: about.traps(),
        })
    };
    let all: Vec<_> = encoders
        .chain(decoders)
        .chain(parsers)
        .chain(builders)
        .filter_map(describe)
        .collect();
    limited(move |input, out| input.json(&all, out))
}

pub fn charsets(_: &mut Options) -> Result<Job, Refusal> {
    let names: Vec<_> = Charset::all().iter().map(|it| it.name()).collect();
    limited(move |input, out| input.json(&names, out))
}
