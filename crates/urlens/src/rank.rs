//! One sort for all short lists. Each type that the standard library sorts adds kilobytes of code,
//! which the web page cannot spare.

/// Sorts stably by the first number, then the second.
pub(crate) fn sort_by_rank<T>(items: &mut [T], mut rank: impl FnMut(&T) -> (i32, usize)) {
    items.sort_by_cached_key(|item| rank(item));
}
