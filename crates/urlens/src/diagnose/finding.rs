//! One thing that was found, and how it is put into words.

use alloc::boxed::Box;
use alloc::format;
use alloc::string::String;
use core::ops::Range;

use super::{Code, Severity, mask_passwords};
use crate::text::is_steering;

/// Something about a URL that is wrong or worth knowing.
///
/// Its texts are for people, and their wording may change. They are safe to print, and quote no
/// password.
#[derive(Clone, Debug)]
pub struct Finding {
    pub(super) code: Code,
    pub(super) span: Range<usize>,
    /// Absent when only the code and the place were asked for.
    pub(super) words: Option<Box<Words>>,
}

#[derive(Clone, Debug)]
pub(super) struct Words {
    message: String,
    reads: Option<String>,
    cause: Option<&'static str>,
    fix: Option<&'static str>,
    /// Whether the message says nothing of the text, and so may be about a password.
    is_discreet: bool,
}

impl Words {
    pub(super) fn new(message: impl Into<String>) -> Self {
        Self {
            message: message.into(),
            reads: None,
            cause: None,
            fix: None,
            is_discreet: false,
        }
    }

    pub(super) fn discreet(message: &'static str) -> Self {
        Self {
            is_discreet: true,
            ..Self::new(message)
        }
    }

    pub(super) fn reads(self, reads: impl Into<String>) -> Self {
        Self {
            reads: Some(reads.into()),
            ..self
        }
    }

    pub(super) fn cause(self, cause: &'static str) -> Self {
        Self {
            cause: Some(cause),
            ..self
        }
    }

    pub(super) fn fix(self, fix: &'static str) -> Self {
        Self {
            fix: Some(fix),
            ..self
        }
    }
}

impl Finding {
    /// Its kind.
    pub fn code(&self) -> Code {
        self.code
    }

    /// That of its code.
    pub fn severity(&self) -> Severity {
        self.code.severity()
    }

    /// The bytes that it is about in the input, also when they belong to a nested URL.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }

    /// What was found.
    pub fn message(&self) -> &str {
        self.words
            .as_ref()
            .map_or(self.code.summary(), |words| &words.message)
    }

    /// What a server will make of it.
    pub fn reads(&self) -> Option<&str> {
        self.words.as_ref()?.reads.as_deref()
    }

    /// The likely cause.
    pub fn cause(&self) -> Option<&str> {
        self.words.as_ref()?.cause
    }

    /// What to change in the program that made it.
    pub fn fix(&self) -> Option<&str> {
        self.words.as_ref()?.fix
    }

    pub(super) fn keep_secrets_of(&mut self, text: &[u8]) {
        let start = self.span.start.saturating_sub(1);
        let near = start..text.len().min(self.span.end + 1).min(start + 4 * QUOTED);
        if let Some(words) = self.words.as_mut().filter(|words| !words.is_discreet)
            && mask_passwords(text, near.clone()) != text[near]
        {
            (words.message, words.reads) = (self.code.summary().into(), None);
        }
    }
}

/// How many characters of a user's text a message shows.
const QUOTED: usize = 60;

/// A user's text in backticks: short, masked, and safe to print.
pub(super) fn quoted(text: impl AsRef<[u8]>) -> String {
    let text = text.as_ref();
    let masked = mask_passwords(text, 0..4 * (QUOTED + 1));
    let mut shown = String::from("`");
    for (index, character) in String::from_utf8_lossy(&masked).chars().enumerate() {
        match character {
            _ if index == QUOTED => return shown + "…`",
            _ if is_steering(character) => shown.extend(character.escape_default()),
            _ => shown.push(character),
        }
    }
    shown + "`"
}

/// Names one character.
pub(super) fn named(character: char) -> String {
    match character {
        ' ' => "a space".into(),
        '!'..='~' => format!("`{character}`"),
        _ if character.is_alphanumeric() => format!("`{character}`"),
        _ => format!("U+{:04X}", u32::from(character)),
    }
}
