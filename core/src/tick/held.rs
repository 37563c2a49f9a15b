//! A prop in a character's hands. It stays a dynamic body, and is given the velocity that takes it to its place, as far as the
//! hold's force allows. So whatever stops a body stops it.

use nalgebra::UnitQuaternion;

use super::{DEFAULT_GRAVITY, State};
use crate::input::own_axes;
use crate::math::turn::turn_between;
use crate::moves::facing;
use crate::sense::{Metrics, Sensor};
use crate::stored::plain;
use crate::{BodyId, Config, Error, Hold, Input, PhysicsQuery, Result, Vector, math};

/// No prop is sped up by more than this, in m/s². A light one would be driven into a wall at any speed.
const HARDEST: f32 = 100.0;
/// It plans to brake with this share of the force that lifting leaves, and at no less than this many m/s².
const BRAKING: [f32; 2] = [0.35, 0.5];
/// It heads for a place at most this many radians round the character, and so goes round it and not through it.
const FURTHEST_ROUND: f32 = 0.8;
/// It makes up for a turn over this many seconds, at no more than this many rad/s.
const TURNING: [f32; 2] = [0.04, 15.0];

plain! {
    pub(crate) struct Held {
        pub body: Option<BodyId>,
        pub hold: Hold,
        pub mass: f32,
        /// Its rotation in the character's own axes.
        pub rotation: [f32; 4],
    }
}

/// What a tick writes to a held prop.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Tug {
    pub body: BodyId,
    pub velocity: Vector,
    pub spin: Option<Vector>,
    /// The force that this takes.
    pub force: Vector,
}

/// What comes of holding a prop for a tick.
pub(crate) enum Holding {
    Tugged(Tug),
    /// The prop is out of the simulation for now.
    Waiting,
    Dropped,
}

/// A character at the end of a tick of `dt`, in the world's time.
#[derive(Clone, Copy)]
pub(crate) struct Holder<'a> {
    pub world: &'a dyn PhysicsQuery,
    pub id: BodyId,
    pub config: &'a Config,
    pub state: &'a State,
    /// The state at the end of the tick before.
    pub last: &'a State,
    pub dt: f32,
}

impl Held {
    /// The place of the prop from the feet, for a character in `state` that has raised its look by `pitch`.
    pub fn place(&self, config: &Config, state: &State, pitch: f32) -> Vector {
        let offset = self.hold.offset;
        let height = offset.y * state.size(config).total_height() / config.capsule.total_height();
        let place = state.up * height
            + own_axes(state.up, state.facing, pitch) * Vector::new(offset.x, 0.0, offset.z);
        // Under the feet it would be something to stand on.
        place + state.up * (config.capsule.radius() - place.dot(&state.up)).max(0.0)
    }
}

impl Holder<'_> {
    pub fn hold(&self, held: &Held, input: &Input) -> Result<Holding> {
        let (Self { world, config, state, dt, .. }, Some(body)) = (*self, held.body) else {
            return Ok(Holding::Dropped);
        };
        let prop = match world.body_state(body) {
            Err(Error::UnknownBody(_)) => return Ok(Holding::Dropped),
            prop => prop?,
        };
        if prop.is_disabled {
            return Ok(Holding::Waiting);
        }
        let (m, own) = (state.metrics(config), state.written());
        let look = input.look.filter(|_| held.hold.follows_look);
        let pitch = look.map_or(0.0, |look| libm::atan2f(m.rise(look), m.flat(look).norm()));
        let (feet, place) = (state.feet - own * dt, held.place(config, state, pitch));
        let at = prop.position - feet;
        let is_underfoot =
            state.is_grounded() && state.support.is_some_and(|ground| ground.surface.body == Some(body));
        // A quick turn takes its place round to the other side, which is no reason to drop it.
        let beyond = libm::hypotf(m.flat(at).norm() - m.flat(place).norm(), m.rise(at - place));
        if is_underfoot || beyond > held.hold.reach {
            return Ok(Holding::Dropped);
        }
        let gravity = world.gravity().unwrap_or(m.up * -DEFAULT_GRAVITY);
        let most = (held.hold.max_force.unwrap_or(config.resolved_push_force()) / held.mass).min(HARDEST);
        let braking = (BRAKING[0] * (most - gravity.norm())).max(BRAKING[1]);
        let way = way_round(&m, at, place);
        let closing = (way / dt).cap_magnitude(libm::sqrtf(2.0 * braking * way.norm()));
        let sensor = Sensor { caster: Some(self.id), ..Sensor::new(world, config, &m, feet, dt) };
        let free = own + clear_of_holder(&sensor, body, closing, braking)?;
        let wanted = clear_of_wall(&sensor, body, at, free)? - prop.velocity;
        let below =
            if state.is_grounded() { None } else { sensor.body(Vector::zeros(), -m.up, held.hold.reach)? };
        // A character starts and stops harder than any arm could pull, so a prop in its hands shares in that beyond the hold's
        // force. It has no share in a shove, which may be its own doing.
        let unshoved = |state: &State| state.written() - state.velocity.shove * state.clock.scale();
        let is_in_hand = most > gravity.norm() && beyond < m.radius;
        let carried = if is_in_hand { m.flat(unshoved(state) - unshoved(self.last)).norm() } else { 0.0 };
        // Borne up under the feet, it would be a floor in mid-air.
        let change = match below.filter(|below| below.surface.body == Some(body)) {
            Some(_) => (m.flat(wanted) - m.up * m.rise(prop.velocity).max(0.0)).cap_magnitude(most * dt),
            None => tug(wanted, gravity * dt, most * dt + carried),
        };
        let goal = own_axes(m.up, state.facing, pitch) * UnitQuaternion::new_unchecked(held.rotation.into());
        let turn = prop.rotation.map_or(Vector::zeros(), |rotation| turn_between(rotation, goal));
        let spin = (most > gravity.norm()).then(|| (turn / TURNING[0].max(dt)).cap_magnitude(TURNING[1]));
        let velocity = prop.velocity + change;
        Error::check_vector("the held prop's velocity", velocity + spin.unwrap_or_default())?;
        Ok(Holding::Tugged(Tug { body, velocity, spin, force: change * (held.mass / dt) }))
    }
}

