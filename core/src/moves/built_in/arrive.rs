//! Walking to a place and stopping on it.

use super::{is_on_foot, traction};
use crate::stored::plain;
use crate::{CharacterMove, Input, Intent, Mode, Modifiers, MoveData, Priority, Result, Situation, Vector};

/// How near is there, in metres.
const THERE: f32 = 5e-4;
/// It does not turn to face a place that is nearer than this many radii.
const SIDESTEP: f32 = 0.25;

pub(crate) struct Arrive;

plain! {
    pub(crate) struct State {
        pub has_arrived: bool,
    }
}

impl Arrive {
    pub fn of(input: &Input, state: &State) -> Option<Self> {
        (input.destination.is_some() || state.has_arrived).then_some(Self)
    }
}

/// From the feet to the destination; zero once it is there, as nearly as numbers of that size can tell.
fn way_left(now: &Situation<'_>) -> Option<Vector> {
    let way = now.horizontal(now.input.destination? - now.feet);
    Some(if way.norm() > THERE.max(2.0 * f32::EPSILON * now.feet.amax()) { way } else { Vector::zeros() })
}

/// The velocity at the end of the tick and the motion in it, for one that moves at `velocity` and has `way` to go.
fn approach(now: &Situation<'_>, velocity: Vector, way: Vector) -> [Vector; 2] {
    let (feel, dt, distance) = (&now.config.feel, now.dt, way.norm());
    let Some(direction) = now.direction(way) else { return [Vector::zeros(); 2] };
    let (acceleration, braking) = (traction(now, feel.acceleration), traction(now, feel.braking));
    let (speed, braking) = (velocity.dot(&direction).max(0.0), braking.filter(|&rate| rate > 0.0));
    let mean = |before: f32, after: f32| if acceleration.is_some() { (before + after) / 2.0 } else { after };
    let change = acceleration.map_or(f32::MAX, |rate| rate * dt);
    let free = speed + (now.speed - speed).clamp(-change, change);
    // The fastest that it can be after this tick and still stop in time. If it is too late for that, it brakes harder.
    let fastest = braking.map_or(f32::MAX, |rate| {
        let room = distance - mean(speed, 0.0) * dt;
        let lead = rate * mean(0.0, dt);
        libm::sqrtf(lead * lead + 2.0 * rate * room.max(0.0)) - lead
    });
    let end = free.min(fastest);
    if mean(speed, end) * dt >= distance - THERE || fastest <= 0.0 {
        return [Vector::zeros(), way];
    }
    // A drift to the side or away has to be gone well before the end, or it would circle the place.
    let drift = velocity - direction * speed;
    let lost = change.max(2.0 * drift.norm() * (speed + drift.norm()) * dt / distance);
    let drift = drift - drift.cap_magnitude(lost);
    [direction * end + drift, (direction * mean(speed, end) + drift) * dt]
}

impl CharacterMove for Arrive {
    type State = State;
    type Input = ();
    type Event = ();

    fn priority(&self) -> Priority {
        Priority::LOWEST
    }

    fn update(
        &self,
        now: &Situation<'_>,
        data: &mut MoveData<Self>,
        modifiers: &mut Modifiers,
    ) -> Result<()> {
        let way = way_left(now);
        data.state.has_arrived = way == Some(Vector::zeros()) && now.is_grounded();
        let stride = (now.speed * now.dt).max(f32::EPSILON);
        modifiers.movement = modifiers.movement.or(way.map(|way| way / stride));
        Ok(())
    }

    fn adjust(&self, now: &Situation<'_>, _: &mut MoveData<Self>, intent: &mut Intent) -> Result<()> {
        let Some(way) = way_left(now).filter(|_| matches!(now.mode, Mode::Ground | Mode::Air)) else {
            return Ok(());
        };
        if way.norm() < SIDESTEP * now.radius && now.input.look.is_none() {
            intent.facing = Some(Vector::zeros());
        }
        if is_on_foot(now, intent) {
            // A place moves with a platform, but not with a belt.
            let belt = now
                .ground
                .contact
                .map_or(Vector::zeros(), |ground| now.horizontal(ground.surface.mark.conveyor));
            let momentum = intent.momentum;
            let [velocity, motion] = approach(now, now.horizontal(now.velocity - momentum) + belt, way);
            intent.set_world_velocity(velocity - belt);
            (intent.momentum, intent.displacement) =
                (momentum, intent.displacement + motion - velocity * now.dt);
        }
        Ok(())
    }
}
