//! A module that unpacks another. Its caller is `web/src/worker/unpack.ts`.
#![allow(
    unsafe_code,
    reason = "`no_mangle` needs it; no other symbol starts with `lzma_`"
)]

use std::cell::RefCell;
use std::io::Read;

use lzma_rust2::LzmaReader;

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Gives the buffer this length, and says where it is.
#[unsafe(no_mangle)]
pub extern "C" fn lzma_buffer(len: usize) -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| {
        buffer.resize(len, 0);
        buffer.as_mut_ptr()
    })
}

/// Unpacks what the buffer holds, and gives its new length, or 0 if it is damaged.
#[unsafe(no_mangle)]
pub extern "C" fn lzma_unpack() -> usize {
    let packed = BUFFER.take();
    let unpack = |buffer: &mut Vec<u8>| {
        LzmaReader::new_mem_limit(&packed[..], u32::MAX, None)?.read_to_end(buffer)
    };
    BUFFER.with_borrow_mut(unpack).unwrap_or(0)
}
