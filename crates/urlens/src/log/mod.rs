//! Lines of an access log: finding the URLs in them, and making those readable.
//!
//! No format is assumed, so Common and Combined Log Format, LTSV, JSON and W3C logs all work.

mod display;
mod find;
mod transcode;
mod unescape;

pub use display::LineDisplay;
pub use find::urls;
#[cfg(feature = "diagnose")]
pub(crate) use unescape::logged_byte;
