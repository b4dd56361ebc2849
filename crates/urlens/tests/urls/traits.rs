//! The traits that Rust users expect.

use std::collections::{BTreeSet, HashSet};

use urlens::{Uri, Url};

#[test]
fn both_types_behave_as_their_text() {
    let uris: BTreeSet<Uri<'_>> = ["b:", "a:", "b:"]
        .iter()
        .map(|text| text.parse().unwrap())
        .collect();
    assert!(uris.iter().map(Uri::to_string).eq(["a:", "b:"]));
    let urls: HashSet<Url> = ["HTTP://a", "http://a/"]
        .iter()
        .map(|text| text.parse().unwrap())
        .collect();
    assert!(urls.len() == 1 && urls.contains("http://a/"));
}

#[test]
fn debug_hides_the_password() {
    let url = Url::parse("db://app:hunter2@h/").unwrap();
    assert_eq!(format!("{url:?}"), r#"Url("db://app:***@h/")"#);
}

#[cfg(feature = "serde")]
#[test]
fn serde_uses_the_text() {
    let json = r#"["http://a/","/한"]"#;
    let pair: (Url, Uri<'_>) = serde_json::from_str(json).unwrap();
    assert_eq!(serde_json::to_string(&pair).unwrap(), json);
    let error = serde_json::from_str::<Uri<'_>>(r#""a b""#).unwrap_err();
    assert!(
        error
            .to_string()
            .contains("a space is not allowed in a path at byte 1")
    );
}
