//! Each format reads any input, and undoes what it writes.
#![no_main]

use libfuzzer_sys::fuzz_target;
use urlens::Charset;
use urlens::escape::Format;
use urlens_fuzz::{checked, pick};

fuzz_target!(|input: ([u8; 2], &[u8])| {
    let ([format, charset], bytes) = input;
    let format = *pick(Format::all(), format);
    checked(format.unescape_bytes(bytes), bytes);
    let converting = format.with_charset(*pick(Charset::all(), charset));
    checked(converting.unescape_bytes(bytes), bytes);
    checked(converting.escape_bytes(bytes), bytes);

    if (format.holds_bytes() || str::from_utf8(bytes).is_ok())
        && let Some(escaped) = checked(format.escape_bytes(bytes), bytes)
    {
        assert_eq!(format.unescape_bytes(&escaped).unwrap(), bytes, "{format}");
    }
});
