//! From a request to its signature, step by step, as far as what is known allows.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use sha2::{Digest, Sha256};

use super::earlier::Earlier;
use super::{ALGORITHM, Payload, Signed, Signer, canonical, endpoint, time};
use crate::error::{Cause, causes};
use crate::sign::{Pair, Request, encoded, mac, sorted_query, strict_pairs, value_of};
use crate::uri::sets;
use crate::{Encoder, Error};

causes! {
    InvalidRequest {
        SignedHeaderAbsent: "expected the header `{}`, which the request's signature covers",
            "add it, with the value that it was sent with";
    }
}

const DATE: &str = "X-Amz-Date";
const TOKEN: &str = "X-Amz-Security-Token";
const CONTENT_HASH: &str = "X-Amz-Content-SHA256";
const SIGNATURE: &str = "X-Amz-Signature";
const UNSIGNED_PAYLOAD: &str = "UNSIGNED-PAYLOAD";

pub(super) fn sign(signer: &Signer, request: &Request) -> Result<Signed, Error> {
    let mut query: Vec<Pair> = strict_pairs(request.query.as_bytes()).collect();
    let earlier = Earlier::of(request, &query);
    query.retain(|(name, _)| name != SIGNATURE);
    let host = request.host()?;
    let lower_host = host.to_ascii_lowercase();
    let (host_service, host_region) = endpoint::service_and_region(&lower_host);
    let service = signer
        .service
        .as_deref()
        .or(earlier.service())
        .or(host_service);
    let region = signer
        .region
        .as_deref()
        .or(earlier.region())
        .or(host_region)
        .or(signer.default_region.as_deref());
    let in_query = value_of(&query, DATE);
    let stated = signer
        .time
        .as_deref()
        .or(in_query.as_deref())
        .or(request.header(DATE));
    let time = stated
        .or(signer.default_time.as_deref())
        .map(time::basic)
        .transpose()?;
    let scope = match (&time, region, service) {
        (Some(time), Some(region), Some(service)) => {
            Some(format!("{}/{region}/{service}/aws4_request", &time[..8]))
        }
        _ => None,
    };
    let key_id = signer
        .key
        .as_ref()
        .map(|(id, _)| &**id)
        .or(earlier.key_id());
    let credential = key_id
        .zip(scope.as_ref())
        .map(|(id, scope)| format!("{id}/{scope}"));

    let is_s3 =
        service.is_some_and(|name| name == "s3" || name.starts_with("s3-") || name == "s3express");
    let presigns = signer.expires.is_some() || earlier.is_in_query;
    let encodes_again = signer.encodes_again.unwrap_or(!is_s3);
    let payload = signer.payload.or(is_s3.then_some(if presigns {
        Payload::Unsigned
    } else {
        Payload::HashInHeader
    }));
    let content_hash = match (request.header(CONTENT_HASH), payload) {
        (Some(given), _) => given.into(),
        (None, Some(Payload::Unsigned)) => UNSIGNED_PAYLOAD.into(),
        (None, _) => hex(&Sha256::digest(&request.body)),
    };

    // What the request gains, as headers or as parameters.
    let mut added = Vec::from_iter(time.clone().map(|time| (DATE, time)));
    if payload.is_some() && !presigns && !earlier.exists() && request.header(CONTENT_HASH).is_none()
    {
        added.push((CONTENT_HASH, content_hash.clone()));
    }
    let token = signer
        .token
        .as_ref()
        .filter(|_| !earlier.exists())
        .map(|token| (TOKEN, token.0.clone()));
    let (signed_token, late_token) = if signer.leaves_token_unsigned {
        (None, token)
    } else {
        (token, None)
    };
    added.extend(signed_token);

    let added_headers: Vec<_> = added
        .iter()
        .filter(|_| !presigns)
        .map(|(name, value)| (name.to_ascii_lowercase(), value))
        .collect();
    let is_replaced =
        |name: &str| name == "host" || added_headers.iter().any(|(added, _)| added == name);
    let own = request
        .headers
        .iter()
        .map(|(name, value)| (&**name, &**value))
        .filter(|(name, _)| !is_replaced(name));
    let all = own
        .chain(
            added_headers
                .iter()
                .map(|(name, value)| (&**name, &***value)),
        )
        .chain([("host", host)]);
    let headers = canonical::headers(all, earlier.signed_headers.as_deref());
    let mut listed = earlier
        .signed_headers
        .iter()
        .flat_map(|names| names.split(';'));
    if let Some(absent) = listed.find(|name| !headers.contains_key(name)) {
        let shown: String = absent.escape_debug().take(60).collect();
        return Err(Error::new(Cause::SignedHeaderAbsent, 0..0).with_detail(shown));
    }

    let needs = [
        ("date", time.is_none()),
        ("region", region.is_none()),
        ("service", service.is_none()),
        ("credentials", signer.key.is_none()),
    ];
    let mut signed = Signed {
        service: service.map(String::from),
        region: region.map(String::from),
        canonical_uri: canonical::uri(
            &request.path,
            signer.normalizes.unwrap_or(!is_s3),
            encodes_again,
        ),
        canonical_headers: headers
            .iter()
            .flat_map(|(name, value)| [name, ":", value, "\n"])
            .collect(),
        signed_headers: headers.keys().copied().collect::<Vec<_>>().join(";"),
        missing: needs
            .into_iter()
            .filter_map(|(name, is_missing)| is_missing.then_some(name))
            .collect(),
        ..Signed::default()
    };
    signed.warnings = warnings(request, &signed, signer, encodes_again);
    if presigns {
        let Some(credential) = &credential else {
            return Ok(signed);
        };
        added.extend([
            ("X-Amz-Algorithm", ALGORITHM.into()),
            ("X-Amz-Credential", credential.clone()),
            ("X-Amz-SignedHeaders", signed.signed_headers.clone()),
        ]);
        added.extend(
            signer
                .expires
                .map(|seconds| ("X-Amz-Expires", seconds.to_string())),
        );
        query.retain(|(name, _)| added.iter().all(|(added, _)| added != name));
        query.extend(
            added
                .drain(..)
                .map(|(name, value)| (name.into(), encoded(value))),
        );
    }
    let query = sorted_query(query);
    let lines = [
        &request.method,
        &signed.canonical_uri,
        &query,
        &signed.canonical_headers,
        &signed.signed_headers,
        &content_hash,
    ];
    let canonical_request = lines.map(String::as_str).join("\n");
    signed.string_to_sign = time.zip(scope.as_ref()).map(|(time, scope)| {
        format!(
            "{ALGORITHM}\n{time}\n{scope}\n{}",
            hex(&Sha256::digest(&canonical_request))
        )
    });
    signed.canonical_request = Some(canonical_request);

    if let (Some((_, secret)), Some(scope), Some(credential), Some(text)) =
        (&signer.key, scope, credential, &signed.string_to_sign)
    {
        let key = scope
            .split('/')
            .fold(format!("AWS4{}", secret.0).into_bytes(), |key, part| {
                mac::<Sha256>(&key, part)
            });
        let signature = hex(&mac::<Sha256>(&key, text));
        if presigns {
            let late: String = late_token
                .iter()
                .map(|(name, token)| format!("&{name}={}", encoded(token)))
                .collect();
            let (scheme, path) = (
                request.scheme.as_deref().unwrap_or("https"),
                path_to_send(&request.path, encodes_again),
            );
            signed.presigned_url = Some(format!(
                "{scheme}://{host}{path}?{query}{late}&{SIGNATURE}={signature}"
            ));
        } else {
            let authorization = format!(
                "{ALGORITHM} Credential={credential}, SignedHeaders={}, Signature={signature}",
                signed.signed_headers
            );
            signed.headers = added
                .into_iter()
                .chain(late_token)
                .chain([("Authorization", authorization)])
                .collect();
        }
        signed.matches = earlier.signature.map(|earlier| earlier == signature);
        signed.signature = Some(signature);
    }
    signed.canonical_query = Some(query);
    Ok(signed)
}

