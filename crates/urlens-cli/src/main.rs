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

use failure::{Fatal, Status};

fn main() -> ExitCode {
    let outcome = args::Cli::try_parse()
        .map_err(Fatal::Usage)
        .and_then(|cli| cli.command.run());
    ExitCode::from(outcome.unwrap_or_else(finish) as u8)
}

fn finish(fatal: Fatal) -> Status {
    match fatal {
        Fatal::Usage(request) if !request.use_stderr() => match request.print() {
            Ok(()) => Status::Success,
            Err(error) => finish(Fatal::Write(error)),
        },
        Fatal::Usage(error) => {
            print_usage_error(&error);
            Status::Trouble
        }
        Fatal::Write(error) if error.kind() == std::io::ErrorKind::BrokenPipe => Status::Success,
        Fatal::Write(error) => {
            output::Messages::new().error(format_args!("cannot write the output: {error}"));
            Status::Trouble
        }
    }
}

/// clap quotes arguments as they are, so an argument could otherwise steer the terminal.
fn print_usage_error(error: &clap::Error) {
    let is_harmless =
        |argument: std::ffi::OsString| output::text::is_harmless(argument.as_encoded_bytes());
    // If standard error is closed there is nobody left to tell.
    if std::env::args_os().all(is_harmless) {
        let _ = error.print();
        return;
    }
    for line in error.render().to_string().lines() {
        let _ = writeln!(
            std::io::stderr(),
            "{}",
            output::text::visible(line.as_bytes())
        );
    }
}
