//! Reference resolution (RFC 3986, section 5.2).

use alloc::string::String;

use super::Uri;
use super::dots::{PathWriter, last_slash};
use super::parse::{self, Parse};
use crate::Error;
use crate::error::Cause;
use crate::kernel::{Level, Masks, Survey, joined};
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

    fn resolve_text(&self, text: &str) -> Result<Uri<'static>, Error> {
        let reference = Parse {
            text,
            syntax: self.syntax,
        };
        Level::best().survey(
            text.as_bytes(),
            Resolve {
                base: self,
                reference,
            },
        )
    }

    #[inline(never)]
    fn resolve_in_full(&self, reference: &str) -> Result<Uri<'static>, Error> {
        let reference = parse::in_full(reference, self.syntax)?;
        if self.scheme().is_none() && reference.scheme().is_none() {
            return Err(Error::new(Cause::RelativeBase, 0..0));
        }
        Ok(self.resolve_parsed(&reference))
    }

    pub(super) fn resolve_parsed(&self, reference: &Uri<'_>) -> Uri<'static> {
        self.spliced(reference)
            .unwrap_or_else(|| self.with_cleaned_path(reference))
    }

    /// How much of the base comes before the reference's first component, and the layout of the
    /// result up to its path.
    #[inline(always)]
    fn inherited(&self, parts: Layout) -> (usize, Layout) {
        let base = self.layout;
        if parts.path_start == 0 {
            let before_path = if parts.query_end > 0 {
                base.path_end
            } else {
                base.query_end
            };
            return (
                if parts.path_end > 0 {
                    base.path_start
                } else {
                    before_path
                },
                base,
            );
        }
        let kept = if parts.after_scheme > 0 {
            0
        } else {
            base.after_scheme
        };
        let layout = Layout {
            after_scheme: kept + parts.after_scheme,
            host_start: kept + parts.host_start,
            host_end: kept + parts.host_end,
            path_start: kept + parts.path_start,
            ..base
        };
        (kept, layout)
    }

    /// Nearly always the result is just a start of the base and an end of the reference.
    #[inline(always)]
    fn spliced(&self, reference: &Uri<'_>) -> Option<Uri<'static>> {
        let parts = reference.layout;
        let (kept, mut layout) = self.inherited(parts);
        let (kept, skipped) = if reference.is_relative_path() {
            self.merge_point(reference)?
        } else {
            (kept, 0)
        };
        if parts.path_end > 0 && reference.known.dots_before > skipped {
            return None;
        }
        if parts.path_end > 0 {
            layout.path_end = kept + parts.path_end - skipped;
        }
        layout.query_end = kept + parts.query_end - skipped;
        Some(self.with_text(
            joined(&self.text[..kept], &reference.text[skipped..]),
            layout,
        ))
    }

    #[inline(always)]
    fn is_relative_path(&self) -> bool {
        self.layout.path_start == 0 && self.layout.path_end > 0 && !self.text.starts_with('/')
    }

    /// Where the base and a relative path join once the path's leading dot segments are applied,
    /// as an offset in each. `None` if the base has anything unusual.
    #[inline(always)]
    fn merge_point(&self, reference: &Uri<'_>) -> Option<(usize, usize)> {
        if self.known.dots_before > 0 || !self.layout.has_authority() {
            return None;
        }
        let (base, root) = (self.text.as_bytes(), self.layout.path_start);
        let mut slash = last_slash(&base[..self.layout.path_end]).filter(|&slash| slash >= root)?;
        let mut rest = &reference.text.as_bytes()[..reference.layout.path_end];
        loop {
            rest = match rest {
                [b'.', b'/', rest @ ..] => rest,
                [b'.', b'.', b'/', rest @ ..] => {
                    slash = root + last_slash(&base[root..slash]).unwrap_or(0);
                    rest
                }
                _ => {
                    return Some((slash + 1, reference.layout.path_end - rest.len()));
                }
            };
        }
    }

    /// The RFC's algorithm in full, for a reference that has more than a query and a fragment.
    fn with_cleaned_path(&self, reference: &Uri<'_>) -> Uri<'static> {
        let parts = reference.layout;
        let (kept, mut layout) = self.inherited(parts);
        // Room for a slash after the authority, or for `/.`.
        let mut out = String::with_capacity(self.text.len() + reference.text.len() + 2);
        out.extend([&self.text[..kept], &reference.text[..parts.path_start]]);
        let mut writer = PathWriter::new(&mut out);
        if reference.is_relative_path() {
            writer.push_merged(self.directory(), reference.path());
        } else {
            writer.push(reference.path());
        }
        writer.finish(layout.has_authority());
        (layout.path_end, layout.query_end) =
            (out.len(), out.len() + parts.query_end - parts.path_end);
        out.push_str(&reference.text[parts.path_end..]);
        self.with_text(out, layout)
    }

    /// What a relative path is appended to (section 5.2.3).
    pub(super) fn directory(&self) -> &str {
        let path = self.path();
        match last_slash(path.as_bytes()) {
            Some(slash) => &path[..=slash],
            None if self.layout.has_authority() => "/",
            None => "",
        }
    }
}

/// Parsing and resolving in one job, so that the reference's offsets stay in registers.
struct Resolve<'a, 'b> {
    base: &'a Uri<'b>,
    reference: Parse<'a>,
}

impl Survey for Resolve<'_, '_> {
    type Output = Result<Uri<'static>, Error>;

    #[inline(always)]
    fn survey(self, masks: impl Masks) -> Self::Output {
        if self.base.layout.after_scheme > 0
            && let Some(reference) = self.reference.shortcut(masks)
            && let Some(target) = self.base.spliced(&reference)
        {
            return Ok(target);
        }
        self.otherwise()
    }

    #[inline(always)]
    fn otherwise(self) -> Self::Output {
        self.base.resolve_in_full(self.reference.text)
    }
}
