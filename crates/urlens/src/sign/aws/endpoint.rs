//! What a host's name says of its service and region.

/// Endpoints whose name is not the one that they sign with.
const SIGNING_NAMES: [(&str, &str); 9] = [
    ("appsync-api", "appsync"),
    ("aps-workspaces", "aps"),
    ("bedrock-agent", "bedrock"),
    ("bedrock-agent-runtime", "bedrock"),
    ("bedrock-runtime", "bedrock"),
    ("email", "ses"),
    ("lambda-url", "lambda"),
    ("s3-accesspoint", "s3"),
    ("s3-control", "s3"),
];

/// These have one endpoint for the world, which signs as `us-east-1`.
const GLOBAL: [&str; 4] = ["iam", "sts", "route53", "cloudfront"];

/// Other companies' stores that speak S3.
const LIKE_S3: [&str; 3] = [
    ".r2.cloudflarestorage.com",
    ".digitaloceanspaces.com",
    ".backblazeb2.com",
];

/// The service and the region, each if it is clear. `host` is in lower case.
pub(crate) fn service_and_region(host: &str) -> (Option<&str>, Option<&str>) {
    let host = host
        .split(':')
        .next()
        .unwrap_or_default()
        .trim_end_matches('.');
    let domains = [".amazonaws.com", ".amazonaws.com.cn", ".api.aws", ".on.aws"];
    let Some(name) = domains.iter().find_map(|domain| host.strip_suffix(domain)) else {
        return (
            LIKE_S3
                .iter()
                .any(|domain| host.ends_with(domain))
                .then_some("s3"),
            None,
        );
    };
    // A bucket's name may be anything, so the labels are read from the end.
    let mut labels = name
        .rsplit('.')
        .filter(|label| !matches!(*label, "dualstack" | "vpce"));
    let (last, before) = (labels.next().unwrap_or_default(), labels.next());
    let (service, region) = match (last, last.strip_prefix("s3-")) {
        ("s3" | "s3-accelerate" | "s3-external-1", _) => (Some("s3"), None),
        (_, Some(region)) if is_region(region) => (Some("s3"), Some(region)),
        // Load balancers and machines run their owners' programs.
        ("elb" | "compute", _) => (None, None),
        _ if is_region(last) && before.is_some_and(|it| it.starts_with("s3express-")) => {
            (Some("s3express"), Some(last))
        }
        _ if is_region(last) => (before, Some(last)),
        _ if before.is_some_and(is_region) => (Some(last), before),
        _ if before.is_none() && GLOBAL.contains(&last) => (Some(last), Some("us-east-1")),
        _ => (None, None),
    };
    let service = service.map(|name| name.strip_suffix("-fips").unwrap_or(name));
    let renamed = SIGNING_NAMES
        .iter()
        .find(|(endpoint, _)| Some(*endpoint) == service);
    (renamed.map(|(_, name)| *name).or(service), region)
}

/// Whether a service takes a path as S3 does.
pub(crate) fn is_s3(service: &str) -> bool {
    service == "s3" || service == "s3express" || service.starts_with("s3-")
}

/// As in `us-east-1` and `us-gov-west-1`.
fn is_region(label: &str) -> bool {
    let (mut words, is_number) = (label.split('-'), |word: &str| word.parse::<u8>().is_ok());
    let country = words.next().unwrap_or_default();
    country.len() == 2
        && country.bytes().all(|byte| byte.is_ascii_lowercase())
        && words.next_back().is_some_and(is_number)
        && words.next().is_some()
}
