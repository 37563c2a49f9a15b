//! The settings as a resource. Each of the core's is a property, with its range, its unit and its help.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering};

use godot::classes::FileAccess;
use godot::prelude::*;
use godot::register::info::PropertyHint;
use surefoot_boundary::{Access, Kind, Setting, preset, prose};
use surefoot_core::{CapsuleSize, Config, Format};

use super::records::accessors;
use super::register::{Class, Property};
use super::value::Value;
use crate::Outcome;

/// The inspector has no empty number.
const UNSET: f64 = -1.0;
const PRESETS: &str = "default, shooter, platformer, quake or crowd";

struct Entry {
    /// The core's key, or those of a vector's parts.
    keys: Vec<String>,
    /// The places of the entries that turn on the groups which it is in.
    switches: Vec<usize>,
    is_optional: bool,
    /// Whether another entry says the same in other terms.
    is_alternative: bool,
    kind: Kind,
    name: String,
    help: String,
    heading: Option<(usize, String, String)>,
}

/// The plain settings come before the groups, as the inspector would put them into the last group.
fn list(entries: &mut Vec<Entry>, key: &str, help: &str, kind: &Kind, switches: &[usize]) {
    let name = key.replace('.', "_");
    let entry = |keys, name, kind: &Kind| Entry {
        keys,
        switches: switches.into(),
        is_optional: false,
        is_alternative: false,
        kind: kind.clone(),
        name,
        help: help.into(),
        heading: None,
    };
    let (inner, is_optional) =
        if let Kind::Optional(inner) = kind { (&**inner, true) } else { (kind, false) };
    match inner {
        Kind::Group(.., fields) => {
            let (first, mut switches) = (entries.len(), switches.to_vec());
            // Marks always count in Godot, where a conveyor is a property of any static body.
            if is_optional && key != "surfaces" {
                entries.push(entry(vec![key.into()], format!("{name}_enabled"), &Kind::Flag));
                switches.push(first);
            }
            let is_group = |kind: &Kind| {
                matches!(kind, Kind::Group(..))
                    || matches!(kind, Kind::Optional(inner) if matches!(**inner, Kind::Group(..)))
            };
            for field in [false, true]
                .into_iter()
                .flat_map(|wanted| fields.iter().filter(move |field| is_group(&field.kind) == wanted))
            {
                list(
                    entries,
                    format!("{key}.{}", field.name).trim_start_matches('.'),
                    &prose(field.doc, "-1"),
                    &field.kind,
                    &switches,
                );
            }
            let title = GString::from(key.rsplit('.').next().unwrap_or(key)).capitalize().to_string();
            entries[first].heading =
                (!key.is_empty()).then(|| (key.split('.').count(), title, format!("{name}_")));
        }
        Kind::Vector => {
            entries.push(entry(["x", "y", "z"].map(|axis| format!("{key}.{axis}")).into(), name, inner))
        }
        Kind::Either(names) => entries.extend(names.iter().map(|one| {
            let mut new = entry(vec![format!("{key}.{one}")], format!("{name}_{one}"), &Kind::Number);
            new.help += &format!(" Set its {}: the other becomes -1.", names.join(" or its "));
            Entry { is_optional: true, is_alternative: true, ..new }
        })),
        _ => entries.push(Entry { is_optional, ..entry(vec![key.into()], name, inner) }),
    }
}

static ENTRIES: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    let mut entries = Vec::new();
    list(&mut entries, "", "", &Config::kind(), &[]);
    entries
});

impl Entry {
    /// `config` with the groups on that it is in.
    fn within(&self, mut config: Config) -> Config {
        for key in self.switches.iter().map(|&switch| ENTRIES[switch].keys[0].as_str()).chain(["surfaces"]) {
            _ = config.access(key, Access::Set(1.0));
        }
        config
    }

    fn read(&self, config: Config) -> [f64; 3] {
        let (mut config, mut values) = (self.within(config), [0.0; 3]);
        for (key, value) in self.keys.iter().zip(&mut values) {
            // With as few digits as a float has, so that 0.1 is saved as that.
            let read = config
                .access(key, Access::Get)
                .ok()
                .flatten()
                .and_then(|value| (value as f32).to_string().parse().ok());
            *value = read.unwrap_or(UNSET);
        }
        values
    }

