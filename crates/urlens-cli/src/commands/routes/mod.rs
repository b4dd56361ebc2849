use crate::failure::{Fatal, Status};

/// Placeholder
#[derive(Debug, clap::Args)]
pub struct Match {}

impl Match {
    pub fn run(self) -> Result<Status, Fatal> {
        Ok(Status::Success)
    }
}
