//! An explanation for people: the parts, then each finding as a compiler would draw it.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;
use urlens::diagnose::{Explanation, Finding, Kind, Part, Role, Severity, mask_passwords};

use super::characters;
use crate::output::Output;
use crate::output::excerpt::Excerpt;
use crate::output::text::{COLUMNS, shorten, visible, wrap};

/// The parameters that are listed for one URL.
const MOST_PARAMETERS: usize = 50;
/// The findings of one code that are drawn; the rest are counted.
const MOST_DRAWN: usize = 3;
/// A longer repair is left to `--fix`.
const LONGEST_FIXED: usize = 4096;
/// The columns for a parameter's name.
const WIDEST_NAME: usize = 24;
/// Deeper nesting is not indented further, so that there is room for the text.
const DEEPEST_INDENT: usize = 36;

pub fn write(
    record: &[u8],
    explanation: &Explanation,
    is_first: bool,
    out: &mut Output,
) -> io::Result<()> {
    let (bold, dim) = (
        out.style(Style::new().bold()),
        out.style(Style::new().dimmed()),
    );
    if !is_first {
        writeln!(out, "\n{dim}{}{dim:#}\n", "-".repeat(COLUMNS))?;
    }
    let what = match explanation.kind() {
        Kind::Url if explanation.assumes_scheme() => "A URL without a scheme, read as https",
        Kind::Url
            if explanation
                .parts()
                .first()
                .is_some_and(|it| it.role() == Role::Scheme) =>
        {
            "A URL"
        }
        Kind::Url => "A request target",
        Kind::Query => "A query",
        _ => "A value",
    };
    let (encoded, decoded) = (explanation.encoded_len(), explanation.decoded_len());
    let plural = if encoded == 1 { "" } else { "s" };
    writeln!(
        out,
        "{bold}{what}{bold:#}: {encoded} character{plural} encoded, {decoded} decoded"
    )?;
    write_parts(explanation.parts(), 2, out)?;
    if !explanation.has_all_parts() {
        writeln!(
            out,
            "  {dim}(these are the parts of the first 16 KiB){dim:#}"
        )?;
    }
    write_characters(explanation, out)?;
    write_findings(record, explanation, out)?;
    match explanation.fixed() {
        _ if explanation.is_sound() => write!(out, "\nNothing is wrong with it.")?,
        None => write!(out, "\nThere is no sure repair.")?,
        Some(fixed) if fixed.len() > LONGEST_FIXED => {
            write!(out, "\n--fix prints the repaired text.")?
        }
        Some(fixed) => write!(
            out,
            "\n{bold}fixed:{bold:#} {}",
            visible(&mask_passwords(fixed, 0..fixed.len()))
        )?,
    }
    out.end_result()
}

fn write_parts(parts: &[Part], indent: usize, out: &mut Output) -> io::Result<()> {
    let dim = out.style(Style::new().dimmed());
    let label = |part: &Part| match part.role() {
        Role::Parameter => format!(
            "?{}",
            shorten(&shown(part.name().unwrap_or_default()), WIDEST_NAME)
        ),
        role => role.name().into(),
    };
    let (mut parameters, mut listed) = (0, Vec::new());
    for part in parts {
        parameters += usize::from(part.role() == Role::Parameter);
        if part.role() != Role::Parameter || parameters <= MOST_PARAMETERS {
            listed.push((label(part), part));
        }
    }
    let widest = listed
        .iter()
        .map(|(label, _)| label.width())
        .max()
        .unwrap_or(0);
    for (label, part) in listed {
        let remark = match (part.text(), part.charset(), part.role(), part.name()) {
            (None, ..) => "(no value)".into(),
            (Some(""), ..) => "(empty)".into(),
            (_, Some(charset), ..) => format!("  ({charset})"),
            (.., Role::Host, Some(ascii)) => format!("  ({})", shorten(ascii, COLUMNS / 2)),
            _ => String::new(),
        };
        let room = COLUMNS
            .saturating_sub(indent + widest + 2 + remark.width())
            .max(8);
        let (text, padding) = (
            shown(part.text().unwrap_or_default()),
            widest - label.width(),
        );
        write!(
            out,
            "{:indent$}{dim}{label}{dim:#}{:padding$}  {}",
            "",
            "",
            shorten(&text, room)
        )?;
        writeln!(out, "{dim}{remark}{dim:#}")?;
        write_parts(part.nested(), DEEPEST_INDENT.min(indent + 4), out)?;
    }
    if parameters > MOST_PARAMETERS {
        writeln!(
            out,
            "{:indent$}{dim}(and {} more parameters){dim:#}",
            "",
            parameters - MOST_PARAMETERS
        )?;
    }
    Ok(())
}

