//! The grammar of RFC 3986, appendix A. Each component is one search for a byte outside its set.

use super::syntax::{refusal, sets};
use super::{Syntax, authority};
use crate::error::Cause;
use crate::kernel::{Level, Scan, Scanner};
use crate::parts::{Layout, scheme};
use crate::{AsciiSet, Error};

#[inline]
pub(super) fn parse(text: &str, syntax: Syntax) -> Result<Layout, Error> {
    syntax.check_repertoire(text)?;
    run(text, syntax)
}

/// Not inlined, so that other crates do not each compile the parser.
#[inline(never)]
fn run(text: &str, syntax: Syntax) -> Result<Layout, Error> {
    Level::best().scan(text.as_bytes(), Parse { text, syntax })
}

#[derive(Clone, Copy)]
struct Parse<'a> {
    text: &'a str,
    syntax: Syntax,
}

impl Parse<'_> {
    #[inline(always)]
    fn end_of(self, scanner: impl Scanner, set: &AsciiSet, from: usize, in_query: bool) -> usize {
        scanner.search::<false>(&set.0, from, |at| {
            !self.syntax.allows(self.text, at, in_query)
        })
    }
}

impl Scan for Parse<'_> {
    type Output = Result<Layout, Error>;

    #[inline(always)]
    fn scan(self, scanner: impl Scanner) -> Self::Output {
        let Self { text, syntax } = self;
        let bytes = text.as_bytes();
        let http = scheme::end_of_http(bytes);
        let mut layout = Layout::of_scheme(http.unwrap_or_else(|| scheme::end(bytes)));

        if http.is_some() || bytes[layout.after_scheme..].starts_with(b"//") {
            let start = layout.after_scheme + 2;
            let end = scanner.skip(&sets::REG_NAME.0, start);
            (layout.host_start, layout.host_end, layout.path_start) = (start, end, end);
            if !matches!(bytes.get(end), None | Some(b'/' | b'?' | b'#')) {
                let (host, end) = authority::parse(text, start, syntax)?;
                (layout.host_start, layout.host_end, layout.path_start) =
                    (host.start, host.end, end);
            }
        } else if layout.after_scheme == 0 {
            check_first_segment(text)?;
        }

        let mut end = self.end_of(scanner, &sets::PATH, layout.path_start, false);
        let mut place = Cause::InPath;
        layout.path_end = end;
        if bytes.get(end) == Some(&b'?') {
            (end, place) = (
                self.end_of(scanner, &sets::QUERY, end + 1, true),
                Cause::InQuery,
            );
        }
        layout.query_end = end;
        if bytes.get(end) == Some(&b'#') {
            (end, place) = (
                self.end_of(scanner, &sets::QUERY, end + 1, false),
                Cause::InFragment,
            );
        }
        if end < bytes.len() {
            Err(refusal(place, text, end))
        } else {
            Ok(layout)
        }
    }
}

/// A colon there would make a scheme of it, and it is not one.
#[inline]
fn check_first_segment(text: &str) -> Result<(), Error> {
    match text
        .bytes()
        .find(|byte| matches!(byte, b':' | b'/' | b'?' | b'#'))
    {
        Some(b':') => Err(Error::at_character(
            Cause::SchemeCharacter,
            text,
            scheme::possible_len(text.as_bytes()),
        )),
        _ => Ok(()),
    }
}
