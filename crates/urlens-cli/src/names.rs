//! Dialect ids on the command line: looked up, completed, and corrected.

use std::ffi::OsStr;

use clap::builder::{PossibleValue, TypedValueParser};
use clap::error::ErrorKind;
use urlens::dialect::About;
use urlens::{Decoder, Encoder};

use crate::failure::Fatal;

/// An id that the library knows, as it was typed.
#[derive(Clone, Debug)]
pub struct DialectName {
    pub typed: String,
    pub encoder: &'static Encoder,
    pub decoder: &'static Decoder,
}

impl DialectName {
    /// nkf is modelled as a whole program, so options that change a dialect would do nothing.
    pub fn check_adjustable(&self, is_adjusted: bool) -> Result<(), Fatal> {
        if is_adjusted && self.encoder.id() == Encoder::NKF_MQ.id() {
            return Err(Fatal::usage(
                "nkf's rules cannot be changed by options; start from another dialect",
            ));
        }
        Ok(())
    }
}

#[derive(Clone)]
pub struct DialectParser;

impl TypedValueParser for DialectParser {
    type Value = DialectName;

    fn parse_ref(
        &self,
        command: &clap::Command,
        _: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<DialectName, clap::Error> {
        let typed = value.to_string_lossy().into_owned();
        if let (Some(encoder), Some(decoder)) = (Encoder::by_name(&typed), Decoder::by_name(&typed))
        {
            return Ok(DialectName {
                typed,
                encoder,
                decoder,
            });
        }
        let mut message = format!("unknown dialect '{typed}'\n\n");
        let similar = similar_ids(&typed);
        if !similar.is_empty() {
            message += &format!("  tip: did you mean {}?\n", similar.join(", or "));
        }
        message += "  tip: `urlens dialects` lists them all\n";
        Err(clap::Error::raw(ErrorKind::InvalidValue, message).with_cmd(command))
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        let mut ids: Vec<_> = built_in().map(|(id, _)| id).collect();
        ids.sort_unstable();
        ids.dedup();
        Some(Box::new(ids.into_iter().map(PossibleValue::new)))
    }
}

fn built_in() -> impl Iterator<Item = (&'static str, &'static About)> {
    let encoders = Encoder::all()
        .iter()
        .filter_map(|it| Some((it.id(), it.about()?)));
    let decoders = Decoder::all()
        .iter()
        .filter_map(|it| Some((it.id(), it.about()?)));
    encoders.chain(decoders)
}

/// Up to three ids that contain `typed` or are spelled nearly like it, the closest first.
fn similar_ids(typed: &str) -> Vec<&'static str> {
    const LEAST_SIMILARITY: f64 = 0.65;
    let typed: String = typed.to_lowercase().chars().take(80).collect();
    let similarity = |name: &str| {
        let name = name.to_lowercase();
        let spelling = strsim::normalized_damerau_levenshtein(&typed, &name);
        let is_part = typed.len() >= 2 && name.contains(&typed);
        if is_part {
            spelling.max(LEAST_SIMILARITY)
        } else {
            spelling
        }
    };
    let mut scored: Vec<_> = built_in()
        .map(|(id, about)| {
            let names = about.aliases().iter().copied().chain([id]);
            (names.map(similarity).fold(0.0, f64::max), id)
        })
        .filter(|(score, _)| *score >= LEAST_SIMILARITY)
        .collect();
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut ids = Vec::new();
    for (_, id) in scored {
        if ids.len() < 3 && !ids.contains(&id) {
            ids.push(id);
        }
    }
    ids
}
