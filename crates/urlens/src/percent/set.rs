//! Sets of ASCII characters.

use core::fmt;

use crate::kernel::NibbleSet;

/// A set of ASCII characters, such as those that an [`Encoder`](crate::Encoder) leaves bare.
///
/// ```
/// use urlens::AsciiSet;
///
/// const FILE_NAME: AsciiSet = AsciiSet::UNRESERVED.with(" ()").without("~");
/// assert!(FILE_NAME.contains(b'(') && !FILE_NAME.contains(b'~'));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct AsciiSet(pub(crate) NibbleSet);

impl AsciiSet {
    /// No character.
    pub const EMPTY: Self = Self(NibbleSet::EMPTY);

    /// Letters and digits.
    pub const ALPHANUMERIC: Self = Self::EMPTY
        .with_range(b'0', b'9')
        .with_range(b'A', b'Z')
        .with_range(b'a', b'z');

    /// Letters, digits and `-._~`: `unreserved` in RFC 3986, section 2.3.
    pub const UNRESERVED: Self = Self::ALPHANUMERIC.with("-._~");

    /// From the space to `~`.
    pub(crate) const PRINTABLE: Self = Self::EMPTY.with_range(b' ', b'~');

    /// Adds each of `characters`. Those outside ASCII are never members, and are ignored.
    #[must_use]
    pub const fn with(mut self, characters: &str) -> Self {
        let mut rest = characters.as_bytes();
        while let [byte, after @ ..] = rest {
            (self.0, rest) = (self.0.with(*byte), after);
        }
        self
    }

    /// Removes each of `characters`.
    #[must_use]
    pub const fn without(mut self, characters: &str) -> Self {
        let mut rest = characters.as_bytes();
        while let [byte, after @ ..] = rest {
            (self.0, rest) = (self.0.without(*byte), after);
        }
        self
    }

    /// The ASCII characters that are not among `characters`.
    pub(crate) const fn all_but(characters: &str) -> Self {
        Self::EMPTY.with_range(0, 127).without(characters)
    }

    pub(crate) const fn with_range(mut self, mut first: u8, last: u8) -> Self {
        while first <= last {
            self.0 = self.0.with(first);
            first += 1;
        }
        self
    }

    /// Whether `byte` is a member.
    #[inline]
    pub const fn contains(&self, byte: u8) -> bool {
        self.0.contains(byte)
    }

    /// The members, in ASCII order.
    pub fn iter(&self) -> impl Iterator<Item = char> + use<> {
        let set = *self;
        (0..128)
            .filter(move |&byte| set.contains(byte))
            .map(char::from)
    }
}

impl fmt::Debug for AsciiSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let members: alloc::string::String = self.iter().collect();
        f.debug_tuple("AsciiSet").field(&members).finish()
    }
}
