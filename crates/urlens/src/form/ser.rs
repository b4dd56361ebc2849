//! From a struct, a map or a sequence of pairs to a query.

use alloc::string::{String, ToString};
use core::fmt::{Display, Write};

use serde_core::ser::{self, Error as _, Impossible, Serialize, Serializer};

use super::push_name;
use crate::{Encoder, Error};

/// Writes a struct, a map, or a sequence of pairs as a query. `None` is left out, and a sequence
/// repeats its name.
///
/// ```
/// let query = urlens::form::to_string(&[("tag", vec!["a b", "c"]), ("none", vec![])])?;
/// assert_eq!(query, "tag=a+b&tag=c");
/// # Ok::<(), urlens::Error>(())
/// ```
///
/// # Errors
/// Naming the parameter, if its value is nested: a struct, a map, a sequence in a sequence, or an
/// enum variant with data.
pub fn to_string<T: Serialize + ?Sized>(value: &T) -> Result<String, Error> {
    let mut query = Query {
        out: String::with_capacity(256),
        name: String::new(),
    };
    value.serialize(Writer {
        query: &mut query,
        place: Place::Whole,
    })?;
    Ok(query.out)
}

struct Query {
    out: String,
    /// The last name that was not a struct's field.
    name: String,
}

/// What the value that is being written is to the query.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Whole,
    Pair,
    Name,
    /// Of this field, or else of the last name.
    Value {
        field: Option<&'static str>,
        in_sequence: bool,
    },
}

struct Writer<'a> {
    query: &'a mut Query,
    place: Place,
}

impl Writer<'_> {
    fn write<T: Serialize + ?Sized>(&mut self, place: Place, value: &T) -> Result<(), Error> {
        value.serialize(Writer {
            query: self.query,
            place,
        })
    }

    fn value<T: Serialize + ?Sized>(
        &mut self,
        field: Option<&'static str>,
        value: &T,
    ) -> Result<(), Error> {
        let written = self.write(
            Place::Value {
                field,
                in_sequence: false,
            },
            value,
        );
        written.map_err(|error| error.of_parameter(field.unwrap_or(&self.query.name), 0..0))
    }

    /// Starts a pair, and gives the text to append its encoded value to.
    fn start_value(&mut self) -> Result<&mut String, Error> {
        let Place::Value { field, .. } = self.place else {
            return self.refuse("a single value");
        };
        push_name(field.unwrap_or(&self.query.name), &mut self.query.out);
        Ok(&mut self.query.out)
    }

    /// For a value whose text never needs an escape.
    fn plain(mut self, value: impl Display) -> Result<(), Error> {
        if self.place == Place::Name {
            return self.serialize_str(&value.to_string());
        }
        write!(self.start_value()?, "{value}").map_err(Error::custom)
    }

    fn refuse<T>(&self, what: &str) -> Result<T, Error> {
        let place = match self.place {
            Place::Whole => "a query",
            Place::Pair => "a name and a value",
            Place::Name => "a name",
            Place::Value { .. } => "a parameter's value",
        };
        Err(Error::custom(format_args!("{what} cannot be {place}")))
    }
}

macro_rules! plain {
    ($($method:ident $type:ty)*) => {$(
        fn $method(self, value: $type) -> Result<(), Error> {
            self.plain(value)
        }
    )*};
}

