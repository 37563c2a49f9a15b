//! Running a tick: plan, commit, and read the result back.

use super::pose::Trail;
use super::rest::Rest;
use super::{Character, if_supported};
use crate::error::check;
use crate::moves::AnyMove;
use crate::solo::Ridden;
use crate::tick::{self, OneWays, Request, Scaled, Settled, State, Tug};
use crate::{
    BodyId, BodyState, Error, Events, Input, Load, PhysicsControl, PhysicsQuery, Result, Vector,
    VelocityPolicy,
};

/// The shortest and the longest tick, in seconds. A move is divided by it, and a hitch of minutes
/// should be dropped, not simulated.
pub(crate) const TICKS: core::ops::RangeInclusive<f32> = 1e-6..=60.0;

/// What a character will do in one tick. Nothing happens until it is committed.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use = "a plan does nothing until it is committed"]
pub struct Plan {
    body: BodyId,
    revision: u32,
    /// `None` if there is nothing to commit.
    pub(super) settled: Option<Settled>,
    trail: Trail,
    /// Whether the body has to be moved to the start of the trail.
    is_put_back: bool,
    rest: Option<Rest>,
    /// Whether time passes for the character, and the body is its own to move.
    is_ticking: bool,
    /// Whether the tick leaves the character and its body at rest as they were. Any write would only wake the body.
    pub(super) is_still: bool,
    /// The velocity that a knockback or a launch gives a body that is the game's.
    throw: Option<Vector>,
    pub(super) tug: Option<Tug>,
}

impl Character {
    /// Runs one tick: [`plan`](Self::plan), then [`commit`](Self::commit). Step the world by the
    /// same `dt` afterwards. A `dt` of 0 does nothing: to stop one character while the world goes on, use
    /// [`set_time_scale`](Self::set_time_scale).
    ///
    /// # Errors
    /// As those two; nothing is changed.
    pub fn update<B>(&mut self, physics: &mut B, input: &Input, dt: f32) -> Result<Events>
    where
        B: PhysicsQuery + PhysicsControl + ?Sized,
    {
        let mut plan = self.empty_plan();
        self.plan_directly(&&*physics, input, dt, &mut plan)?;
        self.carry_out(physics, &plan)
    }

    /// [`update`](Self::update) with a policy of your own.
    ///
    /// # Errors
    /// As [`plan_with`](Self::plan_with) and [`commit`](Self::commit); nothing is changed.
    pub fn update_with<B>(
        &mut self,
        physics: &mut B,
        policy: &dyn VelocityPolicy,
        input: &Input,
        dt: f32,
    ) -> Result<Events>
    where
        B: PhysicsQuery + PhysicsControl + ?Sized,
    {
        let plan = self.plan_with(physics, policy, input, dt)?;
        self.commit(physics, plan)
    }

    /// Works out one tick without changing anything, so that many can be planned in parallel.
    ///
    /// # Errors
    /// [`Error::InvalidValue`] for an input that is not finite, a `dt` that is negative or over a
    /// minute, or a plan that comes out absurd; [`Error::UnknownBody`] if the body was removed; or
    /// whatever else the backend gives.
    pub fn plan<Q: PhysicsQuery + ?Sized>(&self, world: &Q, input: &Input, dt: f32) -> Result<Plan> {
        let mut plan = self.empty_plan();
        self.plan_directly(&world, input, dt, &mut plan).map(|()| plan)
    }

    /// Fills in an empty plan, by the default policy. Only with that is it known that a tick which changed nothing would
    /// do so again.
    fn plan_directly(&self, world: &dyn PhysicsQuery, input: &Input, dt: f32, plan: &mut Plan) -> Result<()> {
        if TICKS.contains(&dt) && self.rests_on(world, input, dt)? {
            plan.is_ticking = true;
            return Ok(());
        }
        self.run(world, None, &mut [], input, dt, plan)?;
        if plan.is_still {
            plan.rest = Rest::of(self, &self.state, world, input);
        }
        Ok(())
    }

    #[inline]
    pub(super) fn empty_plan(&self) -> Plan {
        Plan {
            body: self.body,
            revision: self.revision,
            settled: None,
            trail: self.trail,
            is_put_back: false,
            rest: None,
            is_ticking: false,
            is_still: false,
            throw: None,
            tug: None,
        }
    }

