//! Feeding records to a command, and dealing with those that it refuses.

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use clap::CommandFactory;
use clap::error::ErrorKind;

use crate::args::{Cli, OnError, RecordArgs};
use crate::failure::{Failure, Fatal, Refusal, Status};
use crate::input::{self, Block, Framing, RECORD_LIMIT, Reader};
use crate::output::json::{OutputField, Record};
use crate::output::text::visible;
use crate::output::{Messages, Output, Place};

/// How much of a refused record is read past in search of the next. The input may be endless.
const SKIP_LIMIT: usize = 1 << 30;

/// How much of a streamed record is remembered, for showing a fault.
const CONTEXT: usize = 8 << 10;

/// A command that gives one result for each record.
pub trait RecordCommand {
    /// Its name on the command line.
    const NAME: &'static str;

    /// What a refused line gives unless the user chooses.
    const ON_ERROR: OnError = OnError::Blank;

    /// Whether a blank line is no record to it, but just keeps the lines aligned.
    const TAKES_URLS: bool = false;

    /// Writes the result, or refuses the record having written nothing.
    fn answer(&mut self, record: &[u8], out: &mut Output) -> Result<(), Failure>;

    /// If not, no input at all counts as one empty record.
    fn needs_input(&self) -> bool {
        true
    }

    fn answer_blank(&mut self, line: &[u8], out: &mut Output) -> io::Result<()> {
        out.result(line, b"")
    }

    /// A shortcut that appends the results of many records, each followed by the separator.
    /// Returns false, having appended nothing, to have them answered one by one.
    fn answer_block(&mut self, _records: &[u8], _separator: u8, _out: &mut Vec<u8>) -> bool {
        false
    }

    /// A converter for one record that is too long to hold, if the command can stream.
    fn stream(&self) -> Option<Box<dyn Stream>> {
        None
    }

    /// Advice that the records so far call for. Asked only when a person is reading.
    fn take_notes(&mut self) -> Vec<String> {
        Vec::new()
    }

    /// The exit status that the records so far call for, apart from refusals.
    fn status(&self) -> Status {
        Status::Success
    }
}

pub trait Stream {
    fn push(&mut self, part: &[u8], out: &mut Vec<u8>) -> Result<(), Refusal>;
    fn finish(self: Box<Self>, out: &mut Vec<u8>) -> Result<(), Refusal>;
}

pub fn run<C: RecordCommand>(command: C, args: &RecordArgs) -> Result<Status, Fatal> {
    if command.needs_input() && args.reads_stdin() && io::stdin().is_terminal() {
        return Err(Fatal::Usage(usage_of(C::NAME)));
    }
    let default_on_error = if args.texts.is_empty() {
        C::ON_ERROR
    } else {
        OnError::Skip
    };
    let mut run = Run {
        command,
        out: Output::for_records(args),
        messages: Messages::new(),
        on_error: args.on_error.unwrap_or(default_on_error),
        errors_as_json: args.json && args.on_error != Some(OnError::Skip),
        has_read: false,
        status: Status::Success,
    };
    match run.everything(args) {
        Ok(()) | Err(Halt::Stop) => run.flush()?,
        Err(Halt::Write(error)) if error.kind() == io::ErrorKind::BrokenPipe => {}
        Err(Halt::Write(error) | Halt::Read(error)) => return Err(Fatal::Write(error)),
    }
    Ok(run.status.max(run.command.status()))
}

fn usage_of(name: &str) -> clap::Error {
    let mut cli = Cli::command();
    cli.build();
    let help = cli
        .find_subcommand_mut(name)
        .map(clap::Command::render_help)
        .unwrap_or_default();
    let message =
        format!("no input: give it as arguments, with -f FILE, or through a pipe\n\n{help}");
    clap::Error::raw(ErrorKind::MissingRequiredArgument, message)
}

/// Why the reading of an input ends early.
enum Halt {
    Stop,
    Read(io::Error),
    Write(io::Error),
}