/// A server that encodes the path again must get it as it was signed.
fn path_to_send(path: &str, encodes_again: bool) -> String {
    if encodes_again {
        path.into()
    } else {
        canonical::uri(path, false, false)
    }
}

fn warnings(
    request: &Request,
    signed: &Signed,
    signer: &Signer,
    encodes_again: bool,
) -> Vec<&'static str> {
    let path = &request.path;
    let is_valid_path = Encoder::new(sets::PATH).keeping_escapes().encode(path) == *path;
    let rules_matter = || canonical::uri(path, true, true) != canonical::uri(path, false, false);
    let is_guess =
        signed.service.is_none() && (signer.normalizes.is_none() || signer.encodes_again.is_none());
    [
        (is_guess && rules_matter(), "the service is not known, so the path was normalized and encoded again; S3 does neither"),
        (
            encodes_again && !is_valid_path,
            "the path holds characters that a client will escape, after which the server encodes them again; give the path as it is sent",
        ),
        (!encodes_again && path.contains('+'), "a `+` in the path was signed as `%2B`; send it so, since S3 reads a bare one as a space"),
        (request.query.contains('+'), "a `+` in the query was signed as a space, as servers read it; write `%20` or `%2B`"),
    ]
    .into_iter()
    .filter_map(|(applies, warning)| applies.then_some(warning))
    .collect()
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}
