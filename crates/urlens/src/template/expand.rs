//! Expansion, by RFC 6570, section 3.

use alloc::string::String;

use super::Value;
use super::operator::Operator;
use super::parse::{Modifier, Part, Variable};
use super::prefix::prefix;
use crate::error::Cause;
use crate::{Encoder, Error};

/// Room for a value of 16 MiB with every byte escaped. Each step writes something, so this also
/// bounds the time.
const LIMIT: usize = 64 << 20;

/// How much of a name a message quotes.
const QUOTED: usize = 40;

static RESERVED: Encoder = Encoder::RFC3986
    .with_safe(":/?#[]@!$&'()*+,;=")
    .keeping_escapes();

pub(super) fn expand<'v>(
    text: &str,
    parts: &[Part],
    lookup: &mut dyn FnMut(&str) -> Option<&'v Value>,
) -> Result<String, Error> {
    let mut out = String::new();
    let mut has_lead = false;
    for part in parts {
        match part {
            Part::Literal(span) => append(&mut out, &text[span.clone()], Some(&RESERVED))
                .map_err(|cause| Error::new(cause, span.clone()))?,
            Part::Variable(variable) => {
                has_lead &= !variable.starts_expression;
                let name = &text[variable.name.clone()];
                let Some(value) = lookup(name).filter(|value| value.is_defined()) else {
                    continue;
                };
                let mut writer = Writer {
                    out: &mut out,
                    operator: variable.operator,
                };
                writer
                    .variable(has_lead, name, variable.modifier, value)
                    .map_err(|cause| fault(cause, variable, name))?;
                has_lead = true;
            }
        }
    }
    Ok(out)
}

/// A name is printable ASCII, so it is safe to cut and to quote.
fn fault(cause: Cause, variable: &Variable, name: &str) -> Error {
    let mut quoted = String::from(&name[..name.len().min(QUOTED)]);
    if name.len() > QUOTED {
        quoted.push('…');
    }
    Error::new(cause, variable.span()).with_detail(quoted)
}

fn append(out: &mut String, text: &str, encoder: Option<&Encoder>) -> Result<(), Cause> {
    // Encoding never shortens, so what cannot fit is not even encoded.
    if text.len() > LIMIT - out.len() {
        return Err(Cause::TemplateExpansion);
    }
    match encoder {
        Some(encoder) => encoder.encode_into(text, out),
        None => out.push_str(text),
    }
    if out.len() > LIMIT {
        return Err(Cause::TemplateExpansion);
    }
    Ok(())
}

struct Writer<'a> {
    out: &'a mut String,
    operator: Operator,
}

impl Writer<'_> {
    fn variable(
        &mut self,
        has_lead: bool,
        name: &str,
        modifier: Modifier,
        value: &Value,
    ) -> Result<(), Cause> {
        let (lead, separator) = (self.operator.lead(), self.operator.separator());
        self.verbatim(if has_lead { separator } else { lead })?;
        match (value, modifier) {
            (Value::Text(text), Modifier::Prefix(length)) => {
                self.item(name, prefix(text, length, self.operator.keeps_reserved()))
            }
            (Value::Text(text), _) => self.item(name, text),
            (_, Modifier::Prefix(_)) => Err(Cause::TemplateCompositePrefix),
            (Value::List(items), Modifier::None) => self.joined(name, items.iter()),
            (Value::Map(pairs), Modifier::None) => {
                self.joined(name, pairs.iter().flat_map(|(key, value)| [key, value]))
            }
            (Value::List(items), Modifier::Explode) => {
                self.each(items.iter(), separator, |this, item| this.item(name, item))
            }
            (Value::Map(pairs), Modifier::Explode) => {
                self.each(pairs.iter(), separator, |this, (key, value)| {
                    this.encoded(key)?;
                    this.assigned(value)
                })
            }
        }
    }

    fn item(&mut self, name: &str, text: &str) -> Result<(), Cause> {
        if !self.operator.writes_names() {
            return self.encoded(text);
        }
        self.verbatim(name)?;
        self.assigned(text)
    }

    /// What follows a name or a key.
    fn assigned(&mut self, text: &str) -> Result<(), Cause> {
        if !text.is_empty() || self.operator.is_form() {
            self.verbatim("=")?;
        }
        self.encoded(text)
    }

    fn joined<'t>(
        &mut self,
        name: &str,
        texts: impl Iterator<Item = &'t String>,
    ) -> Result<(), Cause> {
        if self.operator.writes_names() {
            self.verbatim(name)?;
            self.verbatim("=")?;
        }
        self.each(texts, ",", |this, text| this.encoded(text))
    }

    fn each<T>(
        &mut self,
        items: impl Iterator<Item = T>,
        separator: &str,
        write: impl Fn(&mut Self, T) -> Result<(), Cause>,
    ) -> Result<(), Cause> {
        for (index, item) in items.enumerate() {
            if index > 0 {
                self.verbatim(separator)?;
            }
            write(self, item)?;
        }
        Ok(())
    }

    fn encoded(&mut self, text: &str) -> Result<(), Cause> {
        if text.is_empty() {
            return Ok(());
        }
        let encoder = if self.operator.keeps_reserved() {
            &RESERVED
        } else {
            &Encoder::RFC3986
        };
        append(self.out, text, Some(encoder))
    }

    fn verbatim(&mut self, text: &str) -> Result<(), Cause> {
        append(self.out, text, None)
    }
}
