//! `urlens decode`

mod passes;

use clap::{Args, ValueEnum, value_parser};
use urlens::Decoder;
use urlens::dialect::{BadEscape, BadUtf8, Space};

use super::notes::{Note, first_escape};
use crate::args::{OnError, RecordArgs};
use crate::failure::{Failure, Fatal, Status};
use crate::names::{DialectName, DialectParser};
use crate::output::Output;
use crate::run::{RecordCommand, Stream, run};
use passes::Passes;

/// Percent-decode values, once
#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub struct Decode {
    /// The standard or runtime function to follow; `form` reads + as a space
    #[arg(short, long, value_name = "ID", default_value = "rfc3986", value_parser = DialectParser, hide_possible_values = true)]
    dialect: DialectName,

    /// Leave bad escapes, and escapes that are not UTF-8, as they are written
    #[arg(long)]
    lenient: bool,

    /// What the escapes hold [default: as the dialect has it]
    #[arg(long, value_name = "CHARSET", ignore_case = true)]
    charset: Option<Charset>,

    /// Decode N times, for a value that you know was encoded N times
    #[arg(long, value_name = "N", default_value = "1", value_parser = value_parser!(u8).range(1..=32))]
    times: u8,

    #[command(flatten)]
    records: RecordArgs,
}

const EXAMPLES: &str = "\
Examples:
  urlens decode 'caf%C3%A9+noir'              café+noir
  urlens decode -d form 'caf%C3%A9+noir'      café noir
  urlens decode -d js.unescape %u6771%u4EAC   東京
  urlens decode --lenient '100%%20pure'       100% pure
  urlens decode --times 2 %25ED%2595%259C     한";

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Charset {
    /// Text; a dialect that would give other bytes refuses them
    #[value(name = "utf-8", alias = "utf8")]
    Utf8,
    /// Any bytes, which are written as they are
    Bytes,
}

impl Decode {
    pub fn run(self) -> Result<Status, Fatal> {
        self.dialect
            .check_adjustable(self.lenient || self.charset == Some(Charset::Bytes))?;
        let decoder = self.decoder();
        let command = Decoding {
            still_encoded: Note::new(true),
            plus_kept: Note::new(decoder.space() == Space::Percent),
            passes: Passes::new(decoder, self.times.into()),
            decoded: Vec::new(),
        };
        run(command, &self.records)
    }

    fn decoder(&self) -> Decoder {
        let mut decoder = self.dialect.decoder.clone();
        if self.lenient {
            decoder = decoder
                .with_bad_escape(BadEscape::Keep)
                .with_bad_utf8(BadUtf8::KeepEscaped);
        }
        match (self.charset, decoder.bad_utf8()) {
            (Some(Charset::Bytes), _) => decoder.with_bad_utf8(BadUtf8::KeepBytes),
            (Some(Charset::Utf8), Some(BadUtf8::KeepBytes)) => {
                decoder.with_bad_utf8(BadUtf8::Refuse)
            }
            _ => decoder,
        }
    }
}

struct Decoding {
    passes: Passes,
    decoded: Vec<u8>,
    still_encoded: Note,
    plus_kept: Note,
}

impl Decoding {
    fn look_at(&mut self, input: &[u8], output: &[u8]) {
        self.still_encoded.look(|| {
            let (escape, more) = (first_escape(output)?, self.passes.count() + 1);
            // An escape that the dialect kept on purpose is no sign of another layer.
            memchr::memmem::find(input, b"%25")?;
            Some(format!("the result still holds `{escape}`; if it was encoded {more} times, use --times {more}"))
        });
        self.plus_kept.look(|| {
            memchr::memchr(b'+', input)?;
            Some(
                "a `+` was left as it is; in a query it may be a space, as -d form reads it".into(),
            )
        });
    }
}

impl RecordCommand for Decoding {
    const NAME: &'static str = "decode";
    const ON_ERROR: OnError = OnError::Keep;

    fn answer(&mut self, record: &[u8], out: &mut Output) -> Result<(), Failure> {
        let mut decoded = std::mem::take(&mut self.decoded);
        decoded.clear();
        self.passes.decode(record, &mut decoded)?;
        self.look_at(record, &decoded);
        out.result(record, &decoded)?;
        self.decoded = decoded;
        Ok(())
    }

    fn answer_block(&mut self, records: &[u8], separator: u8, out: &mut Vec<u8>) -> bool {
        let start = out.len();
        // After one pass a decoded `%0A` would look like the end of a record.
        let done = self.passes.count() == 1
            && self
                .passes
                .decoder()
                .decode_records_into(records, separator, out)
                .is_ok();
        if done {
            self.look_at(records, &out[start..]);
        }
        done
    }

    fn stream(&self) -> Option<Box<dyn Stream>> {
        Some(Box::new(self.passes.stream()))
    }

    fn take_notes(&mut self) -> Vec<String> {
        [self.still_encoded.take(), self.plus_kept.take()]
            .into_iter()
            .flatten()
            .collect()
    }
}
