//! A table of the game's functions as a physics backend.

use bumpalo::Bump;
use surefoot_core::*;
use surefoot_geometry::{self as geometry, Aabb, Filter, ShapeSource};

use crate::cross::{Coded, Flag, Id, Mirror, Origin, Point, Vec3, c};
use crate::declare::records;
use crate::pieces::{Pieces, Search};
use crate::pointers::{In, Out, User, opaque};
use crate::status::{Code, Outcome, Status, fail};

records! {
    /// A physics engine. It needs `body_state`, `set_linear_velocity`, and either `cast_ray` or `gather` and `surface`. Each other
    /// function may be null or return SUREFOOT_UNSUPPORTED, and docs/custom-backend.md says what that costs. A function returns
    /// SUREFOOT_UNKNOWN_BODY for a body or a caster that was removed. Those up to `gravity` run on every thread that plans.
    growing Backend {
        /// The first argument of each function.
        user: User = User::default(),
        /// Whether the engine keeps places as doubles. Each character is then worked out about an origin near itself.
        has_double_precision: Flag = Flag::default(),
        /// From how far a step holds a body off scenery, in metres. A replay does the same.
        contact_range: f32 = 0.02,
    } + {
        /// Where a body is now, with what was written since the last step.
        fn body_state(body: Id, state: Out<c::BodyState>) -> Code;
        /// The way in by shapes: calls `surefoot_pieces_add` with each piece that may lie in the box, new ones too, and in an order
        /// that does not depend on the box. The library then makes every cast itself.
        fn gather(search: In<Search>, pieces: Out<Pieces<'_, '_>>) -> Code;
        /// What a collider of those is at `point`, and how it will move in the coming step of `dt`, which is 0 if it is not known.
        fn surface(collider: Id, point: Point, dt: f32, surface: Out<c::Surface>) -> Code;
        /// The way in by casts: the nearest thing along a ray, or SUREFOOT_NOTHING.
        fn cast_ray(ray: In<c::Sweep>, hit: Out<c::Hit>) -> Code;
        /// Likewise for a sphere or a capsule. An overlap at the start is a hit only if the move leads deeper.
        fn cast_shape(sweep: In<c::Sweep>, hit: Out<c::Hit>) -> Code;
        /// Likewise for the nearest collider with this mark, sensors too. A ray that starts in one hits it at 0.
        fn cast_marked(ray: In<c::Sweep>, kind: Coded<MarkKind>, hit: Out<c::Hit>) -> Code;
        /// Calls `surefoot_contacts_add` with the nearest place of each solid, convex piece within the margin.
        fn find_contacts(query: In<c::ContactQuery>, contacts: Out<Contacts<'_>>) -> Code;
        /// Likewise for bodies that move, and for sensors that have no mark.
        fn find_overlaps(query: In<c::ContactQuery>, contacts: Out<Contacts<'_>>) -> Code;
        /// What the solver did to a character's body in the latest step.
        fn step_report(body: Id, report: Out<c::StepReport>) -> Code;
        /// The world's, in m/s^2.
        fn gravity(gravity: Out<Vec3>) -> Code;
        /// Unless it meets something, the next step has to move a character's body by exactly this velocity.
        fn set_linear_velocity(body: Id, velocity: Vec3) -> Code;
        /// For a prop that a character holds.
        fn set_angular_velocity(body: Id, spin: Vec3) -> Code;
        /// Replaces the force that a character puts on a body in the next step. A null `load` takes it off.
        fn set_load(character: Id, load: In<c::Load>) -> Code;
        /// Makes a body what `spawn_capsule` would have made. Its id, its velocity and its layers stay. It returns
        /// SUREFOOT_REFUSED for a body that cannot be dynamic.
        fn set_capsule(body: Id, capsule: In<c::CapsuleBody>) -> Code;
        /// Puts a body's origin here, without travelling there.
        fn set_position(body: Id, position: Point) -> Code;
        /// Makes a character's body an ordinary one, which falls and tumbles, until the next `set_capsule`.
        fn release_capsule(body: Id) -> Code;
        /// Whether such a body passes through one-way platforms.
        fn set_passes_one_way(body: Id, passes: Flag) -> Code;
        /// Turns such a body by the least that stands its capsule along `up`.
        fn set_upright(body: Id, up: Vec3) -> Code;
        /// Whether the solver and a character's casts skip another body, or one collider.
        fn set_ignored(character: Id, other: Id, is_collider: Flag, is_ignored: Flag) -> Code;
        /// A body that is not solid passes through everything, and no cast sees it.
        fn set_solid(body: Id, is_solid: Flag) -> Code;
        /// Tells whether a character's coming move is clear of walls and steps. It is only a chance to save work.
        fn note_move(body: Id, is_clear: Flag) -> ();
        /// Adds a character's body, at rest. Casts see it at once. It returns SUREFOOT_REFUSED if the engine is full.
        fn spawn_capsule(capsule: In<c::CapsuleBody>, body: Out<Id>) -> Code;
        /// Removes a body, and its load.
        fn despawn(body: Id) -> Code;
        /// Takes one step of exactly `dt` seconds. Only `surefoot_world_step` and the conformance kit call it.
        fn step(dt: f32) -> Code;
    }
}

impl Backend {
    pub fn check(&self) -> Outcome {
        let needed = [
            ("body_state", self.body_state.is_some()),
            ("set_linear_velocity", self.set_linear_velocity.is_some()),
            ("cast_ray` or `gather", self.cast_ray.is_some() || self.gather.is_some()),
            ("surface", self.surface.is_some() || self.gather.is_none()),
        ];
        match needed.into_iter().find(|&(_, has)| !has) {
            Some((name, _)) => fail(Status::Null, format!("the backend needs `{name}`, which is null")),
            None if (0.0..=1.0).contains(&self.contact_range) => Ok(()),
            None => Err(Error::InvalidValue {
                name: "contact_range",
                value: self.contact_range,
                allowed: "from 0 to 1 m",
            }
            .into()),
        }
    }
}

/// Takes the contacts of one query.
pub(crate) struct Contacts<'s> {
    pub origin: &'s Origin,
    pub found: &'s mut dyn FnMut(Overlap),
    pub has_failed: bool,
}

opaque!(
    Contacts<'_>,
    "Contacts",
    "Takes the contacts of one query. It lasts until the callback that was handed it returns."
);

/// A backend as it is seen from an origin, for the length of one call.
pub(crate) struct Table<'b> {
    backend: &'b Backend,
    origin: Origin,
    memory: Bump,
}

