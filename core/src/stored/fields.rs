//! Reads settings and input. Serde's derive would not say which key held a value of the wrong type.

use core::fmt;

use serde::de::{DeserializeSeed, Deserializer, Error, Visitor};

/// Reads a key, which must be one of these.
pub(crate) struct Key(pub &'static [&'static str]);

impl<'de> DeserializeSeed<'de> for Key {
    type Value = &'static str;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        deserializer.deserialize_identifier(self)
    }
}

impl Visitor<'_> for Key {
    type Value = &'static str;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the name of a field")
    }

    fn visit_str<E: Error>(self, key: &str) -> Result<Self::Value, E> {
        self.0.iter().copied().find(|&known| known == key).ok_or_else(|| E::unknown_field(key, self.0))
    }
}

/// `error` with the key that it happened under.
#[inline(never)]
pub(crate) fn under<E: Error>(key: &str, error: E) -> E {
    E::custom(format_args!("{key}: {error}"))
}

/// Implements `Deserialize` for a struct whose missing keys keep their defaults.
macro_rules! deserialize_by_name {
    ($name:ident { $($field:ident)* } |$value:ident| $check:expr) => {
        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> core::result::Result<Self, D::Error> {
                use core::result::Result;
                use serde::de::{Error, MapAccess, SeqAccess, Visitor};

                const FIELDS: &[&str] = &[$(stringify!($field)),*];
                struct Fields;

                impl<'de> Visitor<'de> for Fields {
                    type Value = $name;

                    fn expecting(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                        f.write_str(concat!("the fields of ", stringify!($name)))
                    }

                    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<$name, A::Error> {
                        let mut value = $name::default();
                        while let Some(key) = map.next_key_seed($crate::stored::Key(FIELDS))? {
                            let read = match key {
                                $(stringify!($field) => map.next_value().map(|field| value.$field = field),)*
                                _ => Ok(()),
                            };
                            read.map_err(|error| $crate::stored::under(key, error))?;
                        }
                        Ok(value)
                    }

                    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<$name, A::Error> {
                        Ok($name { $($field: seq.next_element()?.ok_or_else(|| Error::missing_field(stringify!($field)))?),* })
                    }
                }

                let value = deserializer.deserialize_struct(stringify!($name), FIELDS, Fields)?;
                let $value = &value;
                $check.map_err(Error::custom)?;
                Ok(value)
            }
        }
    };
}

pub(crate) use deserialize_by_name;
