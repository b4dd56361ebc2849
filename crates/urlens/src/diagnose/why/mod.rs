//! Which chain of functions turned what was sent into what arrived.
//!
//! ```
//! use urlens::diagnose::why::Op;
//!
//! let verdict = urlens::diagnose::why("a b", "a+b")?;
//! let [encode, decode] = verdict.explanations()[0].steps() else { panic!() };
//! assert_eq!((encode.op(), decode.op()), (Op::Encode, Op::Decode));
//! assert!(encode.dialects().contains(&"go.QueryEscape"));
//! assert!(decode.dialects().contains(&"js.decodeURIComponent"));
//! # Ok::<(), urlens::Error>(())
//! ```

mod action;
mod chain;
mod charsets;
mod difference;
mod fault;
mod fix;
mod gap;
mod html;
mod language;
mod likelihood;
mod probe;
mod search;
mod select;

use alloc::vec::Vec;

pub use chain::{Chain, Op, Step};
pub use difference::Difference;
pub use fix::{Fix, Side};
pub use language::Language;
pub use probe::Probe;

use crate::Error;
use crate::error::{Cause, causes};

causes! {
    TooLong {
        PastLongestValue: "{} is longer than the limit of 64 KiB",
            "compare a short piece that shows the damage";
    }
}

/// The most bytes that either value may have.
pub const LONGEST_VALUE: usize = 64 << 10;

const MOST_STEPS: usize = 4;

/// What is known of the two ends.
///
/// ```
/// use urlens::diagnose::why::{Inquiry, Language};
///
/// let verdict = Inquiry::new().with_receiver(Language::Python).ask(b"a b", b"a+b")?;
/// assert!(verdict.explanations()[0].fix().line().contains("unquote_plus"));
/// # Ok::<(), urlens::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Inquiry {
    sender: Option<Language>,
    receiver: Option<Language>,
}

impl Inquiry {
    /// Any function may be the culprit.
    pub const fn new() -> Self {
        Self {
            sender: None,
            receiver: None,
        }
    }

    /// Tries only this language's encoders, and writes the sender's fixes in it.
    #[must_use]
    pub const fn with_sender(mut self, language: Language) -> Self {
        self.sender = Some(language);
        self
    }

    /// Tries only this language's decoders, and writes the receiver's fixes in it.
    #[must_use]
    pub const fn with_receiver(mut self, language: Language) -> Self {
        self.receiver = Some(language);
        self
    }

    /// Searches for chains of up to four steps that make `got` of `sent`.
    ///
    /// # Errors
    /// If a value is longer than [`LONGEST_VALUE`].
    pub fn ask(&self, sent: &[u8], got: &[u8]) -> Result<Verdict, Error> {
        for (name, value) in [("what was sent", sent), ("what arrived", got)] {
            if value.len() > LONGEST_VALUE {
                let error = Error::new(Cause::PastLongestValue, LONGEST_VALUE..value.len());
                return Err(error.with_detail(name.into()));
            }
        }
        let mut verdict = Verdict {
            chains: Vec::new(),
            difference: Difference::between(sent, got),
            was_cut_short: false,
        };
        if verdict.difference.is_some() {
            let moves = action::moves(self, &charsets::suspects(sent, got));
            let found = search::search(&moves, sent, got);
            verdict.was_cut_short = found.was_cut_short;
            verdict.chains = select::select(self, &moves, found.paths, sent, got);
        }
        Ok(verdict)
    }
}

/// The answer to an [`Inquiry`].
#[derive(Clone, Debug)]
pub struct Verdict {
    chains: Vec<Chain>,
    difference: Option<Difference>,
    was_cut_short: bool,
}

impl Verdict {
    /// The likeliest first. Empty if the values are equal, or if nothing fits.
    pub fn explanations(&self) -> &[Chain] {
        &self.chains
    }

    /// Where the values first differ. `None` if they are equal.
    pub fn difference(&self) -> Option<&Difference> {
        self.difference.as_ref()
    }

    /// Whether the search reached its limit of work before it had tried the least likely chains.
    pub fn was_cut_short(&self) -> bool {
        self.was_cut_short
    }

    /// The outcome in a sentence, for people. Its wording may change.
    pub fn summary(&self) -> &str {
        match (self.chains.first(), &self.difference) {
            (Some(chain), _) => chain.summary(),
            (None, None) => "Nothing changed: the two values are the same, byte for byte.",
            (None, Some(_)) if self.was_cut_short => {
                "Nothing fits among the likelier chains of up to 4 steps. Try again with a shorter \
                 piece that shows the damage."
            }
            (None, Some(_)) => {
                "Nothing fits: no chain of up to 4 steps was found that makes one of the other."
            }
        }
    }
}