/// Quotes show white space at either end.
fn shown(text: &str) -> String {
    let safe = visible(text.as_bytes());
    if text.trim() == text {
        safe.into()
    } else {
        format!("\"{safe}\"")
    }
}

fn write_characters(explanation: &Explanation, out: &mut Output) -> io::Result<()> {
    let (listed, more) = characters::of(explanation);
    if listed.is_empty() {
        return Ok(());
    }
    let dim = out.style(Style::new().dimmed());
    let widest = listed.iter().map(|it| it.escaped.len()).fold(7, usize::max);
    writeln!(
        out,
        "\n  {dim}{:17}{:widest$}  {:12}{:12}RFC 1738{dim:#}",
        "character", "escaped", "RFC 3986", "RFC 2396"
    )?;
    for it in listed {
        let glyph = match it.character {
            ' ' => "space".into(),
            other => other.to_string(),
        };
        // The code point names what cannot be shown, or would join its neighbour.
        let glyph = if visible(glyph.as_bytes()) == glyph && glyph.width() > 0 {
            &*glyph
        } else {
            ""
        };
        let padding = 7_usize.saturating_sub(glyph.width());
        writeln!(
            out,
            "  {glyph}{:padding$}{:10}{:widest$}  {:12}{:12}{}",
            "", it.code_point, it.escaped, it.rfc3986, it.rfc2396, it.rfc1738
        )?;
    }
    if more > 0 {
        writeln!(out, "  {dim}(and {more} more){dim:#}")?;
    }
    Ok(())
}

/// The findings of one code stand together, and say only once what they share.
fn write_findings(record: &[u8], explanation: &Explanation, out: &mut Output) -> io::Result<()> {
    let (findings, mut done) = (explanation.findings(), Vec::new());
    for code in findings.iter().map(Finding::code) {
        if done.contains(&code) {
            continue;
        }
        done.push(code);
        let same: Vec<_> = findings.iter().filter(|it| it.code() == code).collect();
        let drawn = &same[..same.len().min(MOST_DRAWN)];
        for (index, finding) in drawn.iter().enumerate() {
            write_place(record, finding, out)?;
            let later = &drawn[index + 1..];
            let notes: [(_, fn(&Finding) -> Option<&str>); 3] = [
                ("a server reads", Finding::reads),
                ("likely cause", Finding::cause),
                ("fix", Finding::fix),
            ];
            for (label, note) in notes {
                if let Some(text) =
                    note(finding).filter(|text| later.iter().all(|it| note(it) != Some(text)))
                {
                    writeln!(out, "{}", wrap("  = ", &format!("{label}: {text}")))?;
                }
            }
        }
        let unlisted = explanation
            .unlisted()
            .find(|(it, _)| *it == code)
            .map_or(0, |(_, count)| count);
        let more = same.len() - drawn.len() + unlisted;
        if more > 0 {
            writeln!(out, "  = and {more} more of this kind")?;
        }
    }
    Ok(())
}

fn write_place(record: &[u8], finding: &Finding, out: &mut Output) -> io::Result<()> {
    let colour = match finding.severity() {
        Severity::Error => AnsiColor::Red,
        Severity::Warning => AnsiColor::Yellow,
        Severity::Info => AnsiColor::Cyan,
    };
    let (mark, bold) = (
        out.style(colour.on_default().bold()),
        out.style(Style::new().bold()),
    );
    let title = format!("{}[{}]", finding.severity().name(), finding.code());
    let heading = wrap("  ", &format!("{title}: {}", finding.message()));
    writeln!(
        out,
        "\n{mark}{title}{mark:#}{bold}{}{bold:#}",
        &heading[2 + title.len()..]
    )?;
    let Excerpt { text, carets } = Excerpt::new(record, finding.span());
    let (indent, carets) = (carets.start, "^".repeat(carets.len()));
    writeln!(out, "  | {text}\n  | {:indent$}{mark}{carets}{mark:#}", "")
}
