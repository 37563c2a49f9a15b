//! What the feet do to a dynamic body under them: they weigh on it, and push back on it as much as
//! they speed the character up.

use super::Context;
use crate::sense::Support;
use crate::stored::plain;
use crate::{BodyId, BodyKind, Load, Surface, Vector, math};

/// A character weighs on a body with at most this multiple of that body's own weight. Solvers lose
/// their grip on a light body under a great force.
pub(crate) const MOST_LOAD: f32 = 10.0;
/// The feet push back with at most this share of the weight on them, as friction would let them.
/// A start at once would otherwise fire a crate across the room.
const TRACTION: f32 = 0.5;
/// A push at its rim turns a body too, which then gives way as if it had as little as this share of
/// its mass. The feet reckon with that, or they would shake a light floor harder in each tick.
const LEAST_INERTIA: f32 = 1.0 / 3.0;

plain! {
    /// What is between the feet and the ground that they are on.
    pub(crate) struct GroundLoad {
        /// The vertical speed that it would have if the ground could only hold it up, not pull it down.
        pub speed: f32,
        /// The horizontal velocity that the feet have given the character, and not yet pushed back for.
        pub reaction: Vector,
        /// The dynamic body that it is owed to. It stays owed through a jump.
        pub body: Option<BodyId>,
    }
}

impl GroundLoad {
    /// With what is owed for giving the body the velocity `commanded`.
    pub(super) fn after(&self, context: &Context<'_>, commanded: Vector) -> Self {
        let gained =
            self.body.map(|_| context.sensor.metrics.flat(commanded - context.request.body.velocity));
        Self { reaction: self.reaction + gained.unwrap_or_default(), ..*self }
    }

    /// After a tick on `support`, which moves at `platform`. The body is given the velocity `commanded`,
    /// and contacts changed the last one by `resistance`.
    pub(super) fn on(
        &self,
        context: &Context<'_>,
        support: &Support,
        [platform, commanded, resistance]: [Vector; 3],
    ) -> (Self, Option<Load>) {
        let sensor = &context.sensor;
        let (m, dt, Surface { body, mass, kind, center, mark, .. }) =
            (sensor.metrics, sensor.dt, support.surface);
        // Its weight must not drive the ground down faster than it could fall after it.
        let (ground_speed, falling_speed) = (m.rise(platform), self.speed - context.pull() * dt);
        let speed = ground_speed.max(falling_speed);
        let Some(body) = body.filter(|_| kind == BodyKind::Dynamic) else {
            return (Self { speed, ..Self::default() }, None);
        };
        // What it comes onto a body with is not the feet's doing. One that is put down there starts at rest on it.
        let owed = match self.body == Some(body) {
            true => self.after(context, commanded).reaction,
            false if context.last.started => Vector::zeros(),
            false => m.flat(commanded - platform),
        };
        if ground_speed < falling_speed {
            return (Self { speed, reaction: owed, body: Some(body) }, None);
        }
        let (borne, inertia) = (sensor.mass.min(MOST_LOAD * mass), LEAST_INERTIA * mass);
        // What it pushes against is a force that is there already, and needs no traction of its own.
        let most = TRACTION * mark.grip * context.pull().max(0.0) * dt + m.flat(resistance).norm();
        // Nor does it shake the floor. Left owing, it would drive a boat that is pushed from inside.
        let steady = math::split(m.flat(-resistance))
            .map_or(Vector::zeros(), |(way, size)| way * owed.dot(&way).clamp(0.0, size));
        let paid =
            steady.lerp(&owed, inertia / (inertia + sensor.mass)).cap_magnitude(most * borne / sensor.mass);
        let force = m.up * (-context.pull() * borne) - paid * (sensor.mass / dt);
        // Level with the centre of mass, the push does not tip the body over.
        let point = sensor.feet + m.flat(support.point) + m.up * m.rise(center);
        (Self { speed, reaction: owed - paid, body: Some(body) }, Some(Load::new(body, force, point)))
    }
}
