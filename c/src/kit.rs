//! The conformance kit's test worlds, built by the game.

use std::cell::Cell;

use surefoot_conformance::{self as kit, Heightfield, Mesh};
use surefoot_core::*;

use crate::backend::{Backend, Table};
use crate::collider::{Collider, Part, Shape, ShapeKind};
use crate::cross::{Coded, Flag, Id, Mirror, Origin, Point, Quat, Vec3};
use crate::declare::records;
use crate::pointers::{In, Out, User};
use crate::status::{Code, Failure, Outcome, Status, fail};

records! {
    /// One body of a test world, with no damping.
    growing Prop {
        /// Static, kinematic or dynamic.
        kind: Coded<BodyKind> = BodyKind::Static.into(),
        /// If it is dynamic.
        mass: f32 = 0.0,
        friction: f32 = 0.5,
        restitution: f32 = 0.0,
        /// At the start.
        velocity: Vec3 = Vec3::default(),
        /// Its shape, place and mark. One whose `mask` is 0 has to be on a layer that characters pass through. A margin stands
        /// for the rounding of a box, and on any other shape for a distance that the solver keeps everything off it.
        collider: In<Collider> = In::default(),
    }
    /// What the conformance kit needs to build test worlds on your engine.
    growing Scenery {
        /// The first argument of `create`. The other functions get the `user` of the backend that `create` has filled in.
        user: User = User::default(),
    } + {
        /// Makes an empty world with the engine's default settings, and fills in its backend, `step` too.
        fn create(gravity: Vec3, backend: Out<Backend>) -> Code;
        /// Frees that world.
        fn destroy() -> ();
        /// Adds a body that casts see at once. It returns SUREFOOT_UNSUPPORTED for a shape that the engine lacks.
        fn add(prop: In<Prop>, body: Out<Id>) -> Code;
        /// Sets a kinematic body's velocity and spin, which hold until they are set again.
        fn set_motion(body: Id, velocity: Vec3, spin: Vec3) -> Code;
    }
}

thread_local! {
    /// The kit makes its worlds by their type alone. This is set for the length of one call.
    static SCENERY: Cell<Option<Scenery>> = const { Cell::new(None) };
}

/// Calls `work`, in which each [`TestWorld`] is built by `scenery`.
pub(crate) fn with_scenery<T>(scenery: In<Scenery>, work: impl FnOnce() -> T) -> Outcome<T> {
    let scenery = scenery.get("scenery")?;
    if scenery.create.is_none()
        || scenery.destroy.is_none()
        || scenery.add.is_none()
        || scenery.set_motion.is_none()
    {
        return fail(Status::Null, "the scenery needs all four of its functions, but one is null");
    }
    let outer = SCENERY.replace(Some(scenery));
    let result = <TestWorld as kit::Scenery>::empty(Vector::zeros()).check().map(|()| work());
    SCENERY.set(outer);
    result
}

pub(crate) struct TestWorld {
    scenery: Scenery,
    /// With no functions if it could not be made.
    backend: Backend,
    is_made: bool,
}

impl TestWorld {
    fn check(&self) -> Outcome {
        if self.is_made { self.backend.check() } else { Err(Failure::from(Error::Backend("create"))) }
    }

    fn table(&self) -> Table<'_> {
        Table::new(&self.backend, Origin::zeros())
    }
}

impl Drop for TestWorld {
    fn drop(&mut self) {
        self.scenery.destroy.filter(|_| self.is_made).inspect(|destroy| destroy(self.backend.user));
    }
}

forward_query!([] TestWorld, |this| this.table());

macro_rules! forward {
    ($trait:ident { $($name:ident($($argument:ident: $type:ty),*) -> $result:ty;)* }) => {
        impl $trait for TestWorld {$(
            fn $name(&mut self, $($argument: $type),*) -> $result {
                self.table().$name($($argument),*)
            }
        )*}
    };
}

forward!(PhysicsControl {
    set_linear_velocity(body: BodyId, velocity: Vector) -> Result<()>;
    set_angular_velocity(body: BodyId, spin: Vector) -> Result<()>;
    set_load(character: BodyId, load: Option<Load>) -> Result<()>;
    set_capsule(body: BodyId, capsule: &CapsuleBody) -> Result<()>;
    set_position(body: BodyId, position: Vector) -> Result<()>;
    release_capsule(body: BodyId) -> Result<()>;
    set_passes_one_way(body: BodyId, passes: bool) -> Result<()>;
    set_upright(body: BodyId, up: Vector) -> Result<()>;
    set_ignored(character: BodyId, other: BodyOrCollider, is_ignored: bool) -> Result<()>;
    set_solid(body: BodyId, is_solid: bool) -> Result<()>;
    note_move(body: BodyId, is_clear: bool) -> ();
});

forward!(PhysicsBackend {
    spawn_capsule(capsule: &CapsuleBody) -> Result<BodyId>;
    despawn(body: BodyId) -> Result<()>;
    step(dt: f32) -> Result<()>;
});

