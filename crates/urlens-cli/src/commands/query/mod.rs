use crate::failure::{Fatal, Status};

/// Placeholder
#[derive(Debug, clap::Args)]
pub struct Query {}

impl Query {
    pub fn run(self) -> Result<Status, Fatal> {
        Ok(Status::Success)
    }
}
