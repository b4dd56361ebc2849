//! AWS Signature Version 4, beyond the public suite.

use urlens::ErrorKind;
use urlens::sign::Request;
use urlens::sign::aws::{Signed, Signer};

fn signed(signer: &Signer, url: &str) -> Signed {
    signer.sign(&Request::new("GET", url).unwrap()).unwrap()
}

fn with_key() -> Signer {
    Signer::new()
        .with_credentials("AKIDEXAMPLE", "hunter2")
        .with_default_time("2026-01-02T03:04:05Z")
}

#[test]
fn only_s3_encodes_the_path_once_and_leaves_its_dots() {
    let once = "/logs/day%3D01/a%20b%2Bc%402x%20%281%29.txt";
    let uri = |signer: Signer, path: &str| {
        signed(&signer, &format!("https://a.example{path}"))
            .canonical_uri()
            .to_owned()
    };
    let [s3, other] = ["s3", "es"].map(|name| move || Signer::new().with_service(name));
    assert_eq!(uri(s3(), "/logs/day=01/a b+c@2x (1).txt"), once);
    assert_eq!(uri(s3(), once), once);
    assert_eq!(uri(other(), once), once.replace('%', "%25"));
    assert_eq!(uri(other().double_encoding(false), once), once);
    assert_eq!(uri(s3(), "//a/./%7e%2f/../"), "//a/./~%2F/../");
    assert_eq!(uri(other(), "//a/./b/../"), "/a/");
    assert_eq!(uri(other().normalizing(false), "//a/."), "//a/.");
    assert_eq!(uri(s3(), ""), "/");
}

#[test]
fn the_query_is_encoded_again_and_sorted_by_name() {
    let query = |query: &str| {
        signed(&Signer::new(), &format!("https://a.example/?{query}"))
            .canonical_query()
            .unwrap()
            .to_owned()
    };
    assert_eq!(
        query("tag.mode=any&tag=red&tag-set=2"),
        "tag=red&tag-set=2&tag.mode=any"
    );
    assert_eq!(
        query("b=(%7e)&acl&b=%ff+é&&#c"),
        "acl=&b=%28~%29&b=%FF%20%C3%A9"
    );
}

#[test]
fn a_host_names_its_service_and_region_when_that_is_clear() {
    for (host, expected) in [
        ("my.bucket.s3.eu-west-1.amazonaws.com", "s3 eu-west-1"),
        ("us-east-1.s3.amazonaws.com", "s3 ?"),
        ("b.s3-us-gov-west-1.amazonaws.com", "s3 us-gov-west-1"),
        ("s3.dualstack.cn-north-1.amazonaws.com.cn", "s3 cn-north-1"),
        (
            "abc.execute-api.us-east-2.amazonaws.com:8443",
            "execute-api us-east-2",
        ),
        (
            "search-x.ap-northeast-1.es.amazonaws.com",
            "es ap-northeast-1",
        ),
        ("x.lambda-url.us-west-2.on.aws", "lambda us-west-2"),
        ("IAM.amazonaws.com", "iam us-east-1"),
        ("example.amazonaws.com", "? ?"),
        ("s3.example.com", "? ?"),
    ] {
        let signed = signed(&Signer::new(), &format!("https://{host}/"));
        assert_eq!(
            [signed.service(), signed.region()]
                .map(|it| it.unwrap_or("?"))
                .join(" "),
            expected
        );
    }
}

#[test]
fn a_signed_request_is_checked_by_its_own_scope_and_headers() {
    let url = signed(
        &with_key().presigning(60),
        "https://b.s3.eu-west-1.amazonaws.com:443/a (1)?x=1",
    )
    .presigned_url()
    .unwrap()
    .to_owned();
    assert!(url.starts_with("https://b.s3.eu-west-1.amazonaws.com/a%20%281%29?X-Amz-Algorithm="));
    assert_eq!(signed(&with_key(), &url).matches(), Some(true));
    assert_eq!(
        signed(&with_key(), &url.replace("x=1", "x=2")).matches(),
        Some(false)
    );
    assert!(signed(&Signer::new(), &url).string_to_sign().is_some());

    let request = Request::new("PUT", "https://a.example/")
        .unwrap()
        .with_header("X-One", "1")
        .unwrap();
    let first = with_key()
        .with_service("es")
        .with_region("r")
        .sign(&request)
        .unwrap();
    let with_signature = |request| {
        first.headers().fold(request, |it: Request, (name, value)| {
            it.with_header(name, value).unwrap()
        })
    };
    let proxied = with_signature(request).with_header("Via", "proxy").unwrap();
    assert_eq!(with_key().sign(&proxied).unwrap().matches(), Some(true));
    let stripped = with_signature(Request::new("PUT", "https://a.example/").unwrap());
    assert!(
        with_key()
            .sign(&stripped)
            .unwrap_err()
            .message()
            .contains("`x-one`")
    );
}

#[test]
fn debug_output_holds_no_secret() {
    let signer = with_key()
        .with_session_token("hunter3", true)
        .presigning(60);
    let request = Request::new("GET", "https://u:hunter4@sts.amazonaws.com/?p=hunter5").unwrap();
    let shown = format!(
        "{signer:?} {request:?} {:?}",
        signer.sign(&request).unwrap()
    );
    assert!(!shown.contains("hunter"), "{shown}");
}

#[test]
fn a_malformed_request_is_refused_at_its_place() {
    for (raw, fault, expected) in [
        ("hello\n", "hello", "a request line"),
        (
            "GET / HTTP/1.1\r\nHost: a\r\nno colon\r\n",
            "no colon",
            "`Name: value`",
        ),
        ("GET / HTTP/1.1\nHost: a\nA b: c\n", " ", "a header's name"),
        ("GET / HTTP/1.1\nA: b\n", "GET / HTTP/1.1", "`Host`"),
        (
            "PUT / HTTP/1.1\nHost: a\nContent-Length: 5\n\nab\n",
            "Content-Length: 5",
            "5 bytes, and found 2",
        ),
    ] {
        let error = Request::parse(raw.as_bytes()).unwrap_err();
        assert_eq!(
            (error.kind(), &raw[error.span()]),
            (ErrorKind::InvalidRequest, fault)
        );
        assert!(error.message().contains(expected), "{error}");
    }
    let body = |raw: &str| {
        Request::parse(format!("PUT / HTTP/1.1\r\nHost: a\r\n{raw}").as_bytes()).unwrap()
    };
    assert_eq!(body("\r\na\r\nb\r\n"), body("").with_body("a\r\nb"));
    assert_eq!(
        body("Content-Length: 2\r\n\r\na\n\n"),
        body("Content-Length: 2\r\n\r\na\n")
    );
}
