//! What a game takes into its own hands: the body, its place, its time, and what it collides with.

use super::pose::Trail;
use super::{Character, if_supported};
use crate::error::{check, check_direction};
use crate::motion::Plane;
use crate::moves::Roster;
use crate::sense::{self, Metrics, Sensor};
use crate::settings::{Limit, Setting};
use crate::tick::{Cache, OneWays, State, Velocity, check_time_scale};
use crate::{
    BodyOrCollider, CapsuleSize, Config, ContactQuery, Error, Input, PhysicsControl, PhysicsQuery, Result,
    Vector, math,
};

/// How far the normal of a plane may lead along up, as a cosine.
const LEVEL: f32 = 1e-3;
/// A point within this many radii of a collider's axis stays clear of what the collider is pressed into.
const DEEP_INSIDE: f32 = 0.75;
/// How far a ragdoll's head is above its body's origin at least, in radii. The origin would otherwise swing through floors.
const OVER_ORIGIN: f32 = 0.125;

impl Character {
    /// Sets whether it passes through a body or a collider, in its casts and in the solver alike. Others still collide
    /// with that. It is a setting of the world, and so in no snapshot.
    ///
    /// # Errors
    /// A removed character, or a backend without [`PhysicsControl::set_ignored`].
    pub fn set_ignored<C: PhysicsControl + ?Sized>(
        &mut self,
        physics: &mut C,
        other: impl Into<BodyOrCollider>,
        is_ignored: bool,
    ) -> Result<()> {
        physics.set_ignored(self.body, other.into(), is_ignored)?;
        let cache = Cache { is_near_wall: true, clear_path: Default::default(), ..self.state.cache };
        self.change(State { cache, ..self.state }, self.trail);
        Ok(())
    }

    /// Hands the body to the game, for a ragdoll, a seat or a cutscene. It falls, slides and tumbles as any other, and
    /// updates only follow it, and pass on a [`knockback`](Self::knockback) or a [`launch`](Self::launch). Its
    /// [`pose`](Self::pose) stays upright, so draw it by the body's own rotation. An active move ends, as by a teleport, in the first tick after [`resume`](Self::resume).
    ///
    /// # Errors
    /// A removed body, or a backend without [`PhysicsControl::release_capsule`].
    pub fn disable<C: PhysicsControl + ?Sized>(&mut self, physics: &mut C) -> Result<()> {
        if !self.state.is_disabled {
            let Self { state: State { velocity, commanded, moves, .. }, .. } = *self;
            let unchanged = Velocity { own: commanded, ..Velocity::default() };
            let state = State {
                height: self.state.height.map(|height| height.max(self.least_ragdoll_height())),
                velocity: if moves.interruption.is_some() { velocity } else { unchanged },
                commanded,
                is_disabled: true,
                one_ways: OneWays::Undecided,
                is_ghost: false,
                plane: self.state.plane,
                ..self.state.placed_at(self.feet())
            };
            self.set_solidity(physics, &state)?;
            if state.height != self.state.height {
                physics.set_capsule(self.body, &state.body(&self.config, self.pose(1.0).center))?;
            }
            physics.release_capsule(self.body)?;
            self.set_load(physics, None)?;
            self.change(state, self.trail);
        }
        Ok(())
    }

    /// A crouch may have no room to be any higher, but a character that hangs curled up unfolds.
    fn least_ragdoll_height(&self) -> f32 {
        let size = self.config.capsule;
        let crouched = self.config.crouch.map_or(0.0, |crouch| crouch.resolved_height(size));
        crouched.min(size.total_height() / 2.0 + OVER_ORIGIN * size.radius())
    }

