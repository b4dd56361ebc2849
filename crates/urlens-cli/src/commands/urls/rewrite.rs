//! Commands that turn one URL into one text.

use crate::args::RecordArgs;
use crate::failure::{Failure, Fatal, Refusal, Status};
use crate::output::Output;
use crate::run::{RecordCommand, run};

pub trait Rewrite: Sized {
    const NAME: &'static str;

    fn rewrite(&mut self, record: &[u8]) -> Result<String, Refusal>;

    fn take_notes(&mut self) -> Vec<String> {
        Vec::new()
    }

    fn needs_input(&self) -> bool {
        true
    }

    fn run_on(self, records: &RecordArgs) -> Result<Status, Fatal> {
        run(Rewriting(self), records)
    }
}

struct Rewriting<R>(R);

impl<R: Rewrite> RecordCommand for Rewriting<R> {
    const NAME: &'static str = R::NAME;
    const TAKES_URLS: bool = true;

    fn needs_input(&self) -> bool {
        self.0.needs_input()
    }

    fn answer(&mut self, record: &[u8], out: &mut Output) -> Result<(), Failure> {
        Ok(out.result(record, self.0.rewrite(record)?.as_bytes())?)
    }

    fn take_notes(&mut self) -> Vec<String> {
        self.0.take_notes()
    }
}
