//! The decoding of `pass`.

use alloc::string::String;
use alloc::vec::Vec;

use super::decode::{Plus, check_escapes, decoded};
use crate::Error;
use crate::error::Cause;

/// Where an action or a listener sends a request.
///
/// ```
/// let pass = urlens::route::Pass::parse("routes/a%2Fb+c")?;
/// assert_eq!(pass.segments().unwrap(), ["routes", "a/b+c"]);
/// # Ok::<(), urlens::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pass {
    text: String,
    segments: Option<Vec<String>>,
}

impl Pass {
    /// Splits at `/`, then decodes each segment.
    ///
    /// # Errors
    ///
    /// [`InvalidRules`](crate::ErrorKind::InvalidRules) for a malformed escape, an empty segment,
    /// or a form that could name nothing in any configuration.
    pub fn parse(text: &str) -> Result<Self, Error> {
        let is_constant = !text.contains(['$', '`']);
        Ok(Self {
            segments: is_constant.then(|| segments(text)).transpose()?,
            text: text.into(),
        })
    }

    /// As it is written.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// The decoded segments. `None` if it has variables or is a JavaScript template, since Unit
    /// decodes it only after filling those in for a request.
    pub fn segments(&self) -> Option<&[String]> {
        self.segments.as_deref()
    }
}

fn segments(text: &str) -> Result<Vec<String>, Error> {
    check_escapes(text)?;
    let (mut segments, mut at) = (Vec::new(), 0);
    // No form has four, so the rest need not be split.
    for written in text.splitn(4, '/') {
        let span = at..at + written.len();
        at = span.end + 1;
        if written.is_empty() {
            return Err(Error::new(Cause::PassEmptySegment, span));
        }
        // Names are JSON strings, so other bytes name nothing.
        let name = String::from_utf8(decoded(written, Plus::Literal));
        segments.push(name.map_err(|_| Error::new(Cause::PassNowhere, span))?);
    }
    match (segments.first().map(String::as_str), segments.len()) {
        (Some("routes"), 1 | 2) | (Some("upstreams"), 2) | (Some("applications"), 2 | 3) => {
            Ok(segments)
        }
        _ => Err(Error::new(Cause::PassShape, 0..text.len())),
    }
}
