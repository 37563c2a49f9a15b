//! Writes the TypeScript that reads and writes each of the boundary's enums and structs.

use surefoot_boundary::*;
use surefoot_core::*;

use crate::typescript::numbers;

type Position = Vector;

/// How a type is spelt in TypeScript.
struct Spelling {
    /// The type that is read, and that which can be written.
    types: [String; 2],
    /// The expression that reads it from `slots`, and the statement that writes `@`.
    read: String,
    put: String,
    /// What a value with these numbers is written as.
    literal: fn(&[f64]) -> String,
}

trait Spelt {
    fn spelling() -> Spelling;
}

macro_rules! leaves {
    ($($($type:ty),+: $types:expr, $read:literal, $put:literal, $literal:expr;)*) => {$($(
        impl Spelt for $type {
            fn spelling() -> Spelling {
                Spelling { types: $types.map(String::from), read: $read.into(), put: $put.into(), literal: $literal }
            }
        }
    )+)*};
}

leaves! {
    f32, u8, BodyId, ColliderId: ["number"; 2], "slots.number()", "slots.put(@);", |numbers| numbers[0].to_string();
    bool: ["boolean"; 2], "slots.flag()", "slots.putFlag(@);", |numbers| (numbers[0] == 1.0).to_string();
    Vector: ["Vec3", "Vec3Like"], "slots.vector()", "slots.putVector(@);", |numbers| {
        if numbers == [0.0; 3] { "ZERO".into() } else { format!("{numbers:?}") }
    };
    Rotation: ["Quat"; 2], "slots.quaternion()", "slots.putQuaternion(@);", |numbers| format!("{numbers:?}");
}

impl<T: Spelt> Spelt for Option<T> {
    fn spelling() -> Spelling {
        let Spelling { types: [read_type, put_type], read, put, .. } = T::spelling();
        Spelling {
            types: [format!("{read_type} | undefined"), format!("{put_type} | null")],
            read: format!("slots.flag() ? {read} : undefined"),
            put: format!("slots.putFlag(@ != null);\n  if (@ != null) {put}"),
            literal: |_| String::new(),
        }
    }
}

/// `BodyKind` has the list `BODY_KINDS`.
fn list_of(name: &str) -> String {
    snake_case(name).to_uppercase() + "S"
}

macro_rules! spelt_enums {
    ($($(#[$doc:meta])* $name:ident $variants:tt)*) => {
        $(impl Spelt for $name {
            fn spelling() -> Spelling {
                let list = list_of(stringify!($name));
                Spelling {
                    types: [stringify!($name); 2].map(String::from),
                    read: format!("slots.oneOf({list})"),
                    put: format!("slots.putOneOf({list}, @);"),
                    literal: |numbers| format!("{:?}", snake_case($name::NAMES[numbers[0] as usize])),
                }
            }
        })*

        const ENUMS: &[(&str, &[&str])] = &[$((stringify!($name), $name::NAMES)),*];
    };
}

enums!(spelt_enums);

struct Member {
    name: String,
    spelling: Spelling,
    /// Unless it is needed.
    default: Option<Vec<f64>>,
}

fn camel_case(name: &str) -> String {
    let mut words = name.split('_');
    let first = words.next().unwrap_or_default().to_owned();
    words.fold(first, |name, word| name + &word[..1].to_uppercase() + &word[1..])
}

macro_rules! spelt_structs {
    ($(
        $(#[$doc:meta])* $growth:ident $name:ident = $blank:expr, needs $needs:tt
        { $($(#[$field_doc:meta])* $field:ident $(in $parent:ident)? $(as $alias:ident)?: $type:ty,)* }
    )*) => {
        $(impl Spelt for $name {
            fn spelling() -> Spelling {
                let name = stringify!($name);
                let types = ["Fields", "Like"].map(|suffix| format!("{name}{suffix}"));
                Spelling { types, read: format!("read{name}(slots)"), put: format!("put{name}(slots, @);"), literal: |_| "NONE".into() }
            }
        })*

        fn structs() -> String {
            [$(layout(stringify!($name), &[$(Member {
                name: camel_case([$(stringify!($alias),)? stringify!($field)][0]),
                spelling: <$type>::spelling(),
                default: stringify!($needs).split(|letter: char| !letter.is_alphabetic() && letter != '_').all(|name| name != stringify!($field))
                    .then(|| numbers(|slots| _ = slots.put($blank.$($parent.)?$field))),
            }),*])),*].concat()
        }
    };
}

structs!(spelt_structs);

fn layout(name: &str, members: &[Member]) -> String {
    let each = |line: &dyn Fn(&Member) -> String| members.iter().map(line).collect::<String>();
    let fields = each(&|Member { name, spelling, .. }| format!("  {name}: {};\n", spelling.types[0]));
    let like = each(&|Member { name, spelling: Spelling { types: [_, of], .. }, default }| match default {
        Some(_) => format!("  readonly {name}?: {of} | undefined;\n"),
        None => format!("  readonly {name}: {of};\n"),
    });
    let read = each(&|Member { name, spelling, .. }| format!("    {name}: {},\n", spelling.read));
    let refill =
        each(&|Member { name, spelling: Spelling { read, .. }, .. }| match read.strip_suffix("vector()") {
            Some(_) => format!("  slots.vector(into.{name});\n"),
            None => format!("  into.{name} = {read};\n"),
        });
    let put = each(&|Member { name, spelling, default }| {
        let default = default.as_deref().map(spelling.literal).filter(|literal| !literal.is_empty());
        let value = default.map_or(format!("value.{name}"), |default| format!("value.{name} ?? {default}"));
        format!("  {}\n", spelling.put.replace('@', &value))
    });
    format!(
        "export interface {name}Fields {{\n{fields}}}\nexport interface {name}Like {{\n{like}}}\n\
         export function read{name}(slots: Slots): {name}Fields {{\n  return {{\n{read}  }};\n}}\n\
         export function refill{name}(slots: Slots, into: {name}Fields): {name}Fields {{\n{refill}  return into;\n}}\n\
         export function put{name}(slots: Slots, value: {name}Like): Slots {{\n{put}  return slots;\n}}\n"
    )
}

pub fn generate() -> String {
    let enums = ENUMS.iter().map(|(name, variants)| {
        let (list, variants) =
            (list_of(name), variants.iter().map(|variant| snake_case(variant)).collect::<Vec<_>>());
        format!(
            "export const {list} = {variants:?} as const;\nexport type {name} = (typeof {list})[number];\n"
        )
    });
    enums.collect::<String>() + "const ZERO: Vec3 = [0, 0, 0];\nconst NONE = {};\n" + &structs()
}
