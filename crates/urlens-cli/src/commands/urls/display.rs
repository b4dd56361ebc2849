//! `urlens display`

use clap::Args;
use serde::Serialize;
use urlens::log::LineDisplay;

use super::DefaultScheme;
use crate::args::{OnError, RecordArgs};
use crate::commands::charset::CharsetArgs;
use crate::failure::{Failure, Fatal, Status};
use crate::output::Output;
use crate::output::json::OutputField;
use crate::run::{RecordCommand, run};

/// Make URLs and whole log lines readable, and safe to read
///
/// Each value's charset is detected unless --charset names one. Spaces, quotes and bytes that fit
/// no charset stay escaped, and the rest of a log line stays as it is.
#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub struct Display {
    #[command(flatten)]
    charset: CharsetArgs,

    #[command(flatten)]
    default_scheme: DefaultScheme,

    #[command(flatten)]
    records: RecordArgs,
}

const EXAMPLES: &str = "\
Examples:
  urlens display https://xn--bcher-kva.de/%C3%A9   https://bücher.de/é
  urlens display '/find?q=%93%8C%8B%9E%26%0A'      /find?q=東京%26%0A
  urlens display -f access.log.gz";

impl Display {
    pub fn run(self) -> Result<Status, Fatal> {
        let choice = self
            .charset
            .choice()?
            .unwrap_or_else(|| self.charset.hints().into());
        let command = Displaying {
            display: LineDisplay::new(choice),
            default_scheme: Some(&self.default_scheme).filter(|it| it.default_scheme.is_some()),
            shown: Vec::new(),
        };
        run(command, &self.records)
    }
}

struct Displaying<'a> {
    display: LineDisplay,
    default_scheme: Option<&'a DefaultScheme>,
    shown: Vec<u8>,
}

#[derive(Serialize)]
struct Fields<'a> {
    #[serde(flatten)]
    output: OutputField<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    charset: Option<&'a str>,
}

impl RecordCommand for Displaying<'_> {
    const NAME: &'static str = "display";
    const ON_ERROR: OnError = OnError::Keep;
    const TAKES_URLS: bool = true;
    const SHOWS_PROGRESS: bool = true;

    fn answer(&mut self, record: &[u8], out: &mut Output) -> Result<(), Failure> {
        let url = self
            .default_scheme
            .and_then(|scheme| scheme.read(record).ok());
        self.shown.clear();
        let charset = self.display.write(
            url.as_ref().map_or(record, |url| url.text.as_bytes()),
            &mut self.shown,
        );
        if !out.json {
            return Ok(out.result(record, &self.shown)?);
        }
        let fields = Fields {
            output: OutputField::of(&self.shown),
            charset: charset.map(|it| it.name()),
        };
        Ok(out.json_record(record, fields)?)
    }
}
