//! Changing or building a URL without touching any other byte.

mod params;
mod value;

use alloc::format;
use alloc::string::String;
use core::fmt;

use value::Place;
pub use value::Value;

use crate::error::Cause;
use crate::parts::scheme;
use crate::text::Outline;
use crate::{Component, Error};

crate::error::causes! {
    CannotSet {
        WholeAuthority: "the authority cannot be set as one value", "set the host, port and userinfo each by itself";
        NeedsHost: "the URL needs a host", "a port, a user name or password, and the web's schemes each need one";
        PathLikeHost: "a path that starts with `//` would be read as a host", "set a host too";
        ReadsDifferently: "the parts would be read differently once they are put together",
            "under the web's schemes a backslash is a slash; make the URL valid first";
    }
    MissingScheme {
        HostWithoutScheme: "the URL has a host but no scheme", "set one, or clear it to get a URL that starts with `//`";
    }
}

/// A URL in parts, each kept exactly as it was written until you change it.
///
/// Values are raw text, and are encoded for their place; see [`Value`] for text that is encoded
/// already. No value can reach into another component: it reads back the same, or it is refused.
///
/// ```
/// use urlens::{Component, Editor};
///
/// let mut url = Editor::parse("http://h.example/?a=x%20y&utm_id=1&c=%83e%2a+")?;
/// url.remove_params_matching("utm_*");
/// url.set_param("next", "/b?c=d e")?;
/// url.push_segment("tools/cli")?;
/// url.set(Component::Scheme, "https")?;
/// assert_eq!(url.build()?, "https://h.example/tools%2Fcli?a=x%20y&c=%83e%2a+&next=%2Fb%3Fc%3Dd%20e");
/// # Ok::<(), urlens::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Editor {
    parts: Parts,
    /// Whether the URL is meant to start with `//`.
    is_scheme_relative: bool,
}

/// Without their delimiters.
#[derive(Clone, Default, PartialEq, Eq)]
struct Parts {
    scheme: Option<String>,
    /// The two before the host, which may be backslashes.
    slashes: String,
    username: Option<String>,
    password: Option<String>,
    host: Option<String>,
    port: Option<String>,
    path: String,
    query: Option<String>,
    fragment: Option<String>,
}

impl Parts {
    fn of(text: &str) -> Self {
        fn split(text: &str, delimiter: char) -> (&str, Option<String>) {
            text.split_once(delimiter)
                .map_or((text, None), |(before, after)| (before, Some(after.into())))
        }
        let Outline {
            after_scheme,
            host,
            path_start,
            ..
        } = Outline::of(text);
        let (rest, fragment) = split(&text[path_start..], '#');
        let (path, query) = split(rest, '?');
        let scheme = text[..after_scheme].strip_suffix(':').map(String::from);
        let mut parts = Self {
            scheme,
            path: path.into(),
            query,
            fragment,
            ..Self::default()
        };
        if let Some(host) = host {
            parts.slashes = text[after_scheme..after_scheme + 2].into();
            if let Some(userinfo) = text[after_scheme + 2..host.start].strip_suffix('@') {
                let (username, password) = split(userinfo, ':');
                (parts.username, parts.password) = (Some(username.into()), password);
            }
            parts.port = text[host.end..path_start]
                .strip_prefix(':')
                .map(String::from);
            parts.host = Some(text[host].into());
        }
        parts
    }

    fn joined(&self) -> String {
        let mut text = String::new();
        let mut push = |before: &str, part: Option<&str>, after: &str| {
            text.extend(part.into_iter().flat_map(|part| [before, part, after]))
        };
        push("", self.scheme.as_deref(), ":");
        push(
            &self.slashes,
            Some(self.username.as_deref().unwrap_or_default()),
            "",
        );
        push(":", self.password.as_deref(), "");
        push(
            if self.username.is_some() { "@" } else { "" },
            self.host.as_deref(),
            "",
        );
        push(":", self.port.as_deref(), "");
        push("", Some(&self.path), "");
        push("?", self.query.as_deref(), "");
        push("#", self.fragment.as_deref(), "");
        text
    }

    fn lacks_needed_host(&self) -> bool {
        let is_on_web = self
            .scheme
            .as_ref()
            .is_some_and(|name| scheme::default_port(&name.to_ascii_lowercase()).is_some());
        (is_on_web || self.username.is_some() || self.port.is_some())
            && self.host.as_ref().is_none_or(String::is_empty)
    }
}

impl Editor {
    /// An empty URL, to build one.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes a URL or a `/path?query` apart. It need not be valid, as long as a browser and a
    /// server would agree on where its parts are.
    ///
    /// # Errors
    /// As [`to_uri`](crate::to_uri); and at a tab or newline, or where a web URL lacks `//host`.
    pub fn parse(text: &str) -> Result<Self, Error> {
        if let Some(at) = text
            .find(['\t', '\n', '\r'])
            .or(text.starts_with(|first| first <= ' ').then_some(0))
        {
            return Err(Error::at_character(Cause::NotUrlCodePoint, text, at));
        }
        crate::to_uri(text)?;
        let parts = Parts::of(text);
        if parts.lacks_needed_host() {
            let at = scheme::end(text.as_bytes()) + parts.slashes.len();
            return Err(Error::new(Cause::HostMissing, at..at));
        }
        let is_scheme_relative = parts.scheme.is_none() && parts.host.is_some();
        Ok(Self {
            parts,
            is_scheme_relative,
        })
    }

