//! Many values in one call, which keeps the vectors full when each value is short.

use alloc::vec::Vec;

use super::chunks::all_or_nothing;
use super::{Decoder, Encoder};
use crate::Error;

impl Encoder {
    /// Encodes each of the values that `separator` divides, and appends them, divided alike.
    /// With a newline or NUL as the separator, one run of the kernel usually does them all.
    ///
    /// ```
    /// let mut out = Vec::new();
    /// urlens::Encoder::FORM.encode_records_into(b"a b\nc&d\n", b'\n', &mut out)?;
    /// assert_eq!(out, b"a+b\nc%26d\n");
    /// # Ok::<(), urlens::Error>(())
    /// ```
    ///
    /// # Errors
    /// The first of [`Self::encode_bytes`], with its span in `records`. `out` is then unchanged.
    pub fn encode_records_into(
        &self,
        records: &[u8],
        separator: u8,
        out: &mut Vec<u8>,
    ) -> Result<(), Error> {
        if separator.is_ascii_control() && self.encode_across_records(records, separator, out) {
            return Ok(());
        }
        each_record(records, separator, out, |record, out| {
            self.encode_bytes_into(record, out)
        })
    }
}

impl Decoder {
    /// Decodes each of the values that `separator` divides, and appends them, divided alike.
    /// With a newline or NUL as the separator, one run of the kernel usually does them all.
    ///
    /// ```
    /// let mut out = Vec::new();
    /// urlens::Decoder::FORM.decode_records_into(b"a+b\nc%26d\n", b'\n', &mut out)?;
    /// assert_eq!(out, b"a b\nc&d\n");
    /// # Ok::<(), urlens::Error>(())
    /// ```
    ///
    /// # Errors
    /// The first of [`Self::decode_bytes`], with its span in `records`. `out` is then unchanged.
    pub fn decode_records_into(
        &self,
        records: &[u8],
        separator: u8,
        out: &mut Vec<u8>,
    ) -> Result<(), Error> {
        // No escape or character can reach across a control character.
        if separator.is_ascii_control() && self.decode_in_kernel(records, out) {
            return Ok(());
        }
        each_record(records, separator, out, |record, out| {
            self.decode_bytes_into(record, out)
        })
    }
}

fn each_record(
    records: &[u8],
    separator: u8,
    out: &mut Vec<u8>,
    convert: impl Fn(&[u8], &mut Vec<u8>) -> Result<(), Error>,
) -> Result<(), Error> {
    all_or_nothing(out, |out| {
        let mut offset = 0;
        for ended in records.split_inclusive(|&byte| byte == separator) {
            let record = ended.strip_suffix(&[separator]).unwrap_or(ended);
            convert(record, out).map_err(|error| error.shifted(offset))?;
            out.extend_from_slice(&ended[record.len()..]);
            offset += ended.len();
        }
        Ok(())
    })
}
