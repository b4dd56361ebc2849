//! UTS #46, with the options of the URL Standard. The `idna` crate decides; it only says yes or
//! no, so the place of a fault is found here.

use alloc::borrow::Cow;
use alloc::format;

use idna::uts46::{AsciiDenyList, DnsLength, Hyphens, Uts46};

use crate::error::Cause;
use crate::{AsciiSet, Error};

/// Punycode takes time quadratic in a label's length.
const LONGEST_INTERNATIONAL_HOST: usize = 16 << 10;

/// The `idna` crate's limit, in characters.
const LONGEST_LABEL: usize = 1000;

/// The standard's forbidden host code points.
pub(crate) const FORBIDDEN_IN_HOST: &str = "\0\t\n\r #/:<>?@[\\]^|";

/// All but the standard's forbidden domain code points.
const DOMAIN_CHARACTERS: AsciiSet = AsciiSet::PRINTABLE.without(FORBIDDEN_IN_HOST).without("%");

/// The name that a browser looks up. Borrows when nothing changes.
///
/// As in the URL Standard, a domain that is all ASCII is only put in lower case, even if an
/// `xn--` label in it is not valid. [`to_ascii_strict`] checks those too.
///
/// ```
/// assert_eq!(urlens::host::to_ascii("Grüße.example")?, "xn--gre-6ka8l.example");
/// # Ok::<(), urlens::Error>(())
/// ```
///
/// # Errors
/// At the character or label that is not allowed. A domain that is not ASCII may be 16 KiB long,
/// and its labels 1,000 characters.
pub fn to_ascii(domain: &str) -> Result<Cow<'_, str>, Error> {
    if domain.is_empty() {
        return Err(Error::new(Cause::HostMissing, 0..0));
    }
    if domain.is_ascii() {
        if let Some(at) = domain
            .bytes()
            .position(|byte| !DOMAIN_CHARACTERS.contains(byte))
        {
            return Err(Error::at_character(Cause::DomainCharacter, domain, at));
        }
        let is_lower = !domain.bytes().any(|byte| byte.is_ascii_uppercase());
        return Ok(if is_lower {
            domain.into()
        } else {
            domain.to_ascii_lowercase().into()
        });
    }
    check_length(domain)?;
    match convert(domain) {
        Some(ascii) if ascii.is_empty() => Err(Error::new(Cause::EmptyDomain, 0..domain.len())),
        Some(ascii) => Ok(ascii),
        None => Err(locate_fault(domain)),
    }
}

/// [`to_ascii`], for a name that must also be fit to register: valid Punycode, only letters,
/// digits and inner hyphens, and the lengths that DNS allows.
///
/// ```
/// assert!(urlens::host::to_ascii("_dmarc.example").is_ok());
/// assert_eq!(urlens::host::to_ascii_strict("_dmarc.example").unwrap_err().span(), 0..6);
/// ```
///
/// # Errors
/// At the character or label that is not allowed.
pub fn to_ascii_strict(domain: &str) -> Result<Cow<'_, str>, Error> {
    check_length(domain)?;
    convert_strictly(domain).ok_or_else(|| {
        if convert(domain).is_none() {
            return locate_fault(domain);
        }
        let bad_label = labels(domain)
            .find(|(_, label)| !label.is_empty() && convert_strictly(label).is_none());
        let (at, text) = bad_label.unwrap_or((0, domain));
        Error::new(Cause::NotForDns, at..at + text.len())
    })
}

/// The domain with its `xn--` labels decoded. It is not checked for look-alikes, which
/// `urlens::display` does. Borrows when nothing changes.
///
/// ```
/// assert_eq!(urlens::host::to_unicode("xn--bj0bj06e.kr")?, "한글.kr");
/// # Ok::<(), urlens::Error>(())
/// ```
///
/// # Errors
/// At the character or label that is not allowed; a browser then shows the domain as it is.
pub fn to_unicode(domain: &str) -> Result<Cow<'_, str>, Error> {
    check_length(domain)?;
    match Uts46::new().to_unicode(domain.as_bytes(), AsciiDenyList::URL, Hyphens::Allow) {
        (unicode, Ok(())) => Ok(unicode),
        (_, Err(_)) => Err(locate_fault(domain)),
    }
}

pub(super) fn check_length(text: &str) -> Result<(), Error> {
    if text.len() > LONGEST_INTERNATIONAL_HOST {
        return Err(Error::new(Cause::LongInternationalHost, 0..text.len()));
    }
    Ok(())
}

fn convert(domain: &str) -> Option<Cow<'_, str>> {
    Uts46::new()
        .to_ascii(
            domain.as_bytes(),
            AsciiDenyList::URL,
            Hyphens::Allow,
            DnsLength::Ignore,
        )
        .ok()
}

fn convert_strictly(domain: &str) -> Option<Cow<'_, str>> {
    Uts46::new()
        .to_ascii(
            domain.as_bytes(),
            AsciiDenyList::STD3,
            Hyphens::Check,
            DnsLength::Verify,
        )
        .ok()
}

/// Each label with its offset. Three other full stops divide labels too.
fn labels(domain: &str) -> impl Iterator<Item = (usize, &str)> {
    let labels = domain.split(['.', '。', '．', '｡']);
    labels.map(|label| (label.as_ptr().addr() - domain.as_ptr().addr(), label))
}

/// Narrows a refusal down to a label, and to a character if one is to blame.
fn locate_fault(domain: &str) -> Error {
    // The rule for mixed directions can fail a domain whose labels each pass alone.
    let (start, label) = labels(domain)
        .find(|(_, label)| convert(label).is_none())
        .unwrap_or((0, domain));
    let span = start..start + label.len();
    if label.chars().count() > LONGEST_LABEL {
        return Error::new(Cause::LongLabel, span);
    }
    // A mark needs a letter before it, and a right-to-left digit a right-to-left letter.
    let fits_nowhere = |character| {
        ["a", "א"]
            .iter()
            .all(|letter| convert(&format!("{letter}{character}{letter}")).is_none())
    };
    if let Some(at) = label.find(fits_nowhere) {
        return Error::at_character(Cause::DomainCharacter, domain, start + at);
    }
    let is_punycode = label
        .get(..4)
        .is_some_and(|prefix| prefix.eq_ignore_ascii_case("xn--"));
    Error::new(
        if is_punycode {
            Cause::PunycodeLabel
        } else {
            Cause::DomainLabel
        },
        span,
    )
}
