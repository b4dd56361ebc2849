//! Asking Linux for huge pages. Faulting a large result in, 4 KiB at a time, takes as long as
//! decoding it.

/// A hint about the room that `buffer` has.
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
pub fn expect_to_fill<T>(buffer: &Vec<T>) {
    const LEAST: usize = 4 << 20;
    let size = buffer.capacity() * size_of::<T>();
    if size < LEAST {
        return;
    }
    // SAFETY: the first call only reads a setting. The advice changes no contents, so it may cover
    // the whole first page, as it must; if it is refused, nothing changes.
    unsafe {
        let page = libc::sysconf(libc::_SC_PAGESIZE) as usize;
        let before = buffer.as_ptr().addr() % page;
        let start = buffer.as_ptr().wrapping_byte_sub(before).cast_mut();
        libc::madvise(start.cast(), before + size, libc::MADV_HUGEPAGE);
    }
}

#[cfg(not(target_os = "linux"))]
pub fn expect_to_fill<T>(_: &Vec<T>) {}
