//! `urlens audit`

use crate::failure::{Fatal, Status};

/// Sum up what is wrong with the URLs of a log or a list
#[derive(Debug, clap::Args)]
pub struct Audit {}

impl Audit {
    pub fn run(self) -> Result<Status, Fatal> {
        Err(Fatal::usage("this command is not built yet"))
    }
}
