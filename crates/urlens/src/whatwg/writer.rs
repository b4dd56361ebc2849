//! Serializing while parsing: each method reads one component and appends its final form.
//! The parser and the setters both build URLs this way, from left to right.

use alloc::borrow::Cow;
use alloc::string::String;
use core::fmt::Write;
use core::ops::Range;

use super::Url;
use crate::error::Cause;
use crate::host::{self, FORBIDDEN_IN_HOST, Warn, ipv4, ipv6};
use crate::kernel::Level;
use crate::parts::plain::LOWER_CASE_NAME;
use crate::parts::{Layout, scheme};
use crate::percent::escaped_byte;
use crate::{AsciiSet, Decoder, Encoder, Error};

const C0_CONTROL: Encoder = Encoder::WHATWG_C0_CONTROL;
pub(super) const FRAGMENT: Encoder = Encoder::WHATWG_FRAGMENT;
pub(super) const PATH: Encoder = Encoder::WHATWG_PATH;
pub(super) const SPECIAL_QUERY: Encoder = Encoder::WHATWG_SPECIAL_QUERY;

/// The standard's URL code points within ASCII.
const URL_CODE_POINTS: AsciiSet = AsciiSet::ALPHANUMERIC.with("!$&'()*+,-./:;=?@_~");

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// A special scheme with this default port.
    Web(u16),
    File,
    Other,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Dots {
    One,
    Two,
}

impl Dots {
    pub(crate) fn of(segment: &[u8]) -> Option<Self> {
        fn after_dot(text: &[u8]) -> Option<&[u8]> {
            match text {
                [b'.', rest @ ..] | [b'%', b'2', b'e' | b'E', rest @ ..] => Some(rest),
                _ => None,
            }
        }
        match after_dot(segment)? {
            [] => Some(Self::One),
            rest => after_dot(rest)?.is_empty().then_some(Self::Two),
        }
    }
}

/// `C:` or `C|`.
pub(super) fn is_drive_letter(text: &[u8]) -> bool {
    matches!(text, [letter, b':' | b'|'] if letter.is_ascii_alphabetic())
}

pub(super) struct Writer<'i, 'w> {
    /// What spans refer to.
    pub(super) input: &'i str,
    pub(super) kind: Kind,
    out: String,
    layout: Layout,
    warn: Option<Warn<'w>>,
}

impl<'i, 'w> Writer<'i, 'w> {
    /// Starts a URL. `scheme` is valid, in any case, and `capacity` is a guess.
    pub(super) fn new(
        scheme: &str,
        input: &'i str,
        capacity: usize,
        warn: Option<Warn<'w>>,
    ) -> Self {
        let mut out = String::with_capacity(capacity);
        out.push_str(scheme);
        out.make_ascii_lowercase();
        let kind = match scheme::default_port(&out) {
            Some(port) => Kind::Web(port),
            None if out == "file" => Kind::File,
            None => Kind::Other,
        };
        out.push(':');
        let layout = Layout::of_scheme(out.len());
        Self {
            input,
            kind,
            out,
            layout,
            warn,
        }
    }

    pub(super) fn is_special(&self) -> bool {
        self.kind != Kind::Other
    }

    pub(super) fn warn(&mut self, cause: Cause, span: Range<usize>) {
        if let Some(warn) = &mut self.warn {
            warn(Error::new(cause, span));
        }
    }

    /// Reports what is not a URL unit, if anybody is listening.
    fn validate(&mut self, span: Range<usize>) {
        let Some(warn) = &mut self.warn else { return };
        for (index, character) in self.input[span.clone()].char_indices() {
            let (at, code) = (span.start + index, u32::from(character));
            let (is_valid, cause) = match character {
                '%' => (
                    escaped_byte(&self.input.as_bytes()[at..]).is_some(),
                    Cause::BarePercent,
                ),
                ..'\u{A0}' => (URL_CODE_POINTS.contains(code as u8), Cause::NotUrlCodePoint),
                '\u{FDD0}'..='\u{FDEF}' => (false, Cause::NotUrlCodePoint),
                _ => (code & 0xFFFF < 0xFFFE, Cause::NotUrlCodePoint),
            };
            if !is_valid {
                warn(Error::at_character(cause, self.input, at));
            }
        }
    }

    fn push_encoded(&mut self, encoder: &Encoder, span: Range<usize>) {
        self.validate(span.clone());
        encoder.encode_into(&self.input[span], &mut self.out);
    }

