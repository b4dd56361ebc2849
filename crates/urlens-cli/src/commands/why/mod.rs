//! `urlens why`

use crate::failure::{Fatal, Status};

/// Find which functions turned what was sent into what arrived
#[derive(Debug, clap::Args)]
pub struct Why {}

impl Why {
    pub fn run(self) -> Result<Status, Fatal> {
        Err(Fatal::usage("this command is not built yet"))
    }
}
