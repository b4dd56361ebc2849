//! Findings over a whole log, summed up.
