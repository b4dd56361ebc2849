//! From a query to a struct, a map or a sequence of pairs.

use alloc::borrow::Cow;
use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use serde_core::de::value::SeqDeserializer;
use serde_core::de::{self, Deserialize, DeserializeSeed, Visitor};
use serde_core::forward_to_deserialize_any;

use super::value_de::{Parameter, Values};
use super::{Pairs, pairs};
use crate::Error;

/// Up to this many parameters, comparing each with each is quicker than a map.
const FEW: usize = 16;

/// Reads a query into a struct, a map, or a sequence of pairs.
///
/// A name that is absent is `None`, and one with an empty value is not. A sequence takes every
/// value of its name; give it `#[serde(default)]` if there may be none. A `bool` is `true`, `on` or
/// `1`, or their opposites. As with any query format, `#[serde(flatten)]` and untagged enums see only
/// text, so numbers in them fail.
///
/// ```
/// # use std::collections::HashMap;
/// let ids: HashMap<String, Vec<u8>> = urlens::form::from_str("id=1&id=2")?;
/// assert_eq!(ids["id"], [1, 2]);
///
/// let error = urlens::form::from_str::<HashMap<String, u8>>("page=x").unwrap_err();
/// assert!(error.message().starts_with("parameter `page`"));
/// # Ok::<(), urlens::Error>(())
/// ```
///
/// # Errors
/// Naming the parameter, if it is missing, does not fit its type, is not UTF-8, or is repeated
/// where one value is expected.
pub fn from_str<'de, T: Deserialize<'de>>(query: &'de str) -> Result<T, Error> {
    T::deserialize(Query(pairs(query)))
}

struct Query<'de>(Pairs<'de>);

impl<'de> Query<'de> {
    fn parameters(self) -> Result<Vec<Parameter<'de>>, Error> {
        let mut parameters = Vec::with_capacity(8);
        for pair in self.0 {
            let name = pair
                .exact(true)
                .map_err(|error| error.of_parameter(&pair.name(), pair.span()))?;
            parameters.push(Parameter {
                name,
                pair,
                next: None,
                is_repeat: false,
            });
        }
        Ok(parameters)
    }
}

/// Chains the parameters of each name together.
fn link_repeats(parameters: &mut [Parameter<'_>]) {
    let mut latest = BTreeMap::<Cow<'_, str>, usize>::new();
    for index in 0..parameters.len() {
        let name = &parameters[index].name;
        let earlier = if parameters.len() <= FEW {
            parameters[..index]
                .iter()
                .rposition(|other| other.name == *name)
        } else {
            latest.insert(name.clone(), index)
        };
        if let Some(earlier) = earlier {
            parameters[earlier].next = Some(index);
            parameters[index].is_repeat = true;
        }
    }
}

impl<'de> de::Deserializer<'de> for Query<'de> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let mut parameters = self.parameters()?;
        link_repeats(&mut parameters);
        visitor.visit_map(ByName {
            parameters: &parameters,
            next: 0,
        })
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_seq(InOrder(self.parameters()?.iter()))
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_unit()
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf option
        unit_struct tuple tuple_struct map struct enum identifier ignored_any
    }
}

/// Each name once, with all its values.
struct ByName<'a, 'de> {
    parameters: &'a [Parameter<'de>],
    next: usize,
}

impl<'de> de::MapAccess<'de> for ByName<'_, 'de> {
    type Error = Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, Error> {
        while let Some(parameter) = self.parameters.get(self.next) {
            self.next += 1;
            if !parameter.is_repeat {
                return seed
                    .deserialize(Values::name_of(parameter))
                    .map(Some)
                    .map_err(|error| parameter.blame(error));
            }
        }
        Ok(None)
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, Error> {
        let current = self
            .next
            .checked_sub(1)
            .and_then(|index| self.parameters.get(index));
        let parameter = current
            .ok_or_else(|| <Error as de::Error>::custom("a value was asked for before its name"))?;
        seed.deserialize(Values::of(parameter, self.parameters))
            .map_err(|error| parameter.blame(error))
    }
}

/// Each parameter as a name and a value.
struct InOrder<'a, 'de>(core::slice::Iter<'a, Parameter<'de>>);

impl<'de> de::SeqAccess<'de> for InOrder<'_, 'de> {
    type Error = Error;

    fn next_element_seed<T: DeserializeSeed<'de>>(
        &mut self,
        seed: T,
    ) -> Result<Option<T::Value>, Error> {
        let read = |parameter| {
            let both = SeqDeserializer::new(
                [Values::name_of(parameter), Values::of(parameter, &[])].into_iter(),
            );
            seed.deserialize(both)
                .map_err(|error| parameter.blame(error))
        };
        self.0.next().map(read).transpose()
    }
}
