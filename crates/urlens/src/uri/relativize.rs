//! The inverse of resolution.

use alloc::format;
use alloc::string::String;

use super::Uri;
use super::dots::{PathWriter, last_slash};

impl Uri<'_> {
    /// The shortest reference that [resolves](Self::resolve) to `target` against this base, which
    /// may be the whole of it. Resolution removes dot segments, so `target`'s are not kept.
    ///
    /// ```
    /// use urlens::Uri;
    ///
    /// let page = Uri::parse("https://a/docs/guide/intro")?;
    /// assert_eq!(page.relativize(&Uri::parse("https://a/docs/api#new")?), "../api#new");
    /// # Ok::<(), urlens::Error>(())
    /// ```
    pub fn relativize(&self, target: &Uri<'_>) -> Uri<'static> {
        if self.scheme().is_none() || target.scheme().is_none() {
            return target.clone().into_owned();
        }
        // Only an empty path keeps the base's dot segments, so they can stay just where it will do.
        let same_up_to_path =
            self.text[..self.layout.path_end] == target.text[..target.layout.path_end];
        let target = if same_up_to_path && (target.query().is_some() || self.query().is_none()) {
            target.clone().into_owned()
        } else {
            target.resolve_parsed(target)
        };
        let (text, layout) = (target.as_str(), target.layout);
        // Resolution puts the `/.` before a `//` back by itself.
        let unguarded = target.path().strip_prefix("/.").unwrap_or(target.path());
        // Each form is tried for real, which spares reasoning about when it applies.
        let candidates = [
            text[layout.query_end..].into(),
            text[layout.path_end..].into(),
            self.relative_path(target.path()) + &text[layout.path_end..],
            self.relative_path(unguarded) + &text[layout.path_end..],
            text[layout.path_start..].into(),
            format!("/.{}", &text[layout.path_start..]),
            text[layout.after_scheme..].into(),
        ];
        let parsed = candidates
            .into_iter()
            .filter_map(|candidate: String| Uri::parse_with(candidate, target.syntax).ok());
        let working = parsed.filter(|candidate| self.resolve_parsed(candidate) == target);
        working
            .min_by_key(|candidate| candidate.text.len())
            .unwrap_or(target)
    }

    /// Up to the last directory in common, and down from there.
    fn relative_path(&self, target: &str) -> String {
        let mut directory = String::new();
        PathWriter::new(&mut directory).push(self.directory());
        let same = directory
            .bytes()
            .zip(target.bytes())
            .take_while(|(ours, theirs)| ours == theirs)
            .count();
        let shared = last_slash(&directory.as_bytes()[..same]).map_or(0, |slash| slash + 1);
        let mut path = "../".repeat(directory[shared..].matches('/').count());
        // In a path without a root, the RFC's last step up leaves a slash behind.
        let down = &target[shared..];
        let down = down
            .strip_prefix('/')
            .filter(|_| shared == 0 && !path.is_empty())
            .unwrap_or(down);

        let first_segment = down.split('/').next().unwrap_or_default();
        if path.is_empty() && (first_segment.is_empty() || first_segment.contains(':')) {
            path.push_str("./");
        }
        if down.is_empty() {
            path.pop();
        }
        path + down
    }
}