/// `shape` for C. It points into `shape` and into `memory`.
fn describe(shape: &kit::Shape, memory: &bumpalo::Bump) -> Result<Shape> {
    let of = |kind: ShapeKind| Shape { kind: kind.into(), ..Shape::default() };
    let with_points = |kind, points: &[[f32; 3]]| Shape {
        points: In::to_all(points).cast(),
        point_count: points.len(),
        ..of(kind)
    };
    let mesh = |Mesh { vertices, triangles }: &Mesh, is_one_sided| Shape {
        indices: In::to_all(triangles.as_flattened()),
        index_count: 3 * triangles.len(),
        is_one_sided: Flag::of(is_one_sided),
        ..with_points(ShapeKind::Mesh, vertices)
    };
    Ok(match shape {
        &kit::Shape::Box(half) => Shape { half_extents: Vec3(half), ..of(ShapeKind::Box) },
        &kit::Shape::RoundBox(half, margin) => {
            Shape { half_extents: Vec3(half.map(|part| part - margin)), margin, ..of(ShapeKind::Box) }
        }
        &kit::Shape::Ball(radius) => Shape { radius, ..of(ShapeKind::Ball) },
        &kit::Shape::Cylinder { radius, half_height } => {
            Shape { radius, half_height, ..of(ShapeKind::Cylinder) }
        }
        kit::Shape::Hull(points) => with_points(ShapeKind::Hull, points),
        kit::Shape::Mesh(two_sided) => mesh(two_sided, false),
        kit::Shape::OneSidedMesh(one_sided) => mesh(one_sided, true),
        kit::Shape::Heightfield(Heightfield { heights, size }) => Shape {
            heights: In::to_all(memory.alloc_slice_copy(&heights.concat())),
            columns: heights.first().map_or(0, Vec::len) as u32,
            rows: heights.len() as u32,
            half_extents: Vec3([size[0] / 2.0, 0.0, size[1] / 2.0]),
            ..of(ShapeKind::Heightfield)
        },
        kit::Shape::Voxels { size, cells } => Shape {
            cells: In::to_all(cells.as_flattened()),
            cell_count: cells.len(),
            half_extents: Vec3(size.map(|part| part / 2.0)),
            ..of(ShapeKind::Voxels)
        },
        kit::Shape::WithMargin(inner, margin) => {
            describe(inner, memory).map(|inner| Shape { margin: inner.margin + margin, ..inner })?
        }
        _ => return Err(Error::Unsupported("this shape")),
    })
}

impl kit::Scenery for TestWorld {
    fn empty(gravity: Vector) -> Self {
        let (scenery, mut backend) = (SCENERY.get().unwrap_or_default(), Backend::default());
        let made = scenery
            .create
            .map(|create| create(scenery.user, Vec3(gravity.into()), Out::to(&mut backend)).get());
        let is_made = made == Some(Ok(Status::Ok));
        Self { scenery, backend: if is_made { backend } else { Backend::default() }, is_made }
    }

    fn add(&mut self, prop: &kit::Prop) -> Result<BodyId> {
        let (memory, origin, mut body) = (bumpalo::Bump::new(), &Origin::zeros(), Id::NONE);
        let part = |(at, shape): &([f32; 3], _)| {
            Ok(Part { offset: Vec3(*at), shape: describe(shape, &memory)?, ..Part::default() })
        };
        let (shape, parts) = match &prop.shape {
            kit::Shape::Compound(parts) => (Shape::default(), parts.iter().map(part).collect::<Result<_>>()?),
            shape => (describe(shape, &memory)?, Vec::new()),
        };
        let collider = Collider {
            position: Point::of(prop.at.into(), origin),
            rotation: Quat(prop.rotation),
            mark: Mirror::of(prop.mark.unwrap_or_default(), origin),
            is_trigger: Flag::of(prop.kind == kit::PropKind::Sensor),
            mask: if prop.kind == kit::PropKind::Filtered { 0 } else { u32::MAX },
            parts: In::to_all(&parts),
            part_count: parts.len(),
            shape,
            ..Collider::default()
        };
        let kind = match prop.kind {
            kit::PropKind::Kinematic => BodyKind::Kinematic,
            kit::PropKind::Dynamic => BodyKind::Dynamic,
            _ => BodyKind::Static,
        };
        let kit::Prop { mass, friction, restitution, velocity, .. } = *prop;
        let prop = Prop {
            kind: kind.into(),
            mass,
            friction,
            restitution,
            velocity: Vec3(velocity),
            collider: In::to(&collider),
            ..Prop::default()
        };
        let add = self.scenery.add.filter(|_| self.is_made).ok_or(Error::Backend("create"))?;
        add(self.backend.user, In::to(&prop), Out::to(&mut body))
            .is_answer("this kind of prop", None)
            .map(|_| body.body())
    }

    fn set_motion(&mut self, body: BodyId, velocity: Vector, spin: Vector) -> Result<()> {
        let set = self.scenery.set_motion.filter(|_| self.is_made).ok_or(Error::Backend("create"))?;
        set(self.backend.user, Id(body.0), Vec3(velocity.into()), Vec3(spin.into()))
            .is_answer("set_motion", Some(body))
            .map(drop)
    }
}
