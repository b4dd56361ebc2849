//! What the web page asks for. Its module holds nothing else, since the page must be small.

mod cells;
mod compare;
mod convert;
mod parameters;
mod picture;

use serde::Serialize;
use urlens::Charset;
use urlens::charset::{Choice, Hints};
use urlens::diagnose::{Explanation, Kind, explain_as};
use urlens_front::Refusal;
use urlens_front::explain;
use urlens_front::jobs::{Job, Maker, Options, catalog, diagnosis, limited};

pub fn by_name(name: &str) -> Option<Maker> {
    Some(match name {
        "convert" => convert::convert,
        "inspect" => inspect,
        "edit-parameter" => parameters::edit,
        "compare" => compare::compare,
        "grid" => compare::grid,
        "why" => diagnosis::why,
        "sign-diff" => diagnosis::sign_diff,
        "dialects" => catalog::dialects,
        "charsets" => catalog::charsets,
        _ => return None,
    })
}

/// What the user has said about the text.
struct Reading {
    /// `None` until "one value or a whole URL?" is answered.
    is_url: Option<bool>,
    choice: Choice,
}

impl Reading {
    fn new(options: &mut Options) -> Result<Self, Refusal> {
        Ok(Self {
            is_url: options.one_of("scope", &[("value", false), ("url", true)])?,
            choice: options.choice()?.unwrap_or_else(|| Hints::new().into()),
        })
    }

    fn kind(&self, text: &[u8]) -> Kind {
        let is_query = || text.contains(&b'=') && !text.iter().any(|byte| b"/?:".contains(byte));
        match (self.is_url, Kind::of(text)) {
            (Some(false), _) => Kind::Value,
            (Some(true), Kind::Value) if is_query() => Kind::Query,
            (Some(true), Kind::Value) => Kind::Url,
            (_, seeming) => seeming,
        }
    }

    fn charset(&self) -> Option<Charset> {
        match self.choice {
            Choice::Known(charset) => Some(charset),
            _ => None,
        }
    }

    fn explain(&self, text: &[u8]) -> Explanation {
        let hints = match &self.choice {
            Choice::Detected(hints) => hints.clone(),
            _ => self
                .charset()
                .into_iter()
                .fold(Hints::new(), Hints::with_declared),
        };
        explain_as(text, Some(self.kind(text)), &hints)
    }
}

fn inspect(options: &mut Options) -> Result<Job, Refusal> {
    #[derive(Serialize)]
    struct Inspection<'a> {
        explanation: explain::Fields<'a>,
        picture: picture::Picture,
        parameters: parameters::Table,
    }
    let reading = Reading::new(options)?;
    limited(move |input, out| {
        let text = String::from_utf8_lossy(input.well_formed()?);
        let explanation = reading.explain(input.bytes);
        let inspection = Inspection {
            explanation: explain::Fields::of(input.bytes, &explanation, false),
            picture: picture::Picture::of(&text, &explanation, reading.charset()),
            parameters: parameters::Table::of(&text, &explanation, reading.charset()),
        };
        input.json(&inspection, out)
    })
}

/// Whether it holds a `%XX`, or a `%uXXXX` of JavaScript's `escape()`.
fn looks_encoded(text: &[u8]) -> bool {
    let is_unit = |it: &[u8]| it.starts_with(b"%u") && it[2..].iter().all(u8::is_ascii_hexdigit);
    urlens_front::escapes::first_escape(text).is_some() || text.windows(6).any(is_unit)
}
