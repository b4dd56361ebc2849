//! OAuth 1.0: the examples of RFC 5849, and cases from the field.

use urlens::ErrorKind;
use urlens::sign::Request;
use urlens::sign::oauth1::{BaseString, SignatureMethod};

fn of_raw(scheme: &str, raw: &str) -> BaseString {
    BaseString::of(
        &Request::parse(raw.as_bytes())
            .unwrap()
            .with_default_scheme(scheme)
            .unwrap(),
    )
    .unwrap()
}

fn of_url(url: &str) -> BaseString {
    BaseString::of(&Request::new("GET", url).unwrap()).unwrap()
}

#[test]
fn section_3_4_1_base_string() {
    let base = of_raw(
        "http",
        r#"POST /request?b5=%3D%253D&a3=a&c%40=&a2=r%20b HTTP/1.1
Host: example.com
Content-Type: application/x-www-form-urlencoded
Authorization: OAuth realm="Example",
    oauth_consumer_key="9djdj82h48djs9d2",
    oauth_token="kkk9d7dh3k39sjv7",
    oauth_signature_method="HMAC-SHA1",
    oauth_timestamp="137131201",
    oauth_nonce="7d8f3e4a",
    oauth_signature="bYT5CMsGcbgUdFHObYMEfcx6bsw%3D"

c2&a3=2+q
"#,
    );
    let parameters = "a2=r%20b&a3=2%20q&a3=a&b5=%3D%253D&c%40=&c2=&oauth_consumer_key=9djdj82h48djs9d2&oauth_nonce=7d8f3e4a\
        &oauth_signature_method=HMAC-SHA1&oauth_timestamp=137131201&oauth_token=kkk9d7dh3k39sjv7";
    assert_eq!(base.parameters(), parameters);
    assert_eq!(
        base.as_str(),
        "POST&http%3A%2F%2Fexample.com%2Frequest&a2%3Dr%2520b%26a3%3D2%2520q%26a3%3Da%26b5%3D%253D%25253D%26c%2540%3D%26c2%3D\
        %26oauth_consumer_key%3D9djdj82h48djs9d2%26oauth_nonce%3D7d8f3e4a%26oauth_signature_method%3DHMAC-SHA1\
        %26oauth_timestamp%3D137131201%26oauth_token%3Dkkk9d7dh3k39sjv7"
    );
}

#[test]
fn section_3_4_1_2_base_uris() {
    assert_eq!(
        of_raw(
            "http",
            "GET /r%20v/X?id=123 HTTP/1.1\nHost: EXAMPLE.COM:80\n"
        )
        .base_uri(),
        "http://example.com/r%20v/X"
    );
    assert_eq!(
        of_raw("https", "GET /?q=1 HTTP/1.1\nHost: www.example.net:8080\n").base_uri(),
        "https://www.example.net:8080/"
    );
}

#[test]
fn section_1_2_signature() {
    let base = of_raw(
        "http",
        r#"GET /photos?file=vacation.jpg&size=original HTTP/1.1
Host: photos.example.net
Authorization: OAuth realm="Photos, all", oauth_consumer_key="dpf43f3p2l4k3l03", oauth_token="nnch734d00sl2jdk",
  oauth_signature_method="HMAC-SHA1", oauth_timestamp="137131202", oauth_nonce="chapoH",
  oauth_signature="MdpQcU8iPSUjWoN%2FUDMsK2sui9I%3D""#,
    );
    let signature = base.sign(
        SignatureMethod::HmacSha1,
        "kd94hf93k423kf44",
        "pfkkdhi9sl3r4s00",
    );
    assert_eq!(
        (&*signature, base.matches(&signature)),
        ("MdpQcU8iPSUjWoN/UDMsK2sui9I=", Some(true))
    );
    let header = base.authorization(&signature).unwrap();
    assert!(
        header.starts_with(r#"OAuth realm="Photos, all", "#)
            && header.ends_with(r#"oauth_signature="MdpQcU8iPSUjWoN%2FUDMsK2sui9I%3D""#)
    );
    assert_eq!(base.sign(SignatureMethod::Plaintext, "a&b", ""), "a%26b&");
}

#[test]
fn field_cases() {
    let base = of_url("https://a.example/?text=it's *on* (~5pm)!");
    assert_eq!(base.parameters(), "text=it%27s%20%2Aon%2A%20%28~5pm%29%21");
    assert!(
        base.as_str()
            .ends_with("&text%3Dit%2527s%2520%252Aon%252A%2520%2528~5pm%2529%2521")
    );
    assert_eq!(
        of_url("HTTPS://Api.Example.com:443/v1/Items?x=1").base_uri(),
        "https://api.example.com/v1/Items"
    );
    assert_eq!(
        of_url("https://a.example:8443").base_uri(),
        "https://a.example:8443/"
    );
}

#[test]
fn only_a_form_body_counts_and_nothing_is_guessed() {
    assert_eq!(of_raw("https", "POST /?a=1 HTTP/1.1\nHost: a\nContent-Type: text/plain\nAuthorization: Bearer x=1\n\nb=2").parameters(), "a=1");
    let refusal = |raw: &str| {
        BaseString::of(&Request::parse(raw.as_bytes()).unwrap())
            .unwrap_err()
            .kind()
    };
    assert_eq!(
        refusal("GET / HTTP/1.1\nHost: a\n"),
        ErrorKind::MissingScheme
    );
    assert_eq!(
        refusal("GET http://a/ HTTP/1.1\nAuthorization: OAuth a=\"1\", b\n"),
        ErrorKind::InvalidRequest
    );
}
