//! The small worlds behind the mocks: endless planes, boxes, and bodies that go where they are sent.

use surefoot_core::{
    BodyId, BodyOrCollider, BodyState, CapsuleBody, ColliderId, ContactList, ContactQuery, Error, Hit, Load,
    MarkKind, PhysicsBackend, PhysicsControl, PhysicsQuery, Ray, Result, StepReport, Surface, Sweep, Vector,
};
use surefoot_geometry::{self as geometry, Aabb, Filter, Isometry, Piece, Shape, ShapeSource};

/// What a released body falls by, if the world has no gravity of its own.
const EARTH: Vector = Vector::new(0.0, -9.81, 0.0);

#[derive(Clone, Copy, Debug)]
enum Solid {
    Plane { normal: Vector },
    Box { half_extents: Vector },
}

#[derive(Clone, Debug)]
struct Body {
    state: BodyState,
    capsule: CapsuleBody,
    is_released: bool,
    ignored: Vec<BodyId>,
}

/// A world of endless planes and boxes for a mock to act out, with Y up. Its floors pass through the origin.
///
/// A step moves each body by its velocity. There is no solver, so bodies do not meet each other. A released body
/// falls, and stops dead at the first plane or box that it meets.
#[derive(Clone, Debug, Default)]
pub struct Setup {
    /// Each with its place.
    solids: Vec<(Solid, Vector, Surface)>,
    bodies: Vec<Option<Body>>,
    gravity: Option<Vector>,
}

impl Setup {
    /// The body that [`moving_platform`](Self::moving_platform) reports underfoot.
    pub const PLATFORM: BodyId = BodyId(u64::MAX);

    /// Nothing to stand on.
    pub fn free_fall() -> Self {
        Self::default()
    }

    /// A level floor.
    pub fn flat_floor() -> Self {
        Self::slope(0.0)
    }

    /// A floor that rises by `degrees` towards +X.
    pub fn slope(degrees: f32) -> Self {
        let angle = degrees.to_radians();
        Self::free_fall().with_plane(
            [0.0; 3],
            [-libm::sinf(angle), libm::cosf(angle), 0.0],
            Surface::default(),
        )
    }

    /// A level kinematic floor that moves at `velocity`.
    pub fn moving_platform(velocity: impl Into<Vector>) -> Self {
        let surface = Surface::kinematic(Self::PLATFORM).with_motion([0.0; 3], velocity, [0.0; 3]);
        Self::free_fall().with_plane([0.0; 3], [0.0, 1.0, 0.0], surface)
    }

    /// Returns the world with one more floor, wall or ceiling, which is solid behind `normal`.
    #[must_use]
    pub fn with_plane(
        mut self,
        point: impl Into<Vector>,
        normal: impl Into<Vector>,
        surface: Surface,
    ) -> Self {
        self.solids.push((Solid::Plane { normal: normal.into().normalize() }, point.into(), surface));
        self
    }

    /// Returns the world with a box between two opposite corners, along the axes. One that is marked as water
    /// is a sensor.
    #[must_use]
    pub fn with_box(
        mut self,
        corner: impl Into<Vector>,
        opposite: impl Into<Vector>,
        surface: Surface,
    ) -> Self {
        let (low, high) = corner.into().inf_sup(&opposite.into());
        self.solids.push((Solid::Box { half_extents: (high - low) / 2.0 }, (low + high) / 2.0, surface));
        self
    }

    /// Returns the world with a gravity of its own, which only a
    /// [`MockFullPhysics`](super::MockFullPhysics) reports.
    #[must_use]
    pub fn with_gravity(self, gravity: impl Into<Vector>) -> Self {
        Self { gravity: Some(gravity.into()), ..self }
    }

    /// The body after a step of `dt`.
    fn stepped(&self, id: BodyId, body: &Body, dt: f32) -> Result<BodyState> {
        let BodyState { position, mut velocity, .. } = body.state;
        if body.is_released {
            velocity += self.gravity.unwrap_or(EARTH) * dt;
            if let Some(direction) = velocity.try_normalize(0.0) {
                let length = velocity.norm() * dt;
                let [low, high] = body.capsule.segment();
                let path = Ray::new(position + (low + high) / 2.0, direction, length).with_caster(id);
                if let Some(hit) =
                    self.cast_shape(&Sweep::capsule(path, body.capsule.radius, (high - low) / 2.0))?
                {
                    return Ok(BodyState::new(position + direction * hit.distance, Vector::zeros()));
                }
            }
        }
        Ok(BodyState::new(position + velocity * dt, velocity))
    }

    fn body(&self, id: BodyId) -> Result<&Body> {
        self.bodies.get(id.0 as usize).and_then(Option::as_ref).ok_or(Error::UnknownBody(id))
    }

    fn body_mut(&mut self, id: BodyId) -> Result<&mut Body> {
        self.bodies.get_mut(id.0 as usize).and_then(Option::as_mut).ok_or(Error::UnknownBody(id))
    }
}

