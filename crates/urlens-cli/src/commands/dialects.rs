//! `urlens dialects`

use std::io::{self, Write};
use std::mem::discriminant;

use anstyle::Style;
use clap::Args;
use serde::Serialize;
use urlens::dialect::{About, BadEscape, BadUtf8, HexCase, Space};
use urlens::query::{Builder, Parser};
use urlens::{Decoder, Encoder};

use crate::failure::{Fatal, Status};
use crate::names::{Completing, unknown};
use crate::output::Output;
use crate::output::text::wrap;

/// List the dialects, or describe one: its purpose, rules and traps
#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub struct Dialects {
    /// The dialect to describe
    #[arg(value_name = "ID", value_parser = Completing(|| Description::all().map(|it| it.id).collect()), hide_possible_values = true)]
    dialect: Option<String>,

    /// Write a JSON object a line
    #[arg(long)]
    json: bool,
}

const EXAMPLES: &str = "\
Examples:
  urlens dialects
  urlens dialects js.encodeURI";

#[derive(Serialize)]
struct Description {
    #[serde(skip)]
    about: &'static About,
    id: &'static str,
    aliases: &'static [&'static str],
    source: &'static str,
    version: Option<&'static str>,
    call: Option<&'static str>,
    purpose: &'static str,
    inverse: Option<&'static str>,
    #[serde(flatten)]
    rules: Rules,
    traps: &'static [&'static str],
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
enum Rules {
    Encoder {
        bare: String,
        space: &'static str,
        hex: &'static str,
    },
    Decoder {
        space: &'static str,
        bad_escape: &'static str,
        bad_utf8: &'static str,
    },
    QueryParser,
    QueryBuilder,
}

impl Dialects {
    pub fn run(self) -> Result<Status, Fatal> {
        let mut out = Output::new(self.json);
        let descriptions = self.descriptions()?;
        if self.json {
            descriptions
                .iter()
                .try_for_each(|description| out.json_line(description))?;
        } else if self.dialect.is_some() {
            for (index, description) in descriptions.iter().enumerate() {
                out.write_all(if index == 0 { b"" } else { b"\n" })?;
                description.write_page(&mut out)?;
            }
        } else {
            write_tables(&descriptions, &mut out)?;
        }
        out.flush()?;
        Ok(Status::Success)
    }

    /// One name may be that of an encoder, a decoder, a query parser and a query builder.
    fn descriptions(&self) -> Result<Vec<Description>, Fatal> {
        let Some(name) = &self.dialect else {
            return Ok(Description::all().collect());
        };
        let found = [
            Encoder::by_name(name).and_then(Description::of_encoder),
            Decoder::by_name(name).and_then(Description::of_decoder),
            Parser::by_name(name).map(Description::of_parser),
            Builder::by_name(name).map(Description::of_builder),
        ];
        // A name also finds what goes the other way; describe only what bears it.
        let without_version =
            |name: &str| name.split('@').next().unwrap_or_default().to_lowercase();
        let bears_name = |description: &Description| {
            let mut names = description.aliases.iter().chain([&description.id]);
            names.any(|known| without_version(known) == without_version(name))
        };
        let named: Vec<_> = found.into_iter().flatten().filter(bears_name).collect();
        if named.is_empty() {
            let known = Description::all().map(|description| (description.id, description.about));
            return Err(unknown("dialect", name, known.collect()));
        }
        Ok(named)
    }
}

impl Description {
    fn new(
        id: &'static str,
        about: &'static About,
        inverse: Option<&'static str>,
        rules: Rules,
    ) -> Self {
        Self {
            id,
            about,
            aliases: about.aliases(),
            source: about.source(),
            version: about.version(),
            call: about.call(),
            purpose: about.purpose(),
            inverse,
            rules,
            traps: about.traps(),
        }
    }

    fn all() -> impl Iterator<Item = Self> {
        (Encoder::all().iter().filter_map(Self::of_encoder))
            .chain(Decoder::all().iter().filter_map(Self::of_decoder))
            .chain(Parser::all().iter().map(Self::of_parser))
            .chain(Builder::all().iter().map(Self::of_builder))
    }

    fn of_parser(parser: &'static Parser) -> Self {
        Self::new(parser.id(), parser.about(), None, Rules::QueryParser)
    }

    fn of_builder(builder: &'static Builder) -> Self {
        Self::new(builder.id(), builder.about(), None, Rules::QueryBuilder)
    }

    fn of_encoder(encoder: &'static Encoder) -> Option<Self> {
        let rules = Rules::Encoder {
            bare: encoder
                .bare()
                .iter()
                .filter(char::is_ascii_punctuation)
                .collect(),
            space: encoder.space().map_or("bare", name_of),
            hex: match encoder.hex_case() {
                HexCase::Upper => "upper",
                HexCase::Lower => "lower",
            },
        };
        Some(Self::new(
            encoder.id(),
            encoder.about()?,
            encoder.decoder().map(Decoder::id),
            rules,
        ))
    }

