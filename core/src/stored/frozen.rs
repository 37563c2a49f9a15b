//! Declares the types of a released format, and how each becomes the type that follows it.

use crate::Vector;

/// A stored value that has a later form.
pub(super) trait Upgrade<New> {
    fn upgrade(self) -> New;
}

impl<Old: Upgrade<New>, New> Upgrade<Option<New>> for Option<Old> {
    fn upgrade(self) -> Option<New> {
        self.map(Old::upgrade)
    }
}

macro_rules! unchanged {
    ($($type:ty),*) => {$(
        impl Upgrade<Self> for $type {
            fn upgrade(self) -> Self {
                self
            }
        }
    )*};
}

// Scenes hold marks too, so a mark's own reader stays as it is.
unchanged!(bool, u8, f32, [f32; 2], [f32; 4], Vector, crate::Mark);

/// Declares a format's structs. A key that is left out is zero. One that names a later type with `as` upgrades field by
/// field, and fields that the later type has gained get their defaults. Any other is upgraded by hand.
macro_rules! structs {
    ($($(#[$meta:meta])* $name:ident $(as $new:path)? { $($field:ident: $type:ty),* })*) => {$(
        #[derive(Default, serde::Deserialize)]
        #[serde(default, deny_unknown_fields)]
        $(#[$meta])*
        #[allow(dead_code, reason = "some fields are only read past")]
        pub(super) struct $name {
            $(pub $field: $type),*
        }

        $crate::stored::frozen::structs!(@upgrade $name [$($new)?] $($field)*);
    )*};
    (@upgrade $name:ident [] $($field:ident)*) => {};
    (@upgrade $name:ident [$new:path] $($field:ident)*) => {
        impl $crate::stored::frozen::Upgrade<$new> for $name {
            #[allow(clippy::needless_update, reason = "the later type may gain fields")]
            fn upgrade(self) -> $new {
                type New = $new;
                New { $($field: self.$field.upgrade(),)* ..Default::default() }
            }
        }
    };
}

/// Declares a format's enums. Each variant upgrades to the one that is named after `=>`, or else to its namesake.
macro_rules! enums {
    ($($name:ident as $new:ty {
        $($(#[$mark:meta])? $old:ident $(($value:ident: $type:ty))? $(=> $renamed:ident)?),*
    })*) => {$(
        #[derive(Default, serde::Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub(super) enum $name {
            $($(#[$mark])? $old $(($type))?),*
        }

        impl $crate::stored::frozen::Upgrade<$new> for $name {
            fn upgrade(self) -> $new {
                match self {
                    $(Self::$old $(($value))? => $crate::stored::frozen::enums!(@variant $new, $($renamed)? $old) $(($value))?),*
                }
            }
        }
    )*};
    (@variant $new:ty, $variant:ident $($old:ident)?) => {
        <$new>::$variant
    };
}

pub(super) use {enums, structs};
