//! Declares each thing once, for Rust and for the header.

use crate::header::Header;

/// A type that has the layout of one in C.
pub(crate) trait CType: Copy {
    /// Whether it is a struct that starts with its size.
    const GROWS: bool = false;

    /// Its name in C. It is declared in `header` if that does not have it yet.
    fn name(header: &mut Header) -> String;

    /// The value as an initialiser. Pointers are only ever null there.
    fn literal(self) -> String {
        "0".into()
    }
}

/// What C calls a type: the same as the other languages do. In this crate the core's own type has that name already.
pub(crate) fn shared_name(name: &str) -> &str {
    match name {
        "Ahead" => "Sample",
        "Bearing" => "Heading",
        "Camera" => "CameraArm",
        "Emitted" => "MoveEvent",
        "EventRecord" => "Event",
        "FormatKind" | "OnJumpKind" | "SuiteKind" | "VerdictKind" => name.trim_end_matches("Kind"),
        "GroundReading" => "Ground",
        "Leaning" => "Lean",
        "Listener" => "KitListener",
        "Now" => "Situation",
        "Rule" => "CrowdRule",
        "Touch" => "TouchEvent",
        _ => name,
    }
}

macro_rules! scalars {
    ($($type:ty: $name:literal, $format:literal;)*) => {$(
        impl CType for $type {
            fn name(_: &mut Header) -> String {
                $name.into()
            }

            fn literal(self) -> String {
                format!($format, self)
            }
        }
    )*};
}

scalars! {
    f32: "float", "{:?}F";
    f64: "double", "{:?}";
    u8: "uint8_t", "{}";
    i32: "int32_t", "{}";
    u32: "uint32_t", "{}";
    u64: "uint64_t", "{}";
    usize: "size_t", "{}";
}

impl CType for () {
    fn name(_: &mut Header) -> String {
        "void".into()
    }
}

/// Declares structs with their defaults. One that is `growing` starts with its size, and can end in function pointers,
/// each of which is handed its field `user`.
macro_rules! records {
    ($(
        $(#[$doc:meta])* $growth:ident $name:ident $(as $c_name:ident)? {
            $($(#[$field_doc:meta])* $field:ident: $type:ty = $default:expr,)*
        } $(+ {
            $($(#[$function_doc:meta])* fn $function:ident($($argument:ident: $argument_type:ty),*) -> $result:ty;)*
        })?
    )*) => {$(
        #[repr(C)]
        #[derive(Clone, Copy)]
        pub(crate) struct $name {
            pub size: $crate::declare::growth!($growth type),
            $(pub $field: $type,)*
            $($(pub $function: Option<extern "C" fn($crate::pointers::User, $($argument_type),*) -> $result>,)*)?
        }

        impl Default for $name {
            fn default() -> Self {
                Self { size: $crate::declare::growth!($growth value), $($field: $default,)* $($($function: None,)*)? }
            }
        }

        impl $crate::declare::CType for $name {
            const GROWS: bool = size_of::<$crate::declare::growth!($growth type)>() > 0;

            fn name(header: &mut $crate::header::Header) -> String {
                let name = $crate::declare::shared_name([$(stringify!($c_name),)? stringify!($name)][0]);
                header.record(name, &[$(stringify!($doc)),*], Self::GROWS, size_of::<Self>(), |header| vec![
                    $($crate::header::Member {
                        doc: &[$(stringify!($field_doc)),*],
                        place: (stringify!($field), std::mem::offset_of!(Self, $field)),
                        declaration: header.variable::<$type>(stringify!($field)),
                        default: <$type as $crate::declare::CType>::literal(Self::default().$field),
                    },)*
                    $($($crate::header::Member {
                        doc: &[$(stringify!($function_doc)),*],
                        place: (stringify!($function), std::mem::offset_of!(Self, $function)),
                        declaration: {
                            let arguments = [String::from("void *user"), $(header.variable::<$argument_type>(stringify!($argument))),*];
                            format!("{} (*{})({})", <$result>::name(header), stringify!($function), arguments.join(", "))
                        },
                        default: "0".into(),
                    },)*)?
                ])
            }

            fn literal(self) -> String {
                let size = Self::GROWS.then(|| format!("sizeof(Surefoot{})", $crate::declare::shared_name([$(stringify!($c_name),)? stringify!($name)][0])));
                let fields: Vec<String> = vec![$(<$type as $crate::declare::CType>::literal(self.$field),)* $($({ let _ = self.$function; String::from("0") },)*)?];
                format!("{{{}}}", size.into_iter().chain(fields).collect::<Vec<_>>().join(", "))
            }
        }
    )*};
}

macro_rules! growth {
    (growing type) => {
        u32
    };
    (growing value) => {
        size_of::<Self>() as u32
    };
    (frozen type) => {
        ()
    };
    (frozen value) => {
        ()
    };
}

/// Declares enums that cross as their variant's place.
macro_rules! choices {
    ($($(#[$doc:meta])* $name:ident { $($(#[$variant_doc:meta])* $variant:ident)* })*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum $name {
            $($variant),*
        }

        impl surefoot_boundary::Code for $name {
            const ALL: &[Self] = &[$(Self::$variant),*];
            const NAMES: &[&str] = &[$(stringify!($variant)),*];
        }

        impl $crate::cross::Choice for $name {
            const NAME: &str = stringify!($name);
            const DOC: &[&str] = &[$(stringify!($doc)),*];
            const DOCS: &[&[&str]] = &[$(&[$(stringify!($variant_doc)),*]),*];
        }
    )*};
}

/// Declares a section of exported functions. Each gets an error as its last argument, returns a status, and lets no panic out.
macro_rules! api {
    ($title:literal; $($(#[$doc:meta])* fn $name:ident($($argument:ident: $type:ty),* $(,)?) $body:block)*) => {
        $(
            #[unsafe(export_name = concat!("surefoot_", stringify!($name)))]
            extern "C" fn $name($($argument: $type,)* error: $crate::pointers::Out<$crate::status::Report>) -> $crate::status::Code {
                $crate::status::answer(error, || $body)
            }
        )*

        pub(crate) fn declare(header: &mut $crate::header::Header) {
            header.section($title);
            $(
                let arguments = vec![$(header.variable::<$type>(stringify!($argument))),*];
                header.function(stringify!($name), &[$(stringify!($doc)),*], arguments);
            )*
        }
    };
}

pub(crate) use {api, choices, growth, records};
