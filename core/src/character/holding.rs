//! Picking a prop up, carrying it and throwing it.

use super::{Character, Plan, if_supported};
use crate::error::check;
use crate::input::own_axes;
use crate::tick::{Held, Holder, Holding, State, Tug};
use crate::{
    BodyId, BodyKind, ContactQuery, Error, Hold, Input, PhysicsControl, PhysicsQuery, Ray, Result, Surface,
    Vector, math,
};

impl Character {
    /// Holds the dynamic body `prop` from the next tick on, in place of any other. Call it again to change the hold.
    ///
    /// The prop follows its place and turns with the character, and whatever stops a body stops it. It is
    /// [dropped](crate::Event::Dropped) if it gets out of reach, or if the character comes to stand on it.
    ///
    /// # Errors
    /// A bad `hold`; a prop that is removed, not dynamic, underfoot or out of reach; or a character that is disabled.
    pub fn hold<Q: PhysicsQuery + ?Sized>(&mut self, world: &Q, prop: BodyId, hold: Hold) -> Result<()> {
        hold.validate()?;
        let held = match self.state.held.filter(|held| held.body == Some(prop)) {
            Some(held) => Held { hold, ..held },
            None => self.pick_up(&world, prop, hold)?,
        };
        self.change(State { held: Some(held), ..self.state }, self.trail);
        Ok(())
    }

    fn pick_up(&self, world: &dyn PhysicsQuery, prop: BodyId, hold: Hold) -> Result<Held> {
        let (state, body) = (&self.state, world.body_state(prop)?);
        let surface =
            self.surface_of(world, prop, body.position)?.filter(|surface| surface.kind == BodyKind::Dynamic);
        let mass = surface.map(|surface| surface.mass).filter(|&mass| mass > 0.0);
        let mass = mass.ok_or(Error::Refused(
            "what it holds must be a dynamic body with a solid collider, and no character",
        ))?;
        if state.is_disabled {
            return Err(Error::Refused("a character that is disabled holds nothing: resume it first"));
        }
        if state.is_grounded() && state.support.is_some_and(|ground| ground.surface.body == Some(prop)) {
            return Err(Error::Refused("it cannot hold what it stands on"));
        }
        let rotation = own_axes(state.up, state.facing, 0.0).inverse() * body.rotation.unwrap_or_default();
        let held = Held { body: Some(prop), hold, mass, rotation: rotation.coords.into() };
        let distance = (self.feet() + held.place(&self.config, state, 0.0) - body.position).norm();
        // In a replay, the prop is where it has been taken since.
        let reach = if body.is_disabled { f32::MAX } else { hold.reach };
        check("the prop's distance from its place", distance, ..=reach, "at most the hold's reach")
            .map(|()| held)
    }

    /// The prop that it holds.
    pub fn held(&self) -> Option<BodyId> {
        self.state.held?.body
    }

    /// Lets go of the prop, which goes on as it moves. So do a teleport and [`disable`](Self::disable).
    pub fn release(&mut self) {
        self.change(State { held: None, ..self.state }, self.trail);
    }

    /// Lets go of the prop, and gives it `velocity` on top of the character's own. With nothing held, it does nothing.
    ///
    /// # Errors
    /// [`Error::InvalidValue`] for a velocity that is not finite, or whatever the backend gives. It holds on then.
    pub fn throw<B>(&mut self, physics: &mut B, velocity: impl Into<Vector>) -> Result<()>
    where
        B: PhysicsQuery + PhysicsControl + ?Sized,
    {
        let velocity = super::commands::checked(velocity.into())? + self.velocity();
        if let Some(prop) =
            self.held().filter(|&prop| physics.body_state(prop).is_ok_and(|prop| !prop.is_disabled))
        {
            physics.set_linear_velocity(prop, velocity)?;
        }
        self.release();
        Ok(())
    }

    /// How `body`, whose origin is at `origin`, moves. No backend is asked that but by a cast.
    pub(super) fn surface_of(
        &self,
        world: &dyn PhysicsQuery,
        body: BodyId,
        origin: Vector,
    ) -> Result<Option<Surface>> {
        let (center, size, mut found) = (self.center(), self.config.capsule, Ok(None));
        let look = |world: &dyn PhysicsQuery| {
            if let Some((way, distance)) = math::split(origin - center)
                && let Some(hit) = world.cast_ray(&Ray::new(center, way, distance).with_caster(self.body))?
            {
                return Ok(Some(hit.surface));
            }
            let near = world.find_contacts(&ContactQuery::new(
                origin,
                size.radius(),
                Vector::zeros(),
                size.total_height(),
            ))?;
            Ok(near.first().map(|contact| contact.surface))
        };
        world.with_cache(&mut |world| {
            world.with_filter(&|other| other == Some(body), &mut |world| found = look(world))
        });
        found
    }

    /// Adds what a tick of `dt` does to the prop to a `plan` that has the character's own move.
    #[cold]
    pub(super) fn plan_hold(
        &self,
        world: &dyn PhysicsQuery,
        input: &Input,
        dt: f32,
        plan: &mut Plan,
    ) -> Result<()> {
        let Some((settled, held)) = plan.settled.as_mut().zip(self.state.held) else { return Ok(()) };
        let (config, last) = (&self.config, &self.state);
        match (Holder { world, id: self.body, config, state: &settled.state, last, dt }).hold(&held, input)? {
            Holding::Tugged(tug) => {
                // A boat is not driven by pushing a crate against its mast.
                settled.load.iter_mut().for_each(|load| load.force -= tug.force);
                plan.tug = Some(tug);
            }
            Holding::Waiting => {}
            Holding::Dropped => (settled.state.held, settled.events.dropped) = (None, true),
        }
        plan.is_still = false;
        Ok(())
    }
}

impl Tug {
    /// A prop that has been removed since the plan is dropped in the next tick.
    #[cold]
    pub(super) fn write<C: PhysicsControl + ?Sized>(&self, physics: &mut C) -> Result<()> {
        let spun =
            self.spin.map_or(Ok(()), |spin| if_supported(physics.set_angular_velocity(self.body, spin)));
        match spun.and_then(|()| physics.set_linear_velocity(self.body, self.velocity)) {
            Err(Error::UnknownBody(_)) => Ok(()),
            result => result,
        }
    }
}
