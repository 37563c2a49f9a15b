//! What the settings consist of, and access to each by its name. All of it comes from the core's own lists of their fields.

use surefoot_core::*;

use crate::{Code, Flat, Numbers};

/// What a setting is.
#[derive(Clone, Debug)]
pub enum Kind {
    /// Any number.
    Number,
    /// A whole number from 0 to 255.
    Count,
    /// True or false.
    Flag,
    /// Three numbers: `x`, `y` and `z`.
    Vector,
    /// One of an enum's variants, by their names in Rust.
    OneOf(&'static [&'static str]),
    /// One number, under one of these names.
    Either(&'static [&'static str]),
    /// One that can be left out.
    Optional(Box<Kind>),
    /// A struct: its name, its defaults as a row of numbers, and its fields.
    Group(&'static str, Vec<f64>, Vec<Field>),
}

/// A field of a group of settings.
#[derive(Clone, Debug)]
pub struct Field {
    /// Its name.
    pub name: &'static str,
    /// Its documentation, for [`prose`](crate::prose).
    pub doc: &'static [&'static str],
    /// What it is.
    pub kind: Kind,
}

/// What is done to a setting. Flags and groups are 1 for on and 0 for off, and an enum's variant is its place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Access {
    /// Reads it.
    Get,
    /// Writes it, and turns on the groups that it is in.
    Set(f64),
    /// Leaves out one that is optional.
    Unset,
}

/// Why an [`Access`] was refused.
#[derive(Clone, Debug, PartialEq)]
pub enum Refusal {
    /// The key has to go on with one of these names, or to end if there are none.
    Key(&'static [&'static str]),
    /// The value must be this.
    Value(&'static str),
}

impl Refusal {
    /// A sentence that names the key and what is allowed.
    pub fn explain(&self, key: &str, access: Access) -> String {
        match (self, access) {
            (Self::Key([]), _) => format!("there is no setting `{key}`: the key goes on past a value"),
            (Self::Key(names), _) => {
                format!("there is no setting `{key}`: expected one of {}", names.join(", "))
            }
            (Self::Value(allowed), Access::Set(value)) => format!("{key} is {value}, but must be {allowed}"),
            (Self::Value(allowed), _) => format!("{key} cannot be unset: it must be {allowed}"),
        }
    }
}

type Accessed = std::result::Result<Option<f64>, Refusal>;

/// A setting, or a group of them.
pub trait Setting: Flat + Copy {
    /// Whether it is a group, which is on or off if it is optional.
    const IS_GROUP: bool = false;

    /// What it is.
    fn kind() -> Kind;

    /// What an optional one starts as.
    fn blank() -> Self {
        Row::default().get()
    }

    /// Gets or changes the part that `key` names, such as `jump.coyote_time`. Returns its value, if it has one.
    ///
    /// # Errors
    /// An unknown key, or a value that its type cannot hold. Nothing is changed then.
    fn access(&mut self, key: &str, access: Access) -> Accessed;
}

/// A row that grows, and is all zeros beyond its end.
#[derive(Default)]
struct Row(std::collections::VecDeque<f64>);

impl Numbers for Row {
    fn number(&mut self) -> f64 {
        self.0.pop_front().unwrap_or(0.0)
    }

    fn put_number(&mut self, number: f64) -> &mut Self {
        self.0.push_back(number);
        self
    }
}

fn row_of(value: impl Flat) -> Vec<f64> {
    std::mem::take(&mut Row::default().put(value).0).into()
}

fn split(key: &str) -> (&str, &str) {
    key.split_once('.').unwrap_or((key, ""))
}

macro_rules! leaves {
    ($($type:ty: $kind:expr, $allowed:literal;)*) => {$(
        impl Setting for $type {
            fn kind() -> Kind {
                $kind
            }

            fn access(&mut self, key: &str, access: Access) -> Accessed {
                match access {
                    _ if !key.is_empty() => return Err(Refusal::Key(&[])),
                    Access::Get => {}
                    Access::Set(value) => {
                        let new: Self = Row([value].into()).get();
                        let holds = (value as f32).is_finite() && row_of(new)[0] as f32 == value as f32;
                        *self = holds.then_some(new).ok_or(Refusal::Value($allowed))?;
                    }
                    Access::Unset => return Err(Refusal::Value($allowed)),
                }
                Ok(Some(row_of(*self)[0]))
            }
        }
    )*};
}

leaves! {
    f32: Kind::Number, "a finite number";
    u8: Kind::Count, "a whole number from 0 to 255";
    bool: Kind::Flag, "0 or 1";
    Momentum: Kind::OneOf(Momentum::NAMES), "a whole number from 0 to 3";
}