impl Serializer for Writer<'_> {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeTupleStruct = Impossible<(), Error>;
    type SerializeTupleVariant = Impossible<(), Error>;
    type SerializeStructVariant = Impossible<(), Error>;

    plain! {
        serialize_bool bool serialize_i8 i8 serialize_i16 i16 serialize_i32 i32 serialize_i64 i64
        serialize_i128 i128 serialize_u8 u8 serialize_u16 u16 serialize_u32 u32 serialize_u64 u64
        serialize_u128 u128 serialize_f32 f32 serialize_f64 f64
    }

    fn serialize_char(self, value: char) -> Result<(), Error> {
        self.serialize_str(value.encode_utf8(&mut [0; 4]))
    }

    fn serialize_str(mut self, value: &str) -> Result<(), Error> {
        if self.place == Place::Name {
            self.query.name.replace_range(.., value);
        } else {
            Encoder::FORM.encode_into(value, self.start_value()?);
        }
        Ok(())
    }

    fn serialize_bytes(mut self, value: &[u8]) -> Result<(), Error> {
        self.start_value()?
            .push_str(&Encoder::FORM.encode_bytes(value)?);
        Ok(())
    }

    fn serialize_none(self) -> Result<(), Error> {
        if self.place == Place::Name {
            self.refuse("nothing")
        } else {
            Ok(())
        }
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<(), Error> {
        value.serialize(self)
    }

    fn serialize_unit(self) -> Result<(), Error> {
        if self.place == Place::Whole {
            Ok(())
        } else {
            self.serialize_str("")
        }
    }

    fn serialize_unit_struct(self, _: &'static str) -> Result<(), Error> {
        self.serialize_unit()
    }

    fn serialize_unit_variant(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
    ) -> Result<(), Error> {
        self.serialize_str(variant)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(
        self,
        _: &'static str,
        value: &T,
    ) -> Result<(), Error> {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &'static str,
        _: u32,
        _: &'static str,
        _: &T,
    ) -> Result<(), Error> {
        self.refuse("an enum variant with data")
    }

    fn serialize_seq(self, len: Option<usize>) -> Result<Self, Error> {
        let place = match self.place {
            Place::Whole => Place::Pair,
            Place::Pair if len == Some(2) => Place::Name,
            Place::Value {
                field,
                in_sequence: false,
            } => Place::Value {
                field,
                in_sequence: true,
            },
            _ => return self.refuse("this sequence"),
        };
        Ok(Self { place, ..self })
    }

    fn serialize_tuple(self, len: usize) -> Result<Self, Error> {
        self.serialize_seq(Some(len))
    }

    fn serialize_tuple_struct(
        self,
        _: &'static str,
        _: usize,
    ) -> Result<Self::SerializeTupleStruct, Error> {
        self.refuse("a tuple struct")
    }

    fn serialize_tuple_variant(
        self,
        _: &'static str,
        _: u32,
        _: &'static str,
        _: usize,
    ) -> Result<Self::SerializeTupleVariant, Error> {
        self.refuse("an enum variant with data")
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Self, Error> {
        if self.place == Place::Whole {
            Ok(self)
        } else {
            self.refuse("a map or struct")
        }
    }

    fn serialize_struct(self, _: &'static str, _: usize) -> Result<Self, Error> {
        self.serialize_map(None)
    }

    fn serialize_struct_variant(
        self,
        _: &'static str,
        _: u32,
        _: &'static str,
        _: usize,
    ) -> Result<Self::SerializeStructVariant, Error> {
        self.refuse("an enum variant with data")
    }
}

/// Here the place is that of the next element.
impl ser::SerializeSeq for Writer<'_> {
    type Ok = ();
    type Error = Error;

    fn serialize_element<T: Serialize + ?Sized>(&mut self, element: &T) -> Result<(), Error> {
        match self.place {
            Place::Name => {
                self.place = Place::Whole;
                self.write(Place::Name, element)
            }
            // The second half of a pair.
            Place::Whole => self.value(None, element),
            place => self.write(place, element),
        }
    }

    fn end(self) -> Result<(), Error> {
        Ok(())
    }
}

impl ser::SerializeTuple for Writer<'_> {
    type Ok = ();
    type Error = Error;

    fn serialize_element<T: Serialize + ?Sized>(&mut self, element: &T) -> Result<(), Error> {
        ser::SerializeSeq::serialize_element(self, element)
    }

    fn end(self) -> Result<(), Error> {
        Ok(())
    }
}

impl ser::SerializeMap for Writer<'_> {
    type Ok = ();
    type Error = Error;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, name: &T) -> Result<(), Error> {
        self.write(Place::Name, name)
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), Error> {
        self.value(None, value)
    }

    fn end(self) -> Result<(), Error> {
        Ok(())
    }
}

impl ser::SerializeStruct for Writer<'_> {
    type Ok = ();
    type Error = Error;

    fn serialize_field<T: Serialize + ?Sized>(
        &mut self,
        field: &'static str,
        value: &T,
    ) -> Result<(), Error> {
        self.value(Some(field), value)
    }

    fn end(self) -> Result<(), Error> {
        Ok(())
    }
}
