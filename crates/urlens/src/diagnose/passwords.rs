//! Hiding passwords in diagnostics. The text has failed to parse, perhaps for a raw `/`, `#` or `@`
//! in that very password, so this goes by looks and errs toward hiding.

use alloc::vec::Vec;
use core::ops::Range;

use memchr::memmem::{find, find_iter, rfind};

/// `//`, `:`, `@`, `/`, `=` and `&`, in lower case: as they are, and in a URL that is itself encoded.
const SPELLINGS: [[&[u8]; 6]; 2] = [
    [b"//", b":", b"@", b"/", b"=", b"&"],
    [b"%2f%2f", b"%3a", b"%40", b"%2f", b"%3d", b"%26"],
];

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
    let (lower, mut masked) = (text.to_ascii_lowercase(), text.to_vec());
    for [slashes, colon, at_sign, slash, equals, ampersand] in SPELLINGS {
        let after_slashes = find_iter(&lower, slashes).map(|at| at + slashes.len());
        let has_no_scheme =
            |_: &usize| find(&lower, colon) != find(&lower, &[colon, slashes].concat());
        let start_of_text = Some(0)
            .filter(has_no_scheme)
            .filter(|_| !lower.starts_with(b"mailto"));
        for start in after_slashes.chain(start_of_text) {
            if let Some(password) = in_userinfo(&lower[start..], colon, at_sign, slash) {
                masked[start..][password].fill(b'*');
            }
        }
        for name in SECRET_PARAMETERS.map(|name| [name, equals].concat()) {
            for start in find_iter(&lower, &name).map(|at| at + name.len()) {
                let len = find(&lower[start..], ampersand).unwrap_or(lower.len() - start);
                masked[start..][..len].fill(b'*');
            }
        }
    }
    // In JSON.
    for name in SECRET_PARAMETERS.map(|name| [name, b"\""].concat()) {
        for after_name in find_iter(&lower, &name).map(|at| at + name.len()) {
            let value = lower[after_name..]
                .trim_ascii_start()
                .strip_prefix(b":")
                .map(<[u8]>::trim_ascii_start);
            if let Some(text) = value.and_then(|value| value.strip_prefix(b"\"")) {
                masked[lower.len() - text.len()..][..find(text, b"\"").unwrap_or(text.len())]
                    .fill(b'*');
            }
        }
    }
    masked
}

fn in_userinfo(text: &[u8], colon: &[u8], at_sign: &[u8], slash: &[u8]) -> Option<Range<usize>> {
    let name = &text[..find(text, colon)?];
    let start = name.len() + colon.len();
    let after_digits = text[start..]
        .iter()
        .position(|byte| !byte.is_ascii_digit())?;
    let rest = &text[start + after_digits..];
    let is_port = after_digits > 0 && (rest.starts_with(slash) || b"?# ".contains(&rest[0]));
    let is_host = name.contains(&b'.') || name == b"localhost";
    let authority = &text[..find(text, slash).unwrap_or(text.len())];
    let is_odd_name =
        (name.contains(&b'[') || name.contains(&b' ')) && find(authority, at_sign).is_none();
    if find(name, slash).is_some() || is_odd_name || (is_host && is_port) {
        return None;
    }
    Some(start..start + rfind(&text[start..], at_sign)?)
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