/// [`Setting::access`] to the one of `values` that the key names.
fn access_one<const N: usize>(
    values: &mut [f32; N],
    names: &'static [&'static str; N],
    key: &str,
    access: Access,
) -> Accessed {
    values[names.iter().position(|&name| name == key).ok_or(Refusal::Key(names))?].access("", access)
}

impl Setting for Vector {
    fn kind() -> Kind {
        Kind::Vector
    }

    fn access(&mut self, key: &str, access: Access) -> Accessed {
        access_one(self.as_mut(), &["x", "y", "z"], key, access)
    }
}

impl<T: Setting> Setting for Option<T> {
    fn kind() -> Kind {
        Kind::Optional(Box::new(T::kind()))
    }

    fn access(&mut self, key: &str, access: Access) -> Accessed {
        if key.is_empty() && (T::IS_GROUP || access == Access::Unset) {
            let mut is_on = self.is_some() && access != Access::Unset;
            let value = if access == Access::Unset { None } else { is_on.access("", access)? };
            *self = is_on.then(|| self.unwrap_or_else(T::blank));
            return Ok(value);
        }
        let mut inner = self.unwrap_or_else(T::blank);
        let value = inner.access(key, access)?;
        if self.is_some() || matches!(access, Access::Set(_)) {
            *self = Some(inner);
        }
        Ok(value.filter(|_| self.is_some()))
    }
}

const STRENGTHS: &[&str; 2] = &["speed", "height"];

impl Flat for JumpStrength {
    fn read(row: &mut impl Numbers) -> Self {
        if row.get() { Self::Height(row.get()) } else { Self::Speed(row.get()) }
    }

    fn write(self, row: &mut impl Numbers) {
        let (Self::Speed(value) | Self::Height(value)) = self;
        row.put(matches!(self, Self::Height(_))).put(value);
    }
}

impl Setting for JumpStrength {
    fn kind() -> Kind {
        Kind::Either(STRENGTHS)
    }

    fn access(&mut self, key: &str, access: Access) -> Accessed {
        let (Self::Speed(old) | Self::Height(old)) = *self;
        let value = access_one(&mut [old; 2], STRENGTHS, key, access)?;
        if let Access::Set(new) = access {
            *self = if key == "height" { Self::Height(new as f32) } else { Self::Speed(new as f32) };
        }
        Ok(value.filter(|_| matches!(self, Self::Height(_)) == (key == "height")))
    }
}

impl Flat for CapsuleSize {
    fn read(row: &mut impl Numbers) -> Self {
        Self::from_total_height(row.get(), row.get())
    }

    fn write(self, row: &mut impl Numbers) {
        row.put(self.radius()).put(self.total_height());
    }
}

impl Setting for CapsuleSize {
    fn kind() -> Kind {
        let fields = vec![
            Field { name: "radius", doc: &["\"The capsule's radius in metres.\""], kind: Kind::Number },
            Field {
                name: "total_height",
                doc: &["\"From the feet to the top of the head, in metres.\""],
                kind: Kind::Number,
            },
        ];
        Kind::Group("CapsuleSize", row_of(Self::default()), fields)
    }

    fn access(&mut self, key: &str, access: Access) -> Accessed {
        let mut values = [self.radius(), self.total_height()];
        let value = access_one(&mut values, &["radius", "total_height"], key, access)?;
        *self = Self::from_total_height(values[0], values[1]);
        Ok(value)
    }
}

macro_rules! group {
    (() $name:ident { $($(#[$doc:meta])* $field:ident: $type:ty,)* }) => {
        impl Flat for $name {
            fn read(row: &mut impl Numbers) -> Self {
                let mut group = Self::default();
                $(group.$field = row.get();)*
                group
            }

            fn write(self, row: &mut impl Numbers) {
                $(row.put(self.$field);)*
            }
        }

        impl Setting for $name {
            const IS_GROUP: bool = true;

            fn kind() -> Kind {
                let fields = vec![$(Field { name: stringify!($field), doc: &[$(stringify!($doc)),*], kind: <$type>::kind() }),*];
                Kind::Group(stringify!($name), row_of(Self::default()), fields)
            }

            fn blank() -> Self {
                Self::default()
            }

            fn access(&mut self, key: &str, access: Access) -> Accessed {
                match split(key) {
                    $((stringify!($field), rest) => self.$field.access(rest, access),)*
                    _ => Err(Refusal::Key(&[$(stringify!($field)),*])),
                }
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

/// The settings that are called `default`, `shooter`, `platformer`, `quake` or `crowd`.
pub fn preset(name: &str) -> Option<Config> {
    Some(match name {
        "default" => Config::new(),
        "shooter" => Config::shooter(),
        "platformer" => Config::platformer(),
        "quake" => Config::quake(),
        "crowd" => Config::crowd(),
        _ => return None,
    })
}
