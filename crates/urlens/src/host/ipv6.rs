//! IPv6 addresses. RFC 3986 and the URL Standard accept the same ones, and the standard's
//! algorithm also says what is wrong, which `Ipv6Addr::from_str` does not.

use core::net::Ipv6Addr;
use core::ops::Range;

use super::Warn;
use crate::Error;
use crate::error::Cause;
use crate::kernel::hex_value;

/// Parses `text[span]`, which is without its brackets.
pub(crate) fn parse(text: &str, span: Range<usize>, warn: Warn<'_>) -> Result<Ipv6Addr, Error> {
    let bytes = &text.as_bytes()[..span.end];
    let (mut pieces, mut count, mut gap) = ([0_u16; 8], 0, None);
    let mut at = span.start;
    if bytes.get(at) == Some(&b':') {
        if bytes.get(at + 1) != Some(&b':') {
            return Err(Error::new(Cause::Ipv6InvalidCompression, at..at + 1));
        }
        at += 1;
    }
    while at < span.end {
        if count == 8 {
            return Err(Error::new(Cause::Ipv6TooManyPieces, at..span.end));
        }
        if bytes[at] == b':' {
            if gap.is_some() {
                return Err(Error::new(Cause::Ipv6MultipleCompression, at - 1..at + 1));
            }
            // The gap is at least one piece.
            (at, count) = (at + 1, count + 1);
            gap = Some(count);
            continue;
        }
        let digits = bytes[at..]
            .iter()
            .take(4)
            .map_while(|&byte| hex_value(byte));
        let (value, end) = digits.fold((0, at), |(value, end), digit| {
            (value << 4 | u16::from(digit), end + 1)
        });
        let next = match bytes.get(end) {
            Some(b'.') => {
                if end > at && count > 6 {
                    return Err(Error::new(Cause::Ipv4InIpv6TooManyPieces, at..span.end));
                }
                let [a, b, c, d] = dotted_end(text, at..span.end)?;
                pieces[count] = u16::from_be_bytes([a, b]);
                pieces[count + 1] = u16::from_be_bytes([c, d]);
                count += 2;
                break;
            }
            Some(b':') if end + 1 < span.end => end + 1,
            Some(b'%') => return Err(Error::new(Cause::Ipv6Zone, end..span.end)),
            Some(_) => return Err(Error::at_character(Cause::Ipv6Character, text, end)),
            None => end,
        };
        if end > at + 1 && bytes[at] == b'0' {
            warn(Error::new(Cause::Ipv6PieceLeadingZero, at..end));
        }
        pieces[count] = value;
        (at, count) = (next, count + 1);
    }
    match gap {
        Some(gap) => pieces[gap..].rotate_right(8 - count),
        None if count < 8 => return Err(Error::new(Cause::Ipv6TooFewPieces, span)),
        None => {}
    }
    Ok(pieces.into())
}

/// The IPv4 address with which an IPv6 address ends.
fn dotted_end(text: &str, span: Range<usize>) -> Result<[u8; 4], Error> {
    let bytes = &text.as_bytes()[..span.end];
    let unexpected = |at| Err(Error::at_character(Cause::Ipv4InIpv6Character, text, at));
    let (mut numbers, mut at) = ([0; 4], span.start);
    for (index, number) in numbers.iter_mut().enumerate() {
        if index > 0 {
            match bytes.get(at) {
                Some(b'.') => at += 1,
                Some(_) => return unexpected(at),
                None => return Err(Error::new(Cause::Ipv4InIpv6TooFewParts, span)),
            }
        }
        let len = bytes[at..]
            .iter()
            .take_while(|byte| byte.is_ascii_digit())
            .count();
        if len == 0 || (len > 1 && bytes[at] == b'0') {
            return unexpected(at);
        }
        let too_big = |_| Error::new(Cause::Ipv4InIpv6OutOfRangePart, at..at + len);
        *number = text[at..at + len].parse().map_err(too_big)?;
        at += len;
    }
    if at < span.end {
        unexpected(at)
    } else {
        Ok(numbers)
    }
}

/// Appends the URL Standard's form, with its brackets: RFC 5952, but never with an IPv4 end.
pub(crate) fn push(address: Ipv6Addr, out: &mut alloc::string::String) {
    use core::fmt::Write;
    // Writing to a string cannot fail.
    let _ = match address.segments() {
        [0, 0, 0, 0, 0, 0xFFFF, high, low] => write!(out, "[::ffff:{high:x}:{low:x}]"),
        _ => write!(out, "[{address}]"),
    };
}
