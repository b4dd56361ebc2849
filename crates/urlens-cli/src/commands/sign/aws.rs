//! `urlens sign aws`

use clap::{Args, value_parser};
use serde_json::Value;
use urlens::sign::Request;
use urlens::sign::aws::{Payload, Signed, Signer};

use super::report::Report;
use super::requests::RequestArgs;
use super::secrets::variable;
use crate::failure::{Fatal, Status};

/// The canonical request of AWS Signature Version 4, and its signature
///
/// Credentials come from AWS_ACCESS_KEY_ID, AWS_SECRET_ACCESS_KEY and AWS_SESSION_TOKEN. Without
/// them, or without a region or a date, it prints all that does not need them.
#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub struct Aws {
    /// The signing name, such as s3 or execute-api [default: from the request]
    #[arg(long, value_name = "NAME", value_parser = scope_part)]
    service: Option<String>,

    /// The region [default: from the request, AWS_REGION or AWS_DEFAULT_REGION]
    #[arg(long, value_name = "NAME", value_parser = scope_part)]
    region: Option<String>,

    /// The time, as 20150830T123600Z [default: from the request, or with credentials now]
    #[arg(long, value_name = "TIME")]
    date: Option<String>,

    /// Sign in the query, and give a URL
    #[arg(long)]
    presign: bool,

    /// How long a presigned URL works; implies --presign [default: 3600]
    #[arg(long, value_name = "SECONDS", value_parser = value_parser!(u32).range(1..=604_800))]
    expires: Option<u32>,

    /// Keep dot segments and repeated slashes, as S3 does
    #[arg(long)]
    no_normalize: bool,

    /// Remove them, as other services do
    #[arg(long, conflicts_with = "no_normalize")]
    normalize: bool,

    /// Give each byte of the path one escape, as S3 does
    #[arg(long)]
    single_encode: bool,

    /// Encode the path's escapes again, as other services do
    #[arg(long, conflicts_with = "single_encode")]
    double_encode: bool,

    /// Also send the body's hash as X-Amz-Content-SHA256, as S3 needs
    #[arg(long)]
    sign_body: bool,

    /// Leave the body unsigned
    #[arg(long, conflicts_with = "sign_body")]
    unsigned_payload: bool,

    /// Add the session token after signing, as a few services want
    #[arg(long)]
    unsigned_token: bool,

    #[command(flatten)]
    requests: RequestArgs,
}

const EXAMPLES: &str = "\
Examples:
  urlens sign aws 'https://bucket.s3.eu-west-1.amazonaws.com/a (1).txt'
  urlens sign aws --service execute-api -X PUT -H 'X-A: 1' --data hi https://a/b
  urlens sign aws --presign https://bucket.s3.eu-west-1.amazonaws.com/key
  urlens sign aws -f request.txt --get canonical_request";

fn scope_part(name: &str) -> Result<String, &'static str> {
    let is_word = !name.is_empty() && name.chars().all(|it| it.is_ascii_graphic() && it != '/');
    is_word
        .then(|| name.into())
        .ok_or("it is one word, without `/`")
}

impl Aws {
    pub fn run(self) -> Result<Status, Fatal> {
        let signer = self.signer()?;
        // A fault in the options would show in every request.
        let on_any =
            Request::new("GET", "https://example.com/").and_then(|request| signer.sign(&request));
        on_any.map_err(|error| Fatal::usage(format_args!("--date: {}", error.message())))?;
        self.requests
            .run(|request| Ok(report(&signer.sign(&request)?)))
    }

    fn signer(&self) -> Result<Signer, Fatal> {
        let mut signer = Signer::new();
        let default_region = variable("AWS_REGION")?.or(variable("AWS_DEFAULT_REGION")?);
        if let Some(service) = &self.service {
            signer = signer.with_service(service);
        }
        if let Some(region) = &self.region {
            signer = signer.with_region(region);
        }
        if let Some(region) = &default_region {
            signer = signer.with_default_region(region);
        }
        if let Some(time) = &self.date {
            signer = signer.with_date(time);
        }
        if self.normalize || self.no_normalize {
            signer = signer.with_normalize(self.normalize);
        }
        if self.double_encode || self.single_encode {
            signer = signer.with_double_encode(self.double_encode);
        }
        if self.sign_body || self.unsigned_payload {
            signer = signer.with_payload(if self.sign_body {
                Payload::HashInHeader
            } else {
                Payload::Unsigned
            });
        }
        if self.presign || self.expires.is_some() {
            signer = signer.with_presign(self.expires.unwrap_or(3600));
        }
        if let (Some(id), Some(secret)) = (
            variable("AWS_ACCESS_KEY_ID")?,
            variable("AWS_SECRET_ACCESS_KEY")?,
        ) {
            let now = jiff::Timestamp::now()
                .strftime("%Y%m%dT%H%M%SZ")
                .to_string();
            signer = signer
                .with_credentials(&id, &secret)
                .with_default_date(&now);
            if let Some(token) = variable("AWS_SESSION_TOKEN")? {
                signer = signer
                    .with_session_token(&token)
                    .with_unsigned_token(self.unsigned_token);
            }
        }
        Ok(signer)
    }
}

fn report(signed: &Signed) -> Report {
    let headers: serde_json::Map<_, _> = signed
        .headers()
        .map(|(name, value)| (name.into(), value.into()))
        .collect();
    let authorization = headers.get("Authorization").cloned().unwrap_or_default();
    let has_request = signed.canonical_request().is_some();
    let needs: Vec<_> = signed
        .missing()
        .iter()
        .map(|&name| match name {
            "credentials" => "AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY".into(),
            option => format!("--{option}"),
        })
        .collect();
    Report {
        fields: vec![
            ("service", None, signed.service().into()),
            ("region", None, signed.region().into()),
            (
                "canonical_uri",
                Some("Canonical URI"),
                signed.canonical_uri().into(),
            ),
            (
                "canonical_query",
                Some("Canonical query"),
                signed.canonical_query().into(),
            ),
            (
                "canonical_headers",
                (!has_request).then_some("Canonical headers"),
                signed.canonical_headers().into(),
            ),
            ("signed_headers", None, signed.signed_headers().into()),
            (
                "canonical_request",
                Some("Canonical request"),
                signed.canonical_request().into(),
            ),
            (
                "string_to_sign",
                Some("String to sign"),
                signed.string_to_sign().into(),
            ),
            ("signature", Some("Signature"), signed.signature().into()),
            ("authorization", None, authorization),
            (
                "headers",
                Some("Headers to send"),
                if headers.is_empty() {
                    Value::Null
                } else {
                    headers.into()
                },
            ),
            (
                "presigned_url",
                Some("Presigned URL"),
                signed.presigned_url().into(),
            ),
            ("missing", None, signed.missing().into()),
        ],
        needs,
        warnings: signed.warnings().iter().map(|it| (*it).into()).collect(),
        matches: signed.matches(),
    }
}
