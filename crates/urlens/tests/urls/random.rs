//! Seeded texts that are near enough to URLs to reach every rule. The differential tests in
//! `bench` use them too.

use fastrand::Rng;

const STARTS: &str = "http://|https://|HTTP://|ws://|ftp://|file://|file:///|file:|foo://|foo:|foo:/|\
                      http:|http:/|blob:https://|//|/|||./|../";
const HOSTS: &str = "a|example.com|EX.com|h.|1.2.3.4|0x7f.1|[::1]|[1:0::AB:1.2.3.4]|[v1.a]|한글.kr|\
                     xn--bj0bj06e.kr|a%41|%ED%95%9C|localhost|u@h|u:p@h|:@h|h:|h:80|h:0443|h:65536|C:|";
const VALID: &str = "/|/|/|//|.|..|/.|/..|./|../|a|b|B|1|:|@|?|#|;|=|&|'|~|%2e|%2E|%2f|%7e|%41|%25|\
                     %20|%ED%95%9C|%E2%80%AE|%FF|a-long-run-of-plain-text-0123456789";
const SLOPPY: [&str; 20] = [
    " ", "\t", "\n", "\\", "%", "%4", "[", "]", "::", "^", "{", "`", "\"", "é", "한", "\u{202E}",
    "\0", "C|", "0x", "\u{AD}",
];

fn pick<'a>(rng: &mut Rng, choices: &'a str) -> &'a str {
    let count = choices.split('|').count();
    choices.split('|').nth(rng.usize(..count)).unwrap()
}

/// Half of them have only characters that RFC 3986 allows somewhere.
pub fn url_like(rng: &mut Rng) -> String {
    let mut pieces = vec![pick(rng, STARTS)];
    if pieces[0].ends_with("//") {
        pieces.extend([pick(rng, HOSTS), pick(rng, "/|/|/|")]);
    }
    pieces.extend((0..rng.usize(..7)).map(|_| pick(rng, VALID)));
    while rng.bool() {
        pieces.insert(
            rng.usize(..=pieces.len()),
            SLOPPY[rng.usize(..SLOPPY.len())],
        );
    }
    pieces.concat()
}

/// A value for a setter.
pub fn component_like(rng: &mut Rng) -> String {
    let start = pick(rng, "||||https|file|foo|80|8080|?|#");
    let middle = if rng.bool() {
        pick(rng, HOSTS)
    } else {
        pick(rng, VALID)
    };
    let end = SLOPPY
        .get(rng.usize(..3 * SLOPPY.len()))
        .copied()
        .unwrap_or_default();
    [start, middle, end]
        .into_iter()
        .filter(|_| rng.usize(..4) > 0)
        .collect()
}
