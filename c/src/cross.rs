//! The core's values as C has them.

use std::marker::PhantomData;

use surefoot_boundary::*;
use surefoot_core::nalgebra::{Quaternion, Vector3};
use surefoot_core::*;

use crate::declare::{CType, records, shared_name};
use crate::header::{Header, constant};

/// The place in the game's world that is the origin of the core's floats.
pub(crate) type Origin = Vector3<f64>;

/// A type of the core's, or a marker for one, that has a form in C.
pub(crate) trait Cross {
    type Rust;
    type C: CType;

    fn to_c(value: Self::Rust, origin: &Origin) -> Self::C;
    fn from_c(value: Self::C, origin: &Origin) -> Result<Self::Rust>;
}

/// A [`Vector`] that is a place in the world.
pub(crate) struct Position;

macro_rules! tuples {
    ($($name:ident $c_name:literal [$part:ty; $count:literal] $fields:literal $about:literal;)*) => {$(
        #[repr(transparent)]
        #[derive(Clone, Copy, Default, PartialEq)]
        pub(crate) struct $name(pub [$part; $count]);

        impl CType for $name {
            fn name(header: &mut Header) -> String {
                header.plain($c_name, $about, concat!("typedef struct @ {\n    ", $fields, ";\n} @;"))
            }

            fn literal(self) -> String {
                format!("{{{}}}", self.0.map(CType::literal).join(", "))
            }
        }
    )*};
}

tuples! {
    Vec3 "Vec3" [f32; 3] "float x, y, z" "A direction, a velocity or an offset.";
    Point "Point" [f64; 3] "double x, y, z" "A place in the world.";
    Quat "Quat" [f32; 4] "float x, y, z, w" "A rotation, of length 1.";
}

impl Quat {
    pub const IDENTITY: Self = Self([0.0, 0.0, 0.0, 1.0]);
}

impl Point {
    #[inline]
    pub fn of(position: Vector, origin: &Origin) -> Self {
        Self((origin + position.cast()).into())
    }

    #[inline]
    pub fn local(self, origin: &Origin) -> Vector {
        (Origin::from(self.0) - origin).cast()
    }
}

/// C's `bool`, which a careless program can give any bits.
#[repr(transparent)]
#[derive(Clone, Copy, Default)]
pub(crate) struct Flag(u8);

impl Flag {
    pub fn of(is_set: bool) -> Self {
        Self(is_set.into())
    }

    pub fn is_set(self) -> bool {
        self.0 != 0
    }
}

impl CType for Flag {
    fn name(_: &mut Header) -> String {
        "bool".into()
    }

    fn literal(self) -> String {
        self.is_set().to_string()
    }
}

#[repr(transparent)]
#[derive(Clone, Copy)]
pub(crate) struct Id(pub u64);

impl Id {
    pub const NONE: Self = Self(u64::MAX);

    pub fn get(self) -> Option<u64> {
        (self.0 != Self::NONE.0).then_some(self.0)
    }

    pub fn body(self) -> BodyId {
        BodyId(self.0)
    }
}

impl Default for Id {
    fn default() -> Self {
        Self::NONE
    }
}

impl CType for Id {
    fn name(header: &mut Header) -> String {
        let about =
            "A backend's name for a body or for a collider. What the bits mean is the backend's business.";
        header.plain("Id", about, "typedef uint64_t @;\n#define SUREFOOT_NO_ID UINT64_MAX")
    }

    fn literal(self) -> String {
        self.get().map_or("SUREFOOT_NO_ID".into(), CType::literal)
    }
}

macro_rules! leaves {
    ($($type:ty as $rust:ty => $c:ty, |$value:ident, $origin:ident| $to:expr, $from:expr;)*) => {$(
        impl Cross for $type {
            type Rust = $rust;
            type C = $c;

            #[inline]
            fn to_c($value: $rust, $origin: &Origin) -> $c {
                $to
            }

            #[inline]
            fn from_c($value: $c, $origin: &Origin) -> Result<$rust> {
                Ok($from)
            }
        }
    )*};
}

leaves! {
    f32 as f32 => f32, |value, _origin| value, value;
    u8 as u8 => u8, |value, _origin| value, value;
    bool as bool => Flag, |value, _origin| Flag::of(value), value.is_set();
    Vector as Vector => Vec3, |value, _origin| Vec3(value.into()), value.0.into();
    Position as Vector => Point, |value, origin| Point::of(value, origin), value.local(origin);
    Rotation as Rotation => Quat, |value, _origin| Quat(value.coords.into()), rotation(value)?;
    BodyId as BodyId => Id, |value, _origin| Id(value.0), value.body();
    Option<BodyId> as Option<BodyId> => Id, |value, _origin| value.map_or(Id::NONE, |id| Id(id.0)), value.get().map(BodyId);
    Option<ColliderId> as Option<ColliderId> => Id, |value, _origin| value.map_or(Id::NONE, |id| Id(id.0)), value.get().map(ColliderId);
}

#[inline]
pub(crate) fn rotation(Quat(parts): Quat) -> Result<Rotation> {
    let (quaternion, allowed) = (Quaternion::from(parts), "1");
    let value = quaternion.norm_squared();
    match (value - 1.0).abs() {
        ..1e-5 => Ok(Rotation::new_unchecked(quaternion)),
        ..0.1 => Ok(Rotation::new_normalize(quaternion)),
        _ => Err(Error::InvalidValue { name: "the length of a rotation", value: value.sqrt(), allowed }),
    }
}

