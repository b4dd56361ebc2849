//! `urlens parse`

mod drawing;

use std::io;

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use urlens_front::url::{Field, Fields, Warnings};

use super::standard::{GrammarArgs, Parser, Standard};
use crate::args::RecordArgs;
use crate::failure::{Failure, Fatal, Refusal, Status};
use crate::output::Output;
use crate::run::{RecordCommand, run};

/// Take URLs apart
#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub struct Parse {
    /// Whose rules to follow [default: whatwg, or rfc3986 with --zone-ids]
    #[arg(long, value_name = "STANDARD", ignore_case = true)]
    standard: Option<Standard>,

    /// Resolve each record against this URL first
    #[arg(long, value_name = "URL")]
    base: Option<String>,

    /// Print just this field, still encoded; it is empty if the URL has none
    #[arg(long, value_name = "FIELD", value_parser = field())]
    get: Option<Field>,

    #[command(flatten)]
    grammar: GrammarArgs,

    #[command(flatten)]
    records: RecordArgs,
}

const EXAMPLES: &str = "\
Examples:
  urlens parse 'https://user@example.com:8042/a?b=c#d'
  urlens parse --get host https://Example.com:8042/a   example.com
  urlens parse --get query '/search?q=a%20b'           q=a%20b
  urlens parse --standard rfc1738 http://a/~kim";

fn field() -> impl TypedValueParser<Value = Field> {
    let names = Field::ALL.map(|(name, _)| {
        PossibleValue::new(name).aliases(name.contains('_').then(|| name.replace('_', "-")))
    });
    PossibleValuesParser::new(names).try_map(|typed| {
        let named = Field::ALL
            .into_iter()
            .find(|(name, _)| *name == typed.replace('-', "_"));
        named.map(|(_, field)| field).ok_or("unknown field")
    })
}

impl Parse {
    pub fn run(self) -> Result<Status, Fatal> {
        let default = if self.grammar.zone_ids {
            Standard::Rfc3986
        } else {
            Standard::Whatwg
        };
        let mut parser = Parser::new(self.standard.unwrap_or(default), &self.grammar, "standard")?;
        if let Some(base) = &self.base {
            parser.set_base(base)?;
        }
        run(
            Parsing {
                parser,
                get: self.get,
                drawings: 0,
            },
            &self.records,
        )
    }
}

struct Parsing {
    parser: Parser,
    get: Option<Field>,
    drawings: u64,
}

impl RecordCommand for Parsing {
    const NAME: &'static str = "parse";
    const TAKES_URLS: bool = true;

    fn answer(&mut self, record: &[u8], out: &mut Output) -> Result<(), Failure> {
        let text = self.parser.read(record)?;
        let mut warnings = Warnings::default();
        let mut warn = |describe: &dyn Fn() -> Refusal| warnings.push(describe);
        let shows_warnings = self.get.is_none() && (out.json || out.on_terminal);
        let parsed = self
            .parser
            .parse(&text, shows_warnings.then_some(&mut warn))?;
        let fields = Fields::new(Some(&parsed), &warnings);
        match self.get {
            Some(field) => out.optional_result(record, fields.get(field).as_deref())?,
            None if out.json => out.json_record(record, fields)?,
            None if out.on_terminal => {
                self.drawings += 1;
                drawing::write(&fields, self.drawings == 1, out)?;
            }
            None => write_line(&fields, out)?,
        }
        Ok(())
    }

    fn answer_blank(&mut self, record: &[u8], out: &mut Output) -> io::Result<()> {
        if out.json && self.get.is_none() {
            return out.json_record(record, Fields::new(None, &Warnings::default()));
        }
        out.optional_result(record, None)
    }

    fn take_notes(&mut self) -> Vec<String> {
        self.parser.take_notes()
    }
}

/// One line, for `grep` and `cut`. No component can hold a tab.
fn write_line(fields: &Fields<'_>, out: &mut Output) -> io::Result<()> {
    let mut separator = "";
    for field in Field::PARTS {
        if let Some(value) = fields.get(field) {
            [separator, field.name(), "=", &value]
                .iter()
                .try_for_each(|part| out.result_part(part.as_bytes()))?;
            separator = "\t";
        }
    }
    out.end_result()
}
