//! Where the components of a URL lie in its text.

use core::ops::Range;

/// A part of a URL, without the delimiters around it.
///
/// ```text
/// https://user:secret@example.com:8042/over/there?name=ferret#nose
/// ┬────   ┬─── ┬───── ┬────────── ┬───┬────────── ┬────────── ┬───
/// Scheme  │    │      Host        │   Path        Query       Fragment
///         │    Password           Port
///         Username
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Component {
    /// Before the first `:`.
    Scheme,
    /// The userinfo, host and port together.
    Authority,
    /// The user name and password together.
    Userinfo,
    /// The userinfo up to its first `:`.
    Username,
    /// The userinfo after its first `:`.
    Password,
    /// With its brackets, if it has them.
    Host,
    /// The digits.
    Port,
    /// Always there, but it may be empty.
    Path,
    /// After the `?`.
    Query,
    /// After the `#`.
    Fragment,
}

/// The offsets never decrease. An absent part has no delimiter, so it takes no room.
///
/// ```text
/// https://user@example.com:8042/path?query#fragment
///       │      │          │    │    │     query_end
///       │      host_start │    │    path_end
///       after_scheme      │    path_start
///                         host_end
/// ```
///
/// Without an authority, `host_start` and `host_end` are `after_scheme`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Layout {
    pub(crate) after_scheme: usize,
    pub(crate) host_start: usize,
    pub(crate) host_end: usize,
    pub(crate) path_start: usize,
    pub(crate) path_end: usize,
    pub(crate) query_end: usize,
}

impl Layout {
    /// The layout of a text that so far is only its scheme.
    #[inline]
    pub(crate) fn of_scheme(after_scheme: usize) -> Self {
        Self {
            after_scheme,
            host_start: after_scheme,
            host_end: after_scheme,
            path_start: after_scheme,
            path_end: after_scheme,
            query_end: after_scheme,
        }
    }

    #[inline]
    pub(crate) fn has_authority(&self) -> bool {
        self.host_start > self.after_scheme
    }

    #[inline]
    pub(crate) fn span(&self, text: &str, component: Component) -> Option<Range<usize>> {
        let authority_start = self.after_scheme + 2;
        let has_authority = self.has_authority();
        let userinfo =
            || (self.host_start > authority_start).then(|| authority_start..self.host_start - 1);
        let colon = |userinfo: &Range<usize>| {
            text[userinfo.clone()]
                .find(':')
                .map(|at| userinfo.start + at)
        };
        // What follows a delimiter at `at`, if there is room for one.
        let after = |at: usize, end: usize| (at < end).then(|| at + 1..end);
        match component {
            Component::Scheme => Some(0..self.after_scheme.checked_sub(1)?),
            Component::Authority => has_authority.then_some(authority_start..self.path_start),
            Component::Userinfo => userinfo(),
            Component::Username => userinfo().map(|all| all.start..colon(&all).unwrap_or(all.end)),
            Component::Password => userinfo().and_then(|all| after(colon(&all)?, all.end)),
            Component::Host => has_authority.then_some(self.host_start..self.host_end),
            Component::Port => after(self.host_end, self.path_start).filter(|_| has_authority),
            Component::Path => Some(self.path_start..self.path_end),
            Component::Query => after(self.path_end, self.query_end),
            Component::Fragment => after(self.query_end, text.len()),
        }
    }

    #[inline]
    pub(crate) fn get<'t>(&self, text: &'t str, component: Component) -> Option<&'t str> {
        Some(&text[self.span(text, component)?])
    }
}
