//! `urlens normalize --profile cache-key`

use serde::Serialize;
use urlens::cache_key::CacheKey;

use super::{DefaultScheme, UrlText};
use crate::failure::{Failure, Refusal};
use crate::output::Output;
use crate::run::RecordCommand;

pub struct CacheKeys<'a> {
    pub default_scheme: &'a DefaultScheme,
    pub explain: bool,
}

impl CacheKeys<'_> {
    fn key(&self, record: &[u8]) -> Result<CacheKey, Refusal> {
        // The path and query may be in any charset, so only the text before that is looked at.
        let valid_len = record
            .utf8_chunks()
            .next()
            .map_or(0, |chunk| chunk.valid().len());
        let (start, rest) = record.split_at(valid_len);
        let text = UrlText::new(start, Some(self.default_scheme))?;
        text.refuse_host_and_port()?;
        let inner_space = &start[start.trim_ascii_end().len()..];
        let url = [text.text.as_bytes(), inner_space, rest].concat();
        CacheKey::of(url.trim_ascii()).map_err(|error| text.refusal(error))
    }
}

impl RecordCommand for CacheKeys<'_> {
    const NAME: &'static str = "normalize";
    const TAKES_URLS: bool = true;

    fn answer(&mut self, record: &[u8], out: &mut Output) -> Result<(), Failure> {
        #[derive(Serialize)]
        struct Fields<'a> {
            output: &'a str,
            rules: &'a [&'a str],
        }
        let key = self.key(record)?;
        if !self.explain {
            return Ok(out.result(record, key.as_str().as_bytes())?);
        }
        let rules: Vec<_> = key.rules().iter().map(|rule| rule.code()).collect();
        if out.json {
            return Ok(out.json_record(
                record,
                Fields {
                    output: key.as_str(),
                    rules: &rules,
                },
            )?);
        }
        let gap = if out.on_terminal { "  " } else { "\t" };
        Ok(out.result(
            record,
            format!("{}{gap}{}", key.as_str(), rules.join(",")).as_bytes(),
        )?)
    }
}
