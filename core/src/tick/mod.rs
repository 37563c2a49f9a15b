//! One tick of one character, from the body's state to the velocity to write.
//!
//! Each stage is a function that returns a value, and only the last one builds a [`State`].

mod attribute;
mod decide;
mod estimate;
mod events;
mod load;
mod observe;
mod settle;
mod shape;
mod squeeze;
mod state;
mod tether;
mod travel;
mod velocity;

pub use events::{Event, EventIter, Events};
pub(crate) use load::Bearing;
pub(crate) use settle::Settled;
pub(crate) use squeeze::above_floor;
pub(crate) use state::{LastStep, State};
pub(crate) use velocity::Velocity;

use crate::sense::{Contacts, Metrics, Sensor, is_still_there};
use crate::{
    BodyId, BodyKind, BodyState, Config, Error, Input, PhysicsQuery, Result, Vector, VelocityPolicy,
};

/// The gravity of a world that does not tell its own, in m/s².
const DEFAULT_GRAVITY: f32 = 9.81;

/// What a tick is given.
pub(crate) struct Request<'a> {
    pub world: &'a dyn PhysicsQuery,
    pub id: BodyId,
    pub body: BodyState,
    /// Whether that is not where the step left the body, but where it is put back to.
    pub is_put_back: bool,
    pub config: &'a Config,
    pub policy: &'a dyn VelocityPolicy,
    pub input: &'a Input,
    pub dt: f32,
}

/// What every stage after the first may read.
#[derive(Clone, Copy)]
struct Context<'a> {
    request: &'a Request<'a>,
    /// What the last tick left, turned to this tick's up.
    last: &'a State,
    sensor: Sensor<'a>,
    gravity: Vector,
    is_crouching: bool,
}

impl Context<'_> {
    /// Gravity's downward part.
    fn pull(&self) -> f32 {
        -self.sensor.metrics.rise(self.gravity)
    }
}

/// Plans the tick that follows `last`.
pub(crate) fn run(request: &Request<'_>, last: &State) -> Result<Settled> {
    let turned = shape::turn(request, last);
    let last = turned.as_ref().unwrap_or(last);
    let shape = shape::shape(request, last)?;
    let gravity = request.input.gravity.or(request.world.gravity()).unwrap_or(last.up * -DEFAULT_GRAVITY);
    Error::check_vector("gravity", gravity)?;
    let sensor = request.sensor(&shape.metrics, last.drop_left > 0.0);
    let context = &Context { request, last, sensor, gravity, is_crouching: shape.is_crouching };

    let mut near = Contacts::new();
    let observed = observe::observe(context, turned.is_some(), &mut near)?;
    let attributed = attribute::attribute(context, &observed)?;
    let decided = decide::decide(context, &observed, &attributed)?;
    let travelled = travel::travel(context, &observed, &attributed, &decided)?;
    settle::settle(context, &observed, &attributed, &decided, &travelled)
}

impl Request<'_> {
    /// Whether the body is at rest where `last` left it, on scenery that is still there.
    pub fn finds_all_as_it_was(&self, last: &State) -> Result<bool> {
        let metrics = last.metrics(self.config);
        let sensor = self.sensor(&metrics, false);
        // Water can rise and a ceiling can lift without touching it.
        let is_plain =
            self.config.swim.is_none() && !last.crouching && last.room.is_none() && !last.is_near_wall;
        let is_in_place = self.body.velocity == Vector::zeros() && sensor.feet == last.feet;
        match &last.support {
            Some(support) if is_plain && is_in_place && support.surface.kind == BodyKind::Static => {
                is_still_there(&sensor, support)
            }
            _ => Ok(false),
        }
    }

    fn sensor<'s>(&'s self, metrics: &'s Metrics, is_dropping: bool) -> Sensor<'s> {
        let Self { world, id: caster, body, config, dt, .. } = *self;
        let (feet, heeds_marks) = (body.position - metrics.to_origin(), config.surfaces.is_some());
        Sensor { world, metrics, caster, feet, mass: config.mass, dt, heeds_marks, is_dropping }
    }
}
