//! Explains why the body is not moving as it was told to: a contact, or a shove from the game.

use crate::motion::LOOK_AHEAD;
use crate::sense::{Sensor, Touch};
use crate::tick::State;
use crate::{Result, Vector, math};

/// A change of velocity below this many radii per second is rounding.
const QUIET: f32 = 2e-3;
/// A contact only takes speed away, so `v · Δv` is 0 after one; after a shove from rest it is
/// `|Δv|²`. Soft contacts land in between, and this is where the line is drawn.
const CONTACT_GAIN: f32 = 0.25;
/// The line for a body that the solver has moved, perhaps out of an overlap. A shove moves nothing.
const OVERLAP_GAIN: f32 = 0.9;
/// A change that the solver made has moved the body by at least this share of `Δv × dt`.
const MOVED_SHARE: f32 = 0.25;
/// Contacts within 8° of each other are on one side of the body.
const SAME_SIDE_COS: f32 = 0.99;
/// Solvers look this many moves ahead: they slow a body that is about to reach a contact's plane.
const FORESIGHT: f32 = 1.5;

/// What happened to the body since the last tick.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Disturbance {
    /// The body is not where the last plan put it.
    pub displaced: bool,
    /// It made less than half of the rise or the fall that was planned.
    pub was_held: bool,
    /// What is pressing on it.
    pub contact: Option<Touch>,
    /// All that it is known to touch.
    pub touches: [Option<Touch>; 2],
    /// The change of velocity that contacts made.
    pub blocked: Vector,
    /// The change of velocity that the game made.
    pub kick: Vector,
}

impl Disturbance {
    pub fn sense(sensor: &Sensor<'_>, state: &State, velocity: Vector, has_turned: bool) -> Result<Self> {
        let m = sensor.metrics;
        let displaced = (sensor.feet - state.feet).norm() > sensor.noise();
        let change = velocity - state.commanded;
        let change = if change.norm() > QUIET * m.radius { change } else { Vector::zeros() };
        let found = touching(sensor, -change)?;
        // In a corner the change points at one side at most, and in a vice at neither.
        let is_other = found.is_none_or(|found| -found.normal.dot(&state.pressed_from) < SAME_SIDE_COS);
        let old = if is_other { touching(sensor, state.pressed_from)? } else { None };
        let contact = found.or(old.filter(|_| displaced || change == Vector::zeros()));
        let frame = contact.map_or(state.velocity.platform, |touch| touch.surface.velocity_at(touch.point));
        let gained = (velocity - frame).dot(&change).min((velocity - state.velocity.platform).dot(&change));
        let gains_under = |gain: f32| gained <= gain * change.norm_squared();
        // The obstacle may be behind by now, so a near miss in the last plan counts as well.
        let was_hindered = displaced && (contact.is_some() || state.guesses.crowded);
        let is_contacts = (displaced
            && (was_overtaken(sensor, state, change) || was_squeezed_out(sensor, state, change)))
            || (was_hindered && gains_under(OVERLAP_GAIN))
            || (gains_under(CONTACT_GAIN) && (contact.is_some() || was_grazed(sensor, state, change)?));
        let blocked = if is_contacts {
            change
        } else {
            contact.map_or(Vector::zeros(), |touch| {
                // Only a body that was pushed out of an overlap gains more than it came in with.
                let most = if displaced { f32::MAX } else { (frame - state.commanded).dot(&touch.normal) };
                touch.normal * change.dot(&touch.normal).min(most).max(0.0)
            })
        };
        let (planned, missed) = (m.rise(state.commanded) * sensor.dt, m.rise(state.feet - sensor.feet));
        let was_held = displaced && missed * planned > planned * planned / 2.0;
        Ok(Self {
            displaced: displaced || has_turned,
            was_held,
            contact,
            touches: [found, old],
            blocked,
            kick: change - blocked,
        })
    }
}

/// What the collider touches on the side that `direction` points to.
fn touching(sensor: &Sensor<'_>, direction: Vector) -> Result<Option<Touch>> {
    let (m, Some(direction)) = (sensor.metrics, math::unit(direction)) else { return Ok(None) };
    let touch = sensor.body(Vector::zeros(), direction, LOOK_AHEAD * m.radius)?;
    Ok(touch.filter(|touch| m.clearance(touch.point, touch.normal) <= m.inset))
}

/// Whether `change` comes from an obstacle that the last move only passed. Solvers take a contact
/// as a plane for a whole step, so an edge can deflect a body that never touches it.
fn was_grazed(sensor: &Sensor<'_>, state: &State, change: Vector) -> Result<bool> {
    let Some(normal) = math::unit(change) else { return Ok(false) };
    let last_move = (state.commanded - state.velocity.platform) * sensor.dt;
    let approach = -last_move.dot(&normal);
    if approach <= 0.0 {
        return Ok(false);
    }
    // A contact lies straight out from the capsule's axis along its normal.
    let gap = FORESIGHT * approach + sensor.metrics.inset;
    sensor.is_near_axis(-last_move, -normal, gap)
}

/// Whether `change` can come from ground that rises by more than the skin in a tick. Some engines
/// move a platform first, and then find the body in it.
fn was_overtaken(sensor: &Sensor<'_>, state: &State, change: Vector) -> bool {
    state.support.is_some_and(|ground| {
        let rise = state.velocity.platform.dot(&ground.normal);
        rise * sensor.dt > sensor.metrics.skin / 2.0 && (0.0..rise).contains(&change.dot(&ground.normal))
    })
}

/// Whether `change` can come from walls that close in. Their pushes nearly cancel, and what is left
/// points away from neither of them.
fn was_squeezed_out(sensor: &Sensor<'_>, state: &State, change: Vector) -> bool {
    state.guesses.squeezed
        && (sensor.feet - state.feet).dot(&change) >= MOVED_SHARE * change.norm_squared() * sensor.dt
}