/// `closing`, less what `braking` would not stop short of the character. Nobody pushes themselves along, or lifts themselves, by it.
fn clear_of_holder(sensor: &Sensor<'_>, prop: BodyId, closing: Vector, braking: f32) -> Result<Vector> {
    let Sensor { metrics: m, dt, .. } = *sensor;
    let stopping = (closing.norm_squared() / (2.0 * braking)).min(m.height);
    let near = sensor.contacts(Vector::zeros(), stopping + closing.norm() * dt + 2.0 * m.near)?;
    let touches = near.iter().filter(|touch| touch.surface.body == Some(prop));
    Ok(touches.fold(closing, |closing, touch| {
        let gap = (touch.distance - m.near).max(0.0);
        let most = (gap / dt).min(libm::sqrtf(2.0 * braking * gap));
        closing - touch.normal * (closing.dot(&touch.normal) - most).max(0.0)
    }))
}

/// `velocity`, less what would take the prop that is `at` into the scenery behind it. Some solvers let it sink through a thin wall.
/// It is taken to reach as far beyond its origin as it does towards the character.
fn clear_of_wall(sensor: &Sensor<'_>, prop: BodyId, at: Vector, velocity: Vector) -> Result<Vector> {
    let Some((way, distance)) = math::split(sensor.metrics.flat(at)) else { return Ok(velocity) };
    let near = sensor.ray(at - way * distance, way, distance)?.filter(|hit| hit.surface.body == Some(prop));
    let Some(reach) = near.map(|near| distance - near.distance) else { return Ok(velocity) };
    let beyond =
        Sensor { caster: Some(prop), ..*sensor }.ray(at, way, reach + velocity.norm() * sensor.dt)?;
    Ok(beyond.filter(|wall| !wall.surface.is_dynamic()).map_or(velocity, |wall| {
        let gap = (wall.distance - reach) * -way.dot(&wall.normal);
        let closing = (wall.surface.velocity_at(wall.point) - velocity).dot(&wall.normal);
        velocity + wall.normal * (closing - gap / sensor.dt).max(0.0)
    }))
}

/// The way from `at` towards `place`, both from the feet.
fn way_round(m: &Metrics, at: Vector, place: Vector) -> Vector {
    let Some((from, to)) = math::unit(m.flat(at)).zip(math::unit(m.flat(place))) else { return place - at };
    let angle = facing::angle_to(from, to, m.up);
    let short = angle.clamp(-FURTHEST_ROUND, FURTHEST_ROUND) - angle;
    facing::rotated(m.flat(place), m.up, short) + m.up * m.rise(place) - at
}

/// The change of velocity, of at most `most`, that comes nearest to `wanted` against a `fall`. It bears the prop before it moves it.
fn tug(wanted: Vector, fall: Vector, most: f32) -> Vector {
    let Some((way, length)) = math::split(wanted).filter(|_| most > fall.norm()) else {
        return (wanted - fall).cap_magnitude(most);
    };
    let along = way.dot(&fall);
    way * length.min(along + libm::sqrtf(along * along + most * most - fall.norm_squared())) - fall
}
