//! The real binary, as people use it.

mod charsets;
mod codec;
mod edit;
mod escape;
mod expand;
mod help;
#[cfg(unix)]
mod manual;
mod nkf;
mod query;
mod records;
mod routes;
mod streaming;
mod support;
#[cfg(unix)]
mod terminal;
mod urls;
