//! How a policy or a move looks at the world. Everything is in world space, and skips the character itself.

use core::ops::RangeInclusive;

use crate::error::{check, check_direction, check_finite, check_not_negative};
use crate::math;
use crate::sense::{self, Metrics, NearbyHits, Sensor};
use crate::{
    BodyId, BodyState, CapsuleContact, CapsuleSize, Error, Ground, Hit, MarkKind, Ray, Result, Situation,
    Surface, Sweep, Vector,
};

/// A place to climb onto.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ledge {
    /// Where the feet will be: a little past the edge, or on the middle of a thin wall.
    pub feet: Vector,
    /// What they will stand on.
    pub surface: Surface,
}

impl Situation<'_> {
    /// The first thing along `ray` that the character would collide with. Of a one-way platform, that is only
    /// the top, from above.
    ///
    /// # Errors
    /// Whatever the backend gives.
    pub fn cast_ray(&self, ray: Ray) -> Result<Option<Hit>> {
        self.look(|sensor| {
            sense::first_from_above(sensor, &Sweep::sphere(sensor.own(ray), 0.0), |ray| {
                sensor.world.cast_ray(&ray)
            })
        })
    }

    /// [`cast_ray`](Self::cast_ray) for a sphere or a capsule.
    ///
    /// # Errors
    /// Whatever the backend gives.
    pub fn cast_shape(&self, sweep: Sweep) -> Result<Option<Hit>> {
        self.look(|sensor| {
            let cast = |path| sensor.world.cast_shape(&Sweep { path, ..sweep });
            sense::first_from_above(sensor, &Sweep { path: sensor.own(sweep.path), ..sweep }, cast)
        })
    }

    /// The first collider along `ray` that is marked as `kind`: see
    /// [`PhysicsQuery::cast_marked`](crate::PhysicsQuery::cast_marked).
    ///
    /// # Errors
    /// Whatever the backend gives.
    pub fn cast_marked(&self, ray: Ray, kind: MarkKind) -> Result<Option<Hit>> {
        self.look(|sensor| {
            let hit = sensor.marked(ray.origin - self.feet, ray.direction, ray.length, kind)?;
            Ok(hit.map(|hit| Hit { point: self.feet + hit.point, surface: self.placed(hit.surface), ..hit }))
        })
    }

    /// The walls, steps and ceilings that the character touches, nearest first, and at times the floor too.
    /// Within a tick this casts nothing.
    ///
    /// # Errors
    /// Whatever the backend gives.
    pub fn contacts(&self) -> Result<impl Iterator<Item = CapsuleContact>> {
        let touches = match self.view.and_then(|view| view.contacts) {
            Some(known) => known.iter().copied().collect(),
            None => self.look(|sensor| sensor.contacts(Vector::zeros(), sensor.metrics.near))?,
        };
        Ok(self.placed_contacts(touches))
    }

    /// All that is solid within `margin` metres of the capsule, nearest first.
    ///
    /// # Errors
    /// A negative `margin`, or whatever the backend gives.
    pub fn find_contacts(&self, margin: f32) -> Result<impl Iterator<Item = CapsuleContact>> {
        check_not_negative("margin", margin)?;
        Ok(self.placed_contacts(self.look(|sensor| sensor.contacts(Vector::zeros(), margin))?))
    }

    /// The ground that feet at `feet` would find, up to `range` metres below.
    ///
    /// # Errors
    /// A place that is not finite, a negative `range`, or whatever the backend gives.
    pub fn ground_at(&self, feet: Vector, range: f32) -> Result<Ground> {
        check_finite("feet", feet).and(check_not_negative("range", range))?;
        let support = self.look(|sensor| sense::ground_near(sensor, feet - self.feet, range))?;
        Ok(Ground::new(support.as_ref(), feet, self.up))
    }

    /// The nearest ledge in the horizontal `direction` whose top is within `heights` above the feet, if the character
    /// has room on it and on the way: up, then forward. It looks past banks and chamfers, and at least two and a half
    /// radii from the axis.
    ///
    /// # Errors
    /// A `direction` with no horizontal part, a height that is not finite, or whatever the backend gives.
    pub fn find_ledge(&self, direction: Vector, heights: RangeInclusive<f32>) -> Result<Option<Ledge>> {
        let direction = check_direction("the horizontal direction of a ledge", self.horizontal(direction))?;
        let Some(direction) = self.direction(self.in_plane(direction)) else { return Ok(None) };
        let heights = [*heights.start(), *heights.end()];
        heights.iter().try_for_each(|&height| check("the height of a ledge", height, .., "finite"))?;
        let found = self.look(|sensor| sense::find_ledge(sensor, direction, heights))?;
        Ok(found.map(|(at, surface)| Ledge { feet: self.feet + at, surface: self.placed(surface) }))
    }

    /// Whether the character could grow to a total height of `height` at once.
    ///
    /// # Errors
    /// Whatever the backend gives.
    pub fn has_headroom(&self, height: f32) -> Result<bool> {
        check_not_negative("height", height)?;
        Ok(self.look(|sensor| sense::ceiling_below(sensor, height))?.is_none())
    }

    /// Whether the character, as it is, overlaps nothing but light props with its feet at `feet`.
    ///
    /// # Errors
    /// A place that is not finite, or whatever the backend gives.
    pub fn fits(&self, feet: Vector) -> Result<bool> {
        check_finite("feet", feet)?;
        Ok(!self.look(|sensor| Ok(!sense::fits(sensor, feet - self.feet)?))?)
    }

    /// The nearest place for its feet where it [fits](Self::fits), within about three radii. With a floor passing through
    /// it, that is on top of the floor, unless it could stand below.
    ///
    /// # Errors
    /// Whatever the backend gives.
    pub fn find_room(&self) -> Result<Option<Vector>> {
        let locked = self.view.and_then(|view| math::unit(view.locked));
        Ok(self
            .look(|sensor| sense::way_out(&Sensor { locked: locked.as_ref(), ..*sensor }))?
            .map(|feet| self.feet + feet))
    }

    /// Where a body is and how it moves, or `None` if it was removed.
    ///
    /// # Errors
    /// Whatever else the backend gives.
    pub fn body_state(&self, body: BodyId) -> Result<Option<BodyState>> {
        self.look(|sensor| match sensor.world.body_state(body) {
            Err(Error::UnknownBody(_)) => Ok(None),
            state => state.map(Some),
        })
    }

    /// The part of `vector` that lies in the plane that it is [locked to](crate::Character::lock_to_plane), or else all of it.
    pub fn in_plane(&self, vector: Vector) -> Vector {
        math::across(vector, self.view.map_or(Vector::zeros(), |view| view.locked))
    }

    /// Whether a surface with this `normal` is within the slope limit.
    pub fn is_walkable(&self, normal: Vector) -> bool {
        self.metrics().is_walkable(normal)
    }

    fn metrics(&self) -> Metrics {
        Metrics::new(self.config, self.up, CapsuleSize::from_total_height(self.radius, self.height))
    }

    /// What `cast` finds, or nothing if there is no world.
    fn look<T: Default>(&self, cast: impl FnOnce(&Sensor<'_>) -> Result<T>) -> Result<T> {
        let Some(view) = self.view else { return Ok(T::default()) };
        let metrics = self.metrics();
        let sensor = Sensor::new(view.world, self.config, &metrics, self.feet, self.dt);
        cast(&Sensor { caster: view.caster, is_dropping: view.is_dropping, ..sensor })
    }

    fn placed(&self, surface: Surface) -> Surface {
        Surface { center: self.feet + surface.center, ..surface }
    }

    fn placed_contacts(&self, touches: NearbyHits) -> impl Iterator<Item = CapsuleContact> {
        touches.into_iter().map(|Hit { distance, point, normal, feature, surface, collider }| {
            let contact =
                CapsuleContact::new(self.feet + point, normal, distance).with_surface(self.placed(surface));
            CapsuleContact { collider, feature, ..contact }
        })
    }
}
