//! `urlens nkf`

use crate::failure::{Fatal, Status};

/// Run nkf's URL recipes, with nkf's flags
#[derive(Debug, clap::Args)]
pub struct Nkf {}

impl Nkf {
    pub fn run(self) -> Result<Status, Fatal> {
        Err(Fatal::usage("this command is not built yet"))
    }
}
