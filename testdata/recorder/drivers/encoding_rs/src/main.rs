//! Driver for the Encoding Standard's tables. The first argument is an encoding's label.

use std::error::Error;
use std::io::{self, BufWriter, Write};

use encoding_rs::{Encoding, mem};

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let label = arguments.next().ok_or("no label")?;
    let encoding = Encoding::for_label(label.as_bytes()).ok_or("unknown label")?;
    let encodes = arguments.next().ok_or("no operation")? == "encode";
    let mut out = BufWriter::new(io::stdout().lock());
    writeln!(out, "encoding_rs")?;
    for line in io::stdin().lines() {
        let input = String::from_utf8(hex::decode(line?)?)?;
        let output = if encodes {
            let (bytes, _, lacking) = encoding.encode(&input);
            mem::decode_latin1(if lacking { &[] } else { &bytes }).into_owned()
        } else {
            let bytes = mem::encode_latin1_lossy(&input);
            encoding.decode_without_bom_handling(&bytes).0.into_owned()
        };
        writeln!(out, "{}", hex::encode(output))?;
    }
    Ok(out.flush()?)
}
