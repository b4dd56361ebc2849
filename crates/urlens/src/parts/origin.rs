//! The unit of trust on the web.

use alloc::string::String;
use core::fmt;

use super::scheme::default_port;

/// A scheme, host and port (RFC 6454). Only `http`, `https`, `ws`, `wss` and `ftp` have one; any
/// other URL has an opaque origin, which is not even the same as itself.
///
/// ```
/// let origin = urlens::Uri::parse("HTTPS://user@Example.com:443/a")?.origin().unwrap();
/// assert_eq!(origin.to_string(), "https://example.com");
/// assert_eq!(origin.port(), 443);
/// # Ok::<(), urlens::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Origin {
    scheme: String,
    host: String,
    port: u16,
}

impl Origin {
    /// From normalized parts.
    pub(crate) fn new(scheme: &str, host: &str, port: Option<u16>) -> Option<Self> {
        let default = default_port(scheme).filter(|_| !host.is_empty())?;
        Some(Self {
            scheme: scheme.into(),
            host: host.into(),
            port: port.unwrap_or(default),
        })
    }

    /// The scheme, in lower case.
    pub fn scheme(&self) -> &str {
        &self.scheme
    }

    /// The host, with its ASCII letters in lower case.
    pub fn host(&self) -> &str {
        &self.host
    }

    /// The port, or the scheme's default.
    pub fn port(&self) -> u16 {
        self.port
    }
}

/// As in an `Origin` header, without a default port.
impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}://{}", self.scheme, self.host)?;
        if default_port(&self.scheme) != Some(self.port) {
            write!(f, ":{}", self.port)?;
        }
        Ok(())
    }
}
