//! Hiding passwords in diagnostics. The text has failed to parse, perhaps for a raw `/`, `#` or `@`
//! in that very password, so this goes by looks and errs toward hiding.

use alloc::vec::Vec;
use core::ops::Range;

use memchr::memmem::{find, find_iter};
use memchr::{memchr, memchr_iter, memrchr};

use super::kind::is_query;
use super::outline::pieces;
use crate::percent::first_byte;

/// How many layers of encoding are looked through. Safe Links around a redirector make three.
const MOST_LAYERS: usize = 6;

const SECRET_PARAMETERS: [&[u8]; 4] = [b"password", b"passwd", b"pwd", b"secret"];

/// How far from a place its password is looked for, which keeps this quick on huge texts.
const REACH: usize = 4096;

/// The bytes of `span`, with a `*` for each that may belong to a password, so that offsets still
/// hold. It looks 4 KiB around, and takes quadratic time in the length of `span` at worst.
///
/// ```
/// let url = b"https://kim:p#ss@example.com/?secret=1";
/// assert_eq!(urlens::diagnose::mask_passwords(url, 8..url.len()), b"kim:****@example.com/?secret=*");
/// ```
pub fn mask_passwords(text: &[u8], span: Range<usize>) -> Vec<u8> {
    let end = span.end.min(text.len());
    let start = span.start.min(end);
    let from = start.saturating_sub(REACH);
    mask(&text[from..text.len().min(end + REACH)])[start - from..end - from].into()
}

fn mask(text: &[u8]) -> Vec<u8> {
    let (mut layer, mut masked) = (text.to_ascii_lowercase(), text.to_vec());
    // Where each byte of the layer starts in the text, and where the last one ends.
    let mut origins: Vec<usize> = (0..=text.len()).collect();
    for _ in 0..=MOST_LAYERS {
        find_passwords(&layer, |span| {
            masked[origins[span.start]..origins[span.end]].fill(b'*');
        });
        let (mut read, mut written) = (0, 0);
        while let Some((byte, len)) = first_byte(&layer[read..]) {
            (layer[written], origins[written]) = (byte.to_ascii_lowercase(), origins[read]);
            (read, written) = (read + len, written + 1);
        }
        if written == read {
            break;
        }
        origins[written] = text.len();
        layer.truncate(written);
    }
    masked
}

fn find_passwords(lower: &[u8], mut hide: impl FnMut(Range<usize>)) {
    let has_no_scheme = find(lower, b":") != find(lower, b"://") && !lower.starts_with(b"mailto");
    let after_slashes = find_iter(lower, b"//").map(|at| at + 2);
    if lower.contains(&b'@') {
        for start in after_slashes.chain(has_no_scheme.then_some(0)) {
            if let Some(password) = in_userinfo(&lower[start..]) {
                hide(start + password.start..start + password.end);
            }
        }
    }
    // Such a signature is the secrets themselves.
    let is_plaintext = find(lower, b"oauth_signature_method=plaintext").is_some();
    let is_secret = |name: &[u8]| {
        ends_in_secret_name(name) || (is_plaintext && name.ends_with(b"oauth_signature"))
    };
    let mut hidden = 0;
    for equals in memchr_iter(b'=', lower) {
        if equals < hidden || !is_secret(&lower[..equals]) {
            continue;
        }
        // What follows an `&` and has no `=` may be the rest of the password.
        for piece in pieces(lower, equals + 1..lower.len(), b'&') {
            if piece.start > equals + 1 && lower[piece.clone()].contains(&b'=') {
                break;
            }
            hidden = piece.end;
            hide(piece);
        }
    }
    // In JSON.
    for quote in memchr_iter(b'"', lower).filter(|&at| ends_in_secret_name(&lower[..at])) {
        let value = lower[quote + 1..].trim_ascii_start().strip_prefix(b":");
        if let Some(text) = value.and_then(|value| value.trim_ascii_start().strip_prefix(b"\"")) {
            let start = lower.len() - text.len();
            hide(start..start + find(text, b"\"").unwrap_or(text.len()));
        }
    }
}

/// As `db_password`, `user[password]` and `pass` do, but not `bypass`.
fn ends_in_secret_name(text: &[u8]) -> bool {
    let text = text.strip_suffix(b"]").unwrap_or(text);
    let is_pass = text
        .strip_suffix(b"pass")
        .is_some_and(|before| !before.last().is_some_and(u8::is_ascii_alphabetic));
    is_pass || SECRET_PARAMETERS.iter().any(|name| text.ends_with(name))
}

fn in_userinfo(text: &[u8]) -> Option<Range<usize>> {
    let authority = &text[..memchr(b'/', text).unwrap_or(text.len())];
    let name = &text[..memchr(b':', authority)?];
    let start = name.len() + 1;
    let after_digits = text[start..]
        .iter()
        .position(|byte| !byte.is_ascii_digit())?;
    let is_port = after_digits > 0 && b"/?#& ".contains(&text[start + after_digits]);
    let is_host = name.contains(&b'.') || name == b"localhost";
    let is_odd_name = (name.contains(&b'[') || name.contains(&b' ')) && !authority.contains(&b'@');
    if is_odd_name || (is_host && is_port) {
        return None;
    }
    // In `at=10:30&to=kim@example.com`, the colon and the `@` are in two parameters.
    let next_parameter = memchr(b'&', &text[start..])
        .map(|len| start + len)
        .filter(|&at| name.contains(&b'=') && is_query(&text[at..]));
    Some(start..start + memrchr(b'@', &text[start..next_parameter.unwrap_or(text.len())])?)
}

#[cfg(test)]
mod tests {
    #[test]
    fn passwords_are_masked_and_little_else() {
        for (text, secret) in [
            ("db://app:p#s/w@d%1@db:5432/x", "p#s/w@d%1"),
            ("https%3A%2F%2Fu%3Ahunter2%40h%2F", "hunter2"),
            ("https://user:1234/ab@h/", "1234/ab"),
            ("https://u:pa://ss@h", "pa://ss"),
            ("https://me#1:12 34@h", "12 34"),
            ("https://john doe[1]:hunter2@a:x/", "hunter2"),
            (r#"{"DB_PASSWORD": "hunter2",}"#, "hunter2"),
            ("user:hunter2@host", "hunter2"),
            ("https://h/?a=1&Password=hunter2&b=2", "hunter2"),
            ("/?u=https%253A%252F%252Fu%253Ahunter2%2540h", "hunter2"),
            ("/?u=https%3A//u%3Ahunter2%40h", "hunter2"),
            ("/?user%5Bpassword%5D=hunter2&b=2", "hunter2"),
            (
                "/?oauth_signature=hunter2%26x&oauth_signature_method=PLAINTEXT",
                "hunter2%26x",
            ),
            ("/?oauth_signature=abc&oauth_signature_method=HMAC-SHA1", ""),
            ("/?bypass=1&pass=hunter2", "hunter2"),
            ("/?pwd=&hunter2&b=2", "hunter2"),
            ("DSN=user:hunter2@host", "hunter2"),
            ("https://h/?at=10%3A30&to=kim%40example.com", ""),
            ("at=10:30&to=kim@example.com", ""),
            ("http://h.example:8080/a@b", ""),
            ("http://localhost:80?x=a@b", ""),
            ("http://h/a:b@c", ""),
            ("mailto:kim@example.com", ""),
        ] {
            let expected = text.replacen(secret, &"*".repeat(secret.len()), 1);
            assert_eq!(
                str::from_utf8(&super::mask(text.as_bytes())),
                Ok(&*expected)
            );
        }
    }
}
