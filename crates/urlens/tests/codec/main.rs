//! The codec through its public API.

mod dialects;
mod errors;
mod field_cases;
mod laws;
mod recorded;
