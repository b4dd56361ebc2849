//! `urlens idna`

use clap::Args;
use urlens::host::{self, punycode};
use urlens_front::Front;
use urlens_front::url::UrlText;

use super::rewrite::Rewrite;
use crate::args::RecordArgs;
use crate::failure::{Fatal, Refusal, Status};

/// Convert hosts to the ASCII that browsers look up, or back
#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub struct Idna {
    /// Convert from ASCII to Unicode
    #[arg(long)]
    decode: bool,

    /// Also require a name that DNS would register: valid xn-- labels, hyphens and lengths
    #[arg(long, conflicts_with_all = ["decode", "punycode"])]
    strict: bool,

    /// Raw Punycode (RFC 3492): one label, with no xn--, mapping or checks
    #[arg(long)]
    punycode: bool,

    #[command(flatten)]
    records: RecordArgs,
}

const EXAMPLES: &str = "\
Examples:
  urlens idna Grüße.example              xn--gre-6ka8l.example
  urlens idna --decode xn--bj0bj06e.kr   한글.kr
  urlens idna --punycode bücher          bcher-kva";

impl Idna {
    pub fn run(self) -> Result<Status, Fatal> {
        (&self).run_on(&self.records)
    }
}

impl Rewrite for &Idna {
    const NAME: &'static str = "idna";

    fn rewrite(&mut self, record: &[u8]) -> Result<String, Refusal> {
        let host = UrlText::new(record, None, Front::Command)?;
        let text = &*host.text;
        let converted = match (self.punycode, self.decode) {
            (true, true) => punycode::decode(text),
            (true, false) => punycode::encode(text),
            (false, true) => host::to_unicode(text).map(String::from),
            (false, false) if self.strict => host::to_ascii_strict(text).map(String::from),
            (false, false) => host::to_ascii(text).map(String::from),
        };
        converted.map_err(|error| {
            let mut refusal = host.refusal(error);
            if text.contains('/') {
                let command = if self.decode { "display" } else { "to-uri" };
                refusal.hints = vec![format!(
                    "this takes a host alone; `urlens {command}` takes a whole URL"
                )];
            }
            refusal
        })
    }
}