impl From<io::Error> for Halt {
    fn from(error: io::Error) -> Self {
        Self::Write(error)
    }
}

struct Run<C> {
    command: C,
    out: Output,
    messages: Messages,
    on_error: OnError,
    errors_as_json: bool,
    has_read: bool,
    status: Status,
}

impl<C: RecordCommand> Run<C> {
    fn everything(&mut self, args: &RecordArgs) -> Result<(), Halt> {
        for (number, text) in (1..).zip(&args.texts) {
            let place = Place {
                noun: "argument",
                number,
                file: None,
            };
            self.record(text.as_encoded_bytes(), place)?;
        }
        if args.reads_stdin() && !io::stdin().is_terminal() {
            self.input(None, args.framing())?;
        }
        if args.reads_stdin() && !self.has_read && !self.command.needs_input() {
            if args.on_error.is_none() {
                self.on_error = OnError::Skip;
            }
            self.record(
                b"",
                Place {
                    noun: "the new URL",
                    number: 0,
                    file: None,
                },
            )?;
        }
        for path in &args.files {
            self.input(
                Some(path.as_path()).filter(|path| *path != Path::new("-")),
                args.framing(),
            )?;
        }
        Ok(())
    }

    /// An input that cannot be read does not keep the others from being read.
    fn input(&mut self, file: Option<&Path>, framing: Framing) -> Result<(), Halt> {
        let noun = if framing == Framing::Lines {
            "line"
        } else {
            "record"
        };
        let mut place = Place {
            noun,
            number: 1,
            file,
        };
        let reader = input::open(file, framing).map_err(Halt::Read);
        match reader.and_then(|reader| self.blocks(reader, &mut place)) {
            Err(Halt::Read(error)) => {
                self.flush()?;
                let name = file.map_or("standard input".into(), |path| {
                    visible(path.as_os_str().as_encoded_bytes())
                });
                let from = if place.number > 1 {
                    format!(" from {noun} {} on", place.number)
                } else {
                    String::new()
                };
                self.messages
                    .error(format_args!("cannot read {name}{from}: {error}"));
                self.status = Status::Trouble;
                Ok(())
            }
            other => other,
        }
    }

    fn blocks(&mut self, mut reader: Reader, place: &mut Place<'_>) -> Result<(), Halt> {
        while let Some(block) = reader.next_block().map_err(Halt::Read)? {
            self.has_read = true;
            match block {
                Block::Records(records, separator) => self.records(records, separator, place)?,
                Block::Whole(record) => self.record(record, *place)?,
                Block::Long => {
                    match self.command.stream().filter(|_| !self.out.json) {
                        Some(stream) => self.stream(stream, &mut reader, *place)?,
                        None => self.skip(&mut reader, *place)?,
                    }
                    place.number += 1;
                }
            }
            // The next read may wait for a long time.
            self.flush()?;
        }
        if reader.has_only_bare_cr() {
            self.messages.note("the input has CR but no LF, so it is one record; if CR ends its lines, pipe it through `tr '\\r' '\\n'`");
        }
        Ok(())
    }

    fn records(
        &mut self,
        records: &[u8],
        separator: u8,
        place: &mut Place<'_>,
    ) -> Result<(), Halt> {
        let ends = memchr::memchr_iter(separator, records);
        if let Some(buffer) = self.out.verbatim(separator)
            && self.command.answer_block(records, separator, buffer)
        {
            place.number += ends.count() as u64;
            return Ok(());
        }
        let mut start = 0;
        for end in ends {
            let record = &records[start..end];
            if C::TAKES_URLS && separator == b'\n' && record.trim_ascii().is_empty() {
                self.command.answer_blank(record, &mut self.out)?;
            } else {
                self.record(record, *place)?;
            }
            (start, place.number) = (end + 1, place.number + 1);
        }
        Ok(())
    }

