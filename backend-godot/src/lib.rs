//! Surefoot as an addon for Godot 4. The documentation of the classes is their help in the editor, and docs/godot.md is the guide.
//!
//! | Module | Job |
//! | --- | --- |
//! | `physics` | The backend: Godot's bodies as a source of shapes, and the capsule of a character |
//! | `actor`, `clock` | A character in a running game, and when it ticks |
//! | `node` | The nodes that a user adds |
//! | `script` | The resources and the values that scripts handle, which are made from the declarations in `boundary` |

mod actor;
mod clock;
mod convert;
#[cfg(feature = "kit")]
mod kit;
mod node;
mod physics;
mod script;
mod snapshot;

use godot::prelude::*;

/// What a call of a script's gives, with the message for its error.
type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

struct Surefoot;

#[gdextension]
// SAFETY: scripts reach the library only through its classes, whose calls check their thread and their borrows.
unsafe impl ExtensionLibrary for Surefoot {
    fn on_stage_init(stage: InitStage) {
        match stage {
            InitStage::Scene => script::register_properties(),
            InitStage::Editor => script::register_help(),
            _ => {}
        }
    }
}
