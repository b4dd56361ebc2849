//! Reference resolution (RFC 3986, section 5.2).

use alloc::string::String;

use super::dots::PathWriter;
use super::{Uri, parse};
use crate::Error;
use crate::error::Cause;
use crate::parts::Layout;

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
        let parts = parse::parse(reference, self.syntax)?;
        if self.layout.after_scheme == 0 && parts.after_scheme == 0 {
            return Err(Error::new(Cause::RelativeBase, 0..0));
        }
        Ok(self.resolve_parsed(reference, parts))
    }

    pub(super) fn resolve_parsed(&self, reference: &str, parts: Layout) -> Uri<'static> {
        let (base, path) = (self.as_str(), &reference[parts.path_start..parts.path_end]);
        // Room for a slash after the authority, or for `/.`.
        let spare = 2;
        let mut layout = self.layout;
        let mut out;
        if parts.path_start > 0 {
            let inherited = if parts.after_scheme > 0 {
                0
            } else {
                layout.after_scheme
            };
            out = String::with_capacity(inherited + reference.len() + spare);
            if inherited > 0 {
                out.push_str(&base[..inherited]);
            }
            out.push_str(&reference[..parts.path_start]);
            layout.after_scheme = inherited + parts.after_scheme;
            layout.host_start = inherited + parts.host_start;
            layout.host_end = inherited + parts.host_end;
            layout.path_start = inherited + parts.path_start;
        } else {
            out = String::with_capacity(base.len() + reference.len() + spare);
            out.push_str(&base[..layout.path_start]);
        }

        if parts.path_end == 0 {
            out.push_str(self.path());
        } else {
            let mut writer = PathWriter::new(&mut out);
            if parts.path_start > 0 || path.starts_with('/') {
                writer.push(path);
            } else {
                writer.push_merged(self.directory(), path);
            }
            writer.finish(layout.has_authority());
        }
        layout.path_end = out.len();
        if parts.query_end == 0 {
            out.push_str(&base[self.layout.path_end..self.layout.query_end]);
        }
        layout.query_end = out.len() + parts.query_end - parts.path_end;
        if parts.path_end < reference.len() {
            out.push_str(&reference[parts.path_end..]);
        }
        self.with_text(out, layout)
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