    /// Takes the body back, and stands it upright at the nearest place that has room: crouched, if it can crouch and
    /// only then fits. It goes on at the body's velocity, which wears off as an impulse does. Input that is held along
    /// that does not add to it.
    ///
    /// # Errors
    /// [`Error::NoRoom`] if there is none within about three radii; it stays disabled then. Or a removed body.
    pub fn resume<B: PhysicsQuery + PhysicsControl + ?Sized>(&mut self, physics: &mut B) -> Result<()> {
        if !self.state.is_disabled {
            return Ok(());
        }
        let body = self.read_body(&&*physics)?;
        let center = self.inside_collider(&&*physics, body.position)?;
        let center = self.state.plane.map_or(center, |plane| plane.nearest(center));
        let crouched = self.config.crouch.map(|crouch| crouch.resolved_height(self.config.capsule));
        for height in [None].into_iter().chain(crouched.map(Some)) {
            if let Some(feet) = self.find_room(physics, center, State::size_at(&self.config, height))? {
                let state = State {
                    is_disabled: false,
                    height,
                    room: None,
                    cache: Cache::default(),
                    ..self.state.placed_at(feet)
                };
                let position = feet + state.metrics(&self.config).to_origin();
                self.take_back(physics, &state, position)?;
                if state.clock.scale() != 1.0 {
                    // The next tick takes it for a velocity in the character's own time.
                    physics.set_linear_velocity(self.body, body.velocity / state.clock.scale())?;
                }
                self.change(state, Trail::at_rest(position));
                return Ok(());
            }
        }
        Err(Error::NoRoom)
    }

    /// Whether the body is the game's: see [`disable`](Self::disable).
    pub fn is_disabled(&self) -> bool {
        self.state.is_disabled
    }

    /// Whether it would fit with its feet at `feet` and the size `size`. Props that it would push aside do not count.
    /// On a slope the feet are higher than the ground under them: [`find_room`](Self::find_room) works that out.
    ///
    /// # Errors
    /// A bad place or size, or whatever the backend gives.
    pub fn fits<Q: PhysicsQuery + ?Sized>(
        &self,
        world: &Q,
        feet: impl Into<Vector>,
        size: CapsuleSize,
    ) -> Result<bool> {
        self.sense(&world, &self.config, feet.into(), size, |sensor| sense::fits(sensor, Vector::zeros()))
    }

    /// The nearest place for its feet at which it fits with the size `size`, within about three radii of `center` and not
    /// behind a wall or a floor. `center` is a point in the open, such as the middle of a body.
    ///
    /// # Errors
    /// As [`fits`](Self::fits).
    pub fn find_room<Q>(
        &self,
        world: &Q,
        center: impl Into<Vector>,
        size: CapsuleSize,
    ) -> Result<Option<Vector>>
    where
        Q: PhysicsQuery + ?Sized,
    {
        let (center, locked) = (center.into(), self.plane_normal());
        let found = self.sense(&world, &self.config, center, size, |sensor| {
            sense::find_room(&Sensor { locked: locked.as_ref(), ..*sensor })
        })?;
        Ok(found.map(|feet| center + feet))
    }

    /// Moves it by `offset` together with its whole world, and changes nothing else: it goes on with its jump or its
    /// move. It moves the body too, unless you have.
    ///
    /// # Errors
    /// An `offset` that is not finite, a removed body, or a backend without [`PhysicsControl::set_position`].
    pub fn shift_origin<B>(&mut self, physics: &mut B, offset: impl Into<Vector>) -> Result<()>
    where
        B: PhysicsQuery + PhysicsControl + ?Sized,
    {
        let offset = offset.into();
        Error::check_shift(offset)?;
        let position = self.read_body(&&*physics)?.position;
        let moved = position - self.pose(1.0).center;
        if moved.norm() < (moved - offset).norm() {
            physics.set_position(self.body, position + offset)?;
        }
        let mut state = self.state;
        let mut roster = Roster::new(&mut []);
        roster.fill(&self.config, &Input::new(), &state.move_states);
        roster.for_each(|each| each.shift_origin(offset));
        roster.save(&mut state.move_states);
        state.feet += offset;
        state.report.contacts.iter_mut().for_each(|contact| contact.point += offset);
        state.plane.iter_mut().for_each(|plane| plane.offset += offset.dot(&plane.normal));
        self.change(state, self.trail.shifted(offset));
        Ok(())
    }

    /// Runs its time at `scale` of the world's: below 1 for slow motion, and 0 for a hit-stop. Keep updating it with the
    /// world's `dt`. Platforms still carry it at their speed, and what hits it or is pressed during a stop takes effect after.
    ///
    /// # Errors
    /// [`Error::InvalidValue`] unless it is 0, or from 0.01 to 4.
    pub fn set_time_scale(&mut self, scale: f32) -> Result<()> {
        let mut state = self.state;
        state.clock.is_stopped = scale == 0.0;
        if scale != 0.0 {
            check_time_scale(scale)?;
            state.rescale(scale);
        }
        self.change(state, self.trail);
        Ok(())
    }

