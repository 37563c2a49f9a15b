//! The form of a state where there are no keys: each struct is a mask of the fields that are not at their defaults, and then
//! those. A field that is added last has a bit of its own, so what was written before it still reads.
//!
//! An `EXACT` form tells −0 from 0, which decides the way that a character turns round. A [`CompactSnapshot`] does without.

use core::fmt;
use core::marker::PhantomData;

use serde::de::{self, SeqAccess, Visitor};
use serde::ser::SerializeTuple;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Plain;
use crate::tick::{Contacts, LastStep};
use crate::{CharacterContact, CompactSnapshot, Vector};

pub(crate) trait Sparse: Copy {
    fn write<const EXACT: bool, S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error>;
    fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error>;
}

/// A struct of at most 64 fields.
pub(crate) trait Fields: Copy + Default + PartialEq {
    /// Whether each field differs from its default.
    fn given<const EXACT: bool>(&self) -> impl AsRef<[bool]>;
    fn write_given<S: SerializeTuple, const EXACT: bool>(&self, to: &mut S) -> Result<(), S::Error>;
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
            fn given<const EXACT: bool>(&self) -> impl AsRef<[bool]> {
                let blank = Self::default();
                [$($crate::stored::is_given::<EXACT, _>(&self.$field, &blank.$field)),*]
            }

            fn write_given<S: serde::ser::SerializeTuple, const EXACT: bool>(&self, to: &mut S) -> core::result::Result<(), S::Error> {
                let blank = Self::default();
                $(if $crate::stored::is_given::<EXACT, _>(&self.$field, &blank.$field) {
                    to.serialize_element(&$crate::stored::Sent::<_, EXACT>(self.$field))?;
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

pub(crate) fn is_given<const EXACT: bool, T: Plain>(value: &T, blank: &T) -> bool {
    value != blank || (EXACT && value.has_negative_zero())
}

/// A value in its sparse form.
pub(crate) struct Sent<T, const EXACT: bool = false>(pub T);

impl<T: Sparse, const EXACT: bool> Serialize for Sent<T, EXACT> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.write::<EXACT, _>(serializer)
    }
}

impl<'de, T: Sparse> Deserialize<'de> for Sent<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        T::read(deserializer).map(Self)
    }
}

pub(crate) fn next_sent<'de, T: Sparse, A: SeqAccess<'de>>(from: &mut A) -> Result<T, A::Error> {
    let sent = from.next_element::<Sent<T>>()?;
    sent.map(|sent| sent.0).ok_or_else(|| de::Error::custom("a snapshot ends too soon"))
}

impl<T: Fields> Sparse for T {
    fn write<const EXACT: bool, S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mask = self
            .given::<EXACT>()
            .as_ref()
            .iter()
            .rev()
            .fold(0u64, |mask, &is_given| mask << 1 | u64::from(is_given));
        let mut tuple = serializer.serialize_tuple(1 + mask.count_ones() as usize)?;
        tuple.serialize_element(&mask)?;
        self.write_given::<_, EXACT>(&mut tuple)?;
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
        f.write_str("a part of a snapshot")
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
            _ => Err(de::Error::custom("a snapshot has unknown fields: is it from a newer release?")),
        }
    }
}

impl<T: Sparse> Sparse for Option<T> {
    fn write<const EXACT: bool, S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.map(Sent::<_, EXACT>).serialize(serializer)
    }

    fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Option::<Sent<T>>::deserialize(deserializer)?.map(|sent| sent.0))
    }
}

/// A step that is not in the engine any more: a snapshot has it recorded, or not.
impl Sparse for LastStep {
    fn write<const EXACT: bool, S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if let Self::Recorded(change) = *self { Some(change) } else { None }.write::<EXACT, _>(serializer)
    }

    fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Option::read(deserializer)?.map_or(Self::Unrecorded, Self::Recorded))
    }
}

impl Sparse for Contacts {
    fn write<const EXACT: bool, S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter().copied().map(Sent::<_, EXACT>))
    }

    fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let read = arrayvec::ArrayVec::<Sent<CharacterContact>, { CharacterContact::CAPACITY }>::deserialize(
            deserializer,
        )?;
        Ok(read.into_iter().map(|sent| sent.0).collect())
    }
}

/// Implements [`Sparse`] for types that are sent whole.
macro_rules! whole {
    ($($type:ty),*) => {$(
        impl Sparse for $type {
            fn write<const EXACT: bool, S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                self.serialize(serializer)
            }

            fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                Self::deserialize(deserializer)
            }
        }
    )*};
}

whole!(bool, u8, u64, f32, [f32; 2], [f32; 4], crate::BodyId, crate::ColliderId);
whole!(crate::BodyKind, crate::ContactKind, crate::JumpState, crate::MarkKind, crate::Mode, crate::MoveExit);
whole!(
    crate::moves::MoveId,
    crate::moves::Takeoff,
    crate::sense::SupportKind,
    crate::sense::Fit,
    crate::tick::OneWays
);

impl Serialize for CompactSnapshot {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.state.write::<false, _>(serializer)
    }
}

impl<'de> Deserialize<'de> for CompactSnapshot {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Sparse::read(deserializer).map(|state| Self { state })
    }
}
