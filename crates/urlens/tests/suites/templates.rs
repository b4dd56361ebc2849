//! The suites for RFC 6570.

use crate::Check;

pub const SUITES: &[(&str, usize, Check)] = &[];
