//! `urlens query --from-json`

use urlens::query::Builder;
use urlens::{Charset, ErrorKind};

use crate::failure::{Failure, Refusal};
use crate::output::Output;
use crate::run::RecordCommand;

pub(super) struct Building(pub(super) &'static Builder, pub(super) Option<Charset>);

impl RecordCommand for Building {
    const NAME: &'static str = "query";
    const TAKES_URLS: bool = true;

    fn answer(&mut self, record: &[u8], out: &mut Output) -> Result<(), Failure> {
        let json = str::from_utf8(record).map_err(|error| Refusal {
            code: ErrorKind::InvalidUtf8.code(),
            message: "the JSON is not UTF-8".into(),
            span: error.valid_up_to()..error.valid_up_to() + 1,
            span_is_in_input: true,
            hints: vec!["convert the input to UTF-8".into()],
        })?;
        let built = match self.1 {
            Some(charset) => self.0.build_in(json, charset),
            None => self.0.build(json),
        };
        let query = built.map_err(|error| {
            let ends_early = error.span().start == json.len();
            let refusal = Refusal::from(error);
            if ends_early {
                refusal.with_hint("if the JSON spans several lines, pass --whole")
            } else {
                refusal
            }
        })?;
        Ok(out.result(record, query.as_bytes())?)
    }
}
