//! What a runtime's function takes, and so what it makes of input that is not UTF-8.

/// The type of a runtime function's argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Input {
    Bytes,
    /// A string, which may hold lone surrogates but no other bad bytes.
    Text(Surrogate),
    /// Either, as in Python.
    TextOrBytes(Surrogate),
}

/// What becomes of a lone surrogate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Surrogate {
    Keep,
    Refuse,
    /// With this text.
    Replace(&'static str),
    /// A low one becomes U+FFFD.
    RefuseHigh,
    /// It is taken for the first half of a pair, whatever follows; refused at the end.
    MergeWithNext,
}

impl Surrogate {
    pub(super) const TO_FFFD: Self = Self::Replace("\u{FFFD}");
}

/// Whose tables and habits a dialect follows in a legacy charset.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Conversion {
    /// The Encoding Standard's tables.
    Standard,
    /// The same, with `&#NNN;` for a character that they lack.
    Browser,
    Java,
    Python,
    Php,
}
