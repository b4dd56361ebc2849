//! The grammar of RFC 3986, appendix A. Each component is a search for a byte outside its set.

use super::syntax::{refusal, sets};
use super::{Known, Syntax, Uri, authority};
use crate::error::Cause;
use crate::kernel::{Level, Masks, NibbleSet, Ordinary, Scan, Scanner, Survey};
use crate::parts::plain::{self, LOWER_CASE_NAME, Plain};
use crate::parts::{Layout, scheme};
use crate::{AsciiSet, Error};

const HEX: AsciiSet = AsciiSet::EMPTY.with("0123456789ABCDEFabcdef");
/// What all the grammars allow.
const EVERY_GRAMMAR: AsciiSet = sets::QUERY.with("#").without("~");
const PATH: Ordinary = Ordinary::bytes(sets::PATH.0)
    .except_dot_segments()
    .in_long_runs();
const ESCAPED_PATH: Ordinary = Ordinary::bytes(sets::PATH.0)
    .except_dot_segments()
    .and_escapes(&[[HEX.0; 2]]);
const ESCAPED_QUERY: Ordinary = Ordinary::bytes(sets::QUERY.0).and_escapes(&[[HEX.0; 2]]);

/// Not inlined, so that other crates do not each compile the parser.
#[inline(never)]
pub(super) fn parse(text: &str, syntax: Syntax) -> Result<Uri<'_>, Error> {
    Level::best().survey(text.as_bytes(), Parse { text, syntax })
}

#[derive(Clone, Copy)]
pub(super) struct Parse<'a> {
    pub(super) text: &'a str,
    pub(super) syntax: Syntax,
}

impl<'a> Parse<'a> {
    #[inline(always)]
    pub(super) fn shortcut(self, masks: impl Masks) -> Option<Uri<'a>> {
        let Plain {
            layout,
            dots_before,
        } = plain::lay_out(self.text.as_bytes(), masks, &EVERY_GRAMMAR)?;
        let known = Known {
            dots_before,
            is_plain: dots_before == 0,
        };
        Some(Uri {
            text: self.text.into(),
            layout,
            syntax: self.syntax,
            known,
        })
    }
}

#[inline(never)]
pub(super) fn in_full(text: &str, syntax: Syntax) -> Result<Uri<'_>, Error> {
    syntax.check_repertoire(text)?;
    Level::best().scan(text.as_bytes(), Parse { text, syntax })
}

impl<'a> Survey for Parse<'a> {
    type Output = Result<Uri<'a>, Error>;
    const UNEVENTFUL: Option<NibbleSet> = plain::uneventful(EVERY_GRAMMAR);

    #[inline(always)]
    fn survey(self, masks: impl Masks) -> Self::Output {
        match self.shortcut(masks) {
            Some(uri) => Ok(uri),
            None => self.otherwise(),
        }
    }

    #[inline(always)]
    fn otherwise(self) -> Self::Output {
        in_full(self.text, self.syntax)
    }
}

impl<'a> Scan for Parse<'a> {
    type Output = Result<Uri<'a>, Error>;

    #[inline(always)]
    fn scan(self, scanner: impl Scanner) -> Self::Output {
        let Self { text, syntax } = self;
        let mut known = Known {
            dots_before: 0,
            is_plain: true,
        };
        let mut layout = self.up_to_path(scanner, &mut known)?;

        let mut end = self.path(scanner, layout.path_start, &mut known);
        let mut place = Cause::InPath;
        layout.path_end = end;
        if self.byte(end) == Some(b'?') {
            (end, place) = (
                self.query(scanner, end + 1, true, &mut known),
                Cause::InQuery,
            );
        }
        layout.query_end = end;
        if self.byte(end) == Some(b'#') {
            (end, place) = (
                self.query(scanner, end + 1, false, &mut known),
                Cause::InFragment,
            );
        }
        if end < text.len() {
            return Err(refusal(place, text, end));
        }
        known.is_plain &= known.dots_before == 0;
        Ok(Uri {
            text: text.into(),
            layout,
            syntax,
            known,
        })
    }
}

