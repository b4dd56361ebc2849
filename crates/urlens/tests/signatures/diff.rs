//! Naming the cause of a mismatch.
