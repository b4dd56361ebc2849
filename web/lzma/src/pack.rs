//! Compresses standard input to standard output. The argument `tables` says that it is no code.

use std::io::{self, Read, Write};

use lzma_rust2::{LzmaOptions, LzmaWriter};

fn main() -> io::Result<()> {
    let mut module = Vec::new();
    io::stdin().read_to_end(&mut module)?;
    let mut options = LzmaOptions::with_preset(9);
    options.dict_size = 2 << 20;
    options.nice_len = LzmaOptions::NICE_LEN_MAX;
    // The best that were measured. Code has no alignment, and most tables are of 16-bit numbers.
    let is_tables = std::env::args().any(|it| it == "tables");
    (options.lc, options.lp, options.pb) = if is_tables { (0, 1, 1) } else { (3, 0, 0) };
    let mut writer = LzmaWriter::new_use_header(io::stdout(), &options, Some(module.len() as u64))?;
    writer.write_all(&module)?;
    writer.finish()?.flush()
}
