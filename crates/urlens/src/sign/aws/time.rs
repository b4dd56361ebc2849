//! The time of a signature.

use alloc::format;
use alloc::string::String;

use crate::Error;
use crate::error::{Cause, causes};

causes! {
    InvalidRequest {
        BadSigningTime: "expected a time in UTC such as 20150830T123600Z, and found `{}`",
            "2015-08-30T12:36:00Z works too";
    }
}

/// The basic form, `20150830T123600Z`, of that or of the extended form.
pub(crate) fn basic(time: &str) -> Result<String, Error> {
    let basic: String = time
        .chars()
        .filter(|it| !matches!(it, '-' | ':'))
        .take(17)
        .collect();
    let number = |start: usize, len: usize| {
        let digits = basic
            .get(start..start + len)
            .filter(|it| it.bytes().all(|byte| byte.is_ascii_digit()));
        digits?.parse::<u32>().ok()
    };
    let is_leap = |year: u32| {
        year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400))
    };
    let days = match number(4, 2) {
        Some(2) => 28 + u32::from(number(0, 4).is_some_and(is_leap)),
        Some(4 | 6 | 9 | 11) => 30,
        _ => 31,
    };
    let fields = [
        (0, 4, 0..=9999),
        (4, 2, 1..=12),
        (6, 2, 1..=days),
        (9, 2, 0..=23),
        (11, 2, 0..=59),
        (13, 2, 0..=60),
    ];
    let is_in_range = fields
        .into_iter()
        .all(|(start, len, range)| number(start, len).is_some_and(|it| range.contains(&it)));
    if is_in_range && basic.get(8..9) == Some("T") && basic.get(15..) == Some("Z") {
        return Ok(basic);
    }
    let shown: String = time.chars().take(40).collect();
    Err(Error::new(Cause::BadSigningTime, 0..0).with_detail(format!("{}", shown.escape_debug())))
}
