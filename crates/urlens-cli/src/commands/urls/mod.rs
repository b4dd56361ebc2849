//! The commands that take a whole URL, and how they read one.

mod cache_key;
pub mod display;
pub mod edit;
pub mod idna;
pub mod normalize;
pub mod parse;
pub mod resolve;
mod rewrite;
mod standard;
pub mod to_uri;

use std::borrow::Cow;
use std::ops::Range;

use clap::Args;
use urlens::ErrorKind;

use crate::failure::{Fatal, Refusal};
use crate::output::{Messages, Place};

#[derive(Debug, Args)]
pub struct DefaultScheme {
    /// The scheme for a URL that starts with its host, as in example.com/a
    #[arg(long, value_name = "SCHEME", value_parser = scheme)]
    default_scheme: Option<String>,
}

pub fn scheme(typed: &str) -> Result<String, &'static str> {
    let name = typed.trim_end_matches('/').trim_end_matches(':');
    let with_colon = format!("{name}:");
    match urlens::Uri::parse(&with_colon) {
        Ok(uri) if uri.scheme() == Some(name) => Ok(name.into()),
        _ => Err("a scheme is a letter, then letters, digits, `+`, `-` or `.`"),
    }
}

/// A record as the library is given it: without the white space around it, and with the default
/// scheme if it needs one.
pub struct UrlText<'a> {
    pub text: Cow<'a, str>,
    trimmed: usize,
    added: usize,
}

impl<'a> UrlText<'a> {
    pub fn new(record: &'a [u8], default_scheme: Option<&DefaultScheme>) -> Result<Self, Refusal> {
        let whole = str::from_utf8(record).map_err(not_utf8)?;
        let typed = whole.trim_ascii();
        let text = match default_scheme.and_then(|args| args.default_scheme.as_deref()) {
            Some(scheme) => urlens::with_default_scheme(typed, scheme),
            None => typed.into(),
        };
        let trimmed = whole.len() - whole.trim_ascii_start().len();
        Ok(Self {
            added: text.len() - typed.len(),
            trimmed,
            text,
        })
    }

    /// Moves a span of the text into the record.
    pub fn locate(&self, span: Range<usize>) -> Range<usize> {
        let place = |at: usize| at.saturating_sub(self.added) + self.trimmed;
        place(span.start)..place(span.end)
    }

    /// The text with `prefix` in front, which spans then leave out.
    pub fn after(&self, prefix: &str) -> UrlText<'static> {
        UrlText {
            text: format!("{prefix}{}", self.text).into(),
            trimmed: self.trimmed,
            added: self.added + prefix.len(),
        }
    }

    /// Whether a scheme would be put in front of it.
    pub fn starts_with_host(&self) -> bool {
        urlens::with_default_scheme(&self.text, "https") != self.text
    }

    /// `example.com:8080/a` is a valid URL with a strange scheme, but nobody means it so.
    pub fn refuse_host_and_port(&self) -> Result<(), Refusal> {
        let name = self.text.split([':', '/']).next().unwrap_or_default();
        match urlens::Url::parse(name) {
            Err(no_scheme)
                if (name.contains('.') || name == "localhost") && self.starts_with_host() =>
            {
                Err(self.refusal(no_scheme))
            }
            _ => Ok(()),
        }
    }

    pub fn refusal(&self, error: urlens::Error) -> Refusal {
        let (kind, is_at_percent) = (
            error.kind(),
            self.text.as_bytes().get(error.span().start) == Some(&b'%'),
        );
        let mut refusal = Refusal::from(error);
        refusal.span = self.locate(refusal.span);
        match kind {
            ErrorKind::MissingScheme if self.starts_with_host() => {
                refusal.with_hint("or pass --default-scheme https")
            }
            ErrorKind::ZoneIdNotAllowed | ErrorKind::Ipv6InvalidCodePoint if is_at_percent => {
                refusal.with_hint("parse, normalize and resolve take one with --zone-ids")
            }
            _ => refusal,
        }
    }
}

fn not_utf8(error: std::str::Utf8Error) -> Refusal {
    let start = error.valid_up_to();
    Refusal {
        code: ErrorKind::InvalidUtf8.code(),
        message: "the URL is not UTF-8".into(),
        span: start..start + error.error_len().unwrap_or(1),
        span_is_in_input: true,
        hints: vec!["convert the input to UTF-8, or escape its bytes with `urlens encode -d whatwg.fragment`".into()],
    }
}

/// A bad base spoils every record, so it ends the run before it starts.
fn bad_base(refusal: &Refusal, base: &str) -> Fatal {
    Messages::new().refusal(refusal, Place::BASE, base.as_bytes(), 0);
    Fatal::Reported
}
