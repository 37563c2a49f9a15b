//! Settings as a value that a program can copy.

use surefoot_boundary::Numbers;

use crate::declare::{CType, records};
use crate::header::Header;
use crate::pointers::In;
use crate::status::{Outcome, Status, fail};

/// Over twice as many as there are with every move on.
const CAPACITY: usize = 510;

/// Their count, and then the numbers. With none, the settings are the defaults.
#[repr(transparent)]
#[derive(Clone, Copy)]
pub(crate) struct Row([f32; CAPACITY + 1]);

impl CType for Row {
    fn name(header: &mut Header) -> String {
        header.plain(
            "ConfigData",
            "Only the library reads this, and only the release that wrote it.",
            &format!("typedef struct @ {{\n    float numbers[{}];\n}} @;", CAPACITY + 1),
        )
    }

    fn literal(self) -> String {
        "{{0}}".into()
    }
}

records! {
    /// A character's settings, which start as the defaults. Copy them freely. Their keys are at the end of this header.
    growing Config {
        opaque: Row = Row([0.0; CAPACITY + 1]),
    }
}

struct Cursor(Row, usize);

impl Numbers for Cursor {
    fn number(&mut self) -> f64 {
        self.1 += 1;
        self.0.0.get(self.1).map_or(0.0, |&number| number.into())
    }

    fn put_number(&mut self, number: f64) -> &mut Self {
        self.1 += 1;
        (self.0.0[0], self.0.0[self.1]) = (self.1 as f32, number as f32);
        self
    }
}

impl From<surefoot_core::Config> for Config {
    fn from(config: surefoot_core::Config) -> Self {
        Self { opaque: Cursor(Self::default().opaque, 0).put(config).0, ..Self::default() }
    }
}

impl In<Config> {
    pub fn settings(self) -> Outcome<surefoot_core::Config> {
        let mut cursor = Cursor(self.get("config")?.opaque, 0);
        if cursor.0.0[0] == 0.0 {
            return Ok(surefoot_core::Config::new());
        }
        match cursor.get() {
            config if cursor.1 as f32 == cursor.0.0[0] => Ok(config),
            _ => fail(
                Status::InvalidValue,
                "`config` must be one that this library has written, or its initialiser",
            ),
        }
    }
}
