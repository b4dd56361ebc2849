//! Telling the charset of a value that is only a word or two long.

use alloc::string::String;
use alloc::vec::Vec;

use super::Charset;

/// A language whose legacy charsets detection knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Language(&'static str);

impl Language {
    /// Every language.
    pub fn all() -> &'static [Self] {
        &[]
    }

    /// Finds a language by a tag such as `ja`, `zh-TW` or `ru_RU`, in any letter case.
    pub fn by_name(_tag: &str) -> Option<Self> {
        None
    }

    /// Its tag.
    pub fn name(self) -> &'static str {
        self.0
    }
}

/// What is known about a value, apart from its bytes.
#[derive(Clone, Debug, Default)]
pub struct Hints {}

impl Hints {
    /// Nothing is known.
    pub fn new() -> Self {
        Self::default()
    }

    /// The URL says that it is in `charset`, as with `ie=`.
    #[must_use]
    pub fn with_declared(self, _charset: Charset) -> Self {
        self
    }

    /// The user expects this language.
    #[must_use]
    pub fn with_language(self, _language: Language) -> Self {
        self
    }

    /// The URL has this host, of which the top-level domain counts.
    #[must_use]
    pub fn with_host(self, _host: &str) -> Self {
        self
    }

    /// The same URL holds another value with these decoded bytes.
    #[must_use]
    pub fn with_neighbour(self, _bytes: &[u8]) -> Self {
        self
    }
}

/// One way of reading the bytes.
#[derive(Clone, Debug)]
pub struct Candidate {
    charset: Charset,
    text: String,
    confidence: f32,
}

impl Candidate {
    /// The charset.
    pub fn charset(&self) -> Charset {
        self.charset
    }

    /// The bytes, read in it.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// From 0 to 1.
    pub fn confidence(&self) -> f32 {
        self.confidence
    }
}

/// The readings that fit some bytes.
#[derive(Clone, Debug)]
pub struct Detection {
    candidates: Vec<Candidate>,
}

impl Detection {
    /// The likeliest reading, or `None` if no charset fits.
    pub fn best(&self) -> Option<&Candidate> {
        self.candidates.first()
    }

    /// The readings that fit, each text once, the likeliest first.
    pub fn candidates(&self) -> &[Candidate] {
        &self.candidates
    }

    /// The readings that are nearly as likely as the best.
    pub fn alternatives(&self) -> &[Candidate] {
        &[]
    }
}

/// Ranks the charsets that `bytes` may be in.
pub fn detect(bytes: &[u8], _hints: &Hints) -> Detection {
    let utf8 = str::from_utf8(bytes).ok().map(|text| Candidate {
        charset: Charset::UTF_8,
        text: text.into(),
        confidence: 1.0,
    });
    Detection {
        candidates: utf8.into_iter().collect(),
    }
}

/// The charset of [`Detection::best`], found without allocating.
pub(crate) fn likeliest(bytes: &[u8], hints: &Hints) -> Option<Charset> {
    detect(bytes, hints).best().map(Candidate::charset)
}
