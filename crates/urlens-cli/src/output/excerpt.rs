//! The part of a record around a fault, ready to be shown above a row of carets.

use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use super::text::visible;

/// Columns for the text before the fault, for the fault, and for all that is shown.
const BEFORE: usize = 36;
const FAULT: usize = 24;
const TOTAL: usize = 74;

/// How far from the fault a password is looked for, which keeps this quick on huge records.
const PASSWORD_REACH: usize = 4096;

pub struct Excerpt {
    pub text: String,
    /// The columns under which the carets go.
    pub carets: Range<usize>,
}

impl Excerpt {
    pub fn new(record: &[u8], span: Range<usize>) -> Self {
        let from = span.start.min(record.len()).saturating_sub(PASSWORD_REACH);
        let to = span.start.saturating_add(PASSWORD_REACH).min(record.len());
        let nearby = mask_passwords(&record[from..to]);
        let [start, end] = [span.start, span.end].map(|at| at.clamp(from, to) - from);

        let mut before = fit(
            pieces(&nearby[start.saturating_sub(8 * BEFORE)..start]).rev(),
            BEFORE,
        );
        before.reverse();
        let before = before.concat();
        let fault = fit(pieces(&nearby[start..end]), FAULT).concat();
        let carets = before.width()..before.width() + fault.width().max(1);
        let after = fit(
            pieces(&nearby[end..nearby.len().min(end + 8 * TOTAL)]),
            TOTAL - carets.end,
        );
        Self {
            text: before + &fault + &after.concat(),
            carets,
        }
    }
}

/// Each character or stray byte as it is shown.
fn pieces(bytes: &[u8]) -> impl DoubleEndedIterator<Item = String> {
    let mut all = Vec::new();
    for chunk in bytes.utf8_chunks() {
        all.extend(chunk.valid().split_inclusive(|_| true).map(str::as_bytes));
        all.extend(chunk.invalid().chunks(1));
    }
    all.into_iter().map(|piece| visible(piece).into_owned())
}

/// The pieces that fit in `columns`, and an ellipsis in place of the rest.
fn fit(pieces: impl Iterator<Item = String>, columns: usize) -> Vec<String> {
    let (mut kept, mut used) = (Vec::new(), 0);
    for piece in pieces {
        used += piece.width().max(1);
        if used > columns {
            kept.push("…".into());
            break;
        }
        kept.push(piece);
    }
    kept
}

/// Puts a `*` for each byte of what may be a password. The text has failed to parse, perhaps for
/// a raw `/`, `#` or `@` in that very password, so this goes by looks and errs toward hiding.
fn mask_passwords(text: &[u8]) -> Vec<u8> {
    let mut masked = text.to_vec();
    for slashes in memchr::memmem::find_iter(text, b"//") {
        let start = slashes + 2;
        let rest = &text[start..];
        let Some(colon) = rest
            .iter()
            .position(|byte| b":/?#[".contains(byte))
            .filter(|&at| rest[at] == b':')
        else {
            continue;
        };
        let after = &rest[colon + 1..];
        let after = &after[..memchr::memmem::find(after, b"://").unwrap_or(after.len())];
        let digits = after
            .iter()
            .take_while(|byte| byte.is_ascii_digit())
            .count();
        let is_port = digits > 0 && after.get(digits).is_none_or(|byte| b"/ ".contains(byte));
        if let Some(at_sign) = memchr::memrchr(b'@', after).filter(|_| !is_port) {
            masked[start + colon + 1..][..at_sign].fill(b'*');
        }
    }
    masked
}

#[cfg(test)]
mod tests {
    use super::*;

    fn drawn(record: &str, fault: &str) -> (String, Range<usize>) {
        let start = record.find(fault).unwrap();
        let excerpt = Excerpt::new(record.as_bytes(), start..start + fault.len());
        (excerpt.text, excerpt.carets)
    }

    #[test]
    fn carets_count_columns() {
        assert_eq!(drawn("한글\x1b%zz", "%zz"), ("한글\\x1b%zz".into(), 8..11));
    }

    #[test]
    fn a_long_record_is_cut_on_both_sides() {
        let padding = "あ".repeat(5000);
        let (text, carets) = drawn(&format!("{padding}%zz{padding}"), "%zz");
        assert_eq!(text, format!("…{}%zz{}…", "あ".repeat(18), "あ".repeat(17)));
        assert_eq!(carets, 37..40);
    }

    #[test]
    fn passwords_are_masked_but_ports_are_not() {
        let shown = |record| drawn(record, "%").0;
        assert_eq!(
            shown("db://app:p#s/w@d%1@db:5432/x"),
            "db://app:*********@db:5432/x"
        );
        assert_eq!(shown("http://h:8080/a@b%"), "http://h:8080/a@b%");
        assert_eq!(shown("http://h/a:b@c%"), "http://h/a:b@c%");
    }
}
