//! Declares a group of settings once: its fields, defaults, setters, limits and stored form.

use crate::Vector;
use crate::error::{Result, check, check_direction};

/// The largest size, speed, mass or time in a setting. Products of a few stay finite.
pub(crate) const LARGEST: f32 = 1e7;
/// The smallest setting that is divided by.
const SMALLEST: f32 = 1e-4;

/// What a setting may be.
#[derive(Clone, Copy)]
pub(crate) enum Limit {
    /// Its type or its own group says.
    Any,
    Positive,
    NotNegative,
    Share,
    Direction,
}

pub(crate) trait Setting {
    fn check(&self, name: &'static str, limit: Limit) -> Result<()>;
}

impl Setting for f32 {
    fn check(&self, name: &'static str, limit: Limit) -> Result<()> {
        match limit {
            Limit::Positive => check(name, *self, SMALLEST..=LARGEST, "above 0 (from 1e-4 to 1e7)"),
            Limit::NotNegative => check(name, *self, 0.0..=LARGEST, "from 0 to 1e7"),
            Limit::Share => check(name, *self, 0.0..=1.0, "from 0 to 1"),
            Limit::Any | Limit::Direction => check(name, *self, -LARGEST..=LARGEST, "from -1e7 to 1e7"),
        }
    }
}

impl Setting for Vector {
    fn check(&self, name: &'static str, _: Limit) -> Result<()> {
        check_direction(name, *self).map(drop)
    }
}

impl<T: Setting> Setting for Option<T> {
    fn check(&self, name: &'static str, limit: Limit) -> Result<()> {
        self.as_ref().map_or(Ok(()), |value| value.check(name, limit))
    }
}

macro_rules! always_valid {
    ($($type:ty),*) => {$(
        impl Setting for $type {
            fn check(&self, _: &'static str, _: Limit) -> Result<()> {
                Ok(())
            }
        }
    )*};
}

always_valid!(bool, u8, crate::Momentum);

/// What a setter takes: a number or a flag as it is, and whatever converts to anything else.
macro_rules! argument {
    (f32) => { f32 };
    (u8) => { u8 };
    (bool) => { bool };
    ($($type:tt)*) => { impl Into<$($type)*> };
}

/// Settings that a group gains after its first release go under `added`, the newest last. The macro that a group is
/// `listed by` hands its fields to one of another crate, which is how Bevy and JavaScript get them.
macro_rules! settings {
    (
        $(#[$meta:meta])*
        $name:ident in $prefix:literal listed by $list:ident $(checked by $extra:ident)?
        { $($first:tt)* } $(added { $($added:tt)* })?
    ) => {
        $crate::settings::settings!(@group $(#[$meta])* $name $prefix $list [$($extra)?] $($first)* $($($added)*)?);
        #[cfg(feature = "serde")]
        $crate::settings::settings!(@stored $name { $($first)* } $({ $($added)* })?);
    };
    (
        @stored $name:ident
        $({ $($(#[$doc:meta])* $field:ident: $type:ty = $default:expr, $limit:ident, $setter:ident;)* })*
    ) => {
        $crate::stored::serialize_by_name!($name $({ $($field)* })*);
        $crate::stored::deserialize_by_name!($name $({ $($field)* })* |value| {
            $crate::settings::Setting::check(value, "", $crate::settings::Limit::Any)
        });
    };
    (
        @group $(#[$meta:meta])* $name:ident $prefix:literal $list:ident [$($extra:ident)?]
        $($(#[$doc:meta])* $field:ident: $type:ident $(<$inner:ident>)? = $default:expr, $limit:ident, $setter:ident;)*
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[non_exhaustive]
        pub struct $name {
            $($(#[$doc])* pub $field: $type $(<$inner>)?,)*
        }

        #[doc(hidden)]
        #[macro_export]
        macro_rules! $list {
            ($callback:ident $arguments:tt) => {
                $callback! { $arguments $name { $($(#[$doc])* $field: $type $(<$inner>)?,)* } }
            };
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $default),* }
            }
        }

        impl $name {
            /// The default settings.
            pub fn new() -> Self {
                Self::default()
            }

            $(
                #[doc = concat!("Returns the settings with [`", stringify!($field), "`](Self::", stringify!($field), ") changed.")]
                #[must_use]
                pub fn $setter(mut self, value: $crate::settings::argument!($type $(<$inner>)?)) -> Self {
                    self.$field = value.into();
                    self
                }
            )*
        }

        impl $crate::settings::Setting for $name {
            fn check(&self, _: &'static str, _: $crate::settings::Limit) -> $crate::Result<()> {
                $($crate::settings::Setting::check(&self.$field, concat!($prefix, stringify!($field)), $crate::settings::Limit::$limit)?;)*
                $(self.$extra()?;)?
                Ok(())
            }
        }
    };
}

pub(crate) use {argument, settings};
