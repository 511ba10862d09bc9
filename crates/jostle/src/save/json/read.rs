//! From JSON to any serde value.

use serde::de::value::MapAccessDeserializer;
use serde::de::{
    DeserializeOwned, DeserializeSeed, Deserializer, Error, IntoDeserializer, MapAccess, SeqAccess,
    Visitor,
};
use serde::forward_to_deserialize_any;
use serde_json::{Value, map};

use super::{Fault, SOME_KEY, marked_some};

pub(in crate::save) fn from_json<T: DeserializeOwned>(json: &Value) -> Result<T, Fault> {
    T::deserialize(Reader(json))
}

struct Reader<'a>(&'a Value);

macro_rules! wide {
    ($($method:ident: $visit:ident),*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
            match self.0 {
                Value::String(digits) => visitor.$visit(digits.parse().map_err(Fault::custom)?),
                _ => self.deserialize_any(visitor),
            }
        }
    )*};
}

impl<'de> Deserializer<'de> for Reader<'_> {
    type Error = Fault;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        match self.0 {
            Value::Null => visitor.visit_unit(),
            Value::Bool(flag) => visitor.visit_bool(*flag),
            Value::Number(number) => match (number.as_u64(), number.as_i64()) {
                (Some(number), _) => visitor.visit_u64(number),
                (_, Some(number)) => visitor.visit_i64(number),
                _ => visitor.visit_f64(number.as_f64().unwrap_or_default()),
            },
            Value::String(text) => visitor.visit_str(text),
            Value::Array(all) => {
                let mut items = Items { all, read: 0 };
                let value = visitor.visit_seq(&mut items)?;
                items.end().map(|()| value)
            }
            Value::Object(fields) => visitor.visit_map(Fields::of(fields)),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        match self.0 {
            Value::Null => visitor.visit_none(),
            value => visitor.visit_some(Reader(marked_some(value).unwrap_or(value))),
        }
    }

    fn deserialize_newtype_struct<V>(self, _: &str, visitor: V) -> Result<V::Value, Fault>
    where
        V: Visitor<'de>,
    {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value, Fault>
    where
        V: Visitor<'de>,
    {
        match self.0 {
            Value::String(variant) => visitor.visit_enum(variant.as_str().into_deserializer()),
            Value::Object(fields) if fields.len() == 1 => {
                visitor.visit_enum(MapAccessDeserializer::new(Fields::of(fields)))
            }
            _ => Err(Fault::new(&"expected a variant of an enum")),
        }
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_unit()
    }

    wide!(deserialize_i128: visit_i128, deserialize_u128: visit_u128);

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf unit unit_struct
        seq tuple tuple_struct map struct identifier
    }
}

struct Items<'a> {
    all: &'a [Value],
    read: usize,
}

impl Items<'_> {
    fn end(&self) -> Result<(), Fault> {
        match self.read == self.all.len() {
            true => Ok(()),
            false => Err(Fault::invalid_length(self.all.len(), &"fewer items")),
        }
    }
}

impl<'de> SeqAccess<'de> for Items<'_> {
    type Error = Fault;

    fn next_element_seed<T>(&mut self, seed: T) -> Result<Option<T::Value>, Fault>
    where
        T: DeserializeSeed<'de>,
    {
        let index = self.read;
        let Some(item) = self.all.get(index) else { return Ok(None) };
        self.read += 1;
        seed.deserialize(Reader(item)).map(Some).map_err(|fault| fault.within(&index))
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.all.len() - self.read)
    }
}

struct Fields<'a> {
    rest: map::Iter<'a>,
    /// The field whose key was read last.
    current: (&'a str, &'a Value),
}

impl<'a> Fields<'a> {
    fn of(fields: &'a map::Map<String, Value>) -> Self {
        Self { rest: fields.iter(), current: ("", &Value::Null) }
    }
}

impl<'de> MapAccess<'de> for Fields<'_> {
    type Error = Fault;

    fn next_key_seed<K>(&mut self, seed: K) -> Result<Option<K::Value>, Fault>
    where
        K: DeserializeSeed<'de>,
    {
        let Some((key, value)) = self.rest.next() else { return Ok(None) };
        self.current = (key, value);
        seed.deserialize(Key(key)).map(Some).map_err(|fault| fault.within(key))
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, Fault> {
        let (key, value) = self.current;
        seed.deserialize(Reader(value)).map_err(|fault| fault.within(&key))
    }
}

/// The key of an object. It is plain text if text is asked for, and otherwise JSON.
struct Key<'a>(&'a str);

impl Key<'_> {
    fn json(&self) -> Result<Value, Fault> {
        serde_json::from_slice(self.0.as_bytes()).map_err(Fault::custom)
    }
}

macro_rules! as_json {
    ($($method:ident($($type:ty),*))*) => {$(
        fn $method<V: Visitor<'de>>(self, $(_: $type,)* visitor: V) -> Result<V::Value, Fault> {
            Reader(&self.json()?).deserialize_any(visitor)
        }
    )*};
}

impl<'de> Deserializer<'de> for Key<'_> {
    type Error = Fault;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_str(self.0)
    }

    fn deserialize_i128<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_i128(self.0.parse().map_err(Fault::custom)?)
    }

    fn deserialize_u128<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_u128(self.0.parse().map_err(Fault::custom)?)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        match self.0 == "null" || self.0.starts_with(SOME_KEY) {
            true => Reader(&self.json()?).deserialize_option(visitor),
            false => visitor.visit_some(self),
        }
    }

    fn deserialize_newtype_struct<V>(self, _: &str, visitor: V) -> Result<V::Value, Fault>
    where
        V: Visitor<'de>,
    {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value, Fault>
    where
        V: Visitor<'de>,
    {
        match self.0.starts_with('{') {
            true => Reader(&self.json()?).deserialize_enum("", &[], visitor),
            false => visitor.visit_enum(self.0.into_deserializer()),
        }
    }

    as_json! {
        deserialize_i8() deserialize_i16() deserialize_i32() deserialize_i64()
        deserialize_u8() deserialize_u16() deserialize_u32() deserialize_u64()
        deserialize_f32() deserialize_f64() deserialize_bool()
        deserialize_bytes() deserialize_byte_buf() deserialize_seq() deserialize_map()
        deserialize_unit() deserialize_unit_struct(&str)
        deserialize_tuple(usize) deserialize_tuple_struct(&str, usize)
        deserialize_struct(&str, &[&str])
    }

    forward_to_deserialize_any!(char str string identifier ignored_any);
}