    /// The range that the core allows, which is found by asking it, and the unit that its documentation names.
    fn range(&self) -> String {
        let allows = |value: f64| {
            let mut config =
                self.within(Config::new().with_capsule(CapsuleSize::from_total_height(0.4, 2.5)));
            config.access(&self.keys[0], Access::Set(value)).is_ok() && config.validate().is_ok()
        };
        let least = [0.0, 0.001, 1.0].into_iter().find(|&least| allows(least) && !allows(least - 0.001));
        let most = [1.0, 90.0, 180.0].into_iter().find(|&most| allows(most - 0.01) && !allows(most + 0.01));
        let usual = (4.0 * self.read(Config::new())[0]).max(2.0).ceil();
        let units = [
            ("degrees a second", "°/s"),
            ("degrees", "°"),
            ("m/s²", "m/s²"),
            ("in m/s", "m/s"),
            ("1/s", "1/s"),
            ("metres", "m"),
            ("seconds", "s"),
            ("newtons", "N"),
            ("in kg", "kg"),
        ];
        let sentence = self.help.split(". ").next().unwrap_or_default();
        let of_alternative =
            self.is_alternative.then(|| if self.name.ends_with("speed") { "m/s" } else { "m" });
        let unit = of_alternative
            .or(units.into_iter().find(|(words, _)| sentence.contains(words)).map(|(_, unit)| unit));
        let from = if self.is_optional { UNSET } else { least.unwrap_or(0.0) };
        let open = [(most.is_none(), ",or_greater"), (allows(from - 1.0), ",or_less")]
            .map(|(is_open, word)| if is_open { word } else { "" });
        format!(
            "{from},{},0.001{}{}",
            most.unwrap_or(usual),
            open.concat(),
            unit.map(|unit| format!(",suffix:{unit}")).unwrap_or_default()
        )
    }
}

pub fn class() -> Class {
    let property = |entry: &Entry| {
        let (kind, hint) = match &entry.kind {
            Kind::Flag if entry.heading.is_some() => {
                (VariantType::BOOL, (PropertyHint::GROUP_ENABLE, String::new()))
            }
            Kind::Flag => (VariantType::BOOL, (PropertyHint::NONE, String::new())),
            Kind::Vector => (VariantType::VECTOR3, (PropertyHint::NONE, String::new())),
            Kind::Count => (VariantType::INT, (PropertyHint::RANGE, "0,255".into())),
            Kind::OneOf(names) => (VariantType::INT, (PropertyHint::ENUM, names.join(","))),
            _ => (VariantType::FLOAT, (PropertyHint::RANGE, entry.range())),
        };
        Property {
            name: entry.name.clone(),
            help: entry.help.clone(),
            kind,
            hint,
            heading: entry.heading.clone(),
        }
    };
    Class {
        name: SurefootConfig::class_id().to_string(),
        properties: ENTRIES.iter().map(property).collect(),
        is_stored: true,
    }
}

/// The settings of a [SurefootCharacter3D].
///
/// Characters can share them, and take a change at their next tick. A move such as the dash is off until its group is checked.
/// Where a number can be -1, that stands for a default which follows from other settings.
#[derive(GodotClass)]
#[class(tool, base = Resource)]
pub struct SurefootConfig {
    /// Pick one to replace all the settings by it.
    #[var(get, set, usage_flags = [EDITOR], hint = ENUM, hint_string = "Apply one:0,Default,Shooter,Platformer,Quake,Crowd")]
    preset: PhantomVar<i64>,
    values: Vec<[f64; 3]>,
    /// No two states of any settings have the same.
    pub version: u64,
    base: Base<Resource>,
}

fn next_version() -> u64 {
    static VERSIONS: AtomicU64 = AtomicU64::new(1);
    VERSIONS.fetch_add(1, Ordering::Relaxed)
}

fn values_of(config: Config) -> Vec<[f64; 3]> {
    ENTRIES.iter().map(|entry| entry.read(config)).collect()
}

#[godot_api]
impl IResource for SurefootConfig {
    fn init(base: Base<Resource>) -> Self {
        static DEFAULTS: LazyLock<Vec<[f64; 3]>> = LazyLock::new(|| values_of(Config::new()));
        Self { preset: PhantomVar::default(), values: DEFAULTS.clone(), version: next_version(), base }
    }
}

