//! The URL Standard's setters: the result parses to itself, and a refusal changes nothing.
#![no_main]

use libfuzzer_sys::fuzz_target;
use urlens::Url;
use urlens::whatwg::Attribute::*;
use urlens_fuzz::{checked, pick, two_lines};

fuzz_target!(|input: (u8, &str)| {
    let (value, text) = two_lines(input.1);
    let Ok(before) = Url::parse(text) else { return };
    let all = [
        Protocol, Username, Password, Host, Hostname, Port, Pathname, Search, Hash, Href,
    ];
    let (attribute, mut url) = (*pick(&all, input.0), before.clone());
    if checked(url.set(attribute, value), value).is_none() && attribute != Host {
        assert_eq!(url, before);
    }
    // Changing the scheme may leave what the new one would have written otherwise.
    if attribute != Protocol && !url.as_str().contains("xn--") {
        let again = Url::parse(url.as_str()).unwrap();
        assert_eq!(again, url);
        for attribute in all {
            assert_eq!(again.get(attribute), url.get(attribute));
        }
    }
});
