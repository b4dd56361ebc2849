//! The one part of a URL that a page's charset affects: the query.

use super::{Input, Url};
use crate::dialect::Unmappable;
use crate::{Charset, Encoder, Error};

impl Url {
    /// Parses as a browser does on a page in `charset`. The query of an `http`, `https`, `ftp` or
    /// `file` URL is written in that charset; everything else is UTF-8.
    ///
    /// `report` is given what [`Self::parse_reporting`] reports. A character that the charset lacks
    /// becomes `%26%23NNN%3B`, and the first such is reported too.
    ///
    /// ```
    /// use urlens::{Charset, Url};
    ///
    /// let url = Url::parse_in("https://a.example/é?é", None, Charset::WINDOWS_1252, |_| ())?;
    /// assert_eq!(url, "https://a.example/%C3%A9?%E9");
    /// # Ok::<(), urlens::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`Self::parse`].
    pub fn parse_in(
        text: &str,
        base: Option<&Self>,
        charset: Charset,
        mut report: impl FnMut(Error),
    ) -> Result<Self, Error> {
        let mut url = Self::parse_reporting(text, base, &mut report)?;
        let input = Input::trimmed(text);
        let before_fragment = input.text.split('#').next().unwrap_or_default();
        if let Some((path, query)) = before_fragment.split_once('?')
            && url.is_special()
            && !matches!(url.scheme(), "ws" | "wss")
        {
            let encoder = Encoder::WHATWG_SPECIAL_QUERY.with_charset(charset);
            url.set_query(Some(&encoder.encode(query)?));
            if let Err(lacking) = encoder.with_unmappable(Unmappable::Refuse).encode(query) {
                report(input.locate(lacking.shifted(path.len() + 1)));
            }
        }
        Ok(url)
    }
}