#[repr(C)]
#[derive(Clone, Copy)]
pub(crate) struct Maybe<T> {
    is_set: Flag,
    value: T,
}

impl<T: CType> CType for Maybe<T> {
    fn name(header: &mut Header) -> String {
        let inner = T::name(header);
        let short = inner.replace("Surefoot", "").replace("float", "Float").replace("uint8_t", "Index");
        header.plain(
            &format!("Optional{short}"),
            "",
            &format!("typedef struct @ {{\n    bool is_set;\n    {inner} value;\n}} @;"),
        )
    }

    fn literal(self) -> String {
        format!("{{{}, {}}}", self.is_set.literal(), self.value.literal())
    }
}

macro_rules! optionals {
    ($($type:ty = $blank:expr),*) => {$(
        leaves! {
            Option<$type> as Option<<$type as Cross>::Rust> => Maybe<<$type as Cross>::C>, |value, origin|
            Maybe { is_set: Flag::of(value.is_some()), value: value.map_or($blank, |value| <$type>::to_c(value, origin)) },
            if value.is_set.is_set() { Some(<$type>::from_c(value.value, origin)?) } else { None };
        }
    )*};
}

optionals! {
    f32 = 0.0, u8 = 0, Vector = Vec3::default(), Position = Point::default(), Rotation = Quat::IDENTITY, MoveExit = MoveExit::Finished.into(),
    RootMotion = Default::default(), Water = Default::default(), Foothold = Default::default(), GroundReading = Default::default()
}

/// An enum, with the words for its declaration.
pub(crate) trait Choice: Code {
    const NAME: &str;
    const DOC: &[&str];
    const DOCS: &[&[&str]] = &[];
}

/// The number of one of `E`'s variants, or any other.
#[repr(transparent)]
#[derive(Clone, Copy)]
pub(crate) struct Coded<E>(u32, PhantomData<E>);

impl<E: Choice> From<E> for Coded<E> {
    #[inline]
    fn from(variant: E) -> Self {
        Self(variant.code() as u32, PhantomData)
    }
}

impl<E: Choice> Coded<E> {
    #[inline]
    pub fn get(self) -> Result<E> {
        let error = Error::InvalidValue {
            name: shared_name(E::NAME),
            value: self.0 as f32,
            allowed: "one of its constants in the header",
        };
        E::ALL.get(self.0 as usize).copied().ok_or(error)
    }

    /// A `BodyKind` has constants such as `SUREFOOT_BODY_STATIC`.
    fn prefix() -> &'static str {
        E::NAME.trim_end_matches("Kind")
    }
}

impl<E: Choice> CType for Coded<E> {
    fn name(header: &mut Header) -> String {
        header.choice(shared_name(E::NAME), Self::prefix(), E::DOC, E::NAMES, E::DOCS)
    }

    fn literal(self) -> String {
        constant(&format!("{}{}", Self::prefix(), E::NAMES[self.0 as usize]))
    }
}

macro_rules! c_enums {
    ($($(#[$doc:meta])* $type:ident $variants:tt)*) => {$(
        impl Choice for $type {
            const NAME: &str = stringify!($type);
            const DOC: &[&str] = &[$(stringify!($doc)),*];
        }

        leaves! { $type as $type => Coded<$type>, |value, _origin| value.into(), value.get()?; }
    )*};
}

enums!(c_enums);

/// A struct of the core's, seen from its form in C.
pub(crate) trait Mirror: CType + Default {
    type Of: Cross<Rust = Self::Of, C = Self>;

    /// Writes its fields over `value`, whose others stay.
    fn fill(self, value: &mut Self::Of, origin: &Origin) -> Result<()>;

    #[inline]
    fn of(value: Self::Of, origin: &Origin) -> Self {
        Self::Of::to_c(value, origin)
    }

    #[inline]
    fn local(self, origin: &Origin) -> Result<Self::Of> {
        Self::Of::from_c(self, origin)
    }
}

macro_rules! c_structs {
    ($(
        $(#[$doc:meta])* $growth:ident $name:ident = $blank:expr, needs $needs:tt
        { $($(#[$field_doc:meta])* $field:ident $(in $parent:ident)? $(as $alias:ident)?: $type:ty,)* }
    )*) => {
        /// The structs as C has them, under the names that they have in Rust.
        #[allow(dead_code, reason = "some are only fields of others")]
        pub(crate) mod c {
            $(pub(crate) type $name = <super::$name as super::Cross>::C;)*
        }

        $(const _: () = {
            records! {
                $(#[$doc])* $growth Twin as $name {
                    $($(#[$field_doc])* $field: <$type as Cross>::C = <$type>::to_c($blank.$($parent.)?$field, &Origin::zeros()),)*
                }
            }

            leaves! {
                $name as $name => Twin, |value, origin|
                Twin { $($field: <$type>::to_c(value.$($parent.)?$field, origin),)* ..Twin::default() },
                {
                    let mut blank = $blank;
                    value.fill(&mut blank, origin).map(|()| blank)?
                };
            }

            impl Mirror for Twin {
                type Of = $name;

                #[inline]
                fn fill(self, value: &mut $name, origin: &Origin) -> Result<()> {
                    $(value.$($parent.)?$field = <$type>::from_c(self.$field, origin)?;)*
                    Ok(())
                }
            }
        };)*
    };
}

structs!(c_structs);
