//! The escapes other than percent-encoding.
