//! Raw Punycode (RFC 3492): one label, with no `xn--` and no mapping or checks. For a domain, use
//! [`to_ascii`](super::to_ascii) and [`to_unicode`](super::to_unicode).
//!
//! ```
//! use urlens::host::punycode;
//!
//! assert_eq!(punycode::encode("bücher")?, "bcher-kva");
//! assert_eq!(punycode::decode("bcher-kva")?, "bücher");
//! # Ok::<(), urlens::Error>(())
//! ```

use alloc::string::String;

use super::domain::check_length;
use crate::Error;
use crate::error::Cause;

/// Encodes a label.
///
/// # Errors
/// If it is longer than 16 KiB, or so long that Punycode's numbers overflow.
pub fn encode(label: &str) -> Result<String, Error> {
    check_length(label)?;
    idna::punycode::encode_str(label).ok_or_else(|| Error::new(Cause::LongLabel, 0..label.len()))
}

/// Decodes a label.
///
/// # Errors
/// If it is not Punycode, or is longer than 16 KiB.
pub fn decode(label: &str) -> Result<String, Error> {
    check_length(label)?;
    idna::punycode::decode_to_string(label)
        .ok_or_else(|| Error::new(Cause::Punycode, 0..label.len()))
}
