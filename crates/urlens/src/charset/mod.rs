//! Legacy charsets such as Shift_JIS, EUC-KR and windows-1252, and telling which one a value is in.

pub(crate) mod detect;
mod names;
pub(crate) mod runtime;

use core::fmt;

pub use detect::{Candidate, Detection, Hints, Language, detect};

/// A way of writing text as bytes: an encoding of the
/// [Encoding Standard](https://encoding.spec.whatwg.org/).
///
/// That standard has one table for [`SHIFT_JIS`](Self::SHIFT_JIS) and
/// [`WINDOWS_31J`](Self::WINDOWS_31J), one for [`EUC_KR`](Self::EUC_KR) and
/// [`WINDOWS_949`](Self::WINDOWS_949), and one for [`ISO_8859_1`](Self::ISO_8859_1) and
/// [`WINDOWS_1252`](Self::WINDOWS_1252). They are apart here because runtimes tell them apart.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Charset(names::Id);

impl Charset {
    /// Every charset.
    pub fn all() -> &'static [Self] {
        names::ALL
    }

    /// Finds a charset by a label of the Encoding Standard, or by a spelling such as `sjis`,
    /// `cp949` or `latin-1`, in any letter case.
    ///
    /// ```
    /// use urlens::Charset;
    ///
    /// assert_eq!(Charset::by_name("cp932"), Some(Charset::WINDOWS_31J));
    /// ```
    pub fn by_name(name: &str) -> Option<Self> {
        names::find(name)
    }

    /// The usual name, which [`Self::by_name`] finds.
    pub fn name(self) -> &'static str {
        self.entry().name
    }

    /// Some common other names.
    pub fn aliases(self) -> &'static [&'static str] {
        self.entry().aliases
    }

    pub(crate) fn encoding(self) -> &'static encoding_rs::Encoding {
        self.entry().encoding
    }

    fn entry(self) -> &'static names::Entry {
        &names::ENTRIES[self.0 as usize]
    }
}

impl fmt::Debug for Charset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Charset").field(&self.name()).finish()
    }
}

/// Writes the [name](Charset::name).
impl fmt::Display for Charset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
