//! The default policy, and how it gathers and loses speed.

use super::built_in::{ice, quake, take_off_uphill, traction};
use crate::settings::settings;
use crate::{Intent, JumpState, Result, Situation, Vector, VelocityPolicy};

settings! {
    /// How a character gathers and loses speed.
    FeelConfig in "feel." listed by feel_config_fields {
        /// How fast it speeds up and turns on the ground, in m/s². Default (`None`): at once.
        /// Too low, and it steers like a boat.
        acceleration: Option<f32> = None, NotNegative, with_acceleration;
        /// How fast it stops on the ground with no input, in m/s². Default (`None`): at once.
        /// Too low, and it slides off ledges.
        braking: Option<f32> = None, NotNegative, with_braking;
        /// How fast input changes its velocity in the air, in m/s². Default (`None`): at once.
        /// Too low, and a jump from rest cannot reach a ledge.
        air_control: Option<f32> = None, NotNegative, with_air_control;
        /// How fast its speed fades in the air with no input, as a rate of decay in 1/s. Default: 0,
        /// which keeps the speed unless `air_control` is at once. Too high, and jumps stall.
        air_damping: f32 = 0.0, NotNegative, with_air_damping;
        /// The fastest that it falls, in m/s. Default (`None`): no limit. Too low, and it floats.
        terminal_speed: Option<f32> = None, NotNegative, with_terminal_speed;
    }
}

/// The default policy. It sets the horizontal velocity from the input and keeps the vertical:
/// at once, unless [`FeelConfig`] or a slippery surface says otherwise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DirectPolicy;

impl VelocityPolicy for DirectPolicy {
    fn steer(&self, now: &Situation<'_>, intent: &mut Intent) -> Result<()> {
        match &now.config.quake {
            Some(config) => {
                quake::steer(config, now, intent);
                intent.velocity += ice::pull(now).unwrap_or_default() * now.dt;
            }
            None => steer_directly(now, intent),
        }
        Ok(())
    }
}

/// The default policy without Quake's movement.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(crate) fn steer_directly(now: &Situation<'_>, intent: &mut Intent) {
    // Air control that works at once would run straight into the slope again.
    if now.config.feel.air_control.is_some() {
        take_off_uphill(now, intent);
    }
    if now.config.surfaces.is_some()
        && let Some(pull) = ice::pull(now)
    {
        return ice::steer(now, pull, intent);
    }
    let (feel, horizontal) = (&now.config.feel, now.horizontal(intent.velocity));
    let (goal, is_idle) = (now.input.movement * now.speed, now.input.movement == Vector::zeros());
    let rate = match now.state {
        JumpState::Grounded => traction(now, if is_idle { feel.braking } else { feel.acceleration }),
        _ if is_idle && feel.air_damping > 0.0 => {
            damp(intent, horizontal, feel.air_damping * now.dt);
            return;
        }
        _ if is_idle => feel.air_control.map(|_| 0.0),
        _ => feel.air_control,
    };
    match rate {
        Some(rate) => intent.accelerate(goal - horizontal, rate, now.dt),
        None => intent.velocity = goal + (intent.velocity - horizontal),
    }
}

#[inline]
fn damp(intent: &mut Intent, horizontal: Vector, decay: f32) {
    let lost = -libm::expm1f(-decay);
    let lag = horizontal * (lost / decay.max(f32::MIN_POSITIVE) - (1.0 - lost)).max(0.0);
    intent.ease(-horizontal * lost, lag);
}
