//! The core's values as `Variant`s. A struct within another is a `Dictionary`, what is not set is `null`, and a body is its node.

use godot::prelude::*;
use surefoot_boundary::{
    self as boundary, Code, EventKind, EventRecord, GroundReading, Now, Rotation, State, Touch,
};
use surefoot_core::{
    BodyId, BodyKind, BodyState, CapsuleBody, CapsuleContact, CapsuleSize, CharacterContact, ColliderId,
    ContactKind, ContactQuery, Feature, Foothold, Hit, Hold, Input, Intent, JumpState, Load, Mark, MarkKind,
    Meeting, Mode, Modifiers, Momentum, MoveExit, MoveTo, PlacedFoot, Pose, Ray, RootMotion, Seat,
    StepReport, Surface, Sweep, Vector, Water,
};

use crate::Outcome;
use crate::clock::Clock;
use crate::convert::{vector, vector3};

type Position = Vector;

pub trait Value: Copy {
    const TYPE: VariantType;
    /// The names of a struct's fields, or of an enum's variants.
    const NAMES: &[&str] = &[];

    fn variant(self) -> Variant;
    fn read(variant: &Variant) -> Outcome<Self>;
}

fn plain<T: FromGodot>(variant: &Variant, allowed: &str) -> Outcome<T> {
    Ok(variant.try_to_relaxed().map_err(|_| format!("is {variant}, but must be {allowed}"))?)
}

fn body(variant: &Variant) -> Outcome<BodyId> {
    let object = plain::<Gd<Object>>(variant, "a body")?;
    Ok(Clock::running()
        .and_then(|clock| clock.physics.id_of(&object))
        .ok_or_else(|| format!("is {variant}, but must be a body"))?)
}

fn node(body: BodyId) -> Variant {
    Clock::running().and_then(|clock| clock.physics.object(body)).to_variant()
}

macro_rules! leaves {
    ($($type:ty: $kind:ident, |$value:ident| $to:expr, $from:expr;)*) => {$(
        impl Value for $type {
            const TYPE: VariantType = VariantType::$kind;

            fn variant(self) -> Variant {
                let $value = self;
                $to.to_variant()
            }

            fn read($value: &Variant) -> Outcome<Self> {
                $from
            }
        }
    )*};
}

leaves! {
    f32: FLOAT, |value| value, plain(value, "a number");
    u8: INT, |value| value, plain(value, "a whole number from 0 to 255");
    bool: BOOL, |value| value, plain(value, "true or false");
    Vector: VECTOR3, |value| vector3(value), plain(value, "a Vector3").map(vector);
    Rotation: QUATERNION, |value| Quaternion::new(value.i, value.j, value.k, value.w),
        plain(value, "a Quaternion").map(|Quaternion { x, y, z, w }| Rotation::new_normalize([x, y, z, w].into()));
    BodyId: OBJECT, |value| node(value), body(value);
    ColliderId: OBJECT, |value| node(BodyId(value.0)), body(value).map(|id| ColliderId(id.0));
}

impl<T: Value> Value for Option<T> {
    const TYPE: VariantType =
        if T::TYPE.ord == VariantType::OBJECT.ord { VariantType::OBJECT } else { VariantType::NIL };
    const NAMES: &[&str] = T::NAMES;

    fn variant(self) -> Variant {
        self.map_or_else(Variant::nil, T::variant)
    }

    fn read(variant: &Variant) -> Outcome<Self> {
        if variant.is_nil() { Ok(None) } else { T::read(variant).map(Some) }
    }
}

macro_rules! choices {
    ($($(#[$doc:meta])* $type:ident $variants:tt)*) => {$(
        impl Value for $type {
            const TYPE: VariantType = VariantType::INT;
            const NAMES: &[&str] = <Self as Code>::NAMES;

            fn variant(self) -> Variant {
                (self.code() as i64).to_variant()
            }

            fn read(variant: &Variant) -> Outcome<Self> {
                let found = variant.try_to::<u32>().ok().and_then(|code| Self::ALL.get(code as usize));
                Ok(*found.ok_or_else(|| format!("is {variant}, but must be a {}", stringify!($type)))?)
            }
        }
    )*};
}

boundary::enums!(choices);

pub struct Field {
    pub name: &'static str,
    pub doc: &'static [&'static str],
    pub kind: VariantType,
    pub names: &'static [&'static str],
}

/// A struct, whose fields go by their places.
pub trait Record: Copy {
    const FIELDS: &[Field];

    fn blank() -> Self;
    fn get(&self, field: usize) -> Variant;
    fn set(&mut self, field: usize, value: &Variant) -> Outcome;
}

pub fn dictionary<T: Record>(record: &T) -> VarDictionary {
    let mut all = VarDictionary::new();
    T::FIELDS.iter().enumerate().for_each(|(place, field)| all.set(field.name, &record.get(place)));
    all
}

fn from_dictionary<T: Record + Value>(variant: &Variant) -> Outcome<T> {
    let mut record = T::blank();
    for (key, value) in plain::<AnyDictionary>(variant, "a Dictionary")?.iter_shared() {
        let place = T::NAMES.iter().position(|&name| key.to_string() == name);
        record.set(
            place.ok_or_else(|| format!("has the key {key}, but must have only {}", T::NAMES.join(", ")))?,
            &value,
        )?;
    }
    Ok(record)
}

macro_rules! records {
    ($(
        $(#[$doc:meta])* $growth:ident $name:ident = $blank:expr, needs $needs:tt
        { $($(#[$field_doc:meta])* $field:ident $(in $parent:ident)? $(as $alias:ident)?: $type:ty,)* }
    )*) => {$(
        impl Record for $name {
            const FIELDS: &[Field] = &[$(
                Field { name: stringify!($field), doc: &[$(stringify!($field_doc)),*], kind: <$type>::TYPE, names: <$type as Value>::NAMES }
            ),*];

            fn blank() -> Self {
                $blank
            }

            fn get(&self, field: usize) -> Variant {
                let getters: &[fn(&Self) -> Variant] = &[$(|record| record.$($parent.)?$field.variant()),*];
                getters.get(field).map_or_else(Variant::nil, |get| get(self))
            }

            fn set(&mut self, field: usize, value: &Variant) -> Outcome {
                let setters: &[fn(&mut Self, &Variant) -> Outcome] =
                    &[$(|record, value| Value::read(value).map(|value| record.$($parent.)?$field = value)),*];
                let set = setters.get(field).ok_or("there is no such field")?;
                Ok(set(self, value).map_err(|error| format!("{} {error}", Self::FIELDS[field].name))?)
            }
        }

        impl Value for $name {
            const TYPE: VariantType = VariantType::DICTIONARY;
            const NAMES: &[&str] = &[$(stringify!($field)),*];

            fn variant(self) -> Variant {
                dictionary(&self).to_variant()
            }

            fn read(variant: &Variant) -> Outcome<Self> {
                from_dictionary(variant)
            }
        }
    )*};
}

boundary::structs!(records);