impl SurefootConfig {
    pub fn of(config: Config) -> Gd<Self> {
        let mut settings = Self::new_gd();
        settings.bind_mut().values = values_of(config);
        settings
    }

    /// They are not checked yet.
    pub fn config(&self) -> Outcome<Config> {
        let mut config = Config::new();
        for (entry, values) in ENTRIES.iter().zip(&self.values) {
            let is_on = entry.switches.iter().all(|&switch| self.values[switch][0] == 1.0);
            for (key, &value) in entry
                .keys
                .iter()
                .zip(values)
                .filter(|&(_, &value)| is_on && !(entry.is_optional && value == UNSET))
            {
                config
                    .access(key, Access::Set(value))
                    .map_err(|refusal| refusal.explain(key, Access::Set(value)))?;
            }
        }
        Ok(config)
    }

    fn changed(&mut self) {
        self.version = next_version();
        self.base_mut().emit_changed();
    }

    fn read(&self, place: usize) -> Variant {
        let Some((entry, &[x, y, z])) = ENTRIES.get(place).zip(self.values.get(place)) else {
            return Variant::nil();
        };
        match entry.kind {
            Kind::Flag => (x == 1.0).to_variant(),
            Kind::Count | Kind::OneOf(_) => (x as i64).to_variant(),
            Kind::Vector => Vector3::new(x as f32, y as f32, z as f32).to_variant(),
            _ => x.to_variant(),
        }
    }

    fn write(&mut self, place: usize, value: &Variant) -> Outcome {
        let entry = ENTRIES.get(place).ok_or("there is no such setting")?;
        let new: [f64; 3] = match entry.kind {
            Kind::Vector => surefoot_core::Vector::read(value)
                .map_err(|error| format!("{} {error}", entry.name))?
                .cast()
                .into(),
            _ => [
                value
                    .try_to_relaxed()
                    .map_err(|_| format!("{} is {value}, but must be a number", entry.name))?,
                0.0,
                0.0,
            ],
        };
        for (key, value) in entry.keys.iter().zip(new) {
            Config::new()
                .access(key, Access::Set(value))
                .map_err(|refusal| refusal.explain(&entry.name, Access::Set(value)))?;
        }
        if entry.is_alternative && new[0] != UNSET {
            ENTRIES
                .iter()
                .zip(&mut self.values)
                .filter(|(other, _)| other.is_alternative)
                .for_each(|(_, old)| old[0] = UNSET);
        }
        self.values[place] = new;
        self.changed();
        Ok(())
    }
}

fn made(config: Outcome<Config>) -> Option<Gd<SurefootConfig>> {
    config.map(SurefootConfig::of).inspect_err(|error| godot_error!("SurefootConfig: {error}")).ok()
}

accessors!(SurefootConfig {
    /// New settings as in the preset `"default"`, `"shooter"`, `"platformer"`, `"quake"` or `"crowd"`.
    #[func]
    fn from_preset(name: GString) -> Option<Gd<SurefootConfig>> {
        made(preset(&name.to_string()).ok_or_else(|| format!("the preset is `{name}`, but must be {PRESETS}").into()))
    }

    /// New settings from a file that ends in .toml, .ron or .json, such as Surefoot's playground saves.
    #[func]
    fn from_file(path: GString) -> Option<Gd<SurefootConfig>> {
        let read = || -> Outcome<Config> {
            let format = Format::of(path.to_string().as_ref())?;
            let file = FileAccess::open(&path, godot::classes::file_access::ModeFlags::READ).ok_or("it cannot be opened")?;
            Ok(Config::from_text(&file.get_as_text().to_string(), format)?)
        };
        made(read().map_err(|error| format!("{path}: {error}").into()))
    }

    #[func]
    fn get_preset(&self) -> i64 {
        0
    }

    #[func]
    fn set_preset(&mut self, number: i64) {
        let name = PRESETS.split([',', ' ']).filter(|word| preset(word).is_some()).nth((number as usize).wrapping_sub(1));
        if let Some(config) = name.and_then(preset) {
            self.values = values_of(config);
            self.changed();
            self.base_mut().notify_property_list_changed();
        }
    }
});
