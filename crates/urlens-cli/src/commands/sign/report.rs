//! Writing each request's strings, or why it was refused.

use std::io::{self, Write};

use anstyle::Style;
use clap::Args;
use serde_json::{Map, Value};
use urlens::ErrorKind;

use super::secrets::concealed;
use crate::failure::{Fatal, Refusal, Status};
use crate::output::json::OutputField;
use crate::output::{Messages, Output, Place};

#[derive(Debug, Args)]
#[command(next_help_heading = "Output")]
pub struct Format {
    /// Write a JSON object for each request
    #[arg(long)]
    json: bool,

    /// Print just this field of the JSON, as plain text
    #[arg(long, value_name = "FIELD", conflicts_with = "json")]
    get: Option<String>,
}

/// One request as it was given.
pub struct Given<'a> {
    pub text: &'a [u8],
    pub is_raw: bool,
    /// If so, there is no text.
    pub is_too_long: bool,
    pub place: Place<'a>,
}

impl<'a> Given<'a> {
    /// `None` is a line that is too long to hold.
    pub fn url(text: Option<&'a [u8]>, place: Place<'a>) -> Self {
        Self {
            text: text.unwrap_or_default().trim_ascii(),
            is_raw: false,
            is_too_long: text.is_none(),
            place,
        }
    }

    /// What JSON calls `input`.
    fn input(&self) -> Vec<u8> {
        concealed(first_line(self.text.trim_ascii_start()))
    }
}

/// What is said of one request.
pub struct Report {
    /// Each field's name in JSON, its title for people unless only programs want it, and its value.
    pub fields: Vec<(&'static str, Option<&'static str>, Value)>,
    /// What the user must supply to get a signature.
    pub needs: Vec<String>,
    pub warnings: Vec<String>,
    /// Whether the signature that the request had is the right one.
    pub matches: Option<bool>,
}

pub struct Writer<'a> {
    format: &'a Format,
    out: Output,
    messages: Messages,
    is_first: bool,
    pub status: Status,
}

impl<'a> Writer<'a> {
    pub fn new(format: &'a Format) -> Self {
        Self {
            format,
            out: Output::new(format.json),
            messages: Messages::new(),
            is_first: true,
            status: Status::Success,
        }
    }

    pub fn write(
        &mut self,
        given: &Given<'_>,
        report: Result<Report, Refusal>,
    ) -> Result<(), Fatal> {
        if report.as_ref().is_ok_and(|it| it.matches == Some(false)) {
            self.status = Status::Refused;
        }
        match report {
            Err(refusal) => self.refuse(refusal, given)?,
            Ok(report) if self.format.json => self.json(report, given)?,
            Ok(report) => {
                match &self.format.get {
                    Some(wanted) => self.field(&report, wanted)?,
                    None => self.sections(&report)?,
                }
                self.out.flush()?;
                report
                    .warnings
                    .iter()
                    .for_each(|warning| self.messages.warning(warning));
            }
        }
        self.out.flush()?;
        Ok(self.messages.flush_at(self.status)?)
    }

    /// Keeps the results of `--get` in line with their URLs.
    pub fn blank_line(&mut self) -> io::Result<()> {
        if self.format.get.is_some() {
            self.out.result(b"", b"")?;
        }
        self.out.flush()
    }

    fn json(&mut self, report: Report, given: &Given<'_>) -> io::Result<()> {
        let own = report
            .fields
            .into_iter()
            .map(|(name, _, value)| (name, value));
        let shared = [
            ("matches", report.matches.into()),
            ("warnings", report.warnings.into()),
        ];
        let fields: Map<_, _> = own
            .chain(shared)
            .map(|(name, value)| (name.into(), value))
            .collect();
        self.out.json_record(&given.input(), fields)
    }

    fn field(&mut self, report: &Report, wanted: &str) -> Result<(), Fatal> {
        let wanted = wanted.replace('-', "_");
        let Some((.., value)) = report.fields.iter().find(|(name, ..)| *name == wanted) else {
            let names: Vec<_> = report.fields.iter().map(|(name, ..)| *name).collect();
            return Err(Fatal::usage(format_args!(
                "--get takes one of {}",
                names.join(", ")
            )));
        };
        self.lines(value)?;
        if value.is_null() {
            self.status = Status::Refused;
            self.messages.note(&match report.needs.join(", ") {
                needs if needs.is_empty() => {
                    format!("signed this way, the request has no {wanted}")
                }
                needs => format!("a signature also needs {needs}"),
            });
        }
        Ok(())
    }

    fn sections(&mut self, report: &Report) -> io::Result<()> {
        let bold = self.out.style(Style::new().bold());
        let verdict = report
            .matches
            .map(|matches| if matches { "is the same" } else { "differs" });
        let needs = Some(report.needs.join(", ")).filter(|needs| !needs.is_empty());
        let (verdict, needs) = (Value::from(verdict), Value::from(needs));
        let titled = report
            .fields
            .iter()
            .filter_map(|(_, title, value)| Some(((*title)?, value)));
        let last = [
            ("The signature that the request had", &verdict),
            ("A signature also needs", &needs),
        ];
        let mut gap = if self.is_first { "" } else { "\n\n" };
        self.is_first = false;
        for (title, value) in titled.chain(last).filter(|(_, value)| !value.is_null()) {
            writeln!(self.out, "{gap}{bold}{title}:{bold:#}")?;
            self.lines(value)?;
            gap = "\n";
        }
        Ok(())
    }

    fn lines(&mut self, value: &Value) -> io::Result<()> {
        let text = |value: &Value| String::from(value.as_str().unwrap_or_default());
        let lines: Vec<_> = match value {
            Value::Object(headers) => headers
                .iter()
                .map(|(name, value)| format!("{name}: {}", text(value)))
                .collect(),
            Value::Array(items) => items.iter().map(text).collect(),
            other => text(other).split('\n').map(String::from).collect(),
        };
        lines
            .iter()
            .try_for_each(|line| self.out.result(b"", line.as_bytes()))
    }

    fn refuse(&mut self, mut refusal: Refusal, given: &Given<'_>) -> io::Result<()> {
        self.status = Status::Refused;
        if refusal.code == ErrorKind::MissingScheme.code() {
            refusal = refusal.with_hint("or pass --default-scheme https");
        }
        let before = &given.text[..refusal.span.start.min(given.text.len())];
        let start = memchr::memrchr(b'\n', before).map_or(0, |at| at + 1);
        let place = Place {
            number: given.place.number + memchr::memchr_iter(b'\n', before).count() as u64,
            ..given.place
        };
        if self.format.json {
            refusal.message = format!("{place}: {}", refusal.message);
            return self
                .out
                .json_record(&given.input(), OutputField::error(&refusal));
        }
        // A fault of the request as a whole has no place to point at.
        let line = if refusal.span.end > 0 {
            first_line(&given.text[start..])
        } else {
            b""
        };
        self.messages
            .refusal(&refusal, place, &concealed(line), start);
        Ok(())
    }
}

fn first_line(text: &[u8]) -> &[u8] {
    &text[..memchr::memchr2(b'\r', b'\n', text).unwrap_or(text.len())]
}
