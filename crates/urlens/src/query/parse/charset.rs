//! Reading a query that is not in UTF-8.

use std::vec::Vec;

use super::piece::Conversion;
use super::{Parser, Piece};
use crate::charset::Choice;
use crate::charset::detect::likeliest;
use crate::charset::values::Evidence;
use crate::query::{Bytes, Parsed, Value};
use crate::{Charset, Error};

impl Parser {
    /// As [`Self::parse`], with each name and value read in a charset, as
    /// [`Decoder::with_charset`](crate::Decoder::with_charset) or
    /// [`Decoder::decode_detecting`](crate::Decoder::decode_detecting) reads it.
    ///
    /// ```
    /// use urlens::query::{Parser, Value};
    ///
    /// let form = Parser::by_name("form").unwrap();
    /// let parsed = form.parse_in(b"q=%83e%83X%83g", &urlens::Charset::SHIFT_JIS.into())?;
    /// assert!(parsed.get(b"q").eq([Value::Text("テスト".as_bytes().into())]));
    /// # Ok::<(), urlens::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`Self::parse`], and where the parser's decoder refuses bytes.
    pub fn parse_in<'a>(&self, query: &'a [u8], charset: &Choice) -> Result<Parsed<'a>, Error> {
        match charset {
            Choice::Known(Charset::UTF_8) => self.parse(query),
            Choice::Known(charset) => self.parse_converting(query, &|decoder, piece, _| {
                decoder
                    .clone()
                    .with_charset(*charset)
                    .decode_bytes(piece)
                    .map(Bytes::into_owned)
            }),
            Choice::Detected(hints) => {
                let evidence = Evidence::of(query, hints);
                self.parse_converting(query, &|decoder, piece, start| {
                    let mut text = Vec::new();
                    decoder.decode_values(
                        piece,
                        (&evidence, start),
                        |_, bytes, hints| likeliest(bytes, hints),
                        &mut text,
                    )?;
                    Ok(text)
                })
            }
        }
    }

    fn parse_converting(
        &self,
        query: &[u8],
        conversion: &Conversion<'_>,
    ) -> Result<Parsed<'static>, Error> {
        let query = Piece {
            conversion: Some(conversion),
            ..Piece::whole(query)
        };
        let Parsed {
            value,
            error,
            nests,
        } = self.parse_piece(query)?;
        Ok(Parsed {
            value: owned(value),
            error,
            nests,
        })
    }
}

fn owned(value: Value<'_>) -> Value<'static> {
    let text = |text: Bytes<'_>| Bytes::Owned(text.into_owned());
    match value {
        Value::Null => Value::Null,
        Value::Text(it) => Value::Text(text(it)),
        Value::List(items) => Value::List(items.into_iter().map(owned).collect()),
        Value::Map(entries) => Value::Map(
            entries
                .into_iter()
                .map(|(name, it)| (text(name), owned(it)))
                .collect(),
        ),
        Value::Pairs(pairs) => Value::Pairs(
            pairs
                .into_iter()
                .map(|(name, it)| (text(name), text(it)))
                .collect(),
        ),
        Value::Groups(groups) => {
            let groups = groups
                .into_iter()
                .map(|(name, all)| (name.map(text), all.into_iter().map(text).collect()));
            Value::Groups(groups.collect())
        }
    }
}