/// Calls a function of the table that is about `$body`. It gives whether that had an answer.
macro_rules! call {
    ($table:expr, $body:expr, $name:ident($($argument:expr),*)) => {
        match $table.backend.$name {
            Some(function) => function($table.backend.user, $($argument),*).is_answer(stringify!($name), $body),
            None => Err(Error::Unsupported(stringify!($name))),
        }
    };
}

/// The same for a function that fills in its last argument.
macro_rules! ask {
    ($table:expr, $body:expr, $name:ident($($argument:expr),*)) => {{
        let mut answer = Default::default();
        call!($table, $body, $name($($argument,)* Out::to(&mut answer))).map(|has| has.then_some(answer))
    }};
}

macro_rules! tell {
    ($table:expr, $name:ident($body:expr $(, $argument:expr)*)) => {
        call!($table, Some($body), $name(Id($body.0) $(, $argument)*)).map(drop)
    };
}

impl<'b> Table<'b> {
    pub fn new(backend: &'b Backend, origin: Origin) -> Self {
        Self { backend, origin, memory: Bump::new() }
    }

    fn is_by_shapes(&self) -> bool {
        self.backend.gather.is_some()
    }

    fn mirror<M: Mirror>(&self, value: M::Of) -> M {
        M::of(value, &self.origin)
    }

    fn read<M: Mirror>(&self, answer: Option<M>) -> Result<Option<M::Of>> {
        answer.map(|answer| answer.local(&self.origin)).transpose()
    }

    fn ray(&self, ray: &Ray) -> Result<c::Sweep> {
        ray.validate().map(|()| self.mirror(Sweep::sphere(*ray, 0.0)))
    }

