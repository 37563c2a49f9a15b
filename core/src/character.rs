//! A character: a body, its settings and its state.

use crate::metrics::Metrics;
use crate::pose::Trail;
use crate::sensor::Sensor;
use crate::tick::{Decision, Tick};
use crate::{
    BodyId, BodyState, Config, DirectPolicy, Error, Events, Ground, Input, JumpState, Load, PhysicsBackend,
    PhysicsControl, PhysicsQuery, Pose, Result, State, Vector, VelocityPolicy,
};

/// A character controller for one dynamic rigid body.
///
/// Each tick, move your platforms, [`update`](Self::update) every character, step the world
/// once, and [`sync`](Self::sync). [`FixedStep`](crate::FixedStep) does that from frame times.
#[derive(Clone, Debug, PartialEq)]
pub struct Character {
    body: BodyId,
    config: Config,
    metrics: Metrics,
    state: State,
    trail: Trail,
    /// Counts changes, so that a plan from before one is refused.
    revision: u32,
}

/// What a character will do in one tick. Nothing happens until it is committed.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use = "a plan does nothing until it is committed"]
pub struct Plan {
    body: BodyId,
    revision: u32,
    /// `None` for a tick of no length.
    change: Option<(Decision, Trail)>,
}

impl Character {
    /// Adds a body to the world, standing with its feet at `feet`, and a controller for it.
    ///
    /// # Errors
    /// [`Error::InvalidValue`] for a bad `config` or position; no body is made then.
    pub fn spawn<B: PhysicsBackend + ?Sized>(
        physics: &mut B,
        config: Config,
        feet: impl Into<Vector>,
    ) -> Result<Self> {
        let center = feet.into() + Metrics::new(&config)?.to_center();
        Self::new(physics.spawn_capsule(&config.body(center)?)?, config, center)
    }

    /// Takes over a body of your own and sets it up as [`spawn`](Self::spawn) would have. Its
    /// origin becomes the capsule's centre.
    ///
    /// # Errors
    /// A bad `config`, a removed body, or a backend without [`PhysicsControl::set_capsule`].
    pub fn attach<B>(physics: &mut B, config: Config, body: BodyId) -> Result<Self>
    where
        B: PhysicsQuery + PhysicsControl + ?Sized,
    {
        let center = physics.body_state(body)?.position;
        physics.set_capsule(body, &config.body(center)?)?;
        Self::new(body, config, center)
    }

    /// A controller for a body that you have already built from [`Config::body`] at `center`.
    ///
    /// # Errors
    /// [`Error::InvalidValue`] for a bad `config` or position.
    pub fn new(body: BodyId, config: Config, center: impl Into<Vector>) -> Result<Self> {
        let (metrics, center) = (Metrics::new(&config)?, center.into());
        Error::check_vector("position", center)?;
        let state = State { feet: center - metrics.to_center(), ..State::default() };
        Ok(Self { body, config, metrics, state, trail: Trail::at_rest(center), revision: 0 })
    }

    /// Removes the character's body from the world.
    ///
    /// # Errors
    /// [`Error::UnknownBody`] if it was already removed.
    pub fn despawn<B: PhysicsBackend + ?Sized>(self, physics: &mut B) -> Result<()> {
        physics.despawn(self.body)
    }

