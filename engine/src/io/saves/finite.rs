//! A serializer that writes nothing, and only looks for NaN and infinity in a value.
//!
//! `serde_json` writes those numbers as `null`, which an `Option` would silently read back as `None`.

use serde::ser::{self, Error as _, Serialize};
use serde_json::Error;

type Checked = Result<FiniteCheck, Error>;
type Str = &'static str;

pub(super) fn check(value: &impl Serialize) -> Result<(), Error> {
    value.serialize(FiniteCheck { field: None }).map(drop)
}

#[derive(Clone, Copy)]
struct FiniteCheck {
    /// The innermost named field around the value, for the error.
    field: Option<&'static str>,
}

/// Implements the methods that have nothing to check: those for other scalars, and those that begin a compound value.
macro_rules! pass {
    ($($method:ident($($argument:ty),*))+) => {$(
        fn $method(self, $(_: $argument),*) -> Checked {
            Ok(self)
        }
    )+};
}

impl ser::Serializer for FiniteCheck {
    type Ok = Self;
    type Error = Error;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    pass! {
        serialize_i8(i8) serialize_i16(i16) serialize_i32(i32) serialize_i64(i64) serialize_i128(i128)
        serialize_u8(u8) serialize_u16(u16) serialize_u32(u32) serialize_u64(u64) serialize_u128(u128)
        serialize_bool(bool) serialize_char(char) serialize_str(&str) serialize_bytes(&[u8])
        serialize_none() serialize_unit() serialize_unit_struct(Str) serialize_unit_variant(Str, u32, Str)
        serialize_seq(Option<usize>) serialize_map(Option<usize>)
        serialize_tuple(usize) serialize_tuple_struct(Str, usize) serialize_tuple_variant(Str, u32, Str, usize)
        serialize_struct(Str, usize) serialize_struct_variant(Str, u32, Str, usize)
    }

    fn serialize_f32(self, number: f32) -> Checked {
        self.serialize_f64(number.into())
    }

    fn serialize_f64(self, number: f64) -> Checked {
        if number.is_finite() {
            return Ok(self);
        }
        let place = self.field.map_or("it".to_owned(), |field| format!("`{field}`"));
        Err(Error::custom(format!("{place} holds {number}, and JSON has no such number")))
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Checked {
        value.serialize(self)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: Str, value: &T) -> Checked {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(self, _: Str, _: u32, _: Str, value: &T) -> Checked {
        value.serialize(self)
    }
}

/// Implements the traits whose methods each check one element of a compound value.
macro_rules! descend {
    ($($kind:ident { $($method:ident($($field:ident)?)),+ })+) => {$(
        impl ser::$kind for FiniteCheck {
            type Ok = Self;
            type Error = Error;

            $(fn $method<T: Serialize + ?Sized>(&mut self, $($field: Str,)? value: &T) -> Result<(), Error> {
                $(self.field = Some($field);)?
                value.serialize(*self).map(drop)
            })+

            fn end(self) -> Checked {
                Ok(self)
            }
        }
    )+};
}

descend! {
    SerializeSeq { serialize_element() }
    SerializeTuple { serialize_element() }
    SerializeTupleStruct { serialize_field() }
    SerializeTupleVariant { serialize_field() }
    SerializeMap { serialize_key(), serialize_value() }
    SerializeStruct { serialize_field(field) }
    SerializeStructVariant { serialize_field(field) }
}
