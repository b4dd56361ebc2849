//! Compresses standard input to standard output.

use std::io::{self, Read, Write};

use lzma_rust2::{LzmaOptions, LzmaWriter};

fn main() -> io::Result<()> {
    let mut module = Vec::new();
    io::stdin().read_to_end(&mut module)?;
    let mut options = LzmaOptions::with_preset(9);
    options.dict_size = 2 << 20;
    options.nice_len = LzmaOptions::NICE_LEN_MAX;
    // The best that was measured: a third of the module is tables of 16-bit numbers.
    (options.lc, options.lp, options.pb) = (1, 1, 1);
    let mut writer = LzmaWriter::new_use_header(io::stdout(), &options, Some(module.len() as u64))?;
    writer.write_all(&module)?;
    writer.finish()?.flush()
}
