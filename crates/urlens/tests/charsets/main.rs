//! Legacy charsets: converting, each runtime's tables, and detection.

mod converting;
mod detection;
mod logs;
mod tables;
mod urls;
