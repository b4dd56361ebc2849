//! `why`
