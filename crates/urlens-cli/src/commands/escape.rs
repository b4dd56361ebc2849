//! `urlens escape` and `urlens unescape`

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use urlens::charset::{Hints, detect};
use urlens::escape::Format;
use urlens::{Charset, ErrorKind};

use super::notes::Note;
use crate::args::RecordArgs;
use crate::failure::{Failure, Fatal, Refusal, Status};
use crate::input::Framing;
use crate::names::CharsetName;
use crate::output::Output;
use crate::run::{RecordCommand, run};

/// The formats of mail, in which one value may take several lines.
const MAIL: [Format; 3] = [
    Format::BASE64,
    Format::QUOTED_PRINTABLE,
    Format::MIME_HEADER,
];

const USE_WHOLE: &str = "each line is a record of its own; --whole reads them all as one value";

/// Write HTML, Java, MIME or log escapes
#[derive(Debug, Args)]
#[command(after_help = ESCAPE_EXAMPLES)]
pub struct Escape {
    /// The escapes to write
    #[arg(long = "as", visible_alias = "format", value_name = "FORMAT", value_parser = format_name(), ignore_case = true)]
    format: Format,

    /// Convert to this charset first, for log, quoted-printable, base64, mime-header and cap
    #[arg(long, value_name = "CHARSET", value_parser = CharsetName, hide_possible_values = true)]
    charset: Option<Charset>,

    /// Break lines at 76 columns, for quoted-printable, base64 and mime-header
    ///
    /// A result may then take several lines; -0 and --json keep records apart.
    #[arg(long)]
    wrap: bool,

    #[command(flatten)]
    records: RecordArgs,
}

const ESCAPE_EXAMPLES: &str = "\
Examples:
  urlens escape --as html4 'café & <b>'          caf&eacute; &amp; &lt;b&gt;
  urlens escape --as java 日本                   \\u65E5\\u672C
  urlens escape --as mime-header 'Re: 日本'      Re: =?UTF-8?B?5pel5pys?=
  urlens escape --as cap --charset euc-jp 日本   :C6:FC:CB:DC";

/// Undo HTML, Java, MIME or log escapes, once
#[derive(Debug, Args)]
#[command(after_help = UNESCAPE_EXAMPLES)]
pub struct Unescape {
    /// The escapes to undo; html-attribute reads a link as a browser does
    #[arg(long = "as", visible_alias = "format", value_name = "FORMAT", value_parser = format_name(), ignore_case = true)]
    format: Format,

    /// Convert from this charset, for log, quoted-printable, base64 and cap [default: write the
    /// bytes as they are]
    #[arg(long, value_name = "CHARSET", value_parser = CharsetName, hide_possible_values = true)]
    charset: Option<Charset>,

    #[command(flatten)]
    records: RecordArgs,
}

const UNESCAPE_EXAMPLES: &str = "\
Examples:
  urlens unescape --as html-attribute '?a=1&amp;b=2&copy=3'   ?a=1&b=2&copy=3
  urlens unescape --as log '/?q=\\xE4\\xB8\\xAD'                 /?q=中
  urlens unescape --as mime-header '=?latin1?Q?caf=E9?='      café
  urlens unescape --as base64 --charset sjis k_qWew           日本";

fn format_name() -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(Format::all().iter().map(|format| format.name()))
        .try_map(|name| Format::by_name(&name).ok_or("unknown format"))
}

/// Refuses an option that would do nothing.
fn check_option(option: &str, format: Format, takes: fn(Format) -> bool) -> Result<(), Fatal> {
    if takes(format) {
        return Ok(());
    }
    let others = Format::all().iter().filter(|other| takes(**other));
    let names: Vec<_> = others.map(|other| other.name()).collect();
    Err(Fatal::usage(format!(
        "{option} does not apply to {format}; it is for {}",
        names.join(", ")
    )))
}