    /// See [`set_time_scale`](Self::set_time_scale).
    pub fn time_scale(&self) -> f32 {
        if self.state.clock.is_stopped { 0.0 } else { self.state.clock.scale() }
    }

    /// Keeps it in the upright plane through its feet that has this `normal`, for a 2.5D game, and turns it to face
    /// along that. A teleport takes the plane along. A hit can push the body out for one tick; its pose stays in.
    ///
    /// # Errors
    /// [`Error::InvalidValue`] for a `normal` that is zero, not finite or not horizontal.
    pub fn lock_to_plane(&mut self, normal: impl Into<Vector>) -> Result<()> {
        let (normal, up) = (check_direction("the plane's normal", normal.into())?, self.state.up);
        check("the vertical part of the plane's normal", normal.dot(&up), -LEVEL..=LEVEL, "0")?;
        let normal = math::across(normal, up).normalize();
        let (plane, along) = (Some(Plane::through(self.feet(), normal)), up.cross(&normal));
        let facing = if along.dot(&self.state.facing) < 0.0 { -along } else { along };
        self.change(State { plane, facing, ..self.state }, self.trail.without_turn());
        Ok(())
    }

    /// Undoes [`lock_to_plane`](Self::lock_to_plane).
    pub fn unlock_from_plane(&mut self) {
        self.change(State { plane: None, ..self.state }, self.trail);
    }

    /// The normal of the plane that it is locked to, if it is.
    pub fn plane_normal(&self) -> Option<Vector> {
        self.state.plane.map(|plane| plane.normal)
    }

    /// A point in the collider of the body, whose `origin` is given. That of a character that crouches low lies above its
    /// head, and so can be under the floor once it has tumbled.
    fn inside_collider(&self, world: &dyn PhysicsQuery, origin: Vector) -> Result<Vector> {
        let m = self.state.metrics(&self.config);
        let off_axis = m.origin - m.collider_ends()[1];
        if off_axis <= DEEP_INSIDE * m.radius {
            return Ok(origin);
        }
        // Not every backend tells a body's rotation, but a query with no caster finds the collider like any other.
        let near = world.find_contacts(&ContactQuery::new(origin, m.inset, Vector::zeros(), off_axis))?;
        let own = near.iter().find(|contact| contact.surface.body == Some(self.body));
        let on_axis = own.map(|own| own.point - own.normal * m.collider_radius());
        Ok(on_axis.filter(|&point| math::is_finite(point)).unwrap_or(origin))
    }

    /// Makes the body, which was the game's, that of a character in `state` at `position`.
    pub(super) fn take_back<C: PhysicsControl + ?Sized>(
        &self,
        physics: &mut C,
        state: &State,
        position: Vector,
    ) -> Result<()> {
        if_supported(physics.set_upright(self.body, state.up))?;
        physics.set_capsule(self.body, &state.body(&self.config, position))
    }

    /// Refuses to grow to the size of `config` where scenery would crush it.
    pub(super) fn check_room(&self, world: &dyn PhysicsQuery, config: &Config, feet: Vector) -> Result<()> {
        let old_height = self.state.metrics(&self.config).height;
        let is_pinched = self.sense(world, config, feet, self.state.size(config), |sensor| {
            sense::is_pinched(sensor, old_height)
        })?;
        if is_pinched { Err(Error::NoRoom) } else { Ok(()) }
    }

    /// What `look` finds for a capsule of `size` with its feet at `feet`.
    fn sense<T>(
        &self,
        world: &dyn PhysicsQuery,
        config: &Config,
        feet: Vector,
        size: CapsuleSize,
        look: impl FnOnce(&Sensor<'_>) -> Result<T>,
    ) -> Result<T> {
        Error::check_vector("the place", feet).and(size.check("", Limit::Any))?;
        let metrics = Metrics::new(config, self.state.up, size);
        look(&Sensor { caster: Some(self.body), ..Sensor::new(world, config, &metrics, feet, 0.0) })
    }
}
