//! Finding a dialect by its id.

use super::catalog::{DECODERS, ENCODERS};
use super::{About, Decoder, Encoder};

/// The id of a dialect that is not built in.
pub(super) const CUSTOM_ID: &str = "custom";

impl About {
    pub(crate) fn answers_to(&self, name: &str) -> bool {
        self.is_called(name) || self.is_pinned_by(name)
    }

    fn is_called(&self, name: &str) -> bool {
        let mut names = self.aliases.iter().chain([&self.id]);
        names.any(|known| known.eq_ignore_ascii_case(name))
    }

    /// Whether `name` is this id with the recorded version, whole or cut at a dot: `@8`, `@8.2`.
    fn is_pinned_by(&self, name: &str) -> bool {
        let (Some((id, wanted)), Some(version)) = (name.split_once('@'), self.version()) else {
            return false;
        };
        let own_id = self.id.split('@').next().unwrap_or(self.id);
        let rest = version.strip_prefix(wanted);
        own_id.eq_ignore_ascii_case(id)
            && rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
    }
}

fn find<T>(list: &'static [T], about: fn(&T) -> Option<&About>, name: &str) -> Option<&'static T> {
    let fits = |about: &About| about.answers_to(name);
    list.iter().find(|dialect| about(dialect).is_some_and(fits))
}

fn find_encoder(name: &str) -> Option<&'static Encoder> {
    find(ENCODERS, |encoder| encoder.about(), name)
}

fn find_decoder(name: &str) -> Option<&'static Decoder> {
    find(DECODERS, |decoder| decoder.about(), name)
}

impl Encoder {
    /// Every built-in encoder: the standards, then the runtimes.
    pub fn all() -> &'static [Self] {
        ENCODERS
    }

    /// Finds an encoder by its id or an alias, in any letter case. A decoder's id gives the
    /// encoder that goes with it.
    ///
    /// ```
    /// use urlens::Encoder;
    ///
    /// assert_eq!(Encoder::by_name("php.urlencode").unwrap().encode("a b~"), "a+b%7E");
    /// assert_eq!(Encoder::by_name("decodeURI").unwrap().id(), "js.encodeURI");
    /// ```
    pub fn by_name(name: &str) -> Option<&'static Self> {
        find_encoder(name).or_else(|| find_decoder(name)?.encoder())
    }

    /// The decoder that goes with a built-in encoder.
    pub fn decoder(&self) -> Option<&'static Decoder> {
        find_decoder(self.about()?.inverse)
    }
}

impl Decoder {
    /// Every built-in decoder: the standards, then the runtimes.
    pub fn all() -> &'static [Self] {
        DECODERS
    }

    /// Finds a decoder by its id or an alias, in any letter case. An encoder's id gives the
    /// decoder that goes with it.
    ///
    /// ```
    /// use urlens::Decoder;
    ///
    /// assert_eq!(Decoder::by_name("go.QueryEscape").unwrap().id(), "go.QueryUnescape");
    /// ```
    pub fn by_name(name: &str) -> Option<&'static Self> {
        find_decoder(name).or_else(|| find_encoder(name)?.decoder())
    }

    /// The encoder that goes with a built-in decoder.
    pub fn encoder(&self) -> Option<&'static Encoder> {
        find_encoder(self.about()?.inverse)
    }
}
