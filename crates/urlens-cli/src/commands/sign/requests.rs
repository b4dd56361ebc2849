//! The requests to sign, from URLs or raw HTTP, and the writing of each one's strings.

use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};

use anstyle::Style;
use clap::{Args, ValueHint};
use serde_json::{Map, Value};
use urlens::ErrorKind;
use urlens::diagnose::mask_passwords;
use urlens::sign::Request;

use crate::commands::urls::scheme;
use crate::failure::{Fatal, Refusal, Status};
use crate::input::{RECORD_LIMIT, read_document};
use crate::output::json::OutputField;
use crate::output::text::visible;
use crate::output::{Messages, Output, Place};

#[derive(Debug, Args)]
#[command(next_help_heading = "The request")]
pub struct RequestArgs {
    /// The URLs to sign [default: standard input, as for -f]
    #[arg(value_name = "URL", help_heading = None)]
    urls: Vec<String>,

    /// Read one raw HTTP request, or a URL a line, from FILE (`-` is standard input)
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath, conflicts_with = "urls", alias = "request")]
    file: Option<PathBuf>,

    /// The method for a URL [default: GET, or POST with a body]
    #[arg(short = 'X', long, value_name = "METHOD")]
    method: Option<String>,

    /// Add a header; may be repeated
    #[arg(short = 'H', long = "header", value_name = "NAME: VALUE")]
    headers: Vec<String>,

    /// The body, exactly
    #[arg(long, value_name = "TEXT", alias = "body", allow_hyphen_values = true)]
    data: Option<String>,

    /// The body, from FILE
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, conflicts_with = "data")]
    data_file: Option<PathBuf>,

    /// The scheme for a raw request, or for a URL that starts with its host
    #[arg(long, value_name = "SCHEME", value_parser = scheme)]
    default_scheme: Option<String>,

    /// Write a JSON object for each request
    #[arg(long, help_heading = "Output")]
    json: bool,

    /// Print just this field of the JSON, as plain text
    #[arg(
        long,
        value_name = "FIELD",
        conflicts_with = "json",
        help_heading = "Output"
    )]
    get: Option<String>,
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

/// One request as it was given.
struct Given<'a> {
    text: &'a [u8],
    is_raw: bool,
    place: Place<'a>,
}

impl RequestArgs {
    pub fn has_body(&self) -> bool {
        self.data.is_some() || self.data_file.is_some()
    }

    pub fn run(&self, sign: impl Fn(Request) -> Result<Report, Refusal>) -> Result<Status, Fatal> {
        let file = self.file.as_deref().filter(|path| *path != Path::new("-"));
        if self.urls.is_empty() && self.file.is_none() && io::stdin().is_terminal() {
            return Err(Fatal::usage(
                "no request: give a URL, or a raw HTTP request with -f FILE or through a pipe",
            ));
        }
        let document = if self.urls.is_empty() {
            read_document(file).map_err(|error| unreadable(file, &error))?
        } else {
            Vec::new()
        };
        let body = self.body()?;
        let (mut out, mut messages, mut status) =
            (Output::new(self.json), Messages::new(), Status::Success);
        self.adjusted(
            Request::new(self.method.as_deref().unwrap_or("GET"), "/")
                .map_err(|error| usage("--method", &error))?,
            None,
        )?;
        for (index, given) in self.given(&document, file).into_iter().enumerate() {
            let request = match self.request(&given, body.is_some()) {
                Ok(request) => Ok(self.adjusted(request, body.as_deref())?),
                Err(refusal) => Err(refusal),
            };
            let input = concealed(if given.is_raw {
                first_line(given.text)
            } else {
                given.text
            });
            match request.and_then(&sign) {
                Ok(report) => {
                    let is_whole = self.write(&input, &report, index == 0, &mut out)?;
                    out.flush()?;
                    report
                        .warnings
                        .iter()
                        .filter(|_| !self.json)
                        .for_each(|warning| messages.warning(warning));
                    if !is_whole || report.matches == Some(false) {
                        status = Status::Refused;
                    }
                }
                Err(refusal) => {
                    status = Status::Refused;
                    refuse(refusal, &given, &input, &mut out, &mut messages)?;
                }
            }
            messages.flush()?;
        }
        out.flush()?;
        Ok(status)
    }