impl Escape {
    pub fn run(self) -> Result<Status, Fatal> {
        let mut format = self.format;
        if let Some(charset) = self.charset {
            let takes = |it: Format| it.holds_bytes() || it == Format::MIME_HEADER;
            check_option("--charset", self.format, takes)?;
            format = format.with_charset(charset);
        }
        if self.wrap {
            check_option("--wrap", self.format, |it| MAIL.contains(&it))?;
            format = format.wrapped();
        }
        run(Escaping(format), &self.records)
    }
}

struct Escaping(Format);

impl RecordCommand for Escaping {
    const NAME: &'static str = "escape";

    fn answer(&mut self, record: &[u8], out: &mut Output) -> Result<(), Failure> {
        Ok(out.result(record, &self.0.escape_bytes(record)?)?)
    }
}

impl Unescape {
    pub fn run(self) -> Result<Status, Fatal> {
        let mut format = self.format;
        if let Some(charset) = self.charset {
            check_option("--charset", self.format, Format::holds_bytes)?;
            format = format.with_charset(charset);
        }
        let in_lines = self.records.texts.is_empty() && self.records.framing() == Framing::Lines;
        let command = Unescaping {
            format,
            may_be_wrapped: in_lines && MAIL.contains(&self.format),
            has_soft_breaks: in_lines && self.format == Format::QUOTED_PRINTABLE,
            full_line: Note::new(in_lines && self.format == Format::BASE64),
            not_text: Note::new(format.holds_bytes() && !self.records.json),
        };
        run(command, &self.records)
    }
}

struct Unescaping {
    format: Format,
    /// Whether a record may be one line of a longer value.
    may_be_wrapped: bool,
    has_soft_breaks: bool,
    full_line: Note,
    not_text: Note,
}

impl Unescaping {
    fn refusal(&self, error: urlens::Error) -> Refusal {
        let may_be_cut = self.may_be_wrapped && error.kind() != ErrorKind::InvalidEscape;
        let mut refusal = Refusal::from(error);
        refusal.hints.extend(may_be_cut.then(|| USE_WHOLE.into()));
        refusal
    }
}

impl RecordCommand for Unescaping {
    const NAME: &'static str = "unescape";

    fn answer(&mut self, record: &[u8], out: &mut Output) -> Result<(), Failure> {
        let line = record.trim_ascii_end();
        if self.has_soft_breaks && line.ends_with(b"=") {
            return Err(soft_break(line.len() - 1).into());
        }
        let unescaped = self.format.unescape_bytes(record);
        let output = unescaped.map_err(|error| self.refusal(error))?;
        self.full_line.look(|| {
            // The widths of PEM and of mail.
            let is_full = matches!(line.len(), 64 | 76) && !line.ends_with(b"=");
            is_full.then(|| format!("this may be wrapped base64, but {USE_WHOLE}"))
        });
        self.not_text
            .look(|| out.on_terminal.then(|| charset_advice(&output))?);
        Ok(out.result(record, &output)?)
    }

    fn take_notes(&mut self) -> Vec<String> {
        let notes = [self.full_line.take(), self.not_text.take()];
        notes.into_iter().flatten().collect()
    }
}

fn charset_advice(output: &[u8]) -> Option<String> {
    const SAMPLE: usize = 4096;
    str::from_utf8(output).err()?;
    let detection = detect(&output[..output.len().min(SAMPLE)], &Hints::new());
    let charset = detection.best().map_or("CHARSET", |it| it.charset().name());
    Some(format!(
        "the result is not UTF-8; if it is text, try --charset {charset}"
    ))
}

/// Answering would put a line break where the value has none.
fn soft_break(at: usize) -> Refusal {
    Refusal {
        code: ErrorKind::InvalidEscape.code(),
        message: "the line ends with a soft break, so the value goes on in the next".into(),
        span: at..at + 1,
        span_is_in_input: true,
        hints: vec![USE_WHOLE.into()],
    }
}
