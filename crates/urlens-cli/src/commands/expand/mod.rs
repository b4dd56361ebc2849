use crate::failure::{Fatal, Status};

/// Placeholder
#[derive(Debug, clap::Args)]
pub struct Expand {}

impl Expand {
    pub fn run(self) -> Result<Status, Fatal> {
        Ok(Status::Success)
    }
}
