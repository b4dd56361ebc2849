//! What the `urlens` command and the JavaScript and Python packages share: how they read what a
//! user gives them, and the shape of their answers.
//!
//! Anything here may change in any release. The Rust API is the [`urlens`] crate.
#![allow(
    missing_docs,
    missing_debug_implementations,
    reason = "this is not an API"
)]

pub mod characters;
pub mod compare;
pub mod dialects;
pub mod escapes;
pub mod explain;
pub mod fields;
mod front;
pub mod jobs;
pub mod names;
pub mod query;
mod refusal;
pub mod sign_diff;
pub mod url;
pub mod why;

pub use front::Front;
pub use refusal::Refusal;