    fn given<'a>(&'a self, document: &'a [u8], file: Option<&'a Path>) -> Vec<Given<'a>> {
        let place = |noun, number| Place { noun, number, file };
        let first_word = document
            .trim_ascii_start()
            .split(u8::is_ascii_whitespace)
            .next()
            .unwrap_or_default();
        let url = |noun, (number, text): (u64, &'a [u8])| Given {
            text: text.trim_ascii(),
            is_raw: false,
            place: place(noun, number),
        };
        if !self.urls.is_empty() {
            (1..)
                .zip(self.urls.iter().map(String::as_bytes))
                .map(|it| url("argument", it))
                .collect()
        } else if first_word.contains(&b'/') {
            let lines = (1..).zip(document.split(|&byte| byte == b'\n'));
            lines
                .map(|it| url("line", it))
                .filter(|given| !given.text.is_empty())
                .collect()
        } else {
            vec![Given {
                text: document,
                is_raw: true,
                place: place("line", 1),
            }]
        }
    }

    fn request(&self, given: &Given<'_>, has_body: bool) -> Result<Request, Refusal> {
        if given.is_raw {
            return Ok(Request::parse(given.text)?);
        }
        let typed = String::from_utf8_lossy(given.text);
        let url = self
            .default_scheme
            .as_ref()
            .map_or((&*typed).into(), |scheme| {
                urlens::with_default_scheme(&typed, scheme)
            });
        let method = self
            .method
            .as_deref()
            .unwrap_or(if has_body { "POST" } else { "GET" });
        let request = match str::from_utf8(given.text) {
            Ok(_) => Request::new(method, &url),
            // This says where the bytes stop being text.
            Err(_) => Request::parse(given.text),
        };
        request.map_err(|error| {
            let (added, span) = (url.len() - typed.len(), error.span());
            Refusal {
                span: span.start.saturating_sub(added)..span.end.saturating_sub(added),
                ..error.into()
            }
        })
    }

    fn adjusted(&self, mut request: Request, body: Option<&[u8]>) -> Result<Request, Fatal> {
        for (number, header) in (1..).zip(&self.headers) {
            let option = format!("header {number}");
            let (name, value) = header
                .split_once(':')
                .ok_or_else(|| Fatal::usage(format_args!("{option}: expected `Name: value`")))?;
            request = request
                .with_header(name, value)
                .map_err(|error| usage(&option, &error))?;
        }
        if let Some(scheme) = &self.default_scheme {
            request = request
                .with_default_scheme(scheme)
                .map_err(|error| usage("--default-scheme", &error))?;
        }
        Ok(body.into_iter().fold(request, Request::with_body))
    }

    fn body(&self) -> Result<Option<Vec<u8>>, Fatal> {
        let Some(path) = &self.data_file else {
            return Ok(self.data.clone().map(String::into_bytes));
        };
        let mut body = Vec::new();
        let read = std::fs::File::open(path)
            .and_then(|file| file.take(RECORD_LIMIT as u64 + 1).read_to_end(&mut body));
        if read.map_err(|error| unreadable(Some(path), &error))? > RECORD_LIMIT {
            return Err(Fatal::usage(format_args!(
                "the body is longer than the limit of {} MiB; for AWS, pass its hash with -H 'X-Amz-Content-SHA256: ...'",
                RECORD_LIMIT >> 20
            )));
        }
        Ok(Some(body))
    }

    /// Says whether all that was asked for could be made.
    fn write(
        &self,
        input: &[u8],
        report: &Report,
        is_first: bool,
        out: &mut Output,
    ) -> Result<bool, Fatal> {
        if self.json {
            let mut fields: Map<_, _> = report
                .fields
                .iter()
                .map(|(name, _, value)| ((*name).into(), value.clone()))
                .collect();
            fields.extend([
                ("matches".into(), report.matches.into()),
                ("warnings".into(), report.warnings.clone().into()),
            ]);
            out.json_record(input, fields)?;
            return Ok(true);
        }
        if let Some(wanted) = &self.get {
            let Some((.., value)) = report
                .fields
                .iter()
                .find(|(name, ..)| *name == wanted.replace('-', "_"))
            else {
                let names: Vec<_> = report.fields.iter().map(|(name, ..)| *name).collect();
                return Err(Fatal::usage(format_args!(
                    "--get takes one of {}",
                    names.join(", ")
                )));
            };
            write_lines(value, out)?;
            if value.is_null() && !report.needs.is_empty() {
                Messages::new().note(&format!(
                    "a signature also needs {}",
                    report.needs.join(", ")
                ));
            }
            return Ok(!value.is_null());
        }
        let bold = out.style(Style::new().bold());
        let verdict = report
            .matches
            .map(|matches| if matches { "is the same" } else { "differs" });
        let verdict = (
            "",
            Some("The signature that the request had"),
            verdict.into(),
        );
        let needs = Some(report.needs.join(", ")).filter(|needs| !needs.is_empty());
        let needs = ("", Some("A signature also needs"), needs.into());
        let mut gap = if is_first { "" } else { "\n\n" };
        for (_, title, value) in report
            .fields
            .iter()
            .chain([&verdict, &needs])
            .filter(|(.., value)| !value.is_null())
        {
            if let Some(title) = title {
                writeln!(
                    out,
                    "{}{bold}{title}:{bold:#}",
                    std::mem::replace(&mut gap, "\n")
                )?;
                write_lines(value, out)?;
            }
        }
        Ok(true)
    }
}