    fn record(&mut self, record: &[u8], place: Place<'_>) -> Result<(), Halt> {
        if record.len() > RECORD_LIMIT && self.command.stream().is_none() {
            return self.refuse(&self.too_long(), None, place);
        }
        match self.command.answer(record, &mut self.out) {
            Ok(()) => Ok(()),
            Err(Failure::Refused(refusal)) => self.refuse(&refusal, Some(record), place),
            Err(Failure::Write(error)) => Err(Halt::Write(error)),
        }
    }

    fn refuse(
        &mut self,
        refusal: &Refusal,
        record: Option<&[u8]>,
        place: Place<'_>,
    ) -> Result<(), Halt> {
        self.status = self.status.max(Status::Refused);
        if self.errors_as_json {
            self.out
                .json_line(&Record::new(record, OutputField::error(refusal)))?;
        } else {
            self.report(refusal, place, record.unwrap_or_default(), 0)?;
            match self.on_error {
                OnError::Keep => self.out.result(b"", record.unwrap_or_default())?,
                OnError::Blank => self.out.end_result()?,
                OnError::Skip | OnError::Stop => {}
            }
        }
        if self.on_error == OnError::Stop {
            Err(Halt::Stop)
        } else {
            Ok(())
        }
    }

    /// On a terminal, results and errors appear in their true order.
    fn report(
        &mut self,
        refusal: &Refusal,
        place: Place<'_>,
        shown: &[u8],
        offset: usize,
    ) -> io::Result<()> {
        if self.messages.on_terminal {
            self.flush()?;
        }
        self.messages.refusal(refusal, place, shown, offset);
        if self.messages.on_terminal {
            self.messages.flush()?;
        }
        Ok(())
    }

    fn stream(
        &mut self,
        mut stream: Box<dyn Stream>,
        reader: &mut Reader,
        place: Place<'_>,
    ) -> Result<(), Halt> {
        let (mut converted, mut recent, mut recent_offset) = (Vec::new(), Vec::new(), 0_usize);
        let outcome = loop {
            let (part, last) = reader.next_part().map_err(Halt::Read)?;
            let forgotten = recent.len().saturating_sub(CONTEXT);
            recent.drain(..forgotten);
            recent.extend_from_slice(part);
            recent_offset = recent_offset.saturating_add(forgotten);
            if let Err(refusal) = stream.push(part, &mut converted) {
                break Err(refusal);
            }
            if last {
                break stream.finish(&mut converted);
            }
            self.out.result_part(&converted)?;
            self.out.flush()?;
            converted.clear();
        };
        self.out.result_part(&converted)?;
        let Err(refusal) = outcome else {
            return Ok(self.out.end_result()?);
        };
        self.status = self.status.max(Status::Refused);
        self.report(&refusal, place, &recent, recent_offset)?;
        self.messages.note(&format!(
            "this record is longer than {} MiB, so it was streamed: its result is incomplete, \
             and the run stops here",
            RECORD_LIMIT >> 20
        ));
        Err(Halt::Stop)
    }

    fn skip(&mut self, reader: &mut Reader, place: Place<'_>) -> Result<(), Halt> {
        self.refuse(&self.too_long(), None, place)?;
        self.flush()?;
        let mut skipped = 0;
        while skipped < SKIP_LIMIT {
            let (part, last) = reader.next_part().map_err(Halt::Read)?;
            if last {
                return Ok(());
            }
            skipped += part.len();
        }
        let note = format!(
            "that record has not ended after {} GiB, so the run stops here",
            SKIP_LIMIT >> 30
        );
        self.messages.note(&note);
        Err(Halt::Stop)
    }

    fn too_long(&self) -> Refusal {
        Refusal {
            code: urlens::ErrorKind::TooLong.code(),
            message: format!(
                "the record is longer than the limit of {} MiB",
                RECORD_LIMIT >> 20
            ),
            span: RECORD_LIMIT..RECORD_LIMIT + 1,
            span_is_in_input: true,
            hints: vec![
                "only encode and decode, without --json, take records of any length".into(),
            ],
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()?;
        if self.messages.on_terminal {
            for note in self.command.take_notes() {
                self.messages.note(&note);
            }
        }
        self.messages.flush()
    }
}
