//! Building a string from two pieces.

use alloc::string::String;
use alloc::vec::Vec;

/// `String::push_str` may grow, which keeps the string out of registers; for a short URL that shows.
#[inline(always)]
pub(crate) fn joined(first: &str, second: &str) -> String {
    let len = first.len() + second.len();
    let mut bytes = Vec::with_capacity(len);
    let (front, back) = bytes.spare_capacity_mut().split_at_mut(first.len());
    // SAFETY: each piece is copied into its own part of the new allocation, and together they fill
    // `len` bytes with UTF-8.
    unsafe {
        first
            .as_ptr()
            .copy_to_nonoverlapping(front.as_mut_ptr().cast(), first.len());
        second
            .as_ptr()
            .copy_to_nonoverlapping(back.as_mut_ptr().cast(), second.len());
        bytes.set_len(len);
        String::from_utf8_unchecked(bytes)
    }
}
