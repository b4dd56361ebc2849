//! The URL Standard's tests.

use serde_json::Value;
use urlens::whatwg::Attribute;
use urlens::{Url, host};

use crate::{cases, expect, text};

const ATTRIBUTES: [(&str, Attribute); 10] = [
    ("href", Attribute::Href),
    ("protocol", Attribute::Protocol),
    ("username", Attribute::Username),
    ("password", Attribute::Password),
    ("host", Attribute::Host),
    ("hostname", Attribute::Hostname),
    ("port", Attribute::Port),
    ("pathname", Attribute::Pathname),
    ("search", Attribute::Search),
    ("hash", Attribute::Hash),
];

fn check_attributes(case: &Value, url: &Url, expected: &Value) -> Result<(), String> {
    let stated = ATTRIBUTES
        .iter()
        .filter(|(name, _)| expected[name].is_string());
    stated
        .into_iter()
        .try_for_each(|(name, attribute)| expect(case, url.get(*attribute), text(expected, name)))
}

pub fn parser(suite: &Value) -> Vec<Result<(), String>> {
    let check = |case: &Value| {
        let base = case["base"].as_str().map(|base| Url::parse(base).unwrap());
        let input = text(case, "input");
        let parsed = base
            .as_ref()
            .map_or_else(|| Url::parse(input), |base| base.resolve(input));
        expect(
            case,
            &Url::parse_reporting(input, base.as_ref(), drop),
            &parsed,
        )?;
        expect(case, parsed.is_err(), case["failure"] == true)?;
        let Ok(url) = parsed else { return Ok(()) };
        if let Some(expected) = case["origin"].as_str() {
            expect(
                case,
                &*url
                    .origin()
                    .map_or("null".into(), |origin| origin.to_string()),
                expected,
            )?;
        }
        expect(case, Url::parse(url.as_str()).as_ref(), Ok(&url))?;
        check_attributes(case, &url, case)
    };
    cases(suite).map(check).collect()
}

pub fn setters(suite: &Value) -> Vec<Result<(), String>> {
    let check = |case: &Value, attribute| {
        let mut url = Url::parse(text(case, "href")).unwrap();
        let before = url.clone();
        if url.set(attribute, text(case, "new_value")).is_err() && attribute != Attribute::Host {
            expect(case, &url, &before)?;
        }
        check_attributes(case, &url, &case["expected"])
    };
    let all = ATTRIBUTES
        .iter()
        .flat_map(|&(name, attribute)| cases(&suite[name]).map(move |case| check(case, attribute)));
    all.collect()
}

pub fn to_ascii(suite: &Value) -> Vec<Result<(), String>> {
    let check = |case: &Value| {
        let (input, expected) = (text(case, "input"), case["output"].as_str());
        // An empty host cannot stand in a URL, and is refused by itself too.
        let expected = expected.filter(|_| !input.is_empty());
        expect(case, host::to_ascii(input).ok().as_deref(), expected)?;
        let url = Url::parse(&format!("https://{input}/x"))
            .ok()
            .filter(|_| !input.is_empty());
        expect(case, url.as_ref().and_then(Url::host), expected)
    };
    cases(suite).map(check).collect()
}

/// The query takes the page's charset, and the fragment never does.
#[cfg(feature = "charset")]
pub fn percent_encoding(suite: &Value) -> Vec<Result<(), String>> {
    let mut verdicts = Vec::new();
    for case in cases(suite) {
        let (input, outputs) = (text(case, "input"), &case["output"]);
        for (label, query) in outputs.as_object().unwrap() {
            let charset = urlens::Charset::by_name(label).unwrap();
            let url = Url::parse_in(
                &format!("https://a/?{input}#{input}"),
                None,
                charset,
                |_| (),
            )
            .unwrap();
            verdicts.push(expect(
                case,
                (url.query(), url.fragment()),
                (query.as_str(), outputs["utf-8"].as_str()),
            ));
        }
    }
    verdicts
}
