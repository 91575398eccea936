//! Reads a JSON value into a type, with an error that tells a misspelt name from a wrong value.
//!
//! serde_json's own error is only a text, and that speaks of Rust's types.

use serde::de::value::{MapDeserializer, SeqDeserializer};
use serde::de::{Deserializer, IntoDeserializer, Visitor};
use serde_json::Value;

#[derive(Debug, thiserror::Error)]
pub(super) enum Mismatch {
    #[error("the name {name:?} is not known")]
    UnknownName { name: String, known: &'static [&'static str] },
    #[error("expected a name, and found {found}")]
    NotAName { found: Value, known: &'static [&'static str] },
    #[error("expected {expected}, and found {found}")]
    WrongValue { expected: &'static str, found: Value },
    #[error("{0}")]
    Other(String),
}

impl serde::de::Error for Mismatch {
    fn custom<T: std::fmt::Display>(reason: T) -> Self {
        Self::Other(reason.to_string())
    }

    fn unknown_field(name: &str, known: &'static [&'static str]) -> Self {
        Self::UnknownName { name: name.into(), known }
    }

    fn unknown_variant(name: &str, known: &'static [&'static str]) -> Self {
        Self::UnknownName { name: name.into(), known }
    }
}

pub(super) struct Reader(pub Value);

impl IntoDeserializer<'_, Mismatch> for Reader {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

macro_rules! plain_values {
    ($($method:ident: $expected:literal,)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
            let found = self.0.clone();
            self.deserialize_any(visitor).map_err(|_| Mismatch::WrongValue { expected: $expected, found })
        }
    )*};
}

impl<'de> Deserializer<'de> for Reader {
    type Error = Mismatch;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        match self.0 {
            Value::Null => visitor.visit_unit(),
            Value::Bool(value) => visitor.visit_bool(value),
            Value::Number(number) => match number.as_i64() {
                Some(whole) => visitor.visit_i64(whole),
                None => visitor.visit_f64(number.as_f64().unwrap_or(f64::NAN)),
            },
            Value::String(text) => visitor.visit_string(text),
            Value::Array(items) => {
                SeqDeserializer::new(items.into_iter().map(Self)).deserialize_any(visitor)
            }
            Value::Object(fields) => {
                MapDeserializer::new(fields.into_iter().map(|(name, value)| (name, Self(value))))
                    .deserialize_any(visitor)
            }
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        if self.0.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    /// Every enum in a file is one of some names.
    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        known: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Mismatch> {
        match self.0 {
            Value::String(name) => visitor.visit_enum(name.into_deserializer()),
            found => Err(Mismatch::NotAName { found, known }),
        }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        match self.0 {
            Value::Array(_) => self.deserialize_any(visitor),
            found => Err(Mismatch::WrongValue { expected: "a list between [ and ]", found }),
        }
    }

    plain_values! {
        deserialize_bool: "true or false",
        deserialize_string: "a text between quotes",
        deserialize_i32: "a whole number",
        deserialize_i64: "a whole number",
        deserialize_u32: "a whole number from 0",
        deserialize_u64: "a whole number from 0",
        deserialize_f64: "a number",
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i128 u8 u16 u128 f32 char str bytes byte_buf unit unit_struct
        newtype_struct tuple tuple_struct map struct identifier ignored_any
    }
}
