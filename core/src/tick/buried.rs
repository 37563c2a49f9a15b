//! Gets a character out of scenery that its axis is in, after a spawn, a teleport or a change of the ground. A solver
//! leaves a body inside voxels, and throws one that a mesh passes through.

use super::Context;
use super::decide::Decided;
use super::travel::{Arrival, Travelled};
use crate::sense::{Sensor, find_room, fits, is_still_there};
use crate::{BodyKind, Hit, Result, Vector};

/// How far up it looks for open air, in steps of its width.
const MOST_STEPS: u8 = 255;

/// Whether the tick so far is as it would be for a buried character. It takes no cast to tell.
#[inline]
pub(super) fn may_be(
    Context { last, sensor, .. }: &Context<'_>,
    near: &[Hit],
    travelled: &Travelled,
) -> bool {
    match (travelled.arrival, &travelled.support) {
        _ if !last.started => true,
        // Among the cells of voxels, each way out is sideways, and a sweep down to the old floor meets none of them.
        (Arrival::Walked { .. }, Some(ground)) => {
            ground.rest > sensor.metrics.near
                || travelled.motion == Vector::zeros()
                || near.first().is_some_and(|deepest| deepest.distance < -sensor.metrics.radius)
        }
        _ => last.is_grounded(),
    }
}

/// How far to move the body at once, if it is buried.
#[cold]
pub(super) fn way_out(context: &Context<'_>, decided: &Decided) -> Result<Option<Vector>> {
    let Context { last, ref sensor, .. } = *context;
    let (m, locked) = (sensor.metrics, sensor.locked.copied().unwrap_or_default());
    let is_scenery = |hit: &Hit| hit.surface.kind == BodyKind::Static;
    let ground = last.support.filter(|ground| ground.surface.kind == BodyKind::Static);
    if !decided.motor.collides || decided.jump.is_taking_off() {
        return Ok(None);
    }
    let room_from = |at: Vector| -> Result<Option<Vector>> {
        Ok(find_room(&Sensor { feet: sensor.feet + at, ..*sensor })?.map(|feet| feet + at))
    };
    if last.started {
        // The last ground is known relative to where the feet were sent.
        let there = Sensor { feet: last.feet, ..*sensor };
        if ground.map_or(Ok(true), |ground| is_still_there(&there, &ground))? {
            return Ok(None);
        }
        let floor = sensor.ray(m.up * m.height, -m.up, m.height - m.near)?;
        if let Some(floor) = floor.filter(|floor| is_scenery(floor) && m.is_walkable(floor.normal)) {
            return room_from(floor.point + m.up * m.near);
        }
    }
    if !sensor.solid_at(m.up * m.radius)?.is_some_and(|solid| is_scenery(&solid)) {
        return Ok(None);
    }
    // Out of one convex solid, its contact shows the shortest way.
    let deepest = sensor.contacts(Vector::zeros(), 0.0)?.first().map(|touch| touch.normal * -touch.distance);
    if let Some(feet) =
        deepest.filter(|way| way.dot(&locked).abs() <= sensor.noise() && m.rise(*way) > -m.gap)
        && fits(sensor, feet)?
    {
        return Ok(Some(feet));
    }
    for step in 0..MOST_STEPS {
        let at = m.up * (m.height / 2.0 + 2.0 * m.radius * f32::from(step));
        if (step == 0 || sensor.solid_at(at)?.is_none())
            && let Some(feet) = room_from(at)?
        {
            return Ok(Some(feet));
        }
    }
    Ok(None)
}
