//! When, where and for which service a request is signed.

use alloc::format;
use alloc::string::String;

use super::earlier::Earlier;
use super::{DATE, Signer, endpoint, time};
use crate::Error;
use crate::sign::Request;

/// Each part is from the signer, else from the request, else from a default.
pub(super) struct Scope {
    pub(super) time: Option<String>,
    pub(super) region: Option<String>,
    pub(super) service: Option<String>,
}

impl Scope {
    pub(super) fn of(signer: &Signer, request: &Request, earlier: &Earlier) -> Result<Self, Error> {
        let host = request.host()?.to_ascii_lowercase();
        let (host_service, host_region) = endpoint::service_and_region(&host);
        let service = signer
            .service
            .as_deref()
            .or(earlier.service())
            .or(host_service);
        let region = signer
            .region
            .as_deref()
            .or(earlier.region())
            .or(host_region);
        let time = match (
            signer.time.as_ref().or(earlier.time.as_ref()),
            request.header(DATE),
        ) {
            (Some(time), _) => Some(time::basic(time)),
            (_, Some(time)) => {
                Some(time::basic(time).map_err(|error| error.with_span(request.span_of(DATE))))
            }
            _ => signer.default_time.as_deref().map(time::basic),
        };
        Ok(Self {
            time: time.transpose()?,
            region: region
                .or(signer.default_region.as_deref())
                .map(String::from),
            service: service.map(String::from),
        })
    }

    /// `date/region/service/aws4_request`
    pub(super) fn text(&self) -> Option<String> {
        let (time, region, service) = (
            self.time.as_ref()?,
            self.region.as_ref()?,
            self.service.as_ref()?,
        );
        Some(format!("{}/{region}/{service}/aws4_request", &time[..8]))
    }
}
