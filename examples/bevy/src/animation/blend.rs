//! From the controller's readings to the weight and the time of each clip.

use bevy::prelude::*;
use surefoot::prelude::*;

use super::{Clips, Dodge, Rig, Role};

/// How fast one clip gives way to the next, as a rate of decay in 1/s.
const FADE_RATE: f32 = 18.0;
/// The share of a jump's clip that winds up. It is skipped, as the character leaves the ground at once.
const WIND_UP: f32 = 0.5;
/// A landing at less than this, in m/s, does not show.
const SOFT_LANDING: f32 = 3.0;

#[derive(Component, Default)]
pub struct Blend {
    /// By role.
    pub weights: [f32; Role::ALL.len()],
    /// How far the walk and the run are through their cycle. They share that, so that the same foot is down in both.
    stride: f32,
    /// The seconds since it has landed hard.
    landing: Option<f32>,
}

pub fn land(event: On<CharacterEvent>, blends: Query<&mut Blend>) {
    if let surefoot::Event::Landed { impact_speed } = event.kind {
        blends.into_iter().for_each(|mut blend| blend.landing = (impact_speed > SOFT_LANDING).then_some(0.0));
    }
}

pub fn play(
    rigs: Query<(&mut AnimationPlayer, &mut Blend, &Rig)>,
    player: Single<(&CharacterState, &Dodge)>,
    model: Single<&Clips>,
    time: Res<Time>,
) {
    let (state, dodge) = *player;
    let Some(character) = state.character() else { return };
    // Relative, or it would run while a ferry carries it.
    let velocity = state.relative_velocity();
    let speed = velocity.xz().length();
    let moving = (speed / model.walk_speed).min(1.0);
    let running = ((speed - model.walk_speed) / (model.run_speed - model.walk_speed)).clamp(0.0, 1.0);

    for (mut animations, mut blend, Rig(nodes)) in rigs {
        let cast = |role| {
            std::iter::successors(Some(role), |role: &Role| role.understudy())
                .find(|&role| nodes[role as usize].is_some())
        };
        let seconds =
            |role| cast(role).and_then(|role| nodes[role as usize]).map_or(1.0, |(_, seconds)| seconds);
        let cycle =
            (model.walk_speed * seconds(Role::Walk)).lerp(model.run_speed * seconds(Role::Run), running);
        blend.stride = (blend.stride + speed * time.delta_secs() / cycle).fract();
        let landing = blend.landing.map(|since| since + time.delta_secs());
        blend.landing = landing.filter(|&since| since < seconds(Role::Land));

        let still = if blend.landing.is_some() { Role::Land } else { Role::Idle };
        let wanted: &[_] = match character.jump_state() {
            _ if dodge.progress.is_some() => &[(Role::Dodge, 1.0)],
            JumpState::Grounded => {
                &[(still, 1.0 - moving), (Role::Walk, moving - running), (Role::Run, running)]
            }
            JumpState::Jumping if velocity.y > 0.0 => &[(Role::Jump, 1.0)],
            _ => &[(Role::Fall, 1.0)],
        };
        for role in Role::ALL {
            let Some((node, seconds)) = nodes[role as usize] else { continue };
            let weight: f32 =
                wanted.iter().filter(|part| cast(part.0) == Some(role)).map(|part| part.1).sum();
            blend.weights[role as usize].smooth_nudge(&weight, FADE_RATE, time.delta_secs());
            let at = match role {
                Role::Idle | Role::Fall => Some(time.elapsed_secs_wrapped() % seconds),
                Role::Walk | Role::Run => Some(blend.stride * seconds),
                Role::Jump => (!character.is_grounded()).then(|| WIND_UP * seconds + character.air_time()),
                Role::Land => blend.landing,
                Role::Dodge => dodge.progress,
            };
            let animation = animations.play(node).set_weight(blend.weights[role as usize]);
            // A clip that is over keeps its last pose as it fades.
            if let Some(at) = at {
                animation.set_seek_time(at.min(seconds * 0.999));
            }
        }
    }
}
