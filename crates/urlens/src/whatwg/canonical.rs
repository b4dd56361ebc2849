//! The shortcut in front of the parser: most URLs are `http` or `https` and are already what the
//! parser would make of them, which bit masks prove of a plain one and a few searches of the rest.

use super::writer::{Dots, FRAGMENT, PATH, SPECIAL_QUERY};
use super::{Url, parser};
use crate::host::ipv4::ends_in_number;
use crate::kernel::{Level, Masks, NibbleSet, Ordinary, Scan, Scanner, Survey, joined};
use crate::parts::plain::{self, LOWER_CASE_NAME, Plain};
use crate::parts::{Layout, scheme};
use crate::{AsciiSet, Error};

const BARE_EVERYWHERE: AsciiSet = PATH.bare().with("?#").without("%\\'");

/// A `%` may begin a dot segment.
const PLAIN_PATH: Ordinary = Ordinary::bytes(PATH.bare().without("%\\").0)
    .except_dot_segments()
    .in_long_runs();

#[inline(never)]
pub(super) fn parse(text: &str, base: Option<&Url>) -> Result<Url, Error> {
    Level::best().survey(text.as_bytes(), Shortcut { text, base })
}

struct Shortcut<'a> {
    text: &'a str,
    base: Option<&'a Url>,
}

impl Survey for Shortcut<'_> {
    type Output = Result<Url, Error>;
    const UNEVENTFUL: Option<NibbleSet> = plain::uneventful(BARE_EVERYWHERE);

    #[inline(always)]
    fn survey(self, masks: impl Masks) -> Self::Output {
        let bytes = self.text.as_bytes();
        match plain::lay_out(bytes, masks, &BARE_EVERYWHERE) {
            Some(Plain {
                layout,
                dots_before: 0,
            }) if layout.after_scheme > 0
                && is_domain(&bytes[layout.host_start..layout.host_end]) =>
            {
                Ok(copy(self.text, layout))
            }
            _ => self.otherwise(),
        }
    }

    #[inline(always)]
    fn otherwise(self) -> Self::Output {
        prove_or_parse(self.text, self.base)
    }
}

#[inline(never)]
fn prove_or_parse(text: &str, base: Option<&Url>) -> Result<Url, Error> {
    match Level::best().scan(text.as_bytes(), Proof(text.as_bytes())) {
        Some(layout) => Ok(copy(text, layout)),
        None => parser::parse(text, base, None),
    }
}

#[inline(always)]
fn is_domain(host: &[u8]) -> bool {
    !host.is_empty() && !ends_in_number(host)
}

#[inline(always)]
fn copy(text: &str, mut layout: Layout) -> Url {
    let text = if layout.path_start < layout.path_end {
        joined(text, "")
    } else {
        (layout.path_end, layout.query_end) = (layout.path_end + 1, layout.query_end + 1);
        match text.split_at(layout.path_start) {
            (start, "") => joined(start, "/"),
            (start, rest) => joined(start, &joined("/", rest)),
        }
    };
    Url { text, layout }
}

/// Gives the layout if the parser would at most add a `/` after the host.
struct Proof<'a>(&'a [u8]);

impl Scan for Proof<'_> {
    type Output = Option<Layout>;

    #[inline(always)]
    fn scan(self, scanner: impl Scanner) -> Option<Layout> {
        let bytes = self.0;
        let after_scheme = scheme::end_of_http(bytes)?;
        let host_start = after_scheme + 2;
        let host_end = scanner.skip(&LOWER_CASE_NAME.0, host_start);
        let is_all_of_host = matches!(bytes.get(host_end), None | Some(b'/' | b'?' | b'#'));
        if !is_all_of_host || !is_domain(&bytes[host_start..host_end]) {
            return None;
        }
        let path_end = scanner.search(&PLAIN_PATH, host_end, |at| match bytes[at] {
            b'.' | b'%' => bytes[at - 1] == b'/' && may_be_dot_segment(&bytes[at..]),
            _ => true,
        });
        let mut end = path_end;
        if bytes.get(end) == Some(&b'?') {
            end = scanner.skip(&const { SPECIAL_QUERY.bare() }.0, end + 1);
        }
        let query_end = end;
        if bytes.get(end) == Some(&b'#') {
            end = scanner.skip(&const { FRAGMENT.bare() }.0, end + 1);
        }
        (end == bytes.len()).then_some(Layout {
            after_scheme,
            host_start,
            host_end,
            path_start: host_end,
            path_end,
            query_end,
        })
    }
}

fn may_be_dot_segment(rest: &[u8]) -> bool {
    // The longest is `%2e%2e`.
    let mut segments = rest[..rest.len().min(7)].split(|byte| matches!(byte, b'/' | b'?' | b'#'));
    segments.next().and_then(Dots::of).is_some()
}

#[cfg(test)]
mod tests {
    use alloc::string::String;

    use super::*;

    #[test]
    fn the_shortcut_equals_the_parser_on_every_level() {
        let pieces = [
            "a",
            "f",
            "x",
            "0",
            "1",
            ".",
            ".",
            "/",
            "/",
            "%2e",
            "%",
            "?",
            "#",
            "'",
            "\\",
            " ",
            "A",
            ":",
            "abcdefghijklmnopq",
            "abcdefghijklmnopqrstuvwxyz-0123456789",
            "abcdefghijklmnopqrstuvwxyz-0123456789",
        ];
        let mut rng = fastrand::Rng::with_seed(1);
        let mut proved = 0;
        for _ in 0..100_000 {
            let mut text = String::from(["http://", "https://", "https://a.b/"][rng.usize(..3)]);
            text.extend((0..rng.usize(..9)).map(|_| pieces[rng.usize(..pieces.len())]));
            let prove = |level: Level| level.scan(text.as_bytes(), Proof(text.as_bytes()));
            assert!(
                Level::available().all(|level| prove(level) == prove(Level::best())),
                "{text}"
            );
            proved += usize::from(prove(Level::best()).is_some());
            let whole = |url: Url| (url.text, url.layout);
            assert_eq!(
                parse(&text, None).map(whole),
                parser::parse(&text, None, None).map(whole),
                "{text}"
            );
        }
        assert!(proved > 20_000);
    }
}
