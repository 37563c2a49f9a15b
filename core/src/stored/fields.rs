//! Reads and writes settings and input. Serde's derive would not say which key held a value of the wrong
//! type, and would let a new field shift all that follows it in a format without keys.
//!
//! In a binary format, a struct that uses fields which it has gained starts with their number. That is written as a
//! value of its first field's type which the field can never have, so that older bytes can be told from it.

use core::fmt;

use serde::de::{Deserialize, DeserializeSeed, Deserializer, Error, SeqAccess, Visitor};

/// The key of that number, in a binary format that has keys.
pub(crate) const ADDED: &str = "added";

/// The type of a first field, which can stand for a number of added fields.
pub(crate) trait Marker {
    fn marker(&self, added: usize) -> Self;
    /// The number that it stands for, or 0 if it is an ordinary value.
    fn added(&self) -> usize;
}

/// For a field that is never negative.
impl Marker for f32 {
    fn marker(&self, added: usize) -> Self {
        -(added as f32)
    }

    fn added(&self) -> usize {
        -self as usize
    }
}

impl Marker for Option<f32> {
    fn marker(&self, added: usize) -> Self {
        Some(0.0.marker(added))
    }

    fn added(&self) -> usize {
        self.map_or(0, |value| value.added())
    }
}

impl Marker for crate::CapsuleSize {
    fn marker(&self, added: usize) -> Self {
        Self::from_total_height(f32::NAN, added as f32)
    }

    fn added(&self) -> usize {
        if self.radius().is_nan() { self.total_height() as usize } else { 0 }
    }
}

impl Marker for crate::Vector {
    fn marker(&self, added: usize) -> Self {
        Self::new(f32::NAN, added as f32, 0.0)
    }

    fn added(&self) -> usize {
        if self.x.is_nan() { self.y as usize } else { 0 }
    }
}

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

/// The next field of a format without keys.
pub(crate) fn next<'de, T: Deserialize<'de>, A: SeqAccess<'de>>(
    seq: &mut A,
    key: &'static str,
) -> Result<T, A::Error> {
    seq.next_element()?.ok_or_else(|| Error::missing_field(key))
}

/// Implements `Serialize` for a struct: its first fields, and those that it has gained.
macro_rules! serialize_by_name {
    ($name:ident { $first:ident $($field:ident)* } $({ $($added:ident)* })?) => {
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> core::result::Result<S::Ok, S::Error> {
                use serde::ser::SerializeStruct;

                let is_marked = !serializer.is_human_readable() && (false $($(|| self.$added != Self::default().$added)*)?);
                let has_added = is_marked || serializer.is_human_readable();
                let added = if has_added { <[&str]>::len(&[$($(stringify!($added)),*)?]) } else { 0 };
                let count = [stringify!($first), $(stringify!($field)),*].len() + added + usize::from(is_marked);
                let mut fields = serializer.serialize_struct(stringify!($name), count)?;
                $crate::stored::serialize_by_name!(@marker fields is_marked added self.$first $(, $($added)*)?);
                fields.serialize_field(stringify!($first), &self.$first)?;
                $(fields.serialize_field(stringify!($field), &self.$field)?;)*
                $($(if has_added {
                    fields.serialize_field(stringify!($added), &self.$added)?;
                })*)?
                fields.end()
            }
        }
    };
    (@marker $fields:ident $is_marked:ident $count:ident $first:expr) => {};
    (@marker $fields:ident $is_marked:ident $count:ident $first:expr, $($added:ident)*) => {
        if $is_marked {
            $fields.serialize_field($crate::stored::ADDED, &$crate::stored::Marker::marker(&$first, $count))?;
        }
    };
}

/// Implements `Deserialize` for such a struct. Missing keys keep their defaults.
macro_rules! deserialize_by_name {
    ($name:ident { $first:ident $($field:ident)* } $({ $($added:ident)* })? |$value:ident| $check:expr) => {
        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> core::result::Result<Self, D::Error> {
                use core::result::Result;
                use serde::de::{Error, MapAccess, SeqAccess, Visitor};
                use $crate::stored::{ADDED, next};

                const FIELDS: &[&str] = &[stringify!($first), $(stringify!($field),)* $($(stringify!($added),)* ADDED)?];
                struct Fields(&'static [&'static str]);

                impl<'de> Visitor<'de> for Fields {
                    type Value = $name;

                    fn expecting(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                        f.write_str(concat!("the fields of ", stringify!($name)))
                    }

                    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<$name, A::Error> {
                        let mut value = $name::default();
                        while let Some(key) = map.next_key_seed($crate::stored::Key(self.0))? {
                            let read = match key {
                                stringify!($first) => map.next_value().map(|field| value.$first = field),
                                $(stringify!($field) => map.next_value().map(|field| value.$field = field),)*
                                $($(stringify!($added) => map.next_value().map(|field| value.$added = field),)*)?
                                _ => map.next_value::<serde::de::IgnoredAny>().map(drop),
                            };
                            read.map_err(|error| $crate::stored::under(key, error))?;
                        }
                        Ok(value)
                    }

                    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<$name, A::Error> {
                        let mut value = $name { $first: next(&mut seq, stringify!($first))?, ..$name::default() };
                        $crate::stored::deserialize_by_name!(@rest seq value $first { $($field)* } $({ $($added)* })?);
                        Ok(value)
                    }
                }

                let keys = FIELDS.strip_suffix(&[ADDED]).filter(|_| deserializer.is_human_readable()).unwrap_or(FIELDS);
                let value = deserializer.deserialize_struct(stringify!($name), keys, Fields(keys))?;
                let $value = &value;
                $check.map_err(Error::custom)?;
                Ok(value)
            }
        }
    };
    (@rest $seq:ident $value:ident $first:ident { $($field:ident)* }) => {
        let $value = &mut $value;
        $($value.$field = next(&mut $seq, stringify!($field))?;)*
        let $value = *$value;
    };
    (@rest $seq:ident $value:ident $first:ident { $($field:ident)* } { $($added:ident)* }) => {
        let mut left = $crate::stored::Marker::added(&$value.$first);
        if left > 0 {
            $value.$first = next(&mut $seq, stringify!($first))?;
        }
        $($value.$field = next(&mut $seq, stringify!($field))?;)*
        $(if left > 0 {
            ($value.$added, left) = (next(&mut $seq, stringify!($added))?, left - 1);
        })*
        if left > 0 {
            return Err(Error::custom("it has fields that this release does not know"));
        }
    };
}

pub(crate) use {deserialize_by_name, serialize_by_name};
