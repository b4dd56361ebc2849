//! `urlens encode`

use clap::{Args, ValueEnum};
use urlens::Encoder;
use urlens::dialect::{EncodeStream, HexCase, Space};

use super::notes::{Note, first_escape};
use crate::args::RecordArgs;
use crate::failure::{Failure, Fatal, Refusal, Status};
use crate::names::{DialectName, DialectParser};
use crate::output::Output;
use crate::run::{RecordCommand, Stream, run};

/// Percent-encode values
#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub struct Encode {
    /// The standard, place or runtime function to follow; see `urlens dialects`
    #[arg(short, long, value_name = "ID", default_value = "rfc3986", value_parser = DialectParser, hide_possible_values = true)]
    dialect: DialectName,

    /// Also leave these ASCII characters bare
    #[arg(long, value_name = "CHARS", value_parser = ascii, allow_hyphen_values = true)]
    safe: Option<String>,

    /// Also escape these ASCII characters
    #[arg(long, value_name = "CHARS", value_parser = ascii, allow_hyphen_values = true)]
    also_escape: Option<String>,

    /// How to write a space
    #[arg(long, value_name = "STYLE")]
    space: Option<SpaceArg>,

    /// The case of hex digits
    #[arg(long, value_name = "CASE")]
    hex: Option<HexArg>,

    /// Leave each valid %XX as it is
    #[arg(long)]
    keep_escapes: bool,

    /// Cut each result to at most N bytes, never inside a character or an escape
    #[arg(long, value_name = "N")]
    max_length: Option<usize>,

    #[command(flatten)]
    records: RecordArgs,
}

const EXAMPLES: &str = "\
Examples:
  urlens encode 'a b&c'                       a%20b%26c
  urlens encode -d php.urlencode 'a b~'       a+b%7E
  urlens encode -d path 'my docs/é.txt'       my%20docs/%C3%A9.txt
  urlens encode --safe / --hex lower 'a/é'    a/%c3%a9
  urlens encode --max-length 16 новости       %D0%BD%D0%BE";

#[derive(Clone, Copy, Debug, ValueEnum)]
enum SpaceArg {
    /// %20
    #[value(alias = "%20")]
    Percent,
    /// +, and a plus sign is %2B
    #[value(alias = "+")]
    Plus,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum HexArg {
    Upper,
    Lower,
}

fn ascii(characters: &str) -> Result<String, String> {
    match characters.chars().find(|character| !character.is_ascii()) {
        Some(other) => Err(format!(
            "'{other}' is not ASCII, and other characters are always escaped"
        )),
        None => Ok(characters.into()),
    }
}

impl Encode {
    pub fn run(self) -> Result<Status, Fatal> {
        let changes_set = self.safe.is_some() || self.also_escape.is_some() || self.keep_escapes;
        self.dialect
            .check_adjustable(changes_set || self.space.is_some() || self.hex.is_some())?;
        let encoder = self.encoder();
        let encoded_again = Note::new(!self.keep_escapes && !encoder.bare().contains(b'%'));
        let command = Encoding {
            encoder,
            encoded: Vec::new(),
            encoded_again,
        };
        run(command, &self.records)
    }

    fn encoder(&self) -> Encoder {
        let mut encoder = self.dialect.encoder.clone();
        encoder = match self.space {
            Some(SpaceArg::Percent) => encoder.with_space(Space::Percent),
            Some(SpaceArg::Plus) => encoder.with_space(Space::Plus),
            None => encoder,
        };
        encoder = match self.hex {
            Some(HexArg::Upper) => encoder.with_hex_case(HexCase::Upper),
            Some(HexArg::Lower) => encoder.with_hex_case(HexCase::Lower),
            None => encoder,
        };
        if self.keep_escapes {
            encoder = encoder.keeping_escapes();
        }
        if let Some(max_length) = self.max_length {
            encoder = encoder.with_max_length(max_length);
        }
        encoder
            .with_safe(self.safe.as_deref().unwrap_or_default())
            .with_escaped(self.also_escape.as_deref().unwrap_or_default())
    }
}

struct Encoding {
    encoder: Encoder,
    encoded: Vec<u8>,
    encoded_again: Note,
}

impl Encoding {
    fn look_at(&mut self, input: &[u8]) {
        self.encoded_again.look(|| {
            let escape = first_escape(input)?;
            Some(format!("the input already holds `{escape}`, which is now encoded again; --keep-escapes leaves it"))
        });
    }
}

impl RecordCommand for Encoding {
    const NAME: &'static str = "encode";

    fn answer(&mut self, record: &[u8], out: &mut Output) -> Result<(), Failure> {
        self.encoded.clear();
        self.encoder.encode_bytes_into(record, &mut self.encoded)?;
        self.look_at(record);
        Ok(out.result(record, &self.encoded)?)
    }

    fn answer_block(&mut self, records: &[u8], separator: u8, out: &mut Vec<u8>) -> bool {
        self.look_at(records);
        self.encoder
            .encode_records_into(records, separator, out)
            .is_ok()
    }

    fn stream(&self) -> Option<Box<dyn Stream>> {
        Some(Box::new(self.encoder.stream()))
    }

    fn take_notes(&mut self) -> Vec<String> {
        self.encoded_again.take().into_iter().collect()
    }
}

impl Stream for EncodeStream {
    fn push(&mut self, part: &[u8], out: &mut Vec<u8>) -> Result<(), Refusal> {
        Ok(EncodeStream::push(self, part, out)?)
    }

    fn finish(self: Box<Self>, out: &mut Vec<u8>) -> Result<(), Refusal> {
        Ok(EncodeStream::finish(*self, out)?)
    }
}
