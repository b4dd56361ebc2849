//! The shortcut that both parsers take first: an `http` URL or relative reference with no
//! escape, userinfo, port or upper-case host is laid out from bit masks alone.

use super::{Layout, scheme};
use crate::AsciiSet;
use crate::kernel::{Masks, NibbleSet};

pub(crate) const LOWER_CASE_NAME: AsciiSet = AsciiSet::EMPTY
    .with_range(b'a', b'z')
    .with_range(b'0', b'9')
    .with("-._");

pub(crate) struct Plain {
    pub(crate) layout: Layout,
    /// Every dot segment starts before this offset.
    pub(crate) dots_before: usize,
}

/// For [`Survey::UNEVENTFUL`](crate::kernel::Survey::UNEVENTFUL): what changes nothing in a layout.
pub(crate) const fn uneventful(allowed: AsciiSet) -> Option<NibbleSet> {
    Some(allowed.without("?#").0)
}

/// `None` unless the text is that plain and all its bytes are `allowed`, which has `/?#`.
#[inline(always)]
pub(crate) fn lay_out(text: &[u8], masks: impl Masks, allowed: &AsciiSet) -> Option<Plain> {
    let (slashes, hashes) = (masks.equal(b'/'), masks.equal(b'#'));
    if masks.outside(&allowed.0) | (hashes & hashes.wrapping_sub(1)) != 0 {
        return None;
    }
    let first = |mask: u64| {
        if mask == 0 {
            text.len()
        } else {
            mask.trailing_zeros() as usize
        }
    };
    let path_enders = masks.equal(b'?') | hashes;
    let (after_scheme, name_start) = match scheme::end_of_http(text) {
        Some(end) => (end, end + 2),
        None => (0, if slashes & 3 == 3 { 2 } else { 0 }),
    };
    // The name is the host, or else a first segment, in which a colon would make a scheme.
    let from_name = u64::MAX << name_start;
    let name_end = first((slashes | path_enders) & from_name);
    if first(masks.outside(&LOWER_CASE_NAME.0) & from_name) != name_end || name_end > 64 {
        return None;
    }
    let path_start = if name_start > 0 { name_end } else { 0 };
    let before_path_end = !path_enders & path_enders.wrapping_sub(1);
    let segments_with_dot = masks.equal(b'.') & (slashes << 1 | 1) & before_path_end;
    Some(Plain {
        layout: Layout {
            after_scheme,
            host_start: name_start,
            host_end: path_start,
            path_start,
            path_end: first(path_enders),
            query_end: first(hashes),
        },
        dots_before: (u64::BITS - segments_with_dot.leading_zeros()) as usize,
    })
}
