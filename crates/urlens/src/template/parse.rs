//! The grammar of RFC 6570, section 2.

use alloc::vec::Vec;
use core::ops::Range;

use super::operator::Operator;
use crate::Error;
use crate::error::Cause;

/// An expression is a run of variables, so that a template needs only one allocation for them.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Part {
    Literal(Range<usize>),
    Variable(Variable),
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Variable {
    pub name: Range<usize>,
    pub operator: Operator,
    pub modifier: Modifier,
    pub starts_expression: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Modifier {
    None,
    Prefix(u16),
    Explode,
}

impl Variable {
    /// The name with its modifier.
    pub fn span(&self) -> Range<usize> {
        let modifier = match self.modifier {
            Modifier::None => 0,
            Modifier::Prefix(length) => 2 + length.ilog10() as usize,
            Modifier::Explode => 1,
        };
        self.name.start..self.name.end + modifier
    }
}

pub(super) fn parts(text: &str) -> Result<Vec<Part>, Error> {
    let mut parser = Parser {
        text,
        at: 0,
        parts: Vec::new(),
    };
    while let Some(byte) = parser.peek() {
        match byte {
            b'{' => parser.expression()?,
            _ => parser.literal()?,
        }
    }
    Ok(parser.parts)
}

struct Parser<'a> {
    text: &'a str,
    at: usize,
    parts: Vec<Part>,
}

impl Parser<'_> {
    fn peek(&self) -> Option<u8> {
        self.text.as_bytes().get(self.at).copied()
    }

    fn take(&mut self, byte: u8) -> bool {
        let found = self.peek() == Some(byte);
        self.at += usize::from(found);
        found
    }

    fn fault(&self, cause: Cause) -> Error {
        Error::at_character(cause, self.text, self.at)
    }

    fn literal(&mut self) -> Result<(), Error> {
        let start = self.at;
        while let Some(character) = self.text[self.at..].chars().next() {
            match character {
                '{' => break,
                '}' => return Err(self.fault(Cause::TemplateStrayBrace)),
                '%' => self.escape()?,
                _ if is_literal(character) => self.at += character.len_utf8(),
                _ => return Err(self.fault(Cause::TemplateLiteral)),
            }
        }
        self.parts.push(Part::Literal(start..self.at));
        Ok(())
    }

    fn escape(&mut self) -> Result<(), Error> {
        match self.text.as_bytes()[self.at..] {
            [_, high, low, ..] if high.is_ascii_hexdigit() && low.is_ascii_hexdigit() => {
                self.at += 3;
                Ok(())
            }
            _ => Err(self.fault(Cause::TemplateEscape)),
        }
    }

    fn expression(&mut self) -> Result<(), Error> {
        // A forgotten brace is a better explanation than whatever follows the name.
        let open = self.at;
        let next_brace = self.text[open + 1..].find(['{', '}']);
        let end = next_brace.map_or(self.text.len(), |offset| open + 1 + offset);
        if !self.text[end..].starts_with('}') {
            return Err(Error::new(Cause::TemplateUnclosed, open..end));
        }
        self.at += 1;
        let operator = self.operator()?;
        let mut starts_expression = true;
        loop {
            let (name, modifier) = (self.name()?, self.modifier()?);
            self.parts.push(Part::Variable(Variable {
                name,
                operator,
                modifier,
                starts_expression,
            }));
            starts_expression = false;
            if self.take(b'}') {
                return Ok(());
            }
            if !self.take(b',') {
                return Err(self.fault(match modifier {
                    Modifier::None => Cause::TemplateName,
                    _ => Cause::TemplateAfterModifier,
                }));
            }
        }
    }

    fn operator(&mut self) -> Result<Operator, Error> {
        if matches!(self.peek(), Some(b'=' | b',' | b'!' | b'@' | b'|')) {
            return Err(self.fault(Cause::TemplateOperator));
        }
        let operator = self.peek().and_then(Operator::from_symbol);
        self.at += usize::from(operator.is_some());
        Ok(operator.unwrap_or(Operator::Simple))
    }

    fn name(&mut self) -> Result<Range<usize>, Error> {
        let start = self.at;
        while let Some(byte) = self.peek() {
            match byte {
                b'%' => self.escape()?,
                b'.' => {
                    let next = self.text.as_bytes().get(self.at + 1);
                    if self.at == start || !next.is_some_and(|next| starts_varchar(*next)) {
                        return Err(self.fault(Cause::TemplateDot));
                    }
                    self.at += 1;
                }
                _ if starts_varchar(byte) => self.at += 1,
                _ => break,
            }
        }
        match self.peek() {
            _ if self.at > start => Ok(start..self.at),
            Some(b'}' | b',' | b':' | b'*') => Err(self.fault(Cause::TemplateMissingName)),
            _ => Err(self.fault(Cause::TemplateName)),
        }
    }

    fn modifier(&mut self) -> Result<Modifier, Error> {
        let colon = self.at;
        if self.take(b'*') {
            return Ok(Modifier::Explode);
        }
        if !self.take(b':') {
            return Ok(Modifier::None);
        }
        while self.peek().is_some_and(|byte| byte.is_ascii_digit()) {
            self.at += 1;
        }
        let digits = &self.text[colon + 1..self.at];
        match digits.parse() {
            Ok(length @ 1..=9999) if !digits.starts_with('0') => Ok(Modifier::Prefix(length)),
            _ => Err(Error::new(Cause::TemplatePrefixLength, colon..self.at)),
        }
    }
}

fn starts_varchar(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'%')
}

/// The grammar leaves out `'`, but the RFC's own examples have it, so it is allowed.
fn is_literal(character: char) -> bool {
    match character {
        '"' | '<' | '>' | '\\' | '^' | '`' | '|' => false,
        '!'..='~' | '\u{A0}'..='\u{FDCF}' | '\u{FDF0}'..='\u{FFEF}' => true,
        '\u{10000}'..='\u{DFFFF}' | '\u{E1000}'.. => u32::from(character) & 0xFFFF < 0xFFFE,
        _ => false,
    }
}