    /// Fills in an empty plan. A plan is too large to be handed from call to call in every tick.
    pub(super) fn run(
        &self,
        world: &dyn PhysicsQuery,
        policy: Option<&dyn VelocityPolicy>,
        moves: &mut [&mut dyn AnyMove],
        input: &Input,
        dt: f32,
        plan: &mut Plan,
    ) -> Result<()> {
        input.validate()?;
        if dt == 0.0 {
            return Ok(());
        }
        check("dt", dt, TICKS, "0, or from 1e-6 to 60 s")?;
        let mut result = Err(Error::Backend("with_cache did not call its work"));
        world.with_cache(&mut |world| result = self.run_checked(world, policy, moves, input, dt, plan));
        if self.state.held.is_some() && plan.is_ticking && result.is_ok() {
            world.with_cache(&mut |world| result = self.plan_hold(world, input, dt, plan));
        }
        result
    }

    fn run_checked(
        &self,
        world: &dyn PhysicsQuery,
        policy: Option<&dyn VelocityPolicy>,
        moves: &mut [&mut dyn AnyMove],
        input: &Input,
        dt: f32,
        plan: &mut Plan,
    ) -> Result<()> {
        let mut body = self.read_body(world)?;
        if self.state.is_disabled || body.is_disabled {
            *plan = self.follow(world, &body)?;
            return Ok(());
        }
        let (clock, scaled) = (&self.state.clock, Scaled { world, scale: self.state.clock.scale() });
        let (world, dt) = if scaled.scale == 1.0 { (world, dt) } else { (&scaled as _, dt * scaled.scale) };
        if scaled.scale != 1.0 {
            body.velocity += self.state.commanded - self.state.written();
        }
        let seat = self.on_seat(world)?.map(|(position, _)| position);
        let put_back = seat.or_else(|| tick::above_floor(&self.state, &self.config, &body, dt));
        let (body, is_put_back) =
            (BodyState { position: put_back.unwrap_or(body.position), ..body }, put_back.is_some());
        let (id, config, neighbours) = (self.body, &*self.config, self.neighbours());
        let mut request = Request { world, id, body, is_put_back, config, neighbours, policy, input, dt };
        let settled = plan.settled.insert(Settled::without_events(self.state));
        let way_out = if clock.is_stopped {
            settled.state = tick::hold_still(&request, &self.state)?;
            None
        } else if clock.taps.are_waiting() {
            let (input, taps) = clock.taps.replay(*input);
            let way_out = tick::run(&Request { input: &input, ..request }, &self.state, moves, settled)?;
            settled.state.clock.taps = taps;
            way_out
        } else {
            tick::run(&request, &self.state, moves, settled)?
        };
        if seat.is_some() {
            settled.load = self.weight_on_mount(world, input, &body);
        }
        if let Some(way_out) = way_out {
            request.body.position += way_out;
        }
        plan.trail = self.trail.next(&request, &self.state, settled)?;
        (plan.is_put_back, plan.is_ticking) = (is_put_back || way_out.is_some(), true);
        plan.is_still = [settled.state.commanded, body.velocity] == [Vector::zeros(); 2]
            && (settled.load, plan.is_put_back, plan.trail) == (None, false, self.trail)
            && settled.state == self.state;
        Ok(())
    }

    /// The plan that only notes where the game has the body, and passes a knockback or a launch on to it.
    fn follow(&self, world: &dyn PhysicsQuery, body: &BodyState) -> Result<Plan> {
        let (last, scale) = (&self.state, self.state.clock.scale());
        let placed = last.placed_at(body.position - last.metrics(&self.config).to_origin());
        let mut state = State { plane: last.plane, ..placed };
        state.report.contacts.clear();
        state.clock.taps = Default::default();
        state.one_ways = tick::one_ways(world, self.body, body.position, &self.config, last)?;
        let change = (last.velocity.own + last.velocity.carried() - last.commanded) * scale;
        let throw = (!body.is_disabled && change != Vector::zeros()).then(|| body.velocity + change);
        if !body.is_disabled {
            state.commanded = throw.unwrap_or(body.velocity) / scale;
            state.velocity.own = state.commanded;
        }
        let settled = Some(Settled::without_events(state));
        Ok(Plan { settled, trail: Trail::at_rest(body.position), throw, ..self.empty_plan() })
    }

