use surefoot_boundary::{Access, Setting, preset};

use super::*;
use crate::settings::Config;

crate::declare::choices! {
    /// A text format for settings.
    FormatKind { Toml Ron Json }
}

impl Coded<FormatKind> {
    fn format(self) -> Outcome<Format> {
        Ok([Format::Toml, Format::Ron, Format::Json][self.get()? as usize])
    }
}

fn access(config: &mut surefoot_core::Config, key: Text, access: Access) -> Outcome<Option<f64>> {
    let key = key.text("key")?;
    config.access(key, access).or_else(|refusal| fail(Status::InvalidValue, refusal.explain(key, access)))
}

fn change(config: Out<Config>, key: Text, change: Access) -> Outcome {
    let mut settings = config.read_only().settings()?;
    access(&mut settings, key, change)?;
    config.place("config").map(|place| place.put(settings.into()))
}

fn read<T>(result: Result<T, FileError>) -> Outcome<T> {
    result.or_else(|error| fail(Status::InvalidValue, error))
}

api! { "Settings";
    /// Fills in the settings that are called "default", "shooter", "platformer", "quake" or "crowd".
    fn config_preset(config: Out<Config>, name: Text) {
        let (place, name) = (config.place("config")?, name.text("name")?);
        let unknown = || fail(Status::InvalidValue, format!("the preset is `{name}`, but must be default, shooter, platformer, quake or crowd"));
        preset(name).map_or_else(unknown, Ok).map(|settings| place.put(settings.into()))
    }

    /// Sets one setting by its key, such as "jump.coyote_time". A flag, or a move such as "dash", is 1 for on and 0 for off. A key
    /// within a move turns that on. Ranges are checked when a character is given the settings.
    fn config_set(config: Out<Config>, key: Text, value: f64) {
        change(config, key, Access::Set(value))
    }

    /// Leaves out a setting that is optional, such as "feel.acceleration".
    fn config_unset(config: Out<Config>, key: Text) {
        change(config, key, Access::Unset)
    }

    /// Reads one setting. It gives SUREFOOT_NOTHING for one that is unset, or is in a move that is off.
    fn config_get(config: In<Config>, key: Text, value: Out<f64>) {
        let place = value.place("value")?;
        access(&mut config.settings()?, key, Access::Get)?.map(|value| place.put(value)).ok_or(NOTHING)
    }

    /// Checks that a character can have these settings.
    fn config_validate(config: In<Config>) {
        Ok(config.settings()?.validate()?)
    }

    /// Reads settings from text. What that leaves out has its default.
    fn config_from_text(config: Out<Config>, text: Text, format: Coded<FormatKind>) {
        let settings = read(surefoot_core::Config::from_text(text.text("text")?, format.format()?))?;
        config.place("config").map(|place| place.put(settings.into()))
    }

    /// Reads settings from a file that ends in .toml, .ron or .json, such as the playground saves.
    fn config_load(config: Out<Config>, path: Text) {
        let settings = read(surefoot_core::Config::load(path.text("path")?))?;
        config.place("config").map(|place| place.put(settings.into()))
    }

    /// Writes every setting as text, with a zero at its end that `length` counts. With a null `text`, it only tells the length.
    fn config_to_text(config: In<Config>, format: Coded<FormatKind>, text: Out<Char>, capacity: usize, length: Out<usize>) {
        put_bytes((read(config.settings()?.to_text(format.format()?))? + "\0").as_bytes(), text, capacity, length)
    }
}
