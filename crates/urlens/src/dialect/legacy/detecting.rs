//! Decoding each value of a text in the charset that it seems to be in.

use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

use super::decoding::keep_escaped;
use crate::charset::detect::likeliest;
use crate::charset::values::{Evidence, LegacyValues};
use crate::charset::{Detection, Hints, detect};
use crate::dialect::{BadUtf8, Decoder};
use crate::error::Cause;
use crate::{Charset, Error};

/// Keeping every reading of every value of a long text would take gigabytes.
const MOST_REPORTED: usize = 100;

/// Decoded text, and how its charsets were chosen. Made by [`Decoder::decode_detecting`].
#[derive(Clone, Debug)]
pub struct Detected {
    text: String,
    values: Vec<(Range<usize>, Detection)>,
}

impl Detected {
    /// What [`Decoder::decode_detecting`] reports, without the text, which costs far more.
    #[doc(hidden)]
    pub fn without_text(encoded: &[u8], hints: &Hints) -> Self {
        let evidence = Evidence::of(encoded, hints);
        let (mut legacy, mut bytes) = (LegacyValues::of(encoded), Vec::new());
        let values = core::iter::from_fn(|| {
            let span = legacy.next(&mut bytes)?;
            let detection = detect(&bytes, evidence.hints_at(span.start));
            Some((span, detection))
        });
        Self {
            text: String::new(),
            values: values.take(MOST_REPORTED).collect(),
        }
    }

    /// The decoded text. The escapes of a value that fits no charset are still there.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// UTF-8 if every value is in that, and else the first other charset that was found. `None` if
    /// none was.
    pub fn charset(&self) -> Option<Charset> {
        if self.values.is_empty() {
            return Some(Charset::UTF_8);
        }
        self.values
            .iter()
            .find_map(|(_, detection)| Some(detection.best()?.charset()))
    }

    /// The first 100 values that are not UTF-8: the span of each in the input, and its readings.
    pub fn values(&self) -> impl Iterator<Item = (Range<usize>, &Detection)> {
        self.values
            .iter()
            .map(|(span, detection)| (span.clone(), detection))
    }
}

impl From<Detected> for String {
    fn from(detected: Detected) -> Self {
        detected.text
    }
}

impl Decoder {
    /// Decodes a value, a query or a whole URL, with each value in the charset that it
    /// [seems](detect) to be in. A value ends at a raw `&`, `=`, `/`, `?`, `#`, `;`, `"` or white
    /// space. [What the URL says](Hints::with_url) and its other values are added to `hints`.
    ///
    /// ```
    /// use urlens::Decoder;
    /// use urlens::charset::Hints;
    ///
    /// let query = b"a=%82%B1%82%F1%82%C9%82%BF%82%CD&b=%ED%95%9C&c=%FF%81%00";
    /// let detected = Decoder::FORM.decode_detecting(query, &Hints::new())?;
    /// assert_eq!(detected.text(), "a=こんにちは&b=한&c=%FF%81%00");
    /// # Ok::<(), urlens::Error>(())
    /// ```
    ///
    /// # Errors
    /// Where the dialect refuses an escape, or cannot work in the charset that was found.
    pub fn decode_detecting(&self, encoded: &[u8], hints: &Hints) -> Result<Detected, Error> {
        let (mut text, mut values) = (Vec::new(), Vec::new());
        let choose = |span, bytes: &[u8], hints: &Hints| {
            if values.len() == MOST_REPORTED {
                return likeliest(bytes, hints);
            }
            let detection = detect(bytes, hints);
            let charset = detection.best().map(|best| best.charset());
            values.push((span, detection));
            charset
        };
        self.decode_values(
            encoded,
            (&Evidence::of(encoded, hints), 0),
            choose,
            &mut text,
        )?;
        let text = String::from_utf8(text)
            .map_err(|_| Error::new(Cause::DecodedNotUtf8, 0..encoded.len()))?;
        Ok(Detected { text, values })
    }

    /// `encoded` starts at `offset` in the URL that `evidence` is about.
    pub(crate) fn decode_values(
        &self,
        encoded: &[u8],
        (evidence, offset): (&Evidence, usize),
        mut choose: impl FnMut(Range<usize>, &[u8], &Hints) -> Option<Charset>,
        out: &mut Vec<u8>,
    ) -> Result<(), Error> {
        let utf8 = self.clone().with_charset(Charset::UTF_8);
        let decode = |decoder: &Self, span: Range<usize>, out: &mut Vec<u8>| {
            decoder
                .decode_bytes_into(&encoded[span.clone()], out)
                .map_err(|error| error.shifted(span.start))
        };
        let (mut values, mut bytes, mut at) = (LegacyValues::of(encoded), Vec::new(), 0);
        while let Some(span) = values.next(&mut bytes) {
            decode(&utf8, at..span.start, out)?;
            at = span.end;
            match choose(span.clone(), &bytes, evidence.hints_at(offset + span.start)) {
                Some(charset) => decode(&self.clone().with_charset(charset), span, out)?,
                None => {
                    // Only the syntax is checked: half decoded, binary data could not be restored.
                    decode(
                        &utf8.clone().with_bad_utf8(BadUtf8::Replace),
                        span.clone(),
                        &mut Vec::new(),
                    )?;
                    match str::from_utf8(&encoded[span.clone()]) {
                        Ok(written) => out.extend_from_slice(written.as_bytes()),
                        Err(_) => keep_escaped(&encoded[span], out),
                    }
                }
            }
        }
        decode(&utf8, at..encoded.len(), out)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_report_is_the_same_without_the_text() {
        let query = "a=%FF%81%00&b=%ED%95%9C&c=%93%8C%8B%9E&d=caf%E9&".repeat(50);
        let whole = Decoder::FORM
            .decode_detecting(query.as_bytes(), &Hints::new())
            .unwrap();
        let brief = Detected::without_text(query.as_bytes(), &Hints::new());
        assert_eq!(brief.values.len(), MOST_REPORTED);
        assert_eq!(
            alloc::format!("{:?}", brief.values),
            alloc::format!("{:?}", whole.values)
        );
    }
}
