//! The suites for RFC 3492, 3986 and 3987.

use serde_json::Value;
use urlens::Uri;
use urlens::host::punycode;
use urlens::uri::Syntax;

use crate::{cases, expect, text};

type Verdicts = Vec<Result<(), String>>;

pub fn punycode(suite: &Value) -> Verdicts {
    let check = |case| {
        let (decoded, encoded) = (text(case, "decoded"), text(case, "encoded"));
        expect(case, punycode::encode(decoded).as_deref(), Ok(encoded))?;
        expect(case, punycode::decode(encoded).as_deref(), Ok(decoded))
    };
    cases(suite).map(check).collect()
}

pub fn resolution(suite: &Value) -> Verdicts {
    let check = |case| {
        let target =
            Uri::parse(text(case, "base")).and_then(|base| base.resolve(text(case, "reference")));
        expect(
            case,
            target.as_ref().map(Uri::as_str),
            Ok(text(case, "expected")),
        )
    };
    cases(suite).map(check).collect()
}

fn validity(suite: &Value, syntax: Syntax, needs_scheme: bool) -> Verdicts {
    let check = |case: &Value| {
        let parsed = Uri::parse_with(text(case, "data"), syntax);
        expect(
            case,
            parsed.is_ok_and(|uri| uri.scheme().is_some() || !needs_scheme),
            case["valid"] == true,
        )
    };
    let all = cases(suite).flat_map(|group| cases(&group["tests"]));
    all.filter(|case| case["data"].is_string())
        .map(check)
        .collect()
}

pub fn uri(suite: &Value) -> Verdicts {
    validity(suite, Syntax::RFC3986, true)
}

pub fn uri_reference(suite: &Value) -> Verdicts {
    validity(suite, Syntax::RFC3986, false)
}

pub fn iri(suite: &Value) -> Verdicts {
    validity(suite, Syntax::IRI, true)
}

pub fn iri_reference(suite: &Value) -> Verdicts {
    validity(suite, Syntax::IRI, false)
}