    fn touch(&self, query: &ContactQuery, are_overlaps: bool, found: &mut dyn FnMut(Overlap)) -> Result<()> {
        query.validate()?;
        let (asked, mut contacts) =
            (self.mirror(*query), Contacts { origin: &self.origin, found, has_failed: false });
        if are_overlaps {
            call!(self, query.caster, find_overlaps(In::to(&asked), Out::to(&mut contacts)))?;
        } else {
            call!(self, query.caster, find_contacts(In::to(&asked), Out::to(&mut contacts)))?;
        }
        if contacts.has_failed {
            Err(Error::Backend("`surefoot_contacts_add` has refused one of its contacts"))
        } else {
            Ok(())
        }
    }
}

impl ShapeSource for Table<'_> {
    fn gather<'a>(
        &'a self,
        bounds: &Aabb,
        filter: &Filter,
        found: &mut dyn FnMut(&geometry::Piece<'a>),
    ) -> Result<()> {
        let [min, max] = [bounds.min, bounds.max].map(|corner| Point::of(corner, &self.origin));
        let (caster, dt) = (filter.caster.map_or(Id::NONE, |body| Id(body.0)), filter.dt.unwrap_or(0.0));
        let mut pieces = Pieces { memory: &self.memory, origin: &self.origin, found, has_failed: false };
        call!(
            self,
            filter.caster,
            gather(In::to(&Search { min, max, caster, dt, ..Search::default() }), Out::to(&mut pieces))
        )?;
        if pieces.has_failed {
            Err(Error::Backend("`surefoot_pieces_add` has refused one of its pieces"))
        } else {
            Ok(())
        }
    }

    fn surface(&self, collider: ColliderId, point: Vector, filter: &Filter) -> Result<Surface> {
        let answer = ask!(
            self,
            None,
            surface(Id(collider.0), Point::of(point, &self.origin), filter.dt.unwrap_or(0.0))
        )?;
        Ok(self.read(answer)?.unwrap_or_default())
    }
}

impl PhysicsQuery for Table<'_> {
    fn body_state(&self, body: BodyId) -> Result<BodyState> {
        self.read(ask!(self, Some(body), body_state(Id(body.0)))?)?.ok_or(Error::UnknownBody(body))
    }

    fn cast_ray(&self, ray: &Ray) -> Result<Option<Hit>> {
        if self.is_by_shapes() {
            return geometry::cast_ray(self, ray);
        }
        self.read(ask!(self, ray.caster, cast_ray(In::to(&self.ray(ray)?)))?)
    }

    fn cast_shape(&self, sweep: &Sweep) -> Result<Option<Hit>> {
        if self.is_by_shapes() {
            return geometry::cast_shape(self, sweep);
        }
        sweep.validate()?;
        match ask!(self, sweep.path.caster, cast_shape(In::to(&self.mirror(*sweep)))) {
            Err(Error::Unsupported(_)) => sweep.cast_with_rays(|ray| self.cast_ray(ray)),
            answer => self.read(answer?),
        }
    }

    fn cast_marked(&self, ray: &Ray, kind: MarkKind) -> Result<Option<Hit>> {
        if self.is_by_shapes() {
            return geometry::cast_marked(self, ray, kind);
        }
        self.read(ask!(self, ray.caster, cast_marked(In::to(&self.ray(ray)?), kind.into()))?)
    }

    fn find_contacts(&self, query: &ContactQuery) -> Result<ContactList> {
        if self.is_by_shapes() {
            return geometry::find_contacts(self, query);
        }
        let mut contacts = ContactList::new(query);
        match self.touch(query, false, &mut |near| contacts.add(near.contact)) {
            Err(Error::Unsupported(_)) => query.find_with_sweeps(|sweep| self.cast_shape(sweep)),
            result => result.map(|()| contacts),
        }
    }

    fn find_overlaps(&self, query: &ContactQuery, found: &mut dyn FnMut(Overlap)) -> Result<()> {
        if self.is_by_shapes() {
            return geometry::find_overlaps(self, query, found);
        }
        self.touch(query, true, found)
            .or_else(|error| if matches!(error, Error::Unsupported(_)) { Ok(()) } else { Err(error) })
    }

    fn step_report(&self, body: BodyId) -> Result<StepReport> {
        self.read(ask!(self, Some(body), step_report(Id(body.0)))?)?.ok_or(Error::Unsupported("step_report"))
    }

    fn gravity(&self) -> Option<Vector> {
        match ask!(self, None, gravity()) {
            Ok(gravity) => gravity.map(|Vec3(gravity)| gravity.into()),
            Err(Error::Unsupported(_)) => None,
            // This method cannot fail, but the core refuses what it gives.
            Err(_) => Some(Vector::repeat(f32::NAN)),
        }
    }

    fn contact_range(&self) -> f32 {
        self.backend.contact_range
    }

    fn with_cache(&self, work: &mut dyn FnMut(&dyn PhysicsQuery)) {
        if self.is_by_shapes() { geometry::with_cache(self, self, work) } else { work(self) }
    }
}

