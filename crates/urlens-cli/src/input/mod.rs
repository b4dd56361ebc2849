//! From files as people save them to blocks of records.

mod gzip;
mod progress;
mod reader;
mod source;
mod utf16;

pub use progress::Progress;
pub use reader::{Block, Framing, RECORD_LIMIT, Reader, SKIP_LIMIT};
pub use source::{Text, open, open_counted, open_text, read_document};
