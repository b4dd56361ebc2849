//! Numbers as each language writes them.

use std::format;
use std::string::{String, ToString};

/// The integer that is written exactly as `text`.
pub(super) fn canonical_integer(text: &[u8]) -> Option<i64> {
    let number: i64 = str::from_utf8(text).ok()?.parse().ok()?;
    (number.to_string().as_bytes() == text).then_some(number)
}

/// JavaScript's `String(number)`.
pub(super) fn js(number: f64) -> String {
    if number.is_infinite() {
        return format!("{}Infinity", sign(number));
    }
    match shortest(number) {
        _ if number == 0.0 => "0".into(),
        (_, -6..=20) => number.to_string(),
        (mantissa, exponent) => format!("{mantissa}e{exponent:+}"),
    }
}

/// Python's `repr` of a float.
pub(super) fn python(number: f64) -> String {
    match shortest(number) {
        _ if number.is_infinite() => format!("{}inf", sign(number)),
        (_, -4..=15) if number.fract() == 0.0 => format!("{number}.0"),
        (_, -4..=15) => number.to_string(),
        (mantissa, exponent) => format!("{mantissa}e{exponent:+03}"),
    }
}

/// PHP's text for a float, at the default `precision` of 14 digits.
pub(super) fn php(number: f64) -> String {
    if number.is_infinite() {
        return format!("{}INF", sign(number));
    }
    let rounded: f64 = format!("{number:.13e}").parse().unwrap_or(number);
    match shortest(rounded) {
        (_, -4..=13) => rounded.to_string(),
        (mantissa, exponent) if mantissa.contains('.') => format!("{mantissa}E{exponent:+}"),
        (mantissa, exponent) => format!("{mantissa}.0E{exponent:+}"),
    }
}

fn sign(number: f64) -> &'static str {
    if number < 0.0 { "-" } else { "" }
}

/// The mantissa and the exponent of the shortest scientific form.
fn shortest(number: f64) -> (String, i32) {
    let text = format!("{number:e}");
    let (mantissa, exponent) = text.split_once('e').unwrap_or((&text, ""));
    (mantissa.into(), exponent.parse().unwrap_or(0))
}