    /// Runs one tick: [`plan`](Self::plan), then [`commit`](Self::commit). Step the world by the
    /// same `dt` afterwards. A `dt` of 0 does nothing.
    ///
    /// # Errors
    /// As those two; nothing is changed.
    pub fn update<B>(&mut self, physics: &mut B, input: &Input, dt: f32) -> Result<Events>
    where
        B: PhysicsQuery + PhysicsControl + ?Sized,
    {
        self.update_with(physics, &DirectPolicy, input, dt)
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
    /// [`Error::InvalidValue`] for an input that is not finite or a negative `dt`,
    /// [`Error::UnknownBody`] if the body was removed, or whatever else the backend gives.
    pub fn plan<Q: PhysicsQuery + ?Sized>(&self, world: &Q, input: &Input, dt: f32) -> Result<Plan> {
        self.plan_with(world, &DirectPolicy, input, dt)
    }

    /// [`plan`](Self::plan) with a policy of your own.
    ///
    /// # Errors
    /// As [`plan`](Self::plan), or if the policy's velocity is not finite.
    pub fn plan_with<Q>(&self, world: &Q, policy: &dyn VelocityPolicy, input: &Input, dt: f32) -> Result<Plan>
    where
        Q: PhysicsQuery + ?Sized,
    {
        Error::check_dt(dt)?;
        Error::check_vector("input.movement", input.movement)?;
        let change = if dt > 0.0 { Some(self.decide(&world, policy, input, dt)?) } else { None };
        Ok(Plan { body: self.body, revision: self.revision, change })
    }

    fn decide(
        &self,
        world: &dyn PhysicsQuery,
        policy: &dyn VelocityPolicy,
        input: &Input,
        dt: f32,
    ) -> Result<(Decision, Trail)> {
        let BodyState { position, velocity } = self.read_body(world)?;
        let (metrics, config) = (&self.metrics, &self.config);
        let feet = position - metrics.to_center();
        let sensor = Sensor { world, metrics, caster: self.body, feet, mass: config.mass, dt };
        let decision = Tick::new(&sensor, config, self.state, velocity)?.run(policy, input)?;
        let ends = [position, position + decision.state.commanded * dt];
        Ok((decision, self.trail.next(config, ends, decision.step_rise, dt)))
    }

    /// Carries out a plan: one velocity write, and the character's weight on loose ground.
    ///
    /// # Errors
    /// [`Error::StalePlan`], or whatever the backend gives. The character is unchanged then.
    pub fn commit<C: PhysicsControl + ?Sized>(&mut self, physics: &mut C, plan: Plan) -> Result<Events> {
        if (plan.body, plan.revision) != (self.body, self.revision) {
            return Err(Error::StalePlan);
        }
        let Some((decision, trail)) = plan.change else { return Ok(Events::default()) };
        physics.set_linear_velocity(self.body, decision.state.commanded)?;
        self.set_load(physics, decision.load)?;
        self.change(decision.state, trail);
        Ok(decision.events)
    }

    /// Reads where the step really left the body. Until then [`pose`](Self::pose) shows where
    /// the plan sent it, which differs when something pushed it. Movement does not depend on it.
    ///
    /// # Errors
    /// [`Error::UnknownBody`] if the body was removed.
    pub fn sync<Q: PhysicsQuery + ?Sized>(&mut self, world: &Q) -> Result<()> {
        self.sync_to(world.body_state(self.body)?.position)
    }

    /// [`sync`](Self::sync) for when you have the body's position at hand.
    ///
    /// # Errors
    /// [`Error::InvalidValue`] if it is not finite.
    pub fn sync_to(&mut self, center: impl Into<Vector>) -> Result<()> {
        let center = center.into();
        Error::check_vector("the body's position", center).map(|()| self.trail.end_at(center))
    }

    /// Puts the character at rest with its feet at `feet`, as if it had just been spawned.
    ///
    /// # Errors
    /// A position that is not finite, a removed body, or a backend without
    /// [`PhysicsControl::set_position`].
    pub fn teleport<C: PhysicsControl + ?Sized>(
        &mut self,
        physics: &mut C,
        feet: impl Into<Vector>,
    ) -> Result<()> {
        let center = feet.into() + self.metrics.to_center();
        let placed = Self::new(self.body, self.config, center)?;
        physics.set_position(self.body, center)?;
        physics.set_linear_velocity(self.body, Vector::zeros())?;
        self.set_load(physics, None)?;
        self.change(placed.state, placed.trail);
        Ok(())
    }

    /// Changes the settings. A new size, mass or `up` rebuilds the body with its feet in place.
    ///
    /// # Errors
    /// A bad `config`; or, if the body has to change, a removed body or a backend without
    /// [`PhysicsControl::set_capsule`]. The old settings stay then.
    pub fn set_config<B>(&mut self, physics: &mut B, config: Config) -> Result<()>
    where
        B: PhysicsQuery + PhysicsControl + ?Sized,
    {
        let metrics = Metrics::new(&config)?;
        let mut trail = self.trail;
        if config.body(Vector::zeros())? != self.config.body(Vector::zeros())? {
            let center =
                self.read_body(&&*physics)?.position - self.metrics.to_center() + metrics.to_center();
            physics.set_capsule(self.body, &config.body(center)?)?;
            trail = Trail::at_rest(center);
        }
        (self.config, self.metrics) = (config, metrics);
        self.change(self.state, trail);
        Ok(())
    }

    fn set_load<C: PhysicsControl + ?Sized>(&self, physics: &mut C, load: Option<Load>) -> Result<()> {
        match physics.set_load(self.body, load) {
            Err(Error::Unsupported(_)) => Ok(()),
            result => result,
        }
    }

    fn change(&mut self, state: State, trail: Trail) {
        (self.state, self.trail, self.revision) = (state, trail, self.revision.wrapping_add(1));
    }

    fn read_body(&self, world: &dyn PhysicsQuery) -> Result<BodyState> {
        let body = world.body_state(self.body)?;
        Error::check_vector("the body's position", body.position)?;
        Error::check_vector("the body's velocity", body.velocity)?;
        Ok(body)
    }

    /// The character's rigid body.
    pub fn body(&self) -> BodyId {
        self.body
    }

    /// The settings in use.
    pub fn config(&self) -> &Config {
        &self.config
    }

    /// Everything that it remembers between ticks.
    pub fn state(&self) -> &State {
        &self.state
    }

    /// Whether it is grounded, jumping or falling at the end of the latest tick.
    pub fn jump_state(&self) -> JumpState {
        self.state.jump.state()
    }

    /// Whether its feet are on the ground at the end of the latest tick.
    pub fn is_grounded(&self) -> bool {
        self.jump_state() == JumpState::Grounded
    }

    /// The ground within the margin of the feet at the end of the latest tick.
    pub fn ground(&self) -> Ground {
        Ground::new(self.state.support, self.state.feet)
    }

    /// The velocity in the world that the latest tick gave the body.
    pub fn velocity(&self) -> Vector {
        self.state.commanded
    }

    /// Where its feet are at the end of the latest tick.
    pub fn feet(&self) -> Vector {
        self.pose(1.0).feet
    }

    /// Where to draw it, at `alpha` of the way from the start (0) to the end (1) of the latest tick.
    pub fn pose(&self, alpha: f32) -> Pose {
        self.trail.pose(&self.config, &self.metrics, alpha)
    }
}
