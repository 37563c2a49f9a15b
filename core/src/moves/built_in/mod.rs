//! The built-in moves. They use the public API alone, as a game's do: `tests/built_in.rs` compiles this folder
//! outside the crate.

pub(crate) mod arrive;
pub(crate) mod climb;
pub(crate) mod crouch;
pub(crate) mod dash;
pub(crate) mod fly;
pub(crate) mod hang;
pub(crate) mod ice;
pub(crate) mod ladder;
pub(crate) mod ledge_guard;
pub(crate) mod mantle;
pub(crate) mod move_to;
mod nearby;
pub(crate) mod noclip;
pub(crate) mod prone;
pub(crate) mod quake;
pub(crate) mod ride;
pub(crate) mod root_motion;
pub(crate) mod slide;
pub(crate) mod slope_slide;
pub(crate) mod sprint;
pub(crate) mod swim;
pub(crate) mod vehicle;
pub(crate) mod wall;
pub(crate) mod wall_run;

use crate::{BodyKind, CapsuleContact, Intent, Mark, Result, Situation, Surface, Vector};

/// Input presses on a wall if it points into it by at least this cosine.
const PRESS_COS: f32 = 0.3;
/// A face that leans by more than this sine is a slope or an overhang.
const SHEER_SINE: f32 = 0.35;
/// Walls whose normals are within 45° are one wall.
const SAME_WALL_COS: f32 = 0.7;
/// A prop below this share of the character's mass gives way to a hand or a foot.
const LIGHTEST_HOLD: f32 = 0.5;
/// One that turns faster than this, in rad/s, is falling over, and would throw whoever hung on.
const TOPPLING: f32 = 0.5;

/// Whether `surface` is that of a light prop.
fn gives_way(now: &Situation<'_>, surface: &Surface) -> bool {
    surface.kind == BodyKind::Dynamic && surface.mass < LIGHTEST_HOLD * now.config.mass
}

/// Whether `surface` is something to hang on to or to push off.
fn is_firm(now: &Situation<'_>, surface: &Surface) -> bool {
    match surface.kind {
        BodyKind::Dynamic => !gives_way(now, surface) && surface.angular_velocity.norm() <= TOPPLING,
        kind => kind != BodyKind::Character,
    }
}

/// The velocity of the body of `surface` at `point`. A belt on its top does not move its sides.
fn body_velocity(now: &Situation<'_>, surface: &Surface, point: Vector) -> Vector {
    surface.with_mark(Mark::default()).carry(point, now.dt)
}

/// Running uphill is faster along the slope than its level speed says. A jump does not turn that into flight.
pub(crate) fn take_off_uphill(now: &Situation<'_>, intent: &mut Intent) {
    let Some(ground) = now.ground.contact.filter(|_| now.is_grounded()) else { return };
    let (cos, Some(uphill)) = (ground.normal.dot(&now.up), now.direction(-ground.normal)) else { return };
    let (run, rise) = (intent.velocity.dot(&uphill), intent.velocity.dot(&now.up));
    let jump = now.config.jump.strength.speed(-now.gravity.dot(&now.up));
    let climb = run * now.horizontal(ground.normal).norm() / cos;
    if climb > jump && rise > climb {
        intent.velocity -= (uphill * run + now.up * climb) * (1.0 - cos.max(jump / climb));
    }
}

/// How squarely the input points into a surface with this `normal`, as a cosine, if it presses on it.
fn pressure(now: &Situation<'_>, normal: Vector) -> Option<f32> {
    let cos = -now.direction(now.input.movement)?.dot(&now.direction(normal)?);
    (cos >= PRESS_COS).then_some(cos)
}

/// The wall that the input presses on hardest.
fn pressed_wall(now: &Situation<'_>) -> Result<Option<CapsuleContact>> {
    let walls = now.contacts()?.filter(|wall| is_firm(now, &wall.surface) && !now.is_walkable(wall.normal));
    let pressed = walls.filter_map(|wall| Some((pressure(now, wall.normal)?, wall)));
    Ok(pressed.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, wall)| wall))
}

/// Whether `surface`, with this `normal`, is a wall to slide down, run along or hang on.
fn is_sheer(now: &Situation<'_>, normal: Vector, surface: &Surface) -> bool {
    normal.dot(&now.up).abs() <= SHEER_SINE && is_firm(now, surface)
}

/// Whether it is on the ground, and stays there unless that ends.
fn is_on_foot(now: &Situation<'_>, intent: &Intent) -> bool {
    now.is_grounded() && intent.velocity.dot(&now.up) <= 1e-3 * now.radius
}

/// How well the feet hold on the ground, from 0 to 1.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn grip(now: &Situation<'_>) -> f32 {
    now.ground
        .contact
        .filter(|_| now.config.surfaces.is_some())
        .map_or(1.0, |contact| contact.surface.mark.grip)
}

/// What the ground leaves of an acceleration of `rate`, where `None` is at once.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(crate) fn traction(now: &Situation<'_>, rate: Option<f32>) -> Option<f32> {
    match now.config.surfaces {
        Some(config) if grip(now) < 1.0 => Some(grip(now) * rate.unwrap_or(config.traction)),
        _ => rate,
    }
}

/// The horizontal direction `from`, turned towards the direction `to` by at most `angle`.
fn turned_towards(now: &Situation<'_>, from: Vector, to: Vector, angle: f32) -> Vector {
    let left = now.up.cross(&from);
    let off = libm::atan2f(to.dot(&left), to.dot(&from));
    let (sin, cos) = libm::sincosf(angle.copysign(off));
    if off.abs() <= angle { to } else { from * cos + left * sin }
}
