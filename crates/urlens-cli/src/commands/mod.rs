//! The commands, a module each: its options, and what it does with them.

mod compare;
mod decode;
mod dialects;
mod encode;
mod manual;
mod notes;

use clap::Subcommand;

use crate::failure::{Fatal, Status};

#[derive(Debug, Subcommand)]
pub enum Command {
    Encode(encode::Encode),
    Decode(decode::Decode),
    Compare(compare::Compare),
    Dialects(dialects::Dialects),
    Completions(manual::Completions),
    Man(manual::Man),
}

impl Command {
    pub fn run(self) -> Result<Status, Fatal> {
        match self {
            Self::Encode(command) => command.run(),
            Self::Decode(command) => command.run(),
            Self::Compare(command) => command.run(),
            Self::Dialects(command) => command.run(),
            Self::Completions(command) => command.run(),
            Self::Man(command) => command.run(),
        }
    }
}
