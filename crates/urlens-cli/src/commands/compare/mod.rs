//! `urlens compare`

mod differences;
mod queries;
mod readings;
mod report;

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

use clap::Args;
use serde::{Serialize, Serializer};
use urlens::charset::Choice;
use urlens::dialect::About;
use urlens::query::Parser;
use urlens::{Charset, Decoder, Encoder};

use super::charset::{CharsetArgs, check_supported};
use super::query::{RecordKind, Source};
use crate::args::RecordArgs;
use crate::failure::{Failure, Fatal, Refusal, Status};
use crate::names::{self, Completing, DialectName};
use crate::output::Output;
use crate::output::json::OutputField;
use crate::run::{RecordCommand, run};

/// Show what every runtime makes of a value, with equal answers grouped
#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub struct Compare {
    /// Compare decoders instead of encoders
    #[arg(long)]
    decode: bool,

    /// Compare query parsers, on a URL or a bare query
    #[arg(long, conflicts_with = "decode")]
    query: bool,

    /// With --query, what a record is [default: a URL if it starts with scheme:// or /]
    #[arg(
        long = "as",
        value_name = "KIND",
        requires = "query",
        conflicts_with = "decode"
    )]
    kind: Option<RecordKind>,

    /// Compare only these dialects; may be repeated, or be a list with commas
    #[arg(short, long = "dialect", value_name = "ID", value_delimiter = ',', value_parser = Completing(ids), hide_possible_values = true)]
    dialects: Vec<String>,

    /// Include every standard and place, besides rfc3986, form and whatwg
    #[arg(long, conflicts_with = "dialects")]
    all: bool,

    #[command(flatten)]
    charset: CharsetArgs,

    #[command(flatten)]
    records: RecordArgs,
}

const EXAMPLES: &str = "\
Examples:
  urlens compare \"it's 5*5~\"
  urlens compare --decode 'a+b%E9%'
  urlens compare --charset sjis 'テスト～'
  urlens compare --query 'a=1&a=2;b[c]=3'
  urlens compare -d js.encodeURIComponent,java.URLEncoder 'a b~'";

/// The standards that runtimes set out to follow.
const YARDSTICKS: [&str; 3] = ["rfc3986", "form", "whatwg"];

fn ids() -> Vec<&'static str> {
    let parsers = Parser::all().iter().map(Parser::id);
    names::built_in().map(|(id, _)| id).chain(parsers).collect()
}

impl Compare {
    pub fn run(self) -> Result<Status, Fatal> {
        let charset = if self.decode || self.query {
            self.charset.choice()?
        } else {
            self.charset.known()?.map(Choice::from)
        };
        if self.query {
            return run(
                queries::Comparing::new(
                    &self.dialects,
                    Source {
                        kind: self.kind,
                        charset,
                    },
                )?,
                &self.records,
            );
        }
        let named = self.dialects.iter().map(|typed| DialectName::find(typed));
        let named = named.collect::<Result<Vec<_>, _>>()?.into_iter();
        let mut functions: Vec<Function> = match (self.decode, self.dialects.is_empty()) {
            (false, true) => Encoder::all().iter().map(Function::Encode).collect(),
            (true, true) => Decoder::all().iter().map(Function::Decode).collect(),
            (false, false) => named.map(|name| Function::Encode(name.encoder)).collect(),
            (true, false) => named.map(|name| Function::Decode(name.decoder)).collect(),
        };
        let mut seen = HashSet::new();
        functions.retain(|function| seen.insert(function.id()));
        if self.dialects.is_empty() && !self.all {
            functions
                .retain(|function| function.is_runtime() || YARDSTICKS.contains(&function.id()));
        }
        let on_nothing = |function: &Function| {
            function.call(b"", charset_of(b"", charset.as_ref()), &mut Vec::new())
        };
        if self.dialects.is_empty() {
            functions.retain(|function| on_nothing(function).is_ok());
        }
        check_supported(functions.iter().try_for_each(on_nothing))?;
        run(
            Comparing {
                functions,
                charset,
                reports: 0,
            },
            &self.records,
        )
    }
}

