//! `urlens resolve`

use clap::Args;

use super::rewrite::Rewrite;
use super::standard::{GrammarArgs, Parser, Standard};
use crate::args::RecordArgs;
use crate::failure::{Fatal, Refusal, Status};

/// Resolve relative references against a base
#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub struct Resolve {
    /// The URL that the references are relative to
    base: String,

    /// Whose rules to follow
    #[arg(
        long,
        value_name = "STANDARD",
        default_value = "rfc3986",
        ignore_case = true
    )]
    standard: Standard,

    /// Go the other way: give the shortest reference to each URL
    #[arg(long)]
    relativize: bool,

    #[command(flatten)]
    grammar: GrammarArgs,

    #[command(flatten)]
    records: RecordArgs,
}

const EXAMPLES: &str = "\
Examples:
  urlens resolve https://a/api/v2 users                  https://a/api/users
  urlens resolve https://a/api/v2/ users                 https://a/api/v2/users
  urlens resolve --relativize https://a/b/c https://a/b/d   d";

impl Resolve {
    pub fn run(self) -> Result<Status, Fatal> {
        if self.relativize && self.standard == Standard::Whatwg {
            return Err(Fatal::usage(
                "--relativize follows the RFCs; the URL Standard defines no inverse",
            ));
        }
        let mut parser = Parser::new(self.standard, &self.grammar, "standard")?;
        parser.set_base(&self.base)?;
        Resolving {
            parser,
            relativize: self.relativize,
        }
        .run_on(&self.records)
    }
}

struct Resolving {
    parser: Parser,
    relativize: bool,
}

impl Rewrite for Resolving {
    const NAME: &'static str = "resolve";

    fn rewrite(&mut self, record: &[u8]) -> Result<String, Refusal> {
        let text = self.parser.read(record)?;
        let target = self.parser.parse(&text, None)?;
        let reference = self
            .relativize
            .then(|| self.parser.relativize(&target))
            .flatten();
        Ok(reference.map_or_else(|| target.as_str().into(), String::from))
    }
}