    /// [`plan`](Self::plan) with a policy of your own.
    ///
    /// # Errors
    /// As [`plan`](Self::plan), or if the policy fails or its velocity is not finite.
    pub fn plan_with<Q>(&self, world: &Q, policy: &dyn VelocityPolicy, input: &Input, dt: f32) -> Result<Plan>
    where
        Q: PhysicsQuery + ?Sized,
    {
        let mut plan = self.empty_plan();
        self.run(&world, Some(policy), &mut [], input, dt, &mut plan).map(|()| plan)
    }

    /// Carries out a plan: one velocity write, the character's weight on dynamic ground, and a new
    /// shape if it crouched or turned.
    ///
    /// # Errors
    /// [`Error::StalePlan`], or whatever the backend gives. The character is unchanged then.
    pub fn commit<C: PhysicsControl + ?Sized>(&mut self, physics: &mut C, plan: Plan) -> Result<Events> {
        self.commit_in_place(physics, &plan)
    }

    /// [`commit`](Self::commit) with no copy of the plan.
    #[doc(hidden)]
    pub fn commit_in_place<C: PhysicsControl + ?Sized>(
        &mut self,
        physics: &mut C,
        plan: &Plan,
    ) -> Result<Events> {
        if (plan.body, plan.revision) != (self.body, self.revision) {
            return Err(Error::StalePlan);
        }
        self.carry_out(physics, plan)
    }

    fn carry_out<C: PhysicsControl + ?Sized>(&mut self, physics: &mut C, plan: &Plan) -> Result<Events> {
        if let Some(Settled { state, load, .. }) = plan.settled.as_ref().filter(|_| plan.is_ticking) {
            if !plan.is_still {
                self.write(physics, plan, state, *load)?;
            }
        } else if let Some(Settled { state, .. }) = &plan.settled {
            if state.is_disabled && self.config.surfaces.is_some() {
                if_supported(physics.set_passes_one_way(self.body, state.one_ways == OneWays::Passed))?;
            }
            plan.throw.map_or(Ok(()), |velocity| physics.set_linear_velocity(self.body, velocity))?;
        }
        self.touched_before = self.state.report.contacts.touched();
        if let Some(settled) = &plan.settled {
            if !settled.state.is_grounded() {
                Ridden::note(&mut self.ridden, &self.state);
            }
            self.state = settled.state;
            (self.trail, self.revision, self.rest) = (plan.trail, self.revision.wrapping_add(1), plan.rest);
        }
        if plan.is_ticking {
            // One that has left its crowd must not drift on.
            self.neighbours.drift = Vector::zeros();
            physics.note_move(self.body, !self.state.cache.is_near_wall);
        }
        Ok(plan.settled.as_ref().map(|settled| settled.events).unwrap_or_default())
    }

    fn write<C: PhysicsControl + ?Sized>(
        &self,
        physics: &mut C,
        plan: &Plan,
        state: &State,
        load: Option<Load>,
    ) -> Result<()> {
        let trail = &plan.trail;
        plan.tug.as_ref().map_or(Ok(()), |tug| tug.write(physics))?;
        self.set_solidity(physics, state)?;
        let reshapes = self.reshape(physics, state, trail.start())?;
        if plan.is_put_back && !reshapes {
            if_supported(physics.set_position(self.body, trail.start()))?;
        }
        // The velocity comes last: the next tick would take one from a failed commit for a shove.
        let written = self
            .set_load(physics, load)
            .and_then(|()| physics.set_linear_velocity(self.body, state.written()));
        if written.is_err() && reshapes {
            physics.set_capsule(self.body, &self.capsule_at(trail.start()))?;
        }
        written
    }

    /// Reads where the step really left the body. Until then [`pose`](Self::pose) shows where
    /// the plan sent it, which differs when something pushed it. Movement does not depend on it.
    /// A rider is shown where the step left its seat.
    ///
    /// # Errors
    /// [`Error::UnknownBody`] if the body was removed.
    pub fn sync<Q: PhysicsQuery + ?Sized>(&mut self, world: &Q) -> Result<()> {
        self.sync_to(world.body_state(self.body)?.position)?;
        if let Some((position, facing)) = self.on_seat(&world)? {
            self.sync_to_seat(position, facing);
        }
        Ok(())
    }

    /// [`sync`](Self::sync) for when you have the body's position at hand.
    ///
    /// # Errors
    /// [`Error::InvalidValue`] if it is not finite.
    #[doc(hidden)]
    pub fn sync_to(&mut self, position: impl Into<Vector>) -> Result<()> {
        let position = position.into();
        Error::check_vector("the body's position", position).map(|()| self.trail.end_at(position))
    }
}
