//! The real binary, as people use it.

mod audit;
mod charsets;
mod codec;
mod edit;
mod escape;
mod expand;
mod explain;
mod help;
#[cfg(unix)]
mod manual;
mod nkf;
mod query;
mod records;
mod routes;
mod sign;
mod sign_diff;
mod streaming;
mod support;
#[cfg(unix)]
mod terminal;
mod urls;
mod why;
