//! `urlens escape` and `urlens unescape`

use crate::failure::{Fatal, Status};

/// Write HTML, Java, MIME or log escapes
#[derive(Debug, clap::Args)]
pub struct Escape {}

impl Escape {
    pub fn run(self) -> Result<Status, Fatal> {
        Err(Fatal::usage("this command is not built yet"))
    }
}

/// Undo HTML, Java, MIME or log escapes
#[derive(Debug, clap::Args)]
pub struct Unescape {}

impl Unescape {
    pub fn run(self) -> Result<Status, Fatal> {
        Err(Fatal::usage("this command is not built yet"))
    }
}
