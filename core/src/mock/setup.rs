//! The small worlds behind the mocks: endless planes, boxes, and bodies that go where they are sent.

use crate::{
    BodyId, BodyState, CapsuleBody, Error, Hit, Load, MarkKind, PhysicsBackend, PhysicsControl, PhysicsQuery,
    Ray, Result, Surface, Sweep, Vector,
};

use super::solid::Solid;

/// A world of endless planes and boxes for a mock to act out, with Y up. Its floors pass through the origin.
///
/// A step moves each body by its velocity. There is no solver, so bodies do not meet each other.
#[derive(Clone, Debug, Default)]
pub struct Setup {
    solids: Vec<(Solid, Surface)>,
    bodies: Vec<Option<BodyState>>,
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
        self.solids.push((Solid::Plane { point: point.into(), normal: normal.into().normalize() }, surface));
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
        self.solids.push((Solid::Box { low, high }, surface));
        self
    }

    /// Returns the world with a gravity of its own, which only a
    /// [`MockFullPhysics`](super::MockFullPhysics) reports.
    #[must_use]
    pub fn with_gravity(self, gravity: impl Into<Vector>) -> Self {
        Self { gravity: Some(gravity.into()), ..self }
    }

    fn cast(&self, sweep: &Sweep, sees: impl Fn(MarkKind) -> bool) -> Result<Option<Hit>> {
        sweep.validate()?;
        sweep.path.caster.map(|caster| self.body_state(caster)).transpose()?;
        let seen = self.solids.iter().filter(|(_, surface)| sees(surface.mark.kind));
        let hits = seen.filter_map(|(solid, surface)| Some(solid.meet(sweep)?.with_surface(*surface)));
        Ok(hits.min_by(|a, b| a.distance.total_cmp(&b.distance)))
    }

    fn body_mut(&mut self, id: BodyId) -> Result<&mut BodyState> {
        self.bodies.get_mut(id.0 as usize).and_then(Option::as_mut).ok_or(Error::UnknownBody(id))
    }
}

impl PhysicsQuery for Setup {
    fn body_state(&self, body: BodyId) -> Result<BodyState> {
        self.bodies.get(body.0 as usize).copied().flatten().ok_or(Error::UnknownBody(body))
    }

    fn cast_ray(&self, ray: &Ray) -> Result<Option<Hit>> {
        self.cast_shape(&Sweep::sphere(*ray, 0.0))
    }

    fn cast_shape(&self, sweep: &Sweep) -> Result<Option<Hit>> {
        let passes = |kind| kind == MarkKind::Water || (kind == MarkKind::OneWay && sweep.path.skips_one_way);
        self.cast(sweep, |kind| !passes(kind))
    }

    fn cast_marked(&self, ray: &Ray, kind: MarkKind) -> Result<Option<Hit>> {
        self.cast(&Sweep::sphere(*ray, 0.0), |marked| marked == kind)
    }

    fn gravity(&self) -> Option<Vector> {
        self.gravity
    }
}

impl PhysicsControl for Setup {
    fn set_linear_velocity(&mut self, body: BodyId, velocity: Vector) -> Result<()> {
        self.body_mut(body).map(|body| body.velocity = velocity)
    }

    fn set_load(&mut self, _: BodyId, _: Option<Load>) -> Result<()> {
        Ok(())
    }

    fn set_capsule(&mut self, body: BodyId, capsule: &CapsuleBody) -> Result<()> {
        self.set_position(body, capsule.position)
    }

    fn set_position(&mut self, body: BodyId, position: Vector) -> Result<()> {
        self.body_mut(body).map(|body| body.position = position)
    }
}

impl PhysicsBackend for Setup {
    fn spawn_capsule(&mut self, capsule: &CapsuleBody) -> Result<BodyId> {
        capsule.validate()?;
        self.bodies.push(Some(BodyState::new(capsule.position, Vector::zeros())));
        Ok(BodyId(self.bodies.len() as u64 - 1))
    }

    fn despawn(&mut self, body: BodyId) -> Result<()> {
        self.bodies.get_mut(body.0 as usize).and_then(Option::take).map(drop).ok_or(Error::UnknownBody(body))
    }

    fn step(&mut self, dt: f32) -> Result<()> {
        Error::check_dt(dt)?;
        self.bodies.iter_mut().flatten().for_each(|body| body.position += body.velocity * dt);
        self.solids.iter_mut().for_each(|(solid, surface)| solid.shift(surface.linear_velocity * dt));
        Ok(())
    }
}
