//! Telling the charset of a short value.
