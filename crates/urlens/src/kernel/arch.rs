//! Targets that have no vector back end.

use super::level::Job;

#[derive(Clone, Copy, Debug)]
pub(super) enum Backend {}

impl Backend {
    pub(super) fn best() -> Option<Self> {
        None
    }

    pub(super) fn slower(self) -> Option<Self> {
        match self {}
    }

    pub(super) fn name(self) -> &'static str {
        match self {}
    }

    pub(super) fn run<J: Job>(self, _: J) -> J::Output {
        match self {}
    }
}
