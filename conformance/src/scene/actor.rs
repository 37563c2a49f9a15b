//! The character that a scene's trace follows.

use serde::Deserialize;
use serde_json::{Map, Value};
use surefoot_core::{CapsuleSize, Config, Snapshot};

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
    pub snapshot: Option<Snapshot>,
    /// None, if `config` is a whole settings file and stands alone.
    keys: Option<Keys>,
    /// Every other setting.
    pub config: Config,
}

/// The settings that a character has keys of its own for.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Keys {
    capsule: CapsuleSize,
    mass: f32,
    speed: f32,
    jump_speed: f32,
    max_slope_deg: f32,
    step_height: f32,
    coyote_time: f32,
    jump_buffer: f32,
}

impl Actor {
    pub fn config(&self) -> Config {
        let Some(keys) = self.keys else { return self.config };
        self.config
            .with_capsule(keys.capsule)
            .with_mass(keys.mass)
            .with_speed(keys.speed)
            .with_max_slope_degrees(keys.max_slope_deg)
            .with_step_height(keys.step_height)
            .with_jump(self.config.jump.with_coyote_time(keys.coyote_time).with_buffer_time(keys.jump_buffer))
            .with_jump_speed(keys.jump_speed)
    }

    /// Refuses a setting under `config` that one of the character's own keys would override with something else.
    fn check_doubles(&self, given: &Value) -> Result<(), String> {
        let ours = serde_json::json!(self.config());
        for (path, key) in DOUBLES {
            let value = given.pointer(path);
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
    snapshot: Option<Snapshot>,
    radius: Option<f32>,
    height: Option<f32>,
    mass: Option<f32>,
    speed: Option<f32>,
    jump_speed: Option<f32>,
    max_slope_deg: Option<f32>,
    step_height: Option<f32>,
    coyote_time: Option<f32>,
    jump_buffer: Option<f32>,
    #[serde(default)]
    config: Map<String, Value>,
}

impl ActorFile {
    /// All of the keys, or none if they `may_lack`.
    fn keys(&self, may_lack: bool) -> Result<Option<Keys>, String> {
        macro_rules! take {
            ($($key:ident)*) => {{
                if may_lack $(&& self.$key.is_none())* {
                    return Ok(None);
                }
                [$(self.$key.ok_or(concat!("missing field `", stringify!($key), "`"))?),*]
            }};
        }
        let [radius, height, mass, speed, jump_speed, max_slope_deg, step_height, coyote_time, jump_buffer] =
            take!(radius height mass speed jump_speed max_slope_deg step_height coyote_time jump_buffer);
        let capsule = CapsuleSize::from_total_height(radius, height);
        Ok(Some(Keys {
            capsule,
            mass,
            speed,
            jump_speed,
            max_slope_deg,
            step_height,
            coyote_time,
            jump_buffer,
        }))
    }
}

impl TryFrom<ActorFile> for Actor {
    type Error = String;

    fn try_from(mut file: ActorFile) -> Result<Self, String> {
        let given = Value::Object(file.config.clone());
        // A whole settings file has them all, whether its author cared or not.
        let is_whole = DOUBLES.iter().all(|(path, _)| given.pointer(path).is_some());
        let keys = file.keys(is_whole)?;
        // The limits of other settings follow the capsule. A bad one is reported when the scene is checked.
        if let Some(keys) = keys.filter(|keys| Config::new().with_capsule(keys.capsule).validate().is_ok()) {
            file.config.insert("capsule".to_owned(), serde_json::json!(keys.capsule));
        }
        let config =
            Config::deserialize(file.config).map_err(|error| format!("character.config: {error}"))?;
        let actor = Self { feet: file.feet, snapshot: file.snapshot, keys, config };
        if is_whole { Ok(actor) } else { actor.check_doubles(&given).map(|()| actor) }
    }
}
