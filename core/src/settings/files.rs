//! Settings in TOML, RON and JSON files.

use std::fs;
use std::path::Path;

use crate::Config;

/// A text format for settings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// TOML.
    Toml,
    /// RON. `Some(…)` may be left out.
    Ron,
    /// JSON.
    Json,
}

/// Why settings could not be read or written: a sentence that names the file and the key.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct FileError(String);

fn fail(error: impl ToString) -> FileError {
    FileError(error.to_string())
}

impl Format {
    /// That of a file, by the end of its name.
    #[doc(hidden)]
    pub fn of(path: &Path) -> Result<Self, FileError> {
        match path.extension().map(|extension| extension.to_string_lossy().to_lowercase()).as_deref() {
            Some("toml") => Ok(Self::Toml),
            Some("ron") => Ok(Self::Ron),
            Some("json") => Ok(Self::Json),
            _ => Err(fail("the file's name must end in .toml, .ron or .json")),
        }
    }
}

impl Config {
    /// Reads settings from text. What it leaves out keeps its default.
    ///
    /// # Errors
    /// If the text is not well formed, has an unknown key, or holds a value that is not allowed.
    pub fn from_text(text: &str, format: Format) -> Result<Self, FileError> {
        let text = text.trim_start_matches('\u{feff}');
        let ron = ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME);
        match format {
            Format::Toml => {
                let table = toml::Deserializer::parse(text).map_err(fail)?;
                // The message names the key. The place that `toml` adds to it would be the start of the file.
                serde::Deserialize::deserialize(table).map_err(|error| fail(error.message().trim_end()))
            }
            Format::Ron => ron.from_str(text).map_err(fail),
            Format::Json => serde_json::from_str(text).map_err(fail),
        }
    }

    /// Every setting, as text.
    ///
    /// # Errors
    /// If [`validate`](Self::validate) refuses the settings, which could then not be read back.
    pub fn to_text(&self, format: Format) -> Result<String, FileError> {
        self.validate().map_err(fail)?;
        match format {
            Format::Toml => toml::to_string(self).map_err(fail),
            Format::Ron => ron::ser::to_string_pretty(self, ron::ser::PrettyConfig::new()).map_err(fail),
            Format::Json => serde_json::to_string_pretty(self).map_err(fail),
        }
    }

    /// Reads settings from a UTF-8 file, in the format that its extension names.
    ///
    /// # Errors
    /// If it cannot be read, or as [`from_text`](Self::from_text).
    pub fn load(path: impl AsRef<Path>) -> Result<Self, FileError> {
        in_file(path.as_ref(), |path, format| {
            Self::from_text(&fs::read_to_string(path).map_err(fail)?, format)
        })
    }

    /// Writes settings to a file, in the format that its extension names.
    ///
    /// # Errors
    /// If it cannot be written, or as [`to_text`](Self::to_text). An old file is left whole then.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), FileError> {
        in_file(path.as_ref(), |path, format| {
            let (text, draft) = (self.to_text(format)?, path.with_added_extension("part"));
            let written = fs::write(&draft, text).and_then(|()| fs::rename(&draft, path));
            written.inspect_err(|_| drop(fs::remove_file(&draft))).map_err(fail)
        })
    }
}

fn in_file<T>(path: &Path, work: impl FnOnce(&Path, Format) -> Result<T, FileError>) -> Result<T, FileError> {
    Format::of(path)
        .and_then(|format| work(path, format))
        .map_err(|error| fail(format!("{}: {error}", path.display())))
}
