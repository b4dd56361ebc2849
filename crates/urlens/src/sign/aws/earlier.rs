//! The signature that a request has already, from which it can be made again.

use alloc::string::String;

use crate::sign::{Pair, Request, value_of};

pub(super) struct Earlier {
    pub(super) is_in_query: bool,
    pub(super) signed_headers: Option<String>,
    pub(super) signature: Option<String>,
    /// That of the query.
    pub(super) time: Option<String>,
    /// `key id/date/region/service/aws4_request`
    credential: Option<String>,
}

impl Earlier {
    pub(super) fn of(request: &Request, query: &[Pair]) -> Self {
        let time = value_of(query, super::DATE);
        if let Some(credential) = value_of(query, "X-Amz-Credential") {
            return Self {
                is_in_query: true,
                signed_headers: value_of(query, "X-Amz-SignedHeaders"),
                signature: value_of(query, "X-Amz-Signature"),
                time,
                credential: Some(credential),
            };
        }
        let header = request
            .header("authorization")
            .and_then(|it| it.strip_prefix(super::ALGORITHM));
        let field = |name: &str| {
            header?
                .split([',', ' '])
                .find_map(|it| it.strip_prefix(name))
                .map(String::from)
        };
        Self {
            is_in_query: false,
            signed_headers: field("SignedHeaders="),
            signature: field("Signature="),
            time,
            credential: field("Credential="),
        }
    }

    pub(super) fn exists(&self) -> bool {
        self.credential.is_some()
    }

    pub(super) fn region(&self) -> Option<&str> {
        self.credential.as_ref()?.rsplit('/').nth(2)
    }

    pub(super) fn service(&self) -> Option<&str> {
        self.credential.as_ref()?.rsplit('/').nth(1)
    }

    pub(super) fn key_id(&self) -> Option<&str> {
        self.credential.as_ref()?.split('/').next()
    }
}
