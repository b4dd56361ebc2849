//! The HTML, Java, MIME and log escapes.

mod formats;
mod laws;
mod recorded;
