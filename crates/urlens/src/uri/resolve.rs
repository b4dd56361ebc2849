//! Reference resolution (RFC 3986, section 5.2).

use alloc::string::String;

use super::Uri;
use super::dots::PathWriter;
use super::parse::parse;
use crate::Error;
use crate::error::Cause;

impl Uri<'_> {
    /// The URI that `reference` means when this one is its base. The reference is parsed by the
    /// base's grammar, and strictly: `http:g` is not relative.
    ///
    /// Resolving is not appending: the base's last segment is replaced unless it ends in `/`.
    ///
    /// ```
    /// use urlens::Uri;
    ///
    /// assert_eq!(Uri::parse("https://a/api/v2")?.resolve("users")?, "https://a/api/users");
    /// assert_eq!(Uri::parse("https://a/api/v2/")?.resolve("users")?, "https://a/api/v2/users");
    /// # Ok::<(), urlens::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the reference is not valid, or if neither it nor the base has a scheme.
    pub fn resolve(&self, reference: impl AsRef<str>) -> Result<Uri<'static>, Error> {
        self.resolve_text(reference.as_ref())
    }

    fn resolve_text(&self, reference: &str) -> Result<Uri<'static>, Error> {
        match parse(reference, self.syntax) {
            Ok(ref reference) if self.scheme().is_some() || reference.scheme().is_some() => {
                Ok(self.resolve_parsed(reference))
            }
            Ok(_) => Err(Error::new(Cause::RelativeBase, 0..0)),
            Err(error) => Err(error),
        }
    }

    /// The result is a start of the base, perhaps a cleaned path, and an end of the reference.
    #[inline(always)]
    pub(super) fn resolve_parsed(&self, reference: &Uri<'_>) -> Uri<'static> {
        let (base, parts) = (self.as_str(), reference.layout);
        let mut layout = self.layout;
        let kept = if parts.path_start > 0 {
            let kept = if parts.after_scheme > 0 {
                0
            } else {
                layout.after_scheme
            };
            layout.after_scheme = kept + parts.after_scheme;
            layout.host_start = kept + parts.host_start;
            layout.host_end = kept + parts.host_end;
            layout.path_start = kept + parts.path_start;
            kept
        } else if parts.path_end > 0 {
            layout.path_start
        } else if parts.query_end > 0 {
            layout.path_end
        } else {
            layout.query_end
        };

        // Room for a slash after the authority, or for `/.`.
        let mut out = String::with_capacity(base.len() + reference.text.len() + 2);
        let is_merged = parts.path_start == 0
            && reference
                .path()
                .bytes()
                .next()
                .is_some_and(|first| first != b'/');
        let joint = if is_merged {
            self.merge_point(reference)
        } else {
            Some((kept, 0))
        };
        let joint = joint
            .filter(|&(_, skipped)| reference.known.dots_before <= skipped || parts.path_end == 0);
        let (kept, rest) = joint.unwrap_or((kept, parts.path_end));
        out.push_str(&base[..kept]);
        if joint.is_none() {
            self.push_cleaned_path(reference, is_merged, layout.has_authority(), &mut out);
        }
        if parts.path_end > 0 {
            layout.path_end = out.len() + parts.path_end - rest;
        }
        layout.query_end = out.len() + parts.query_end - rest;
        out.push_str(&reference.text[rest..]);
        self.with_text(out, layout)
    }

    /// Where the base and a relative path join once the path's leading dot segments are applied,
    /// as an offset in each. `None` if the base has anything unusual.
    #[inline(always)]
    fn merge_point(&self, reference: &Uri<'_>) -> Option<(usize, usize)> {
        if self.known.dots_before > 0 || !self.layout.has_authority() {
            return None;
        }
        let last_slash = |path: &[u8]| path.iter().rposition(|&byte| byte == b'/');
        let path = self.path().as_bytes();
        let (mut slash, mut rest) = (last_slash(path)?, reference.path().as_bytes());
        loop {
            rest = match rest {
                [b'.', b'/', rest @ ..] => rest,
                [b'.', b'.', b'/', rest @ ..] => {
                    slash = last_slash(&path[..slash]).unwrap_or(0);
                    rest
                }
                _ => {
                    return Some((
                        self.layout.path_start + slash + 1,
                        reference.layout.path_end - rest.len(),
                    ));
                }
            };
        }
    }

    /// Appends the reference up to the end of its path, by the RFC's algorithm in full.
    fn push_cleaned_path(
        &self,
        reference: &Uri<'_>,
        is_merged: bool,
        has_authority: bool,
        out: &mut String,
    ) {
        out.push_str(&reference.text[..reference.layout.path_start]);
        let mut writer = PathWriter::new(out);
        if is_merged {
            writer.push_merged(self.directory(), reference.path());
        } else {
            writer.push(reference.path());
        }
        writer.finish(has_authority);
    }

    /// What a relative path is appended to (section 5.2.3).
    pub(super) fn directory(&self) -> &str {
        let path = self.path();
        match path.bytes().rposition(|byte| byte == b'/') {
            Some(slash) => &path[..=slash],
            None if self.layout.has_authority() => "/",
            None => "",
        }
    }
}
