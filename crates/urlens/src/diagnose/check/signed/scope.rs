//! The time, the lifetime and the region of a signature of version 4.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::{Check, SIGN_AGAIN, Signed};
use crate::diagnose::finding::quoted;
use crate::diagnose::outline::Outline;
use crate::sign::aws::{endpoint, time};

const WEEK: u32 = 604_800;

impl Check<'_, '_> {
    pub(super) fn expiry(&mut self, signed: &Signed<'_>) {
        if let Some((span, expires)) = signed
            .text("Expires")
            .filter(|(_, it)| !it.parse().is_ok_and(|it: u32| it <= WEEK))
        {
            let message = || {
                format!(
                    "a signature lasts at most a week, {WEEK} seconds, and this one asks for {}",
                    quoted(&expires)
                )
            };
            self.at_risk(
                span,
                message,
                "a time, or milliseconds, were given in place of seconds",
                "sign for a week at most",
            );
        }
    }

    pub(super) fn scope(&mut self, signed: &Signed<'_>, outline: &Outline) {
        let date = signed.text("Date");
        if let Some((span, _)) = date
            .clone()
            .filter(|(_, date)| !time::basic(date).is_ok_and(|basic| basic == *date))
        {
            return self.at_risk(
                span,
                || "the signature's time is not like 20150830T123600Z".into(),
                "it was formatted another way, or changed",
                SIGN_AGAIN,
            );
        }
        let Some((span, credential)) = signed
            .text("Credential")
            .filter(|(_, it)| !it.contains("%2F"))
        else {
            return;
        };
        let [_, day, region, _, _] = credential.splitn(6, '/').collect::<Vec<_>>()[..] else {
            return self.at_risk(
                span,
                || "the signature's credential is not key/date/region/service/request".into(),
                "the key's id or the region was empty or had a slash, or the URL was cut",
                SIGN_AGAIN,
            );
        };
        if let Some((_, date)) = date.filter(|(_, date)| date[..8] != *day) {
            let message = || {
                format!(
                    "the signature's scope is for the day {}, but its time is {date}",
                    quoted(day)
                )
            };
            self.at_risk(
                span.clone(),
                message,
                "one is in local time, or the clock was read twice around midnight",
                "take both from one reading of the clock, in UTC",
            );
        }
        let host = outline
            .authority
            .as_ref()
            .map(|it| String::from_utf8_lossy(&self.text[it.host.clone()]).to_ascii_lowercase());
        if let Some(served) = host
            .as_deref()
            .and_then(|host| endpoint::service_and_region(host).1)
            .filter(|served| *served != region)
        {
            let message = || {
                format!(
                    "the signature is for the region {}, but the host is in {}",
                    quoted(region),
                    quoted(served)
                )
            };
            self.at_risk(
                span,
                message,
                "the client has another region, or the host was changed after signing",
                "sign with the host's region",
            );
        }
    }
}