impl Parse<'_> {
    #[inline(always)]
    fn byte(self, at: usize) -> Option<u8> {
        self.text.as_bytes().get(at).copied()
    }

    #[inline(always)]
    fn ends_segment(self, at: usize) -> bool {
        // One test, where a `match` would be a branch for each.
        self.byte(at)
            .is_none_or(|byte| const { AsciiSet::EMPTY.with("/?#") }.contains(byte))
    }

    #[inline(always)]
    fn up_to_path(self, scanner: impl Scanner, known: &mut Known) -> Result<Layout, Error> {
        let bytes = self.text.as_bytes();
        let after_scheme = match scheme::end_of_http(bytes) {
            Some(end) => end,
            None => {
                let end = self.other_scheme(scanner)?;
                known.is_plain = !bytes[..end].iter().any(u8::is_ascii_uppercase);
                if !bytes[end..].starts_with(b"//") {
                    return Ok(Layout::of_scheme(end));
                }
                end
            }
        };
        let start = after_scheme + 2;
        let mut end = scanner.skip(&LOWER_CASE_NAME.0, start);
        let mut host = start..end;
        if !self.ends_segment(end) {
            known.is_plain = false;
            (host, end) = authority::parse(self.text, start, self.syntax)?;
        }
        Ok(Layout {
            host_start: host.start,
            host_end: host.end,
            path_start: end,
            ..Layout::of_scheme(after_scheme)
        })
    }

    /// The offset after the scheme's colon, or 0 for a relative reference.
    #[inline(always)]
    fn other_scheme(self, scanner: impl Scanner) -> Result<usize, Error> {
        let len = scanner.skip(&scheme::CHARACTERS.0, 0);
        let bytes = self.text.as_bytes();
        if self.byte(len) == Some(b':') && bytes[0].is_ascii_alphabetic() {
            return Ok(len + 1);
        }
        if self.ends_segment(len) {
            return Ok(0);
        }
        // A colon in the first segment would make a scheme of it, and it is not one.
        match bytes[len..]
            .iter()
            .find(|byte| matches!(byte, b':' | b'/' | b'?' | b'#'))
        {
            Some(b':') => Err(Error::at_character(
                Cause::SchemeCharacter,
                self.text,
                scheme::possible_len(bytes),
            )),
            _ => Ok(0),
        }
    }

    /// Most paths have no escape, so the first search does not pay for checking them.
    #[inline(always)]
    fn path(self, scanner: impl Scanner, start: usize, known: &mut Known) -> usize {
        let mut note_dot = |at: usize| {
            let is_first = at == start || self.byte(at - 1) == Some(b'/');
            if is_first && self.ends_segment(at + 1 + usize::from(self.byte(at + 1) == Some(b'.')))
            {
                known.dots_before = at + 1;
            }
            false
        };
        let is_dot = |at: usize| self.byte(at) == Some(b'.');
        // No slash announces the first segment of a path without a root.
        if is_dot(start) {
            note_dot(start);
        }
        let end = scanner.search(&PATH, start, |at| !is_dot(at) || note_dot(at));
        if self.ends_segment(end) {
            return end;
        }
        known.is_plain = false;
        scanner.search(&ESCAPED_PATH, end, |at| {
            if is_dot(at) {
                note_dot(at)
            } else {
                !self.syntax.allows(self.text, at, false)
            }
        })
    }

    /// Or the fragment.
    #[inline(always)]
    fn query(
        self,
        scanner: impl Scanner,
        start: usize,
        is_query: bool,
        known: &mut Known,
    ) -> usize {
        let end = scanner.skip(&sets::QUERY.0, start);
        if self.ends_segment(end) {
            return end;
        }
        known.is_plain = false;
        scanner.search(&ESCAPED_QUERY, end, |at| {
            !self.syntax.allows(self.text, at, is_query)
        })
    }
}

#[cfg(test)]
mod tests {
    use alloc::string::String;

    use super::*;

    #[test]
    fn the_shortcut_equals_the_parser_on_every_level() {
        let pieces = [
            "a",
            ".",
            "..",
            "/",
            "/",
            "/",
            "?",
            "#",
            ":",
            "@",
            "A",
            "~",
            "%41",
            " ",
            "abcdefghijklmnopq",
            "abcdefghijklmnopqrstuvwxyz-0123456789",
            "abcdefghijklmnopqrstuvwxyz-0123456789",
        ];
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..50_000 {
            let mut text = String::from(["http://", "https://a.b/", "//", "/", ""][rng.usize(..5)]);
            text.extend((0..rng.usize(..14)).map(|_| pieces[rng.usize(..pieces.len())]));
            let syntax = [Syntax::RFC3986, Syntax::RFC1738][rng.usize(..2)];
            let job = Parse {
                text: &text,
                syntax,
            };
            let full = in_full(&text, syntax);
            for level in Level::available() {
                match (level.survey(text.as_bytes(), job), &full) {
                    (Ok(quick), Ok(full)) => {
                        assert_eq!(quick.layout, full.layout, "{text}");
                        assert!(quick.known.dots_before >= full.known.dots_before, "{text}");
                        assert!(full.known.is_plain || !quick.known.is_plain, "{text}");
                    }
                    (quick, _) => assert_eq!(quick, full, "{text}"),
                }
            }
        }
    }
}
