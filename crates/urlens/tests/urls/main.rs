//! URLs as structures, through the public API.

mod browser;
mod field_cases;
mod laws;
mod random;
mod readable;
mod rfc;
mod traits;
