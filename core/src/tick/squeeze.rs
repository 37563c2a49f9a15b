//! Gives way to a press. A solver that has no room for the collider drives it into the floor or
//! shoots it out sideways, so the capsule shrinks to the room that there is, and grows back after.

use super::State;
use super::fit::OVERHEAD;
use crate::math::ALIKE_COS;
use crate::math::FACING_COS;
use crate::math::PARALLEL_COS;
use crate::motion::RECOVERY_RATE;
use crate::sense::Sensor;
use crate::{BodyKind, BodyState, CapsuleSize, Config, Hit, Result, Surface, Vector};

/// A dynamic body of this many times the character's mass is more than a solver can hold off it.
pub(crate) const HEAVY: f32 = 10.0;
/// How deep such a body has to get before that is clear, in radii.
const HEAVY_DEPTH: f32 = 0.1;
/// A solver stops such a body without a bounce at up to this many radii a second.
const SLOW: f32 = 6.0;
/// The thinnest that it gets, as a share of its radius.
const THINNEST: f32 = 0.05;
/// At this share of its radius, the body stops being solid.
const FLAT: f32 = 0.25;
/// Feet that are pressed further than this into the floor, in radii, are put back on it. Until then the
/// floor itself holds them.
const DEEPEST: f32 = 0.5;
/// How much height or width it has to lose to be crushed, in radii.
const CRUSHING: f32 = 0.2;

/// How much a capsule that should be of size `full` grows back in one tick, at most.
pub(super) fn growth(full: CapsuleSize, dt: f32) -> f32 {
    RECOVERY_RATE * full.radius() * dt
}

/// The place to put the body back to, if the step has pressed it so far into its floor that it would go through.
pub(crate) fn above_floor(last: &State, config: &Config, body: &BodyState, dt: f32) -> Option<Vector> {
    let floor = last
        .support
        .filter(|floor| last.is_grounded() && floor.is_planar() && !floor.surface.is_dynamic())?;
    let (radius, half_height) = (
        last.room.map_or(config.capsule.radius(), |[radius, _]| radius),
        config.capsule.total_height() / 2.0,
    );
    let sunk = (last.feet - body.position).dot(&last.up) + half_height + floor.rest;
    // A game that moves the body itself does not speed it up as well.
    let is_pressed = last.room.is_some() || 2.0 * (last.commanded - body.velocity).dot(&last.up) * dt >= sunk;
    (sunk > DEEPEST * radius && is_pressed).then(|| body.position + last.up * sunk)
}

/// The radius and the height that there will be room for after the step, if that is less than `full`.
pub(super) fn room(
    sensor: &Sensor<'_>,
    near: &[Hit],
    is_under_load: bool,
    full: CapsuleSize,
) -> Result<Option<[f32; 2]>> {
    let Sensor { metrics: m, dt, .. } = *sensor;
    let depth_after =
        |body: &Hit| body.surface.velocity_at(body.point).dot(&body.normal).max(0.0) * dt - body.distance;
    // A heavy body can come from, and push it to, further than what is near.
    let heavy = near
        .iter()
        .filter(|body| body.surface.kind == BodyKind::Dynamic && body.surface.mass >= HEAVY * sensor.mass);
    let reach =
        heavy.map(depth_after).fold(if is_under_load { OVERHEAD * m.radius + m.skin } else { 0.0 }, f32::max);
    let further = (reach > m.near)
        .then(|| sensor.contacts(Vector::zeros(), reach.min(full.total_height())))
        .transpose()?;
    let contacts = further.as_deref().unwrap_or(near);
    let (mut wider, mut taller) = (growth(full, dt), growth(full, dt));
    let runs_over = |body: &Hit| depth_after(body) > m.radius && body.surface.kind == BodyKind::Dynamic;
    if m.radius <= FLAT * full.radius() && contacts.iter().any(runs_over) {
        return Ok(Some([m.radius, m.height]));
    }
    for (index, a) in contacts.iter().enumerate() {
        // Two surfaces that are within 30° of facing each other hold the capsule. A wider wedge pushes it out.
        for b in contacts[..index].iter().filter(|b| a.normal.dot(&b.normal) < -ALIKE_COS) {
            let (Some(a_side), Some(b_side)) = (unyielding(sensor, a)?, unyielding(sensor, b)?) else {
                continue;
            };
            let closing = (a_side.velocity_at(a.point) - b_side.velocity_at(b.point)).dot(&a.normal) * dt;
            let is_dynamic = a_side.is_dynamic() || b_side.is_dynamic();
            // The solver gets its chance to hold a slow body. A fast one would bounce, so that is kept clear of.
            let depth = HEAVY_DEPTH * full.radius();
            let allowed = match is_dynamic {
                false => m.inset - closing,
                true if closing < depth.min(SLOW * full.radius() * dt) => depth - closing.max(0.0),
                true => -m.inset - closing,
            };
            let slack = a.distance + b.distance + allowed;
            let is_scenery = a.surface.kind == BodyKind::Static && b.surface.kind == BodyKind::Static;
            let is_upright = m.rise(a.normal).abs() > FACING_COS;
            // From deep under a slanted roof, a solver would shoot it out.
            let is_deep = is_upright && slack < -CRUSHING * full.radius();
            // A solver finds the way out of a wedge of scenery. That holds it only within 3°, or from above and deep.
            let is_freed = is_scenery && a.normal.dot(&b.normal) > -PARALLEL_COS && !is_deep;
            let slack = if is_freed { slack.max(0.0) } else { slack };
            let least = if is_upright { &mut taller } else { &mut wider };
            *least = least.min(slack);
        }
    }
    let thinnest = THINNEST * full.radius();
    let height = (m.height + taller).min(full.total_height()).max(2.0 * thinnest);
    let radius = (m.radius + wider / 2.0).min(full.radius()).min(height / 2.0).max(thinnest);
    Ok((radius < full.radius() || height < full.total_height()).then_some([radius, height]))
}

/// What drives the body of `contact`, if that is more than a solver can hold off: the body itself, or a press behind it.
fn unyielding(sensor: &Sensor<'_>, contact: &Hit) -> Result<Option<Surface>> {
    let (m, surface) = (sensor.metrics, contact.surface);
    if surface.kind == BodyKind::Dynamic {
        let (mut ball, far_side) = (*m, surface.center * 2.0 - contact.point);
        (ball.radius, ball.height) = (m.radius / 2.0, m.radius);
        let center = far_side + contact.normal * ball.radius;
        let behind = Sensor { metrics: &ball, ..*sensor }.contacts(center - m.up * ball.radius, m.near)?;
        let presses = |press: &&Hit| {
            press.surface.kind == BodyKind::Kinematic && press.normal.dot(&contact.normal) > ALIKE_COS
        };
        if let Some(press) = behind.iter().find(presses) {
            return Ok(Some(press.surface));
        }
    }
    Ok((!surface.is_dynamic() || surface.mass >= HEAVY * sensor.mass).then_some(surface))
}

/// Whether `room` is so little that nothing is left to give way with. A solver would push that through a wall.
pub(super) fn is_flat(room: Option<[f32; 2]>, full: CapsuleSize) -> bool {
    room.is_some_and(|[radius, _]| radius <= FLAT * full.radius())
}

/// Whether `room` is so much less than `full` that the character counts as crushed.
pub(super) fn is_crushing(room: Option<[f32; 2]>, full: CapsuleSize) -> bool {
    room.is_some_and(|[radius, height]| {
        (full.total_height() - height).max(2.0 * (full.radius() - radius)) > CRUSHING * full.radius()
    })
}
