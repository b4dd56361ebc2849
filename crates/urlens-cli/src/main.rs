//! The `urlens` command: arguments, records in and out, and rendering. The library does the rest.

mod args;
mod commands;
mod failure;
mod input;
mod names;
mod output;
mod run;

use std::io::Write;
use std::process::ExitCode;

use clap::Parser;
use clap::error::ErrorKind;

use failure::{Fatal, Status};

fn main() -> ExitCode {
    let outcome = args::Cli::try_parse()
        .map_err(Fatal::Usage)
        .and_then(|cli| cli.command.run());
    ExitCode::from(outcome.unwrap_or_else(finish) as u8)
}

fn finish(fatal: Fatal) -> Status {
    match fatal {
        Fatal::Usage(request) if request.kind() == ErrorKind::DisplayHelp && !asks_for_help() => {
            finish(Fatal::usage(
                "an argument starts with `-h`; put `--` before a value that starts with a dash",
            ))
        }
        Fatal::Usage(request) if !request.use_stderr() => match request.print() {
            Ok(()) => Status::Success,
            Err(error) => finish(Fatal::Write(error)),
        },
        Fatal::Usage(error) => {
            print_usage_error(&error);
            Status::Trouble
        }
        Fatal::Reported => Status::Trouble,
        Fatal::Write(error) if error.kind() == std::io::ErrorKind::BrokenPipe => Status::Success,
        Fatal::Write(error) => {
            output::Messages::new().error(format_args!("cannot write the output: {error}"));
            Status::Trouble
        }
    }
}

/// clap reads `-hello` as `-h` and more flags, and a script would take the help for a result.
fn asks_for_help() -> bool {
    std::env::args_os().any(|argument| {
        ["-h", "--help", "help"]
            .iter()
            .any(|help| argument == *help)
    })
}

/// clap quotes arguments as they are, which could steer the terminal or show a password.
fn print_usage_error(error: &clap::Error) {
    let safe = |text: &[u8]| {
        output::text::visible(&urlens::diagnose::mask_passwords(text, 0..text.len())).into_owned()
    };
    let mut message = error.render().to_string();
    let mut is_changed = false;
    for argument in std::env::args_os() {
        let shown = safe(argument.as_encoded_bytes());
        if argument != *shown {
            (message, is_changed) = (message.replace(&*argument.to_string_lossy(), &shown), true);
        }
    }
    // If standard error is closed there is nobody left to tell.
    if !is_changed {
        let _ = error.print();
        return;
    }
    // clap may also quote just a part of an argument.
    for line in message.lines() {
        let quoted = |(index, piece): (usize, &str)| match index % 2 {
            1 => safe(piece.as_bytes()),
            _ => output::text::visible(piece.as_bytes()).into(),
        };
        let shown = line
            .split('\'')
            .enumerate()
            .map(quoted)
            .collect::<Vec<_>>()
            .join("'");
        let _ = writeln!(std::io::stderr(), "{shown}");
    }
}
