//! Legacy charsets: converting, each runtime's tables, and detection.

mod detection;
mod tables;
