//! From any serde value to JSON.

use serde::ser::{self, Serialize, Serializer};
use serde_json::{Map, Value};

use super::{Fault, SOME, SOME_KEY, marked_some};

/// `serde_json` reads 128 levels, and a replay puts a few of its own round a saved value.
const DEEPEST: u8 = 120;

pub(in crate::save) fn to_json<T: Serialize + ?Sized>(value: &T) -> Result<Value, Fault> {
    value.serialize(Writer { depth: 0, is_key: false })
}

#[derive(Clone, Copy)]
struct Writer {
    depth: u8,
    is_key: bool,
}

impl Writer {
    /// The writer of what an array or an object holds.
    fn deeper(self) -> Result<Self, Fault> {
        match self.depth < DEEPEST {
            true => Ok(Self { depth: self.depth + 1, is_key: false }),
            false => Err(Fault::new(&format_args!("it is nested over {DEEPEST} deep"))),
        }
    }

    fn parts(self, variant: Option<&'static str>) -> Result<Parts, Fault> {
        let writer = if variant.is_some() { self.deeper()? } else { self }.deeper()?;
        Ok(Parts { writer, variant, items: Vec::new(), fields: Map::new(), key: String::new() })
    }
}

fn tagged(tag: &str, value: Value) -> Value {
    let mut fields = Map::new();
    fields.insert(tag.to_owned(), value);
    fields.into()
}

macro_rules! plain {
    ($($method:ident: $type:ty),*) => {$(
        fn $method(self, value: $type) -> Result<Value, Fault> {
            Ok(value.into())
        }
    )*};
}

impl Serializer for Writer {
    type Ok = Value;
    type Error = Fault;
    type SerializeSeq = Parts;
    type SerializeTuple = Parts;
    type SerializeTupleStruct = Parts;
    type SerializeTupleVariant = Parts;
    type SerializeMap = Parts;
    type SerializeStruct = Parts;
    type SerializeStructVariant = Parts;

    plain!(serialize_i8: i8, serialize_i16: i16, serialize_i32: i32, serialize_i64: i64);
    plain!(serialize_u8: u8, serialize_u16: u16, serialize_u32: u32, serialize_u64: u64);
    plain!(serialize_f32: f32, serialize_f64: f64, serialize_bool: bool);
    plain!(serialize_str: &str, serialize_bytes: &[u8]);

    fn serialize_i128(self, value: i128) -> Result<Value, Fault> {
        Ok(i64::try_from(value).map_or_else(|_| value.to_string().into(), Value::from))
    }

    fn serialize_u128(self, value: u128) -> Result<Value, Fault> {
        Ok(u64::try_from(value).map_or_else(|_| value.to_string().into(), Value::from))
    }

    fn serialize_char(self, value: char) -> Result<Value, Fault> {
        Ok(value.to_string().into())
    }

    fn serialize_none(self) -> Result<Value, Fault> {
        Ok(Value::Null)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<Value, Fault> {
        let value = value.serialize(Self { is_key: self.is_key, ..self.deeper()? })?;
        let is_ambiguous = match &value {
            Value::String(text) => self.is_key && (text == "null" || text.starts_with(SOME_KEY)),
            _ => value.is_null() || marked_some(&value).is_some(),
        };
        Ok(if is_ambiguous { tagged(SOME, value) } else { value })
    }

    fn serialize_unit(self) -> Result<Value, Fault> {
        Ok(Value::Null)
    }

    fn serialize_unit_struct(self, _: &str) -> Result<Value, Fault> {
        Ok(Value::Null)
    }

    fn serialize_unit_variant(self, _: &str, _: u32, variant: &str) -> Result<Value, Fault> {
        Ok(variant.into())
    }

    fn serialize_newtype_struct<T>(self, _: &str, value: &T) -> Result<Value, Fault>
    where
        T: Serialize + ?Sized,
    {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &str,
        _: u32,
        variant: &str,
        value: &T,
    ) -> Result<Value, Fault> {
        let value = value.serialize(self.deeper()?).map_err(|fault| fault.within(&variant))?;
        Ok(tagged(variant, value))
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<Parts, Fault> {
        self.parts(None)
    }

    fn serialize_tuple(self, _: usize) -> Result<Parts, Fault> {
        self.parts(None)
    }

    fn serialize_tuple_struct(self, _: &str, _: usize) -> Result<Parts, Fault> {
        self.parts(None)
    }

    fn serialize_tuple_variant(
        self,
        _: &str,
        _: u32,
        variant: &'static str,
        _: usize,
    ) -> Result<Parts, Fault> {
        self.parts(Some(variant))
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Parts, Fault> {
        self.parts(None)
    }

    fn serialize_struct(self, _: &str, _: usize) -> Result<Parts, Fault> {
        self.parts(None)
    }

    fn serialize_struct_variant(
        self,
        _: &str,
        _: u32,
        variant: &'static str,
        _: usize,
    ) -> Result<Parts, Fault> {
        self.parts(Some(variant))
    }
}

/// An array or an object that is being written.
struct Parts {
    writer: Writer,
    variant: Option<&'static str>,
    items: Vec<Value>,
    fields: Map<String, Value>,
    /// The key whose value comes next.
    key: String,
}

impl Parts {
    fn push(&mut self, item: Result<Value, Fault>) -> Result<(), Fault> {
        self.items.push(item.map_err(|fault| fault.within(&self.items.len()))?);
        Ok(())
    }

    fn insert(&mut self, key: &str, value: Result<Value, Fault>) -> Result<(), Fault> {
        self.fields.insert(key.to_owned(), value.map_err(|fault| fault.within(&key))?);
        Ok(())
    }
}

fn finish(variant: Option<&str>, value: Value) -> Result<Value, Fault> {
    Ok(match variant {
        Some(variant) => tagged(variant, value),
        None => value,
    })
}

macro_rules! arrays {
    ($($Trait:ident: $method:ident),*) => {$(
        impl ser::$Trait for Parts {
            type Ok = Value;
            type Error = Fault;

            fn $method<T: Serialize + ?Sized>(&mut self, item: &T) -> Result<(), Fault> {
                self.push(item.serialize(self.writer))
            }

            fn end(self) -> Result<Value, Fault> {
                finish(self.variant, Value::Array(self.items))
            }
        }
    )*};
}

arrays!(SerializeSeq: serialize_element, SerializeTuple: serialize_element);
arrays!(SerializeTupleStruct: serialize_field, SerializeTupleVariant: serialize_field);

macro_rules! structs {
    ($($Trait:ident),*) => {$(
        impl ser::$Trait for Parts {
            type Ok = Value;
            type Error = Fault;

            fn serialize_field<T>(&mut self, name: &'static str, value: &T) -> Result<(), Fault>
            where
                T: Serialize + ?Sized,
            {
                self.insert(name, value.serialize(self.writer))
            }

            fn end(self) -> Result<Value, Fault> {
                finish(self.variant, self.fields.into())
            }
        }
    )*};
}

structs!(SerializeStruct, SerializeStructVariant);

impl ser::SerializeMap for Parts {
    type Ok = Value;
    type Error = Fault;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<(), Fault> {
        self.key = match key.serialize(Writer { is_key: true, ..self.writer })? {
            Value::String(text) => text,
            other => other.to_string(),
        };
        Ok(())
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), Fault> {
        let key = std::mem::take(&mut self.key);
        self.insert(&key, value.serialize(self.writer))
    }

    fn end(self) -> Result<Value, Fault> {
        Ok(self.fields.into())
    }
}
