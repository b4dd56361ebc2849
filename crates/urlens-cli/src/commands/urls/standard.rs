//! Parsing by the standard that the user chose.

use clap::{Args, ValueEnum};
use urlens::uri::Syntax;
use urlens::{Charset, ErrorKind, Uri, Url};

use super::{DefaultScheme, UrlText, bad_base};
use crate::commands::notes::Note;
use crate::failure::{Fatal, Refusal};
use crate::names::CharsetName;
use crate::output::Messages;

/// Put before a request target, so that the URL Standard reads it as a path and a query.
const STAND_IN_ORIGIN: &str = "http://host";

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Standard {
    /// The URL Standard: what browsers do
    Whatwg,
    /// URIs and relative references, strictly
    Rfc3986,
    /// RFC 3987: the same, with characters outside ASCII
    #[value(alias = "rfc3987")]
    Iri,
    /// RFC 3986's structure, with only the characters of RFC 2396
    Rfc2396,
    /// RFC 3986's structure, with only the characters of RFC 1738
    Rfc1738,
}

#[derive(Debug, Args)]
pub struct GrammarArgs {
    /// Accept an IPv6 zone id, as in [fe80::1%25eth0] (RFC 6874)
    #[arg(long, alias = "zone-id")]
    pub zone_ids: bool,

    /// Under the URL Standard, the page's charset, in which a browser writes the query
    #[arg(long, value_name = "CHARSET", value_parser = CharsetName, hide_possible_values = true)]
    pub charset: Option<Charset>,

    #[command(flatten)]
    pub default_scheme: DefaultScheme,
}

/// Receives a way to describe each validation error.
pub type Warn<'a> = &'a mut dyn FnMut(&dyn Fn() -> Refusal);

pub enum Parsed<'a> {
    Uri(Uri<'a>),
    Url(Url),
    /// `/path?query`, parsed after a stand-in for its origin, and as it is written without that.
    Target(Url, String),
}

impl Parsed<'_> {
    fn target(url: Url, typed: &str) -> Self {
        // A path that has come to start with `//` would be read as another host.
        let guard = if url.path().starts_with("//") && !typed.starts_with("//") {
            "/."
        } else {
            ""
        };
        let written = format!("{guard}{}", &url.as_str()[STAND_IN_ORIGIN.len()..]);
        Self::Target(url, written)
    }

    pub fn as_str(&self) -> &str {
        match self {
            Self::Uri(uri) => uri.as_str(),
            Self::Url(url) => url.as_str(),
            Self::Target(_, written) => written,
        }
    }
}

/// A standard, with the base that references are resolved against.
enum Rules {
    Rfc(Syntax, Option<Uri<'static>>),
    Whatwg(Option<Url>),
}

pub struct Parser<'a> {
    rules: Rules,
    /// `None` once there is a base, since a record without a scheme is then a reference.
    default_scheme: Option<&'a DefaultScheme>,
    /// The option with which this command switches to the URL Standard.
    whatwg_option: &'static str,
    host_taken_for_path: Note,
    page: Page,
}

impl<'a> Parser<'a> {
    pub fn new(
        standard: Standard,
        args: &'a GrammarArgs,
        whatwg_option: &'static str,
    ) -> Result<Self, Fatal> {
        let rfc = |syntax: Syntax| {
            Rules::Rfc(
                if args.zone_ids {
                    syntax.with_zone_ids()
                } else {
                    syntax
                },
                None,
            )
        };
        let rules = match standard {
            Standard::Whatwg if args.zone_ids => {
                return Err(Fatal::usage(
                    "the URL Standard has no zone ids; they need rfc3986",
                ));
            }
            Standard::Whatwg => Rules::Whatwg(None),
            _ if args.charset.is_some() => {
                return Err(Fatal::usage(format_args!(
                    "only the URL Standard writes a query in a charset; pass {whatwg_option}"
                )));
            }
            Standard::Rfc3986 => rfc(Syntax::RFC3986),
            Standard::Iri => rfc(Syntax::IRI),
            Standard::Rfc2396 => rfc(Syntax::RFC2396),
            Standard::Rfc1738 => rfc(Syntax::RFC1738),
        };
        Ok(Self {
            rules,
            default_scheme: Some(&args.default_scheme),
            whatwg_option,
            host_taken_for_path: Note::new(true),
            page: Page {
                charset: args.charset,
                has_warned: false,
            },
        })
    }

    pub fn set_base(&mut self, typed: &str) -> Result<(), Fatal> {
        self.try_base(typed)
            .map_err(|refusal| bad_base(&refusal, typed))
    }

