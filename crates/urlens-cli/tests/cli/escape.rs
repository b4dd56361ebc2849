//! `escape` and `unescape`.
