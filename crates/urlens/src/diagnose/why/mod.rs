//! Which chain of functions turned what was sent into what arrived.
