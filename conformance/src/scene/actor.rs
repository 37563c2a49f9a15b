//! The character that a scene's trace follows.

use serde::Deserialize;
use serde_json::{Map, Value};
use surefoot_core::{CapsuleSize, Config};

/// Each setting that the character has a key of its own for: its place under `config`, and that key.
const DOUBLES: [(&str, &str); 8] = [
    ("/capsule", "`radius` and `height`"),
    ("/mass", "`mass`"),
    ("/speed", "`speed`"),
    ("/max_slope_degrees", "`max_slope_deg`"),
    ("/step_height", "`step_height`"),
    ("/jump/strength", "`jump_speed`"),
    ("/jump/coyote_time", "`coyote_time`"),
    ("/jump/buffer_time", "`jump_buffer`"),
];

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "ActorFile")]
pub(crate) struct Actor {
    pub feet: [f32; 3],
    capsule: CapsuleSize,
    mass: f32,
    speed: f32,
    jump_speed: f32,
    max_slope_deg: f32,
    step_height: f32,
    coyote_time: f32,
    jump_buffer: f32,
    /// Every other setting.
    pub config: Config,
}

impl Actor {
    pub fn config(&self) -> Config {
        self.config
            .with_capsule(self.capsule)
            .with_mass(self.mass)
            .with_speed(self.speed)
            .with_max_slope_degrees(self.max_slope_deg)
            .with_step_height(self.step_height)
            .with_jump(self.config.jump.with_coyote_time(self.coyote_time).with_buffer_time(self.jump_buffer))
            .with_jump_speed(self.jump_speed)
    }

    /// Refuses a setting under `config` that one of the character's own keys would override with something else.
    fn check_doubles(&self, given: &Value) -> Result<(), String> {
        let (ours, found) = (serde_json::json!(self.config()), DOUBLES.map(|(path, _)| given.pointer(path)));
        // A whole settings file has them all, whether its author cared or not.
        if found.iter().all(Option::is_some) {
            return Ok(());
        }
        for ((path, key), value) in DOUBLES.into_iter().zip(found) {
            let is_ours = |value: &Value| ours.pointer(path).is_some_and(|own| agrees(value, own));
            if let Some(value) = value.filter(|value| !value.is_null() && !is_ours(value)) {
                let path = path.replace('/', ".");
                return Err(format!(
                    "character.config{path} is {value}, but must be left out or agree with the character's {key}"
                ));
            }
        }
        Ok(())
    }
}

/// Whether all that `given` says is so in `other`.
fn agrees(given: &Value, other: &Value) -> bool {
    match given.as_object() {
        Some(fields) => fields.iter().all(|(key, value)| agrees(value, &other[key])),
        None => given.as_f64().zip(other.as_f64()).is_some_and(|(a, b)| a as f32 == b as f32),
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ActorFile {
    feet: [f32; 3],
    radius: f32,
    height: f32,
    mass: f32,
    speed: f32,
    jump_speed: f32,
    max_slope_deg: f32,
    step_height: f32,
    coyote_time: f32,
    jump_buffer: f32,
    #[serde(default)]
    config: Map<String, Value>,
}

impl TryFrom<ActorFile> for Actor {
    type Error = String;

    fn try_from(mut file: ActorFile) -> Result<Self, String> {
        let ActorFile {
            feet,
            mass,
            speed,
            jump_speed,
            max_slope_deg,
            step_height,
            coyote_time,
            jump_buffer,
            ..
        } = file;
        let capsule = CapsuleSize::from_total_height(file.radius, file.height);
        let given = Value::Object(file.config.clone());
        // The limits of other settings follow the capsule. A bad one is reported when the scene is checked.
        if Config::new().with_capsule(capsule).validate().is_ok() {
            file.config.insert("capsule".to_owned(), serde_json::json!(capsule));
        }
        let config =
            Config::deserialize(file.config).map_err(|error| format!("character.config: {error}"))?;
        let actor = Self {
            feet,
            capsule,
            mass,
            speed,
            jump_speed,
            max_slope_deg,
            step_height,
            coyote_time,
            jump_buffer,
            config,
        };
        actor.check_doubles(&given).map(|()| actor)
    }
}
