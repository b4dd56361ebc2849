//! Finding the name that a user meant.

use urlens::dialect::About;
use urlens::{Decoder, Encoder};

pub fn built_in() -> impl Iterator<Item = (&'static str, &'static About)> {
    let encoders = Encoder::all()
        .iter()
        .filter_map(|it| Some((it.id(), it.about()?)));
    let decoders = Decoder::all()
        .iter()
        .filter_map(|it| Some((it.id(), it.about()?)));
    encoders.chain(decoders)
}

/// Up to three ids that contain `typed` or are spelled nearly like it, the closest first.
pub fn similar_ids(
    typed: &str,
    known: impl Iterator<Item = (&'static str, &'static [&'static str])>,
) -> Vec<&'static str> {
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
    let mut scored: Vec<_> = known
        .map(|(id, aliases)| {
            let names = aliases.iter().copied().chain([id]);
            (names.map(similarity).fold(0.0, f64::max), id)
        })
        .filter(|(score, _)| *score >= LEAST_SIMILARITY)
        .collect();
    // By a whole number, which shares its sort with other callers and keeps the web page small.
    scored.sort_by_cached_key(|(score, _)| ((1.0 - score) * 1e9) as u32);
    let mut ids = Vec::new();
    for (_, id) in scored {
        if ids.len() < 3 && !ids.contains(&id) {
            ids.push(id);
        }
    }
    ids
}
