//! A character.

use surefoot_core::*;
use wasm_bindgen::prelude::*;

use crate::bridge::{Backend, Bridge, id_number};
use crate::input::read_input;
use crate::numbers::{flatten, index_in, vector};

const MODES: [Mode; 14] = {
    use Mode::*;
    [
        Ground, Air, Dash, WallSlide, Mantle, Ladder, Swim, RootMotion, MoveTo, Fly, Noclip, Slide, Hang,
        WallRun,
    ]
};
const JUMP_STATES: [JumpState; 3] = [JumpState::Grounded, JumpState::Jumping, JumpState::Falling];
const FOOTINGS: [Footing; 3] = [Footing::Grounded, Footing::TooSteep, Footing::Airborne];
/// The events that carry nothing. Those that do come after them: mode ended, mode began, landed.
const EVENTS: [Event; 13] = {
    use Event::*;
    [
        Crouched,
        StoodUp,
        SprintBegan,
        SprintEnded,
        Jumped,
        AirJumped,
        WallJumped,
        DroppedDown,
        LeftGround,
        HitHead,
        Crushed,
        StoppedAtLedge,
        Arrived,
    ]
};

type Answer<T = ()> = std::result::Result<T, JsError>;

#[wasm_bindgen]
pub struct RawCharacter(Character);

#[wasm_bindgen(js_name = presetJson)]
pub fn preset_json(index: usize) -> Answer<String> {
    let presets = [Config::platformer(), Config::shooter(), Config::quake()];
    Ok(serde_json::to_string(presets.get(index).unwrap_or(&presets[0]))?)
}

#[wasm_bindgen]
impl RawCharacter {
    #[wasm_bindgen(constructor)]
    pub fn spawn(bridge: &Bridge, config: &str, feet: &[f64]) -> Answer<Self> {
        let config: Config = serde_json::from_str(config)?;
        Ok(Self(Character::spawn(&mut Backend(bridge), config, vector(feet))?))
    }

    pub fn despawn(self, bridge: &Bridge) -> Answer {
        Ok(self.0.despawn(&mut Backend(bridge))?)
    }

    pub fn body(&self) -> f64 {
        id_number(Some(self.0.body()))
    }

    pub fn config(&self) -> Answer<String> {
        Ok(serde_json::to_string(self.0.config())?)
    }

    pub fn configure(&mut self, bridge: &Bridge, config: &str) -> Answer {
        let config: Config = serde_json::from_str(config)?;
        Ok(self.0.set_config(&mut Backend(bridge), config)?)
    }

    /// Returns a kind and a value for each event.
    pub fn update(&mut self, bridge: &Bridge, input: &[f64], dt: f32) -> Answer<Vec<f64>> {
        let numbers = |event| match (event, EVENTS.len() as f64) {
            (Event::ModeEnded(mode), first) => [first, index_in(&MODES, mode)],
            (Event::ModeBegan(mode), first) => [first + 1.0, index_in(&MODES, mode)],
            (Event::Landed { impact_speed }, first) => [first + 2.0, impact_speed.into()],
            _ => [index_in(&EVENTS, event), 0.0],
        };
        Ok(self.0.update(&mut Backend(bridge), &read_input(input), dt)?.iter().flat_map(numbers).collect())
    }

    pub fn sync(&mut self, bridge: &Bridge) -> Answer {
        Ok(self.0.sync(&Backend(bridge))?)
    }

    pub fn teleport(&mut self, bridge: &Bridge, feet: &[f64]) -> Answer {
        Ok(self.0.teleport(&mut Backend(bridge), vector(feet))?)
    }

    pub fn knockback(&mut self, velocity: &[f64]) -> Answer {
        Ok(self.0.knockback(vector(velocity))?)
    }

    pub fn launch(&mut self, velocity: &[f64]) -> Answer {
        Ok(self.0.launch(vector(velocity))?)
    }

    #[wasm_bindgen(js_name = moveTo)]
    pub fn move_to(&mut self, target: &[f64], seconds: f32, arc_height: f32, body: Option<f64>) -> Answer {
        let mut order = MoveTo::new(vector(target), seconds).with_arc_height(arc_height);
        order.body = body.map(|id| BodyId(id as u64));
        Ok(self.0.move_to(order)?)
    }

    pub fn face(&mut self, direction: &[f64]) -> Answer {
        Ok(self.0.set_facing(vector(direction))?)
    }

    pub fn pose(&self, alpha: f32) -> Vec<f64> {
        let Pose { center, feet, eye, up, height, .. } = self.0.pose(alpha);
        flatten(&[center, feet, eye, up], &[height.into()])
    }

    pub fn state(&self) -> Vec<f64> {
        let (hero, ground) = (&self.0, self.0.ground());
        let [point, normal] =
            ground.contact.map(|contact| [contact.point, contact.normal]).unwrap_or_default();
        let rest = [
            index_in(&JUMP_STATES, hero.jump_state()),
            index_in(&MODES, hero.mode()),
            hero.is_crouching().into(),
            hero.is_sprinting().into(),
            hero.air_time().into(),
            index_in(&FOOTINGS, ground.footing),
            ground.contact.map_or(0.0, |contact| contact.distance.into()),
            id_number(ground.contact.and_then(|contact| contact.surface.body)),
            hero.is_at_ledge().into(),
            hero.has_arrived().into(),
        ];
        let made = hero.root_motion_made();
        flatten(&[hero.velocity(), hero.relative_velocity(), hero.facing(), made, point, normal], &rest)
    }
}
