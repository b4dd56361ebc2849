//! From the values of one name to a field.

use alloc::borrow::Cow;
use core::fmt::Display;
use core::str::FromStr;

use serde_core::de::value::SeqDeserializer;
use serde_core::de::{self, Error as _, IntoDeserializer, Visitor};
use serde_core::forward_to_deserialize_any;

use super::Pair;
use crate::Error;

pub(super) struct Parameter<'de> {
    pub(super) name: Cow<'de, str>,
    pub(super) pair: Pair<'de>,
    /// The index of the next one with this name.
    pub(super) next: Option<usize>,
    pub(super) is_repeat: bool,
}

impl Parameter<'_> {
    pub(super) fn blame(&self, error: Error) -> Error {
        // A fault in one of several values has its place already.
        let span = Some(error.span())
            .filter(|span| span.end > 0)
            .unwrap_or_else(|| self.pair.span());
        error.of_parameter(&self.name, span)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Values<'a, 'de> {
    first: &'a Parameter<'de>,
    /// What `next` indexes. It is empty to take just the first.
    all: &'a [Parameter<'de>],
    /// Reads the name instead, as a map's key.
    is_name: bool,
}

impl<'a, 'de> Values<'a, 'de> {
    pub(super) fn of(first: &'a Parameter<'de>, all: &'a [Parameter<'de>]) -> Self {
        Self {
            first,
            all,
            is_name: false,
        }
    }

    pub(super) fn name_of(first: &'a Parameter<'de>) -> Self {
        Self {
            first,
            all: &[],
            is_name: true,
        }
    }

    fn after(self, parameter: &Parameter<'de>) -> Option<&'a Parameter<'de>> {
        self.all.get(parameter.next?)
    }

    /// Taking the first or the last would silently lose the others.
    fn only(self) -> Result<&'a Pair<'de>, Error> {
        match self.after(self.first) {
            Some(second) => {
                Err(Error::custom("it is given more than once").with_span(second.pair.span()))
            }
            None => Ok(&self.first.pair),
        }
    }

    #[inline]
    fn text(self) -> Result<Cow<'de, str>, Error> {
        if self.is_name {
            Ok(self.first.name.clone())
        } else {
            self.only()?.exact(false)
        }
    }

    #[inline]
    fn parsed<T: FromStr<Err: Display>>(self) -> Result<T, Error> {
        self.text()?
            .parse()
            .map_err(|error| Error::custom(error).with_span(self.first.pair.span()))
    }
}

macro_rules! numbers {
    ($($method:ident $visit:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
            visitor.$visit(self.parsed()?)
        }
    )*};
}

impl<'de> de::Deserializer<'de> for Values<'_, 'de> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        if self.after(self.first).is_some() {
            self.deserialize_seq(visitor)
        } else {
            self.deserialize_str(visitor)
        }
    }

    numbers! {
        deserialize_i8 visit_i8 deserialize_i16 visit_i16 deserialize_i32 visit_i32
        deserialize_i64 visit_i64 deserialize_i128 visit_i128 deserialize_u8 visit_u8
        deserialize_u16 visit_u16 deserialize_u32 visit_u32 deserialize_u64 visit_u64
        deserialize_u128 visit_u128 deserialize_f32 visit_f32 deserialize_f64 visit_f64
        deserialize_char visit_char
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match &*self.text()? {
            "true" | "on" | "1" => visitor.visit_bool(true),
            "false" | "off" | "0" => visitor.visit_bool(false),
            _ => Err(Error::custom("expected `true` or `false`").with_span(self.first.pair.span())),
        }
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.text()? {
            Cow::Borrowed(text) => visitor.visit_borrowed_str(text),
            Cow::Owned(text) => visitor.visit_string(text),
        }
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_str(visitor)
    }

    fn deserialize_bytes<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match if self.is_name {
            self.first.pair.name_bytes()
        } else {
            self.only()?.value_bytes()
        } {
            Cow::Borrowed(bytes) => visitor.visit_borrowed_bytes(bytes),
            Cow::Owned(bytes) => visitor.visit_byte_buf(bytes),
        }
    }

    fn deserialize_byte_buf<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_bytes(visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let each = core::iter::successors(Some(self.first), |parameter| self.after(parameter));
        SeqDeserializer::new(each.map(|first| Self {
            first,
            all: &[],
            ..self
        }))
        .deserialize_any(visitor)
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_seq(visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        visitor
            .visit_enum(self.text()?.into_deserializer())
            .map_err(|error: Error| error.with_span(self.first.pair.span()))
    }

    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_unit()
    }

    /// What nobody reads may be in any charset.
    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_unit()
    }

    forward_to_deserialize_any! { unit_struct tuple_struct map struct identifier }
}

impl<'de> IntoDeserializer<'de, Error> for Values<'_, 'de> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}