    /// Sets a component. A raw host may be internationalized, or a bare IPv6 address. A raw path
    /// keeps its `/`, a raw query its `&` and `=`, and raw userinfo its first `:`.
    ///
    /// # Errors
    /// With a span in the value, if it cannot stand there: a malformed scheme, host or port, a
    /// `.` or `..` segment, or encoded text that holds a delimiter. The URL is then unchanged.
    pub fn set<'a>(
        &mut self,
        component: Component,
        value: impl Into<Value<'a>>,
    ) -> Result<(), Error> {
        let (value, parts) = (value.into(), &mut self.parts);
        match component {
            Component::Scheme => parts.scheme = Some(value.scheme()?),
            Component::Authority => {
                return Err(Error::new(Cause::WholeAuthority, 0..value.as_str().len()));
            }
            Component::Userinfo => {
                let (username, password) = value.split_once(':');
                let password = password.map(|password| password.written_for(Place::PASSWORD));
                let password = password
                    .transpose()
                    .map_err(|error| error.shifted(username.as_str().len() + 1))?;
                (parts.username, parts.password) =
                    (Some(username.written_for(Place::USERNAME)?), password);
            }
            Component::Username => parts.username = Some(value.written_for(Place::USERNAME)?),
            Component::Password => {
                parts.password = Some(value.written_for(Place::PASSWORD)?);
                parts.username.get_or_insert_default();
            }
            Component::Host => parts.host = Some(value.host()?),
            Component::Port => parts.port = value.port()?,
            Component::Path => parts.path = value.path(Place::PATH)?,
            Component::Query => parts.query = Some(value.written_for(Place::QUERY)?),
            Component::Fragment => parts.fragment = Some(value.written_for(Place::FRAGMENT)?),
        }
        Ok(())
    }

    /// Removes a component and its delimiter. A user name before a password becomes empty.
    pub fn clear(&mut self, component: Component) {
        let parts = &mut self.parts;
        match component {
            Component::Scheme => (parts.scheme, self.is_scheme_relative) = (None, true),
            Component::Authority => {
                (parts.username, parts.password, parts.host, parts.port) = (None, None, None, None)
            }
            Component::Userinfo => (parts.username, parts.password) = (None, None),
            Component::Username => parts.username = parts.password.as_ref().map(|_| String::new()),
            Component::Password => {
                (parts.password, parts.username) =
                    (None, parts.username.take().filter(|name| !name.is_empty()))
            }
            Component::Host => parts.host = None,
            Component::Port => parts.port = None,
            Component::Path => parts.path.clear(),
            Component::Query => parts.query = None,
            Component::Fragment => parts.fragment = None,
        }
    }

    /// Appends one segment to the path, after a slash unless the path ends in one.
    ///
    /// # Errors
    /// As [`Self::set`].
    pub fn push_segment<'a>(&mut self, segment: impl Into<Value<'a>>) -> Result<(), Error> {
        let (segment, path) = (segment.into().path(Place::SEGMENT)?, &mut self.parts.path);
        if !path.ends_with('/') {
            path.push('/');
        }
        path.push_str(&segment);
        Ok(())
    }

    /// Puts the parts together. After a host, a path gets its first `/` if it lacks it.
    ///
    /// # Errors
    /// If the parts do not go together, such as a port without a host. The span is empty.
    pub fn build(&self) -> Result<String, Error> {
        let refuse = |cause| Err(Error::new(cause, 0..0));
        let mut parts = self.parts.clone();
        if parts.lacks_needed_host() {
            return refuse(Cause::NeedsHost);
        }
        if parts.host.is_none() {
            parts.slashes.clear();
            if parts.path.starts_with("//") {
                return refuse(Cause::PathLikeHost);
            }
            if parts.scheme.is_none() {
                // A colon would make a scheme of the first segment.
                let (first, rest) = parts
                    .path
                    .split_at(parts.path.find('/').unwrap_or(parts.path.len()));
                parts.path = format!("{}{rest}", first.replace(':', "%3A"));
            }
        } else if parts.scheme.is_none() && !self.is_scheme_relative {
            return refuse(Cause::HostWithoutScheme);
        } else {
            if parts.slashes.is_empty() {
                parts.slashes.push_str("//");
            }
            if !parts.path.is_empty() && !parts.path.starts_with(['/', '\\']) {
                parts.path.insert(0, '/');
            }
        }
        let text = parts.joined();
        if Parts::of(&text) == parts {
            Ok(text)
        } else {
            refuse(Cause::ReadsDifferently)
        }
    }
}

/// Leaves out the userinfo, query and fragment, which may hold secrets.
impl fmt::Debug for Editor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Parts {
            scheme,
            host,
            port,
            path,
            ..
        } = &self.parts;
        f.debug_struct("Editor")
            .field("scheme", scheme)
            .field("host", host)
            .field("port", port)
            .field("path", path)
            .finish_non_exhaustive()
    }
}
