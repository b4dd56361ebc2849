//! What a variable can hold.

use alloc::string::String;
use alloc::vec::Vec;

/// The value of a variable, as raw text: expansion encodes it.
///
/// An empty list or map counts as undefined. An empty string is defined.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Value {
    /// One text.
    Text(String),
    /// Texts in order.
    List(Vec<String>),
    /// Keys and values. They are expanded in this order, duplicates included.
    Map(Vec<(String, String)>),
}

impl Value {
    /// A list of these items.
    pub fn list(items: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }

    /// A map of these keys and values.
    pub fn map(pairs: impl IntoIterator<Item = (impl Into<String>, impl Into<String>)>) -> Self {
        let owned = pairs
            .into_iter()
            .map(|(key, value)| (key.into(), value.into()));
        Self::Map(owned.collect())
    }

    pub(super) fn is_defined(&self) -> bool {
        match self {
            Self::Text(_) => true,
            Self::List(items) => !items.is_empty(),
            Self::Map(pairs) => !pairs.is_empty(),
        }
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}
