//! Allocating a short result, so that it stays in registers.

use alloc::alloc::{Layout, alloc, handle_alloc_error};
use alloc::string::String;
use alloc::vec::Vec;

use super::vector::Simd;

/// `Vec::with_capacity`, which is otherwise a call that answers through memory.
#[inline(always)]
pub(super) fn with_room(capacity: usize) -> Vec<u8> {
    let Some(layout) = Layout::array::<u8>(capacity).ok().filter(|_| capacity > 0) else {
        return Vec::with_capacity(capacity);
    };
    // SAFETY: the layout is not empty, and is that of a vector of this capacity.
    unsafe {
        let start = alloc(layout);
        if start.is_null() {
            handle_alloc_error(layout);
        }
        Vec::from_raw_parts(start, 0, capacity)
    }
}

/// Makes the compiler read the input anew after an allocation. It would rather keep its vectors on
/// the stack, where those of 64 lanes are often slow to read back. Narrower ones are better kept.
#[inline(always)]
pub(super) fn to_load_again<S: Simd>(input: &[u8]) -> &[u8] {
    if S::LANES == 64 {
        core::hint::black_box(input)
    } else {
        input
    }
}

/// `String::push_str` may grow, which keeps the string out of registers; for a short URL that shows.
#[inline(always)]
pub(crate) fn joined(first: &str, second: &str) -> String {
    let len = first.len() + second.len();
    let mut bytes = with_room(len);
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
