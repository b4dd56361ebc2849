//! `urlens sign diff`

use crate::failure::{Fatal, Status};

/// Say why two canonical requests or base strings differ
#[derive(Debug, clap::Args)]
pub struct Diff {}

impl Diff {
    pub fn run(self) -> Result<Status, Fatal> {
        Err(Fatal::usage("this command is not built yet"))
    }
}
