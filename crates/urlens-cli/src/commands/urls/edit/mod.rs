//! `urlens edit`

mod steps;

use std::io::{self, IsTerminal};

use clap::Args;
use urlens::charset::Choice;
use urlens::{Component, Editor, ErrorKind};

use super::DefaultScheme;
use super::rewrite::Rewrite;
use crate::args::RecordArgs;
use crate::commands::charset::CharsetArgs;
use crate::failure::{Fatal, Refusal, Status};
use crate::input::Framing;
use crate::output::{Messages, Place};
use steps::{Step, Steps};

/// Change URLs without touching their other bytes, or build one
///
/// Values are given raw, and are encoded for their place. With no input, edits that set a host or
/// a path build a new URL.
#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub struct Edit {
    #[command(flatten)]
    default_scheme: DefaultScheme,

    #[command(flatten)]
    charset: CharsetArgs,

    #[command(flatten)]
    steps: Steps,

    #[command(flatten)]
    records: RecordArgs,
}

const EXAMPLES: &str = "\
Examples:
  urlens edit --remove-param utm_id '/?a=%83e+&utm_id=1'          /?a=%83e+
  urlens edit https://a/login --set-param 'next=/b c'             https://a/login?next=%2Fb%20c
  urlens edit --set scheme=https --set host=a --append-path b/c   https://a/b%2Fc";

impl Edit {
    pub fn run(self) -> Result<Status, Fatal> {
        let charset = self
            .charset
            .choice()?
            .unwrap_or(urlens::Charset::UTF_8.into());
        let mut empty = Editor::new();
        empty.set_charset(&charset);
        // Whether a value fits its place does not depend on the URL.
        for (number, step) in (1..).zip(&self.steps.0) {
            if let Err((offset, error)) = step.apply(&mut empty.clone()) {
                let refusal = Refusal::from(error).shifted(offset);
                let place = Place {
                    noun: "edit",
                    number,
                    file: None,
                };
                Messages::new().refusal(&refusal, place, step.masked_text().as_bytes(), 0);
                return Err(Fatal::Reported);
            }
        }
        Editing {
            options: &self,
            charset,
            has_warned: false,
            note: None,
        }
        .run_on(&self.records)
    }
}

struct Editing<'a> {
    options: &'a Edit,
    charset: Choice,
    has_warned: bool,
    note: Option<String>,
}

impl Rewrite for Editing<'_> {
    const NAME: &'static str = "edit";

    /// Edits of the query alone are a filter, which makes nothing of an empty file.
    fn needs_input(&self) -> bool {
        !self.options.steps.0.iter().any(Step::sets_host_or_path)
    }

    fn take_notes(&mut self) -> Vec<String> {
        self.note.take().into_iter().collect()
    }

    fn rewrite(&mut self, record: &[u8]) -> Result<String, Refusal> {
        if record.is_empty()
            && self.options.records.reads_stdin()
            && self.options.records.framing() == Framing::Lines
            && !io::stdin().is_terminal()
        {
            self.note = Some(
                "standard input was empty, so a new URL was built; -f - never builds one".into(),
            );
        }
        let default_scheme = &self.options.default_scheme;
        let text = default_scheme.read(record)?;
        text.refuse_host_and_port()?;
        let mut url = Editor::parse(&text.text).map_err(|error| text.refusal(error))?;
        url.set_charset(&self.charset);
        let signature = url.signature_param();
        for step in &self.options.steps.0 {
            // Only a detected charset can refuse an edit now, and the place is not in the record.
            step.apply(&mut url).map_err(|(_, error)| Refusal {
                span: 0..0,
                ..error.into()
            })?;
        }
        let edited = match (url.build(), &default_scheme.default_scheme) {
            (Err(error), Some(scheme)) if error.kind() == ErrorKind::MissingScheme => {
                url.set(Component::Scheme, scheme)?;
                url.build()?
            }
            (Err(error), None) if error.kind() == ErrorKind::MissingScheme => {
                return Err(Refusal::from(error)
                    .with_hint("pass --set scheme=https, or --default-scheme https"));
            }
            (built, _) => built?,
        };

        // The fragment is never sent, so it is never signed.
        let is_changed = edited.split('#').next() != text.text.split('#').next();
        if let Some(name) = signature.filter(|_| is_changed && !self.has_warned) {
            Messages::new().warning(&format!(
                "the URL is signed ({name}), and this edit is likely to break its signature"
            ));
            self.has_warned = true;
        }
        Ok(edited)
    }
}
