//! URI templates, without the public suites.

mod errors;
mod expansion;
mod laws;
