//! IPv4 addresses as browsers read them: one to four numbers, each decimal, octal or hexadecimal.

use core::net::Ipv4Addr;

use super::Warn;
use crate::Error;
use crate::error::Cause;

/// Whether a lower-case domain must be read as an address.
#[inline]
pub(crate) fn ends_in_number(domain: &[u8]) -> bool {
    let domain = domain.strip_suffix(b".").unwrap_or(domain);
    // Nearly every domain is settled by its last two bytes.
    if let [.., before, b'a'..=b'z'] = domain
        && matches!(before, b'g'..=b'w' | b'y' | b'z')
    {
        return false;
    }
    let last = domain
        .rsplit(|&byte| byte == b'.')
        .next()
        .unwrap_or_default();
    match last.strip_prefix(b"0x") {
        Some(digits) => digits.iter().all(u8::is_ascii_hexdigit),
        None => !last.is_empty() && last.iter().all(u8::is_ascii_digit),
    }
}

/// Parses a lower-case domain that ends in a number.
pub(crate) fn parse(domain: &str, warn: Warn<'_>) -> Result<Ipv4Addr, Error> {
    let address = domain.strip_suffix('.').unwrap_or(domain);
    if address.len() < domain.len() {
        warn(Error::new(
            Cause::Ipv4EmptyPart,
            address.len()..domain.len(),
        ));
    }
    let count = address.split('.').count();
    match count {
        ..4 => warn(Error::new(Cause::Ipv4TooFewParts, 0..address.len())),
        4 => {}
        _ => return Err(Error::new(Cause::Ipv4TooManyParts, 0..address.len())),
    }
    let (mut value, mut at, mut too_big) = (0, 0, None);
    for (index, part) in address.split('.').enumerate() {
        let fault = |cause| Error::new(cause, at..at + part.len());
        let (number, radix) = number(part).ok_or_else(|| fault(Cause::Ipv4NonNumericPart))?;
        if radix != 10 {
            warn(fault(Cause::Ipv4NonDecimalPart));
        }
        // The last number fills the bytes that are left.
        let bits = if index + 1 == count {
            8 * (4 - index)
        } else {
            8
        };
        if number >> bits != 0 {
            too_big.get_or_insert(fault(Cause::Ipv4OutOfRangePart));
        } else if number > 255 && too_big.is_none() {
            warn(fault(Cause::Ipv4OutOfRangePart));
        }
        value = value << bits | number;
        at += part.len() + 1;
    }
    too_big.map_or(Ok(Ipv4Addr::from_bits(value as u32)), Err)
}

/// The value, which saturates, and the radix.
fn number(part: &str) -> Option<(u64, u32)> {
    let (digits, radix) = match part.as_bytes() {
        [] => return None,
        [b'0', b'x', ..] => (&part[2..], 16),
        [b'0', _, ..] => (&part[1..], 8),
        _ => (part, 10),
    };
    let add_digit = |value: u64, digit: char| {
        Some(
            value
                .saturating_mul(radix.into())
                .saturating_add(digit.to_digit(radix)?.into()),
        )
    };
    Some((digits.chars().try_fold(0, add_digit)?, radix))
}
