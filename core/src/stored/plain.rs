//! State is plain data: it can be copied, stored, and checked after it was read back.

use crate::Vector;

/// No length, speed or time in a state is larger than this.
const LARGEST: f32 = 1e12;

pub(crate) trait Plain: PartialEq {
    /// The most that any number differs from `other`'s, or infinity if anything else does. Ids never differ.
    fn difference(&self, other: &Self) -> f32 {
        if self == other { 0.0 } else { f32::INFINITY }
    }

    /// A word whose top bit is set if any number is too large or NaN. Those of many numbers are joined with no branch.
    #[inline]
    fn excess(&self) -> u32 {
        0
    }

    /// Whether there is no [`first_bad`](Self::first_bad). It is many times faster than looking for that.
    #[inline]
    fn is_sound(&self) -> bool {
        self.excess() >> 31 == 0
    }

    /// Whether any number is −0.
    #[cfg(feature = "serde")]
    fn has_negative_zero(&self) -> bool {
        false
    }

    /// The name and the value of the first number that is not finite or absurdly large.
    fn first_bad(&self, _name: &'static str) -> Option<(&'static str, f32)> {
        None
    }
}

impl Plain for bool {}
impl Plain for u8 {}
impl Plain for crate::ContactKind {}
impl Plain for crate::BodyKind {}
impl Plain for crate::JumpState {}
impl Plain for crate::MarkKind {}
impl Plain for crate::Mode {}
impl Plain for crate::MoveExit {}
impl Plain for crate::moves::MoveId {}
impl Plain for crate::sense::Fit {}
impl Plain for crate::sense::SupportKind {}

impl Plain for crate::BodyId {
    fn difference(&self, _: &Self) -> f32 {
        0.0
    }
}

impl Plain for crate::ColliderId {
    fn difference(&self, _: &Self) -> f32 {
        0.0
    }
}

impl Plain for f32 {
    #[cfg(feature = "serde")]
    fn has_negative_zero(&self) -> bool {
        self.to_bits() == 1 << 31
    }

    #[inline]
    fn excess(&self) -> u32 {
        LARGEST.to_bits().wrapping_sub(self.abs().to_bits())
    }

    fn difference(&self, other: &Self) -> f32 {
        // NaN is far from everything.
        (self - other).abs().min(f32::INFINITY)
    }

    fn first_bad(&self, name: &'static str) -> Option<(&'static str, f32)> {
        (!self.is_sound()).then_some((name, *self))
    }
}

impl<const N: usize> Plain for [f32; N] {
    #[cfg(feature = "serde")]
    fn has_negative_zero(&self) -> bool {
        self.iter().any(f32::has_negative_zero)
    }

    #[inline]
    fn excess(&self) -> u32 {
        self.iter().fold(0, |all, part| all | part.excess())
    }

    fn difference(&self, other: &Self) -> f32 {
        self.iter().zip(other).map(|(own, other)| own.difference(other)).fold(0.0, f32::max)
    }

    fn first_bad(&self, name: &'static str) -> Option<(&'static str, f32)> {
        self.iter().find_map(|part| part.first_bad(name))
    }
}

impl Plain for Vector {
    #[cfg(feature = "serde")]
    fn has_negative_zero(&self) -> bool {
        self.iter().any(f32::has_negative_zero)
    }

    #[inline]
    fn excess(&self) -> u32 {
        <[f32; 3]>::from(*self).excess()
    }

    fn difference(&self, other: &Self) -> f32 {
        (self - other).norm().difference(&0.0)
    }

    fn first_bad(&self, name: &'static str) -> Option<(&'static str, f32)> {
        <[f32; 3]>::from(*self).first_bad(name)
    }
}

impl<T: Plain> Plain for Option<T> {
    #[inline]
    fn excess(&self) -> u32 {
        self.as_ref().map_or(0, T::excess)
    }

    fn difference(&self, other: &Self) -> f32 {
        match (self, other) {
            (Some(own), Some(other)) => own.difference(other),
            _ => self.is_some().difference(&other.is_some()),
        }
    }

    fn first_bad(&self, name: &'static str) -> Option<(&'static str, f32)> {
        self.as_ref()?.first_bad(name)
    }
}

/// Declares a struct of state. Its fields' names and their order are a stored format, so add a field last.
macro_rules! plain {
    (
        $(#[$meta:meta])*
        $visibility:vis struct $name:ident {
            $($(#[$doc:meta])* $field_visibility:vis $field:ident: $type:ty,)*
        }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Default, PartialEq)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default, deny_unknown_fields))]
        $visibility struct $name {
            $($(#[$doc])* $field_visibility $field: $type,)*
        }

        #[cfg(feature = "serde")]
        $crate::stored::sparse!($name { $($field)* });

        impl $crate::stored::Plain for $name {
            #[allow(unused_variables, reason = "a state may have no fields")]
            fn difference(&self, other: &Self) -> f32 {
                0f32$(.max(self.$field.difference(&other.$field)))*
            }

            #[cfg(feature = "serde")]
            fn has_negative_zero(&self) -> bool {
                false $(|| self.$field.has_negative_zero())*
            }

            #[inline]
            fn excess(&self) -> u32 {
                0u32 $(| self.$field.excess())*
            }

            fn first_bad(&self, _: &'static str) -> Option<(&'static str, f32)> {
                None$(.or_else(|| self.$field.first_bad(stringify!($field))))*
            }
        }
    };
}

pub(crate) use plain;
