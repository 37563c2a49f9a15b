//! The built-in moves. They use the public API alone, as a game's do: `tests/built_in.rs` compiles this folder
//! outside the crate.

pub(crate) mod crouch;
pub(crate) mod dash;
pub(crate) mod ladder;
pub(crate) mod mantle;
pub(crate) mod sprint;
pub(crate) mod swim;
pub(crate) mod wall;

use crate::{BodyKind, CapsuleContact, Mark, Result, Situation, Surface, Vector};

/// Input presses on a wall if it points into it by at least this cosine.
const PRESS_COS: f32 = 0.3;
/// A prop below this share of the character's mass gives way to a hand or a foot.
const LIGHTEST_HOLD: f32 = 0.5;
/// One that turns faster than this, in rad/s, is falling over, and would throw whoever hung on.
const TOPPLING: f32 = 0.5;

/// Whether `surface` is something to hang on to or to push off.
fn is_firm(now: &Situation<'_>, surface: &Surface) -> bool {
    match surface.kind {
        BodyKind::Dynamic => {
            surface.mass >= LIGHTEST_HOLD * now.config.mass && surface.angular_velocity.norm() <= TOPPLING
        }
        kind => kind != BodyKind::Character,
    }
}

/// The velocity of the body of `surface` at `point`. A belt on its top does not move its sides.
fn body_velocity(now: &Situation<'_>, surface: &Surface, point: Vector) -> Vector {
    surface.with_mark(Mark::default()).carry(point, now.dt)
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
