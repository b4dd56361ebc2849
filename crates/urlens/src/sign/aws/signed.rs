//! What signing gives.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

/// Every string of a signature that could be made with what was known.
///
/// A session token is part of the request, and so of these strings. `Debug` leaves them out.
#[derive(Clone)]
pub struct Signed {
    pub(super) service: Option<String>,
    pub(super) region: Option<String>,
    pub(super) canonical_uri: String,
    pub(super) canonical_query: Option<String>,
    pub(super) canonical_headers: String,
    pub(super) signed_headers: String,
    pub(super) canonical_request: Option<String>,
    pub(super) string_to_sign: Option<String>,
    pub(super) signature: Option<String>,
    pub(super) headers: Vec<(&'static str, String)>,
    pub(super) presigned_url: Option<String>,
    pub(super) matches: Option<bool>,
    pub(super) missing: Vec<&'static str>,
    pub(super) warnings: Vec<&'static str>,
}

impl Signed {
    /// The service whose rules were followed, if it is known.
    pub fn service(&self) -> Option<&str> {
        self.service.as_deref()
    }

    /// The region in the scope, if it is known.
    pub fn region(&self) -> Option<&str> {
        self.region.as_deref()
    }

    /// The canonical form of the path.
    pub fn canonical_uri(&self) -> &str {
        &self.canonical_uri
    }

    /// The canonical form of the query. That of a presigned URL needs all that a signature does,
    /// except the secret key.
    pub fn canonical_query(&self) -> Option<&str> {
        self.canonical_query.as_deref()
    }

    /// A line for each signed header, each ending in a newline.
    pub fn canonical_headers(&self) -> &str {
        &self.canonical_headers
    }

    /// Their names, with `;` between them.
    pub fn signed_headers(&self) -> &str {
        &self.signed_headers
    }

    /// The canonical request. Without a time it has no `x-amz-date`.
    pub fn canonical_request(&self) -> Option<&str> {
        self.canonical_request.as_deref()
    }

    /// The string to sign, which needs the time, the region and the service.
    pub fn string_to_sign(&self) -> Option<&str> {
        self.string_to_sign.as_deref()
    }

    /// The signature in hex, which also needs credentials.
    pub fn signature(&self) -> Option<&str> {
        self.signature.as_deref()
    }

    /// The headers that the request must gain or have replaced, with `Authorization` last. None
    /// without a signature.
    pub fn headers(&self) -> impl Iterator<Item = (&str, &str)> {
        self.headers.iter().map(|(name, value)| (*name, &**value))
    }

    /// The URL with its signature, if it was presigned.
    pub fn presigned_url(&self) -> Option<&str> {
        self.presigned_url.as_deref()
    }

    /// For a request that was signed already, whether its signature is this one. The comparison is
    /// for debugging, and does not take constant time.
    pub fn matches(&self) -> Option<bool> {
        self.matches
    }

    /// What a signature still needs, of `date`, `region`, `service` and `credentials`.
    pub fn missing(&self) -> &[&str] {
        &self.missing
    }

    /// Where the request leaves room for a client or a server to see it otherwise, for people.
    pub fn warnings(&self) -> &[&str] {
        &self.warnings
    }
}

impl fmt::Debug for Signed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Signed")
            .field("canonical_uri", &self.canonical_uri)
            .field("signed_headers", &self.signed_headers)
            .field("missing", &self.missing)
            .finish_non_exhaustive()
    }
}
