//! What the numbers of a snapshot have to be within. From one that is further out, no tick could be planned, and as a tick
//! that fails changes nothing, none ever would.

use core::ops::RangeInclusive;

use crate::error::{check, check_positive};
use crate::moves::MoveId;
use crate::stored::Plain;
use crate::tick::{LastStep, State, Velocity, check_time_scale};
use crate::{Error, Result, Snapshot, Vector};

/// How far the length of a stored direction may be from 1.
const UNIT: RangeInclusive<f32> = 0.999..=1.001;

/// The most that a kind of number can be, and that in words.
struct Bound(f32, &'static str);

/// A tick adds up several speeds, and plans none of over 1e6 m/s.
const SPEED: Bound = Bound(1e5, "at most 1e5 m/s in a snapshot");
const PLACE: Bound = Bound(2e9, "within 2e9 m of the origin in a snapshot");
/// What is sensed from the feet.
const REACH: Bound = Bound(1e4, "within 1e4 m of the feet in a snapshot");
const DIRECTION: Bound = Bound(*UNIT.end(), "no longer than 1 in a snapshot");

impl Bound {
    fn check(&self, vectors: &[(&'static str, Vector)]) -> Result<()> {
        vectors.iter().try_for_each(|&(name, vector)| check(name, vector.norm(), ..=self.0, self.1))
    }
}

/// Checks all numbers of `snapshot`.
pub(super) fn check_snapshot(Snapshot { position, velocity, state, .. }: &Snapshot) -> Result<()> {
    let bad = position.first_bad("position").or(velocity.first_bad("velocity")).or(state.first_bad("state"));
    if let Some((name, value)) = bad {
        return Err(Error::InvalidValue { name, value, allowed: "within ±1e12 in a snapshot" });
    }
    PLACE.check(&[("position", *position), ("feet", state.feet)])?;
    check_shape(state)?;
    check_speeds(*velocity, state)?;
    check_ground(state)?;
    check_moves(state)
}

fn check_shape(state: &State) -> Result<()> {
    if let Some([radius, height]) = state.room {
        check_positive("the radius of the snapshot's room", radius)?;
        check("the height of the snapshot's room", height, 2.0 * radius.., "at least 2 × its radius")?;
    }
    let plane = state.plane.map_or(1.0, |plane| plane.normal.norm());
    check("the length of the normal of the snapshot's plane", plane, UNIT, "1")?;
    check("the length of the snapshot's up", state.up.norm(), UNIT, "1")?;
    check("trunk.stretch", state.trunk.stretch, 0.0..=1.0, "from 0 to 1")?;
    check("trunk.pitch", state.trunk.pitch, -1.56..=1.56, "less than a right angle")?;
    if let Some(held) = &state.held {
        held.hold.validate().and(check_positive("held.mass", held.mass))?;
        check("the length of held.rotation", nalgebra::Vector4::from(held.rotation).norm(), UNIT, "1")?;
    }
    DIRECTION.check(&[("facing", state.facing)])
}

fn check_speeds(body: Vector, state: &State) -> Result<()> {
    check_time_scale(state.clock.scale())?;
    let Velocity { own, platform, shove, slide, descent } = state.velocity;
    check("velocity.descent", descent, 0.0..=SPEED.0, "from 0 to 1e5 m/s in a snapshot")?;
    let recorded = if let LastStep::Recorded(change) = state.last_step { change } else { Vector::zeros() };
    SPEED.check(&[
        ("velocity", body),
        ("commanded", state.commanded),
        ("last_step", recorded),
        ("velocity.own", own),
        ("velocity.platform", platform),
        ("velocity.shove", shove),
        ("velocity.slide", slide),
        ("clock.ride", state.clock.ride / state.clock.scale()),
    ])
}

fn check_ground(state: &State) -> Result<()> {
    let Some(ground) = &state.support else { return Ok(()) };
    let surface = &ground.surface;
    surface.mark.validate()?;
    check("the length of support.normal", ground.normal.norm(), UNIT, "1")?;
    DIRECTION.check(&[("support.slope", ground.slope)])?;
    if ground.is_planar() {
        let rise = ground.normal.dot(&state.up);
        check("the upward part of support.normal", rise, 1e-3.., "above 0 on ground that is stood on")?;
    }
    REACH.check(&[("support.point", ground.point), ("support.rest", state.up * ground.rest)])?;
    SPEED.check(&[
        ("support.surface.linear_velocity", surface.linear_velocity),
        ("support.surface.angular_velocity", surface.angular_velocity * surface.center.norm().max(1.0)),
        ("support.surface.catch_up", surface.catch_up),
    ])
}

fn check_moves(state: &State) -> Result<()> {
    let (moves, order) = (&state.move_states, &state.move_states.move_to);
    let face = match state.moves.active.map(|active| active.id) {
        Some(MoveId::Ladder) => Some(moves.ladder.normal),
        Some(MoveId::Hang) => Some(moves.hang.normal),
        Some(MoveId::WallRun) => Some(moves.wall_run.normal),
        _ => None,
    };
    check(
        "the length of the normal of what the snapshot's move is on",
        face.map_or(1.0, |face| face.norm()),
        UNIT,
        "1",
    )?;
    DIRECTION.check(&[("dash.direction", moves.dash.direction), ("ladder.normal", moves.ladder.normal)])?;
    DIRECTION.check(&[("wall.touched", moves.wall.touched), ("wall_run.normal", moves.wall_run.normal)])?;
    DIRECTION.check(&[("hang.normal", moves.hang.normal)])?;
    DIRECTION.check(&[("climb.normal", moves.climb.normal), ("climb.inward", moves.climb.inward)])?;
    SPEED.check(&[("wall.velocity", moves.wall.velocity), ("vehicle.velocity", moves.vehicle.velocity)])?;
    if moves.ride.body.is_some() {
        moves.ride.seat.validate()?;
        REACH.check(&[("ride.reach", moves.ride.reach.unwrap_or_default())])?;
    }
    let arc = if order.seconds > 0.0 { 4.0 * order.arc_height / order.seconds } else { 0.0 };
    let speeds = [
        ("mantle.speed", moves.mantle.speed),
        ("wall_run.speed", moves.wall_run.speed.abs()),
        ("slope_slide.speed", moves.slope_slide.speed),
        ("move_to.fastest", order.fastest),
        ("the speed of move_to.arc_height", arc),
    ];
    speeds
        .into_iter()
        .try_for_each(|(name, speed)| check(name, speed, 0.0..=SPEED.0, "from 0 to 1e5 m/s in a snapshot"))?;
    check("move_to.elapsed", order.elapsed, 0.0.., "at least 0")
}