    fn try_base(&mut self, typed: &str) -> Result<(), Refusal> {
        let text = self.read(typed.as_bytes())?;
        text.refuse_host_and_port()?;
        let rules = match self.rules {
            Rules::Whatwg(_) => Url::parse(&text.text).map(|base| Rules::Whatwg(Some(base))),
            // Resolving nothing checks that it can be a base.
            Rules::Rfc(syntax, _) => Uri::parse_with(&*text.text, syntax)
                .and_then(|base| base.resolve("").map(|_| base.into_owned()))
                .map(|base| Rules::Rfc(syntax, Some(base))),
        };
        self.rules = rules.map_err(|error| self.refusal(error, &text))?;
        self.default_scheme = None;
        Ok(())
    }

    pub fn read<'r>(&self, record: &'r [u8]) -> Result<UrlText<'r>, Refusal> {
        UrlText::new(record, self.default_scheme)
    }

    /// `warn` gets the URL Standard's validation errors, which take time to find.
    pub fn parse<'t>(
        &mut self,
        text: &'t UrlText<'_>,
        warn: Option<Warn<'_>>,
    ) -> Result<Parsed<'t>, Refusal> {
        let parsed = match &self.rules {
            Rules::Rfc(_, Some(base)) => base.resolve(&text.text).map(Parsed::Uri),
            Rules::Rfc(syntax, None) => Uri::parse_with(&*text.text, *syntax).map(Parsed::Uri),
            Rules::Whatwg(None) if text.text.starts_with('/') => self
                .page
                .parse(&text.after(STAND_IN_ORIGIN), None, warn)
                .map(|url| Parsed::target(url, &text.text)),
            Rules::Whatwg(base) => self.page.parse(text, base.as_ref(), warn).map(Parsed::Url),
        };
        let parsed = parsed.map_err(|error| self.refusal(error, text))?;
        let has_host = matches!(&parsed, Parsed::Uri(uri) if uri.host().is_some());
        self.host_taken_for_path.look(|| {
            let applies = self.default_scheme.is_some() && !has_host && text.starts_with_host();
            applies.then(|| {
                "no host was found; if the text starts with one, pass --default-scheme https".into()
            })
        });
        Ok(parsed)
    }

    /// The shortest reference to `target` from the base, under an RFC.
    pub fn relativize(&self, target: &Parsed<'_>) -> Option<Uri<'static>> {
        match (&self.rules, target) {
            (Rules::Rfc(_, Some(base)), Parsed::Uri(target)) => Some(base.relativize(target)),
            _ => None,
        }
    }

    pub fn take_notes(&mut self) -> Vec<String> {
        self.host_taken_for_path.take().into_iter().collect()
    }

    /// Points the way when an RFC refuses what a browser accepts.
    fn refusal(&self, error: urlens::Error, text: &UrlText<'_>) -> Refusal {
        let lacks_scheme = error.kind() == ErrorKind::MissingScheme;
        let mut refusal = text.refusal(error);
        if lacks_scheme && self.default_scheme.is_none() {
            // Beside a base, that option would not apply.
            refusal.hints.truncate(1);
        }
        if lacks_scheme || !matches!(self.rules, Rules::Rfc(..)) {
            return refusal;
        }
        let in_browser = Url::parse(STAND_IN_ORIGIN).and_then(|page| page.join(&text.text));
        match (in_browser, urlens::to_uri(&text.text)) {
            (Err(_), _) => refusal,
            (Ok(_), Ok(repaired)) if repaired != *text.text => refusal.with_hint(format!(
                "browsers accept it: `urlens to-uri` repairs it, and {} reads it as they do",
                self.whatwg_option
            )),
            (Ok(_), Err(error))
                if error.kind() == ErrorKind::MissingScheme && self.default_scheme.is_some() =>
            {
                refusal.with_hint(
                    "`urlens to-uri --default-scheme https` repairs it, if it starts with a host",
                )
            }
            (Ok(_), _) => refusal.with_hint(format!(
                "browsers accept it, and {} reads it as they do",
                self.whatwg_option
            )),
        }
    }
}

/// The web page on which a browser meets the URLs.
struct Page {
    charset: Option<Charset>,
    has_warned: bool,
}

impl Page {
    fn parse(
        &mut self,
        text: &UrlText<'_>,
        base: Option<&Url>,
        mut warn: Option<Warn<'_>>,
    ) -> Result<Url, urlens::Error> {
        let wants_reports = warn.is_some();
        let report = |error: urlens::Error| {
            if error.kind() == ErrorKind::UnmappableCharacter
                && !std::mem::replace(&mut self.has_warned, true)
            {
                Messages::new().warning(&format!(
                    "{}, so it was written as `&#NNN;`, as browsers do",
                    error.message()
                ));
            }
            if let Some(warn) = &mut warn {
                warn(&|| text.refusal(error.clone()));
            }
        };
        match (self.charset, base) {
            (Some(charset), _) => Url::parse_in(&text.text, base, charset, report),
            _ if wants_reports => Url::parse_reporting(&text.text, base, report),
            (None, Some(base)) => base.join(&text.text),
            (None, None) => Url::parse(&text.text),
        }
    }
}