fn write_lines(value: &Value, out: &mut Output) -> io::Result<()> {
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
        .try_for_each(|line| out.result(b"", line.as_bytes()))
}

fn refuse(
    mut refusal: Refusal,
    given: &Given<'_>,
    input: &[u8],
    out: &mut Output,
    messages: &mut Messages,
) -> io::Result<()> {
    if refusal.code == ErrorKind::MissingScheme.code() {
        refusal = refusal.with_hint("or pass --default-scheme https");
    }
    let before = &given.text[..refusal.span.start.min(given.text.len())];
    let start = memchr::memrchr(b'\n', before).map_or(0, |at| at + 1);
    let place = Place {
        number: given.place.number + memchr::memchr_iter(b'\n', before).count() as u64,
        ..given.place
    };
    if out.json {
        refusal.message = format!("{place}: {}", refusal.message);
        return out.json_record(input, OutputField::error(&refusal));
    }
    // A fault of the request as a whole has no place to point at.
    let line = given.text[start..]
        .split(|byte| b"\r\n".contains(byte))
        .next()
        .filter(|_| refusal.span.end > 0);
    messages.refusal(&refusal, place, &concealed(line.unwrap_or_default()), start);
    Ok(())
}

fn first_line(text: &[u8]) -> &[u8] {
    text.trim_ascii_start()
        .split(|byte| b"\r\n".contains(byte))
        .next()
        .unwrap_or_default()
}

/// With `*` for passwords, and for an OAuth signature, which under PLAINTEXT is the secrets.
fn concealed(text: &[u8]) -> Vec<u8> {
    let mut masked: Vec<u8> = (0..text.len())
        .step_by(4096)
        .flat_map(|at| mask_passwords(text, at..at + 4096))
        .collect();
    let name = b"oauth_signature=";
    let mut hidden_to = 0;
    for start in memchr::memmem::find_iter(text, name).map(|at| at + name.len()) {
        if start >= hidden_to {
            let ends: &[u8] = if text[start..].starts_with(b"\"") {
                b","
            } else {
                b"&, "
            };
            hidden_to = start
                + text[start..]
                    .iter()
                    .take_while(|byte| !ends.contains(byte))
                    .count();
            masked[start..hidden_to].fill(b'*');
        }
    }
    masked
}

fn usage(option: &str, error: &urlens::Error) -> Fatal {
    Fatal::usage(format_args!("{option}: {}", error.message()))
}

fn unreadable(path: Option<&Path>, error: &io::Error) -> Fatal {
    let name = path.map_or("standard input".into(), |path| {
        visible(path.as_os_str().as_encoded_bytes())
    });
    Fatal::usage(format_args!("cannot read {name}: {error}"))
}
