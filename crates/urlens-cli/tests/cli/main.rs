//! The real binary, as people use it.

mod codec;
mod help;
#[cfg(unix)]
mod manual;
mod records;
mod streaming;
mod support;
#[cfg(unix)]
mod terminal;
mod urls;