#[derive(Clone, Copy)]
enum Function {
    Encode(&'static Encoder),
    Decode(&'static Decoder),
}

impl Function {
    fn id(self) -> &'static str {
        match self {
            Self::Encode(encoder) => encoder.id(),
            Self::Decode(decoder) => decoder.id(),
        }
    }

    fn is_runtime(self) -> bool {
        let about = match self {
            Self::Encode(encoder) => encoder.about(),
            Self::Decode(decoder) => decoder.about(),
        };
        about.and_then(About::version).is_some()
    }

    /// Replaces what `out` holds with the answer.
    fn call(self, input: &[u8], charset: Charset, out: &mut Vec<u8>) -> Result<(), urlens::Error> {
        out.clear();
        match self {
            Self::Encode(encoder) => encoder.with_charset(charset).encode_bytes_into(input, out),
            Self::Decode(decoder) => decoder
                .clone()
                .with_charset(charset)
                .decode_bytes_into(input, out),
        }
    }
}

/// Detects once for a record, so that every dialect is given the same task.
fn charset_of(record: &[u8], choice: Option<&Choice>) -> Charset {
    match choice {
        Some(Choice::Known(charset)) => Some(*charset),
        Some(Choice::Detected(hints)) => Decoder::WHATWG
            .decode_detecting(record, hints)
            .ok()
            .and_then(|it| it.charset()),
        _ => None,
    }
    .unwrap_or(Charset::UTF_8)
}

/// Functions that give one answer. It is worked out again when it is shown: holding every answer
/// to a long record would take a gigabyte.
struct Group<'a> {
    input: &'a [u8],
    charset: Charset,
    first: Function,
    ids: Vec<&'static str>,
}

impl Group<'_> {
    fn answer(&self) -> Result<Vec<u8>, Refusal> {
        self.answer_to(self.input)
    }

    fn answer_to(&self, input: &[u8]) -> Result<Vec<u8>, Refusal> {
        let mut out = Vec::new();
        self.first.call(input, self.charset, &mut out)?;
        Ok(out)
    }
}

/// In the order of their first members, with the refusals last.
fn groups<'a>(functions: &[Function], input: &'a [u8], charset: Charset) -> Vec<Group<'a>> {
    let (hasher, mut out) = (RandomState::new(), Vec::new());
    let mut groups: Vec<(_, Group)> = Vec::new();
    for &function in functions {
        let key = function
            .call(input, charset, &mut out)
            .map(|()| (out.len(), hasher.hash_one(&out)));
        match groups.iter_mut().find(|(known, _)| *known == key) {
            Some((_, group)) => group.ids.push(function.id()),
            None => groups.push((
                key,
                Group {
                    input,
                    charset,
                    first: function,
                    ids: vec![function.id()],
                },
            )),
        }
    }
    groups.sort_by_key(|(key, _)| key.is_err());
    groups.into_iter().map(|(_, group)| group).collect()
}

impl Serialize for Group<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields<'a> {
            dialects: &'a [&'a str],
            #[serde(flatten)]
            answer: OutputField<'a>,
        }
        let answer = self.answer();
        let answer = answer
            .as_deref()
            .map_or_else(OutputField::error, OutputField::of);
        Fields {
            dialects: &self.ids,
            answer,
        }
        .serialize(serializer)
    }
}

struct Comparing {
    functions: Vec<Function>,
    charset: Option<Choice>,
    reports: u64,
}

impl RecordCommand for Comparing {
    const NAME: &'static str = "compare";

    fn answer(&mut self, record: &[u8], out: &mut Output) -> Result<(), Failure> {
        #[derive(Serialize)]
        struct Fields<'a> {
            groups: Vec<Group<'a>>,
        }
        let groups = groups(
            &self.functions,
            record,
            charset_of(record, self.charset.as_ref()),
        );
        if out.json {
            return Ok(out.json_record(record, Fields { groups })?);
        }
        self.reports += 1;
        Ok(report::write(record, &groups, self.reports == 1, out)?)
    }
}
