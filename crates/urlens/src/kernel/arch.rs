//! Targets that have no vector back end.

use super::level::Job;

#[derive(Clone, Copy, Debug)]
pub(super) enum Backend {}

impl Backend {
    pub(super) fn available() -> impl Iterator<Item = Self> {
        core::iter::empty()
    }

    pub(super) fn name(self) -> &'static str {
        match self {}
    }

    pub(super) fn run<J: Job>(self, _: J) -> J::Output {
        match self {}
    }
}
