//! The other escapes that are met around URLs.
