//! The `urlens` command.

fn main() -> std::process::ExitCode {
    urlens_cli::main(&std::env::args_os().collect::<Vec<_>>()).into()
}