fn checked(name: &'static str, vector: Vector) -> Result<Vec3> {
    Error::check_vector(name, vector).map(|()| Vec3(vector.into()))
}

impl PhysicsControl for Table<'_> {
    fn set_linear_velocity(&mut self, body: BodyId, velocity: Vector) -> Result<()> {
        tell!(self, set_linear_velocity(body, checked("velocity", velocity)?))
    }

    fn set_angular_velocity(&mut self, body: BodyId, spin: Vector) -> Result<()> {
        tell!(self, set_angular_velocity(body, checked("spin", spin)?))
    }

    fn set_load(&mut self, character: BodyId, load: Option<Load>) -> Result<()> {
        let load = load.map(|load| load.validate().map(|()| self.mirror(load))).transpose()?;
        tell!(self, set_load(character, load.as_ref().map_or_else(In::default, In::to)))
    }

    fn set_capsule(&mut self, body: BodyId, capsule: &CapsuleBody) -> Result<()> {
        capsule.validate()?;
        tell!(self, set_capsule(body, In::to(&self.mirror(*capsule))))
    }

    fn set_position(&mut self, body: BodyId, position: Vector) -> Result<()> {
        Error::check_vector("position", position)?;
        tell!(self, set_position(body, Point::of(position, &self.origin)))
    }

    fn release_capsule(&mut self, body: BodyId) -> Result<()> {
        tell!(self, release_capsule(body))
    }

    fn set_passes_one_way(&mut self, body: BodyId, passes: bool) -> Result<()> {
        tell!(self, set_passes_one_way(body, Flag::of(passes)))
    }

    fn set_upright(&mut self, body: BodyId, up: Vector) -> Result<()> {
        tell!(self, set_upright(body, checked("up", up)?))
    }

    fn set_ignored(&mut self, character: BodyId, other: BodyOrCollider, is_ignored: bool) -> Result<()> {
        let (BodyOrCollider::Body(BodyId(id)) | BodyOrCollider::Collider(ColliderId(id))) = other;
        tell!(
            self,
            set_ignored(
                character,
                Id(id),
                Flag::of(matches!(other, BodyOrCollider::Collider(_))),
                Flag::of(is_ignored)
            )
        )
    }

    fn set_solid(&mut self, body: BodyId, is_solid: bool) -> Result<()> {
        tell!(self, set_solid(body, Flag::of(is_solid)))
    }

    fn note_move(&mut self, body: BodyId, is_clear: bool) {
        self.backend.note_move.inspect(|note| note(self.backend.user, Id(body.0), Flag::of(is_clear)));
    }
}

impl PhysicsBackend for Table<'_> {
    fn spawn_capsule(&mut self, capsule: &CapsuleBody) -> Result<BodyId> {
        capsule.validate()?;
        let body = ask!(self, None, spawn_capsule(In::to(&self.mirror(*capsule))))?.and_then(Id::get);
        body.map(BodyId).ok_or(Error::Backend("`spawn_capsule` gave no body"))
    }

    fn despawn(&mut self, body: BodyId) -> Result<()> {
        tell!(self, despawn(body))
    }

    fn step(&mut self, dt: f32) -> Result<()> {
        Error::check_dt(dt)?;
        if dt == 0.0 { Ok(()) } else { call!(self, None, step(dt)).map(drop) }
    }
}
