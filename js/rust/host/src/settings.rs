//! The settings in the buffer, and what they consist of. Both come from the core's own lists of their fields.

use surefoot_core::*;

use crate::{Code, Flat, Slots};

/// What a setting is, for the generator of the TypeScript.
pub enum Kind {
    Number,
    Count,
    Flag,
    Vector,
    /// The names of an enum's variants.
    OneOf(Vec<String>),
    /// One number, under one of these names.
    Either(&'static [&'static str]),
    Optional(Box<Kind>),
    /// The name of a struct, what writes its defaults, and each field's name, documentation and kind.
    Group(&'static str, fn(&mut Slots), Vec<(&'static str, &'static [&'static str], Kind)>),
}

pub trait Setting: Flat {
    fn kind() -> Kind;
}

macro_rules! leaves {
    ($($type:ty: $kind:expr;)*) => {$(
        impl Setting for $type {
            fn kind() -> Kind {
                $kind
            }
        }
    )*};
}

leaves! {
    f32: Kind::Number;
    u8: Kind::Count;
    bool: Kind::Flag;
    Vector: Kind::Vector;
    Momentum: Kind::OneOf(Momentum::ALL.iter().map(|variant| format!("{variant:?}")).collect());
    JumpStrength: Kind::Either(&["speed", "height"]);
    CapsuleSize: Kind::Group("CapsuleSize", |slots| CapsuleSize::default().write(slots), vec![
        ("radius", &["doc = r\"In metres.\""], Kind::Number),
        ("total_height", &["doc = r\"From the feet to the top of the head, in metres.\""], Kind::Number),
    ]);
}

impl<T: Setting> Setting for Option<T> {
    fn kind() -> Kind {
        Kind::Optional(Box::new(T::kind()))
    }
}

impl Flat for JumpStrength {
    fn read(slots: &mut Slots) -> Self {
        if slots.get() { Self::Height(slots.get()) } else { Self::Speed(slots.get()) }
    }

    fn write(self, slots: &mut Slots) {
        let (Self::Speed(value) | Self::Height(value)) = self;
        slots.put(matches!(self, Self::Height(_))).put(value);
    }
}

impl Flat for CapsuleSize {
    fn read(slots: &mut Slots) -> Self {
        Self::from_total_height(slots.get(), slots.get())
    }

    fn write(self, slots: &mut Slots) {
        slots.put(self.radius()).put(self.total_height());
    }
}

macro_rules! group {
    (() $name:ident { $($(#[$doc:meta])* $field:ident: $type:ty,)* }) => {
        impl Flat for $name {
            fn read(slots: &mut Slots) -> Self {
                let mut group = Self::default();
                $(group.$field = slots.get();)*
                group
            }

            fn write(self, slots: &mut Slots) {
                $(slots.put(self.$field);)*
            }
        }

        impl Setting for $name {
            fn kind() -> Kind {
                Kind::Group(stringify!($name), |slots| Self::default().write(slots), vec![$((stringify!($field), &[$(stringify!($doc)),*], <$type>::kind())),*])
            }
        }
    };
}

macro_rules! groups {
    ($($list:ident)*) => { $($list!(group ());)* };
}

groups! {
    config_fields jump_config_fields feel_config_fields platform_config_fields sprint_config_fields dash_config_fields
    crouch_config_fields wall_config_fields mantle_config_fields ladder_config_fields swim_config_fields
    surface_config_fields ledge_guard_config_fields fly_config_fields slide_config_fields hang_config_fields
    wall_run_config_fields quake_config_fields long_body_config_fields neck_config_fields prone_config_fields
    climb_config_fields slope_slide_config_fields
}
