//! Forms, and the cache key that is built on them.

mod cache_key;
mod pairs;
#[cfg(feature = "serde")]
mod typed;