impl ShapeSource for Setup {
    fn gather<'a>(&'a self, _: &Aabb, filter: &Filter, found: &mut dyn FnMut(&Piece<'a>)) -> Result<()> {
        let caster = filter.caster.map(|caster| self.body(caster)).transpose()?;
        for (&(solid, place, surface), id) in self.solids.iter().zip(0..) {
            let shape = match solid {
                Solid::Plane { normal } => Shape::HalfSpace(normal),
                Solid::Box { half_extents } => Shape::cuboid(half_extents),
            };
            if !caster.zip(surface.body).is_some_and(|(caster, body)| caster.ignored.contains(&body)) {
                found(
                    &Piece::new(ColliderId(id), shape)
                        .with_pose(Isometry::from(place))
                        .with_mark(surface.mark.kind),
                );
            }
        }
        Ok(())
    }

    fn surface(&self, collider: ColliderId, _: Vector, _: &Filter) -> Result<Surface> {
        Ok(self.solids.get(collider.0 as usize).map(|&(.., surface)| surface).unwrap_or_default())
    }
}

impl PhysicsQuery for Setup {
    fn body_state(&self, body: BodyId) -> Result<BodyState> {
        self.body(body).map(|body| body.state)
    }

    fn cast_ray(&self, ray: &Ray) -> Result<Option<Hit>> {
        geometry::cast_ray(self, ray)
    }

    fn cast_shape(&self, sweep: &Sweep) -> Result<Option<Hit>> {
        geometry::cast_shape(self, sweep)
    }

    fn cast_marked(&self, ray: &Ray, kind: MarkKind) -> Result<Option<Hit>> {
        geometry::cast_marked(self, ray, kind)
    }

    fn find_contacts(&self, query: &ContactQuery) -> Result<ContactList> {
        geometry::find_contacts(self, query)
    }

    fn step_report(&self, body: BodyId) -> Result<StepReport> {
        self.body(body).map(|_| StepReport::default())
    }

    fn gravity(&self) -> Option<Vector> {
        self.gravity
    }
}

impl PhysicsControl for Setup {
    fn set_linear_velocity(&mut self, body: BodyId, velocity: Vector) -> Result<()> {
        self.body_mut(body).map(|body| body.state.velocity = velocity)
    }

    fn set_load(&mut self, _: BodyId, _: Option<Load>) -> Result<()> {
        Ok(())
    }

    fn set_capsule(&mut self, body: BodyId, capsule: &CapsuleBody) -> Result<()> {
        let body = self.body_mut(body)?;
        (body.state.position, body.capsule, body.is_released) = (capsule.position, *capsule, false);
        Ok(())
    }

    fn set_position(&mut self, body: BodyId, position: Vector) -> Result<()> {
        self.body_mut(body).map(|body| body.state.position = position)
    }

    fn release_capsule(&mut self, body: BodyId) -> Result<()> {
        self.body_mut(body).map(|body| body.is_released = true)
    }

    fn set_passes_one_way(&mut self, body: BodyId, passes: bool) -> Result<()> {
        self.body_mut(body).map(|body| body.capsule.passes_one_way = passes)
    }

    fn set_upright(&mut self, body: BodyId, up: Vector) -> Result<()> {
        self.body_mut(body).map(|body| body.capsule.up = up)
    }

    /// Only a [`Surface::body`] can be ignored.
    fn set_ignored(&mut self, character: BodyId, other: BodyOrCollider, is_ignored: bool) -> Result<()> {
        let ignored = &mut self.body_mut(character)?.ignored;
        if let BodyOrCollider::Body(other) = other {
            ignored.retain(|&body| body != other);
            ignored.extend(is_ignored.then_some(other));
        }
        Ok(())
    }

    /// No cast sees a body, and nothing stops a character's, so it is as good as not solid already.
    fn set_solid(&mut self, body: BodyId, _: bool) -> Result<()> {
        self.body(body).map(drop)
    }
}

impl PhysicsBackend for Setup {
    fn spawn_capsule(&mut self, capsule: &CapsuleBody) -> Result<BodyId> {
        capsule.validate()?;
        let state = BodyState::new(capsule.position, Vector::zeros());
        self.bodies.push(Some(Body { state, capsule: *capsule, is_released: false, ignored: Vec::new() }));
        Ok(BodyId(self.bodies.len() as u64 - 1))
    }

    fn despawn(&mut self, body: BodyId) -> Result<()> {
        self.bodies.get_mut(body.0 as usize).and_then(Option::take).map(drop).ok_or(Error::UnknownBody(body))
    }

    fn step(&mut self, dt: f32) -> Result<()> {
        Error::check_dt(dt)?;
        for id in (0..self.bodies.len() as u64).map(BodyId) {
            if let Ok(body) = self.body(id) {
                self.body_mut(id)?.state = self.stepped(id, body, dt)?;
            }
        }
        self.solids.iter_mut().for_each(|(_, place, surface)| *place += surface.linear_velocity * dt);
        Ok(())
    }
}