    fn of_decoder(decoder: &'static Decoder) -> Option<Self> {
        let rules = Rules::Decoder {
            space: name_of(decoder.space()),
            bad_escape: match decoder.bad_escape() {
                Some(BadEscape::Refuse) => "refuse",
                Some(BadEscape::Keep) => "keep",
                _ => "other",
            },
            bad_utf8: match decoder.bad_utf8() {
                Some(BadUtf8::Refuse) => "refuse",
                Some(BadUtf8::Replace) => "replace",
                Some(BadUtf8::KeepEscaped) => "keep-escaped",
                Some(BadUtf8::KeepBytes) => "keep-bytes",
                _ => "other",
            },
        };
        Some(Self::new(
            decoder.id(),
            decoder.about()?,
            decoder.encoder().map(Encoder::id),
            rules,
        ))
    }

    fn origin(&self) -> String {
        self.version.map_or(self.source.into(), |version| {
            format!("{} {version}", self.source)
        })
    }

    fn write_page(&self, out: &mut Output) -> io::Result<()> {
        let mut rows = vec![("For", self.purpose.to_owned())];
        rows.extend(self.call.map(|call| ("Call", call.into())));
        let (kind, inverse) = match &self.rules {
            Rules::Encoder { bare, space, hex } => {
                let others = if bare.is_empty() {
                    "nothing else"
                } else {
                    bare
                };
                rows.push(("Leaves bare", format!("letters, digits and {others}")));
                rows.extend([
                    ("Space", written(space).into()),
                    ("Hex digits", format!("{hex} case")),
                ]);
                ("encoder", "Decoder")
            }
            Rules::Decoder {
                space,
                bad_escape,
                bad_utf8,
            } => {
                let rules = [
                    ("A plus sign", &plus_sign(space)),
                    ("Bad escape", bad_escape),
                    ("Bad UTF-8", bad_utf8),
                ];
                rows.extend(rules.map(|(label, rule)| (label, (*rule).into())));
                ("decoder", "Encoder")
            }
            Rules::QueryParser => ("query parser", "Builder"),
            Rules::QueryBuilder => ("query builder", "Parser"),
        };
        rows.extend(self.inverse.map(|id| (inverse, id.into())));
        if !self.aliases.is_empty() {
            rows.push(("Also called", self.aliases.join(", ")));
        }
        rows.extend(self.traps.iter().map(|trap| ("Trap", (*trap).into())));

        let bold = out.style(Style::new().bold());
        writeln!(
            out,
            "{bold}{}{bold:#}: {kind}, {}\n",
            self.id,
            self.origin()
        )?;
        rows.iter()
            .try_for_each(|(label, text)| writeln!(out, "{}", wrap(&format!("  {label:13}"), text)))
    }

    /// The heading of this kind's table, and this dialect's row in it.
    fn table_row(&self) -> [String; 2] {
        // An alias that is not a short form of the id would be hard to find otherwise.
        let renamed = self.aliases.first().filter(|_| self.id.contains('@'));
        let id = renamed.map_or(self.id.into(), |alias| format!("{} ({alias})", self.id));
        match &self.rules {
            Rules::Encoder { bare, space, hex } => {
                let case = if *hex == "lower" {
                    "  (lower-case hex)"
                } else {
                    ""
                };
                [
                    format!("{:41}SPACE  BARE PUNCTUATION", "ENCODERS"),
                    format!("  {id:39}{:7}{bare}{case}", written(space)),
                ]
            }
            Rules::Decoder {
                space,
                bad_escape,
                bad_utf8,
            } => [
                format!("{:41}PLUS   BAD ESCAPE  BAD UTF-8", "DECODERS"),
                format!("  {id:39}{:7}{bad_escape:12}{bad_utf8}", plus_sign(space)),
            ],
            Rules::QueryParser => ["QUERY PARSERS, for query -d".into(), format!("  {id}")],
            Rules::QueryBuilder => [
                "QUERY BUILDERS, for query --from-json -d".into(),
                format!("  {id}"),
            ],
        }
    }
}

fn name_of(space: Space) -> &'static str {
    if space == Space::Plus {
        "plus"
    } else {
        "percent"
    }
}

fn written(space: &str) -> &str {
    match space {
        "plus" => "+",
        "percent" => "%20",
        other => other,
    }
}

fn plus_sign(space: &str) -> &'static str {
    if space == "plus" { "space" } else { "keep" }
}

/// A table a kind, with the rows under the name of their runtime, so that 80 columns are enough.
fn write_tables(descriptions: &[Description], out: &mut Output) -> io::Result<()> {
    let (bold, dim) = (
        out.style(Style::new().bold()),
        out.style(Style::new().dimmed()),
    );
    for table in descriptions.chunk_by(|a, b| discriminant(&a.rules) == discriminant(&b.rules)) {
        writeln!(out, "{bold}{}{bold:#}", table[0].table_row()[0])?;
        let group = |description: &Description| description.version.map(|_| description.origin());
        for rows in table.chunk_by(|a, b| group(a) == group(b)) {
            writeln!(
                out,
                "{dim}{}{dim:#}",
                group(&rows[0]).as_deref().unwrap_or("Standards")
            )?;
            rows.iter()
                .try_for_each(|row| writeln!(out, "{}", row.table_row()[1].trim_end()))?;
        }
        writeln!(out)?;
    }
    writeln!(out, "`urlens dialects ID` describes one, with its traps.")
}