    /// Starts the authority. Text that is already encoded stays as it is.
    pub(super) fn credentials(&mut self, username: &str, password: &str) {
        self.out.push_str("//");
        if !(username.is_empty() && password.is_empty()) {
            Encoder::WHATWG_USERINFO.encode_into(username, &mut self.out);
            if !password.is_empty() {
                self.out.push(':');
                Encoder::WHATWG_USERINFO.encode_into(password, &mut self.out);
            }
            self.out.push('@');
        }
        self.layout.host_start = self.out.len();
    }

    /// Appends a host that is already serialized.
    pub(super) fn serialized_host(&mut self, host: &str) {
        self.out.push_str(host);
        (self.layout.host_end, self.layout.path_start) = (self.out.len(), self.out.len());
    }

    /// The standard's host parser.
    pub(super) fn host(&mut self, span: Range<usize>) -> Result<(), Error> {
        let text = &self.input[span.clone()];
        if text.starts_with('[') {
            if !text.ends_with(']') {
                return Err(Error::new(Cause::Ipv6Unclosed, span));
            }
            let mut ignore = |_| ();
            let warn: Warn<'_> = match &mut self.warn {
                Some(warn) => warn,
                None => &mut ignore,
            };
            ipv6::push(
                ipv6::parse(self.input, span.start + 1..span.end - 1, warn)?,
                &mut self.out,
            );
        } else if !self.is_special() {
            if let Some(at) = text.find(|character| FORBIDDEN_IN_HOST.contains(character)) {
                return Err(Error::at_character(
                    Cause::OpaqueHostCharacter,
                    self.input,
                    span.start + at,
                ));
            }
            self.push_encoded(&C0_CONTROL, span);
        } else {
            self.domain_or_ipv4(span)?;
            if self.kind == Kind::File && &self.out[self.layout.host_start..] == "localhost" {
                self.out.truncate(self.layout.host_start);
            }
        }
        self.serialized_host("");
        Ok(())
    }

    fn domain_or_ipv4(&mut self, span: Range<usize>) -> Result<(), Error> {
        let written = &self.input[span.clone()];
        // Places within the host hold only while its text is what was written.
        let locate = |error: Error, text: &str| {
            if text.eq_ignore_ascii_case(written) {
                error.shifted(span.start)
            } else {
                error.with_span(span.clone())
            }
        };
        let start = self.out.len();
        let plain = const { LOWER_CASE_NAME.with_range(b'A', b'Z') };
        if self.warn.is_none()
            && Level::best().skip(self.input.as_bytes(), &plain.0, span.start) >= span.end
        {
            self.out.push_str(written);
            self.out[start..].make_ascii_lowercase();
        } else {
            let decoded = Decoder::WHATWG
                .decode(written)
                .unwrap_or(Cow::Borrowed(written));
            if decoded != written {
                self.warn(Cause::DomainPercentEncoded, span.clone());
            }
            self.out
                .push_str(&host::to_ascii(&decoded).map_err(|error| locate(error, &decoded))?);
            if let Some(warn) = &mut self.warn
                && let Err(error) = host::to_ascii_strict(&decoded)
            {
                let is_long = error.kind() == crate::ErrorKind::TooLong;
                warn(if is_long {
                    Error::new(Cause::NotForDns, span.clone())
                } else {
                    locate(error, &decoded)
                });
            }
        }

        let domain = &self.out[start..];
        if ipv4::ends_in_number(domain.as_bytes()) {
            let mut warn = |error| {
                if let Some(warn) = &mut self.warn {
                    warn(locate(error, domain));
                }
            };
            let address = ipv4::parse(domain, &mut warn).map_err(|error| locate(error, domain))?;
            self.out.truncate(start);
            // Writing to a string cannot fail.
            let _ = write!(self.out, "{address}");
        }
        Ok(())
    }

    pub(super) fn port(&mut self, port: Option<u16>) {
        if let Some(port) = port.filter(|&port| self.kind != Kind::Web(port)) {
            // Writing to a string cannot fail.
            let _ = write!(self.out, ":{port}");
        }
        self.layout.path_start = self.out.len();
    }

    /// Appends the user name, password, host and port of `url`, if it has a host.
    pub(super) fn authority_of(&mut self, url: &Url) {
        if let Some(host) = url.host() {
            self.credentials(url.username(), url.password().unwrap_or_default());
            self.serialized_host(host);
            self.port(url.port());
        }
    }

    /// Appends a path that is already serialized.
    pub(super) fn serialized_path(&mut self, path: &str) {
        self.out.push_str(path);
    }

    fn path_so_far(&self) -> &[u8] {
        &self.out.as_bytes()[self.layout.path_start..]
    }

    /// Removes the last segment, unless it is a file's drive.
    pub(super) fn shorten_path(&mut self) {
        let path = self.path_so_far();
        let is_drive = self.kind == Kind::File
            && matches!(path, [b'/', letter, b':'] if letter.is_ascii_alphabetic());
        if let Some(slash) = path
            .iter()
            .rposition(|&byte| byte == b'/')
            .filter(|_| !is_drive)
        {
            self.out.truncate(self.layout.path_start + slash);
        }
    }

    pub(super) fn is_slash(&self, byte: u8) -> bool {
        byte == b'/' || (byte == b'\\' && self.is_special())
    }

    /// Steps over a slash at `at`, if there is one.
    pub(super) fn after_slash(&mut self, at: usize) -> Option<usize> {
        let byte = *self
            .input
            .as_bytes()
            .get(at)
            .filter(|&&byte| self.is_slash(byte))?;
        if byte == b'\\' {
            self.warn(Cause::Backslash, at..at + 1);
        }
        Some(at + 1)
    }

    /// The standard's path start state: a whole path, with or without its first slash.
    pub(super) fn path(&mut self, span: Range<usize>) {
        if self.is_special() || !span.is_empty() {
            let start = self.after_slash(span.start).unwrap_or(span.start);
            self.segments(start..span.end);
        }
    }

    /// The standard's path state: one or more segments, the first without a slash before it.
    pub(super) fn segments(&mut self, span: Range<usize>) {
        let (bytes, mut start) = (&self.input.as_bytes()[..span.end], span.start);
        // Segments that stay as they are get encoded together, from `pending` on.
        let mut pending = start;
        loop {
            let end = bytes[start..]
                .iter()
                .position(|&byte| self.is_slash(byte))
                .map_or(span.end, |len| start + len);
            let (segment, is_last) = (&bytes[start..end], end == span.end);
            let dots = Dots::of(segment);
            let is_drive = self.kind == Kind::File
                && pending == start
                && self.path_so_far().is_empty()
                && is_drive_letter(segment);
            if dots.is_some() || is_drive {
                if pending < start {
                    self.push_segments(pending..start - 1);
                }
                if dots == Some(Dots::Two) {
                    self.shorten_path();
                }
                if is_drive {
                    self.validate(start..end);
                    self.out.extend(['/', segment[0].into(), ':']);
                } else if is_last {
                    self.out.push('/');
                }
                pending = end + 1;
            } else if is_last || bytes[end] == b'\\' {
                self.push_segments(pending..end);
                pending = end + 1;
            }
            match self.after_slash(end).filter(|_| !is_last) {
                Some(next) => start = next,
                None => break,
            }
        }
    }

    fn push_segments(&mut self, span: Range<usize>) {
        self.out.push('/');
        self.push_encoded(&PATH, span);
    }

    pub(super) fn opaque_path(&mut self, span: Range<usize>) {
        let is_followed = span.end < self.input.len();
        self.push_encoded(&C0_CONTROL, span);
        // It would be trimmed if the query or fragment were later removed.
        if is_followed && self.out.ends_with(' ') {
            self.out.pop();
            self.out.push_str("%20");
        }
    }

    /// Ends the path. Both texts may be encoded already.
    pub(super) fn finish(mut self, query: Option<&str>, fragment: Option<&str>) -> Url {
        // Without a host, a path that starts with `//` would be read as one.
        if !self.layout.has_authority() && self.path_so_far().starts_with(b"//") {
            self.out.insert_str(self.layout.path_start, "/.");
            self.layout.path_start += 2;
        }
        self.layout.path_end = self.out.len();
        if let Some(query) = query {
            let encoder = if self.is_special() {
                &SPECIAL_QUERY
            } else {
                &Encoder::WHATWG_QUERY
            };
            self.out.push('?');
            encoder.encode_into(query, &mut self.out);
        }
        self.layout.query_end = self.out.len();
        if let Some(fragment) = fragment {
            self.out.push('#');
            FRAGMENT.encode_into(fragment, &mut self.out);
        }
        Url {
            text: self.out,
            layout: self.layout,
        }
    }

    /// Ends the path, and reads the query and fragment from `at` on.
    pub(super) fn finish_from(mut self, at: usize, inherited_query: Option<&str>) -> Url {
        let input = self.input;
        let hash = input[at..].find('#').map_or(input.len(), |len| at + len);
        let [query, fragment] = [at..hash, hash..input.len()].map(|delimited| {
            let span = (!delimited.is_empty()).then(|| delimited.start + 1..delimited.end)?;
            self.validate(span.clone());
            Some(&input[span])
        });
        self.finish(query.or(inherited_query), fragment)
    }
}
