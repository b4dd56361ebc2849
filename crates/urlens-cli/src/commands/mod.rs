//! The commands, a module each: its options, and what it does with them.

mod audit;
mod charset;
mod compare;
mod decode;
mod dialects;
mod encode;
mod escape;
mod expand;
mod explain;
mod manual;
mod nkf;
mod notes;
mod query;
mod routes;
mod sign;
mod urls;
mod why;

use clap::Subcommand;

use crate::failure::{Fatal, Status};

#[derive(Debug, Subcommand)]
pub enum Command {
    Explain(explain::Explain),
    Why(why::Why),
    Audit(audit::Audit),
    Encode(encode::Encode),
    Decode(decode::Decode),
    Compare(compare::Compare),
    Dialects(dialects::Dialects),
    Parse(urls::parse::Parse),
    Normalize(urls::normalize::Normalize),
    Resolve(urls::resolve::Resolve),
    ToUri(urls::to_uri::ToUri),
    Display(urls::display::Display),
    Idna(urls::idna::Idna),
    Query(query::Query),
    Edit(urls::edit::Edit),
    Expand(expand::Expand),
    Match(routes::Match),
    #[command(subcommand)]
    Sign(sign::Sign),
    Escape(escape::Escape),
    Unescape(escape::Unescape),
    Nkf(nkf::Nkf),
    Completions(manual::Completions),
    Man(manual::Man),
}

impl Command {
    pub fn run(self) -> Result<Status, Fatal> {
        match self {
            Self::Explain(command) => command.run(),
            Self::Why(command) => command.run(),
            Self::Audit(command) => command.run(),
            Self::Encode(command) => command.run(),
            Self::Decode(command) => command.run(),
            Self::Compare(command) => command.run(),
            Self::Dialects(command) => command.run(),
            Self::Parse(command) => command.run(),
            Self::Normalize(command) => command.run(),
            Self::Resolve(command) => command.run(),
            Self::ToUri(command) => command.run(),
            Self::Display(command) => command.run(),
            Self::Idna(command) => command.run(),
            Self::Query(command) => command.run(),
            Self::Edit(command) => command.run(),
            Self::Expand(command) => command.run(),
            Self::Match(command) => command.run(),
            Self::Sign(command) => command.run(),
            Self::Escape(command) => command.run(),
            Self::Unescape(command) => command.run(),
            Self::Nkf(command) => command.run(),
            Self::Completions(command) => command.run(),
            Self::Man(command) => command.run(),
        }
    }
}
