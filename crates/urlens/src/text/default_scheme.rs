//! Supplying the scheme that people leave out.

use alloc::borrow::Cow;
use alloc::format;

use crate::parts::scheme;

/// Schemes whose text can be a short number, which must not be taken for a port.
const NUMBER_SCHEMES: [&str; 4] = ["tel", "sms", "fax", "callto"];

/// Puts `scheme` in front of a text that starts with a host, or with `//`. Any other text, such as
/// a whole URL or a `/path`, is borrowed as it is. A name, a colon and up to five digits count as a
/// host and a port, except under `tel`, `sms`, `fax` and `callto`.
///
/// ```
/// use urlens::with_default_scheme;
///
/// assert_eq!(with_default_scheme("localhost:3000/a", "http"), "http://localhost:3000/a");
/// assert_eq!(with_default_scheme("mailto:kim@example.com", "http"), "mailto:kim@example.com");
/// ```
pub fn with_default_scheme<'a>(text: &'a str, scheme: &str) -> Cow<'a, str> {
    if text.starts_with("//") {
        format!("{scheme}:{text}").into()
    } else if is_clearly_relative(text) || has_scheme(text) {
        text.into()
    } else {
        format!("{scheme}://{text}").into()
    }
}

/// Whether the text cannot be taken to start with a host.
pub(super) fn is_clearly_relative(text: &str) -> bool {
    matches!(text.split(['/', '?', '#']).next(), Some("" | "." | ".."))
}

fn has_scheme(text: &str) -> bool {
    let (with_colon, rest) = text.split_at(scheme::end(text.as_bytes()));
    let Some(name) = with_colon.strip_suffix(':') else {
        return false;
    };
    let port = rest.split(['/', '?', '#']).next().unwrap_or_default();
    let is_port = (1..=5).contains(&port.len()) && port.bytes().all(|byte| byte.is_ascii_digit());
    !is_port
        || NUMBER_SCHEMES
            .iter()
            .any(|known| known.eq_ignore_ascii_case(name))
}
