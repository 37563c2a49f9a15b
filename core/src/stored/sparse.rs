//! The form of a [`CompactSnapshot`]: each struct is a mask of the fields that are not at their defaults, and then those.

use core::fmt;
use core::marker::PhantomData;

use serde::de::{self, SeqAccess, Visitor};
use serde::ser::SerializeTuple;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::tick::LastStep;
use crate::{CompactSnapshot, Vector};

pub(crate) trait Sparse: Copy {
    fn write<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error>;
    fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error>;
}

/// A struct of at most 64 fields.
pub(crate) trait Fields: Copy + Default + PartialEq {
    /// Whether each field differs from its default.
    fn given(&self) -> impl AsRef<[bool]>;
    fn write_given<S: SerializeTuple>(&self, to: &mut S) -> Result<(), S::Error>;
    /// Reads the next value into each field for which `is_given`, asked in order, is true.
    fn read_given<'de, A: SeqAccess<'de>>(
        is_given: impl FnMut() -> bool,
        from: &mut A,
    ) -> Result<Self, A::Error>;
}

/// Implements [`Fields`] for a struct that has these.
macro_rules! sparse {
    ($name:ty { $($field:ident)* }) => {
        #[allow(unused_variables, unused_mut, reason = "a state may have no fields")]
        impl $crate::stored::Fields for $name {
            fn given(&self) -> impl AsRef<[bool]> {
                let blank = Self::default();
                [$(self.$field != blank.$field),*]
            }

            fn write_given<S: serde::ser::SerializeTuple>(&self, to: &mut S) -> core::result::Result<(), S::Error> {
                let blank = Self::default();
                $(if self.$field != blank.$field {
                    to.serialize_element(&$crate::stored::Sent(self.$field))?;
                })*
                Ok(())
            }

            fn read_given<'de, A: serde::de::SeqAccess<'de>>(
                mut is_given: impl FnMut() -> bool,
                from: &mut A,
            ) -> core::result::Result<Self, A::Error> {
                let mut value = Self::default();
                $(if is_given() {
                    value.$field = $crate::stored::next_sent(from)?;
                })*
                Ok(value)
            }
        }
    };
}

pub(crate) use sparse;

sparse!(Vector { x y z });
sparse!(crate::Mark { kind grip conveyor });

/// A value in its sparse form.
pub(crate) struct Sent<T>(pub T);

impl<T: Sparse> Serialize for Sent<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.write(serializer)
    }
}

impl<'de, T: Sparse> Deserialize<'de> for Sent<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        T::read(deserializer).map(Self)
    }
}

pub(crate) fn next_sent<'de, T: Sparse, A: SeqAccess<'de>>(from: &mut A) -> Result<T, A::Error> {
    let sent = from.next_element::<Sent<T>>()?;
    sent.map(|sent| sent.0).ok_or_else(|| de::Error::custom("a compact snapshot ends too soon"))
}

impl<T: Fields> Sparse for T {
    fn write<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mask =
            self.given().as_ref().iter().rev().fold(0u64, |mask, &is_given| mask << 1 | u64::from(is_given));
        let mut tuple = serializer.serialize_tuple(1 + mask.count_ones() as usize)?;
        tuple.serialize_element(&mask)?;
        self.write_given(&mut tuple)?;
        tuple.end()
    }

    fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_tuple(1 + u64::BITS as usize, Masked(PhantomData))
    }
}

struct Masked<T>(PhantomData<T>);

impl<'de, T: Fields> Visitor<'de> for Masked<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a part of a compact snapshot")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut from: A) -> Result<T, A::Error> {
        let mut mask: u64 = next_sent(&mut from)?;
        let is_given = || {
            let bit = mask & 1;
            mask >>= 1;
            bit == 1
        };
        let value = T::read_given(is_given, &mut from)?;
        match mask {
            0 => Ok(value),
            _ => Err(de::Error::custom("a compact snapshot has unknown fields: is it from another release?")),
        }
    }
}

impl<T: Sparse> Sparse for Option<T> {
    fn write<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.map(Sent).serialize(serializer)
    }

    fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Option::<Sent<T>>::deserialize(deserializer)?.map(|sent| sent.0))
    }
}

/// A step that is not in the engine any more: a snapshot has it recorded, or not.
impl Sparse for LastStep {
    fn write<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if let Self::Recorded(change) = *self { Some(change) } else { None }.write(serializer)
    }

    fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Option::read(deserializer)?.map_or(Self::Unrecorded, Self::Recorded))
    }
}

/// Implements [`Sparse`] for types that are sent whole.
macro_rules! whole {
    ($($type:ty),*) => {$(
        impl Sparse for $type {
            fn write<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                self.serialize(serializer)
            }

            fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                Self::deserialize(deserializer)
            }
        }
    )*};
}

whole!(bool, u8, u64, f32, [f32; 2], [f32; 4], crate::BodyId, crate::ColliderId, crate::tick::Contacts);
whole!(crate::BodyKind, crate::ContactKind, crate::JumpState, crate::MarkKind, crate::Mode, crate::MoveExit);
whole!(crate::moves::MoveId, crate::moves::Takeoff, crate::sense::SupportKind, crate::tick::OneWays);

impl Serialize for CompactSnapshot {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.state.write(serializer)
    }
}

impl<'de> Deserialize<'de> for CompactSnapshot {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Sparse::read(deserializer).map(|state| Self { state })
    }
}
