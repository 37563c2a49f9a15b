//! Scenery: what a test world is made of, and the trait that builds it.

use serde::Deserialize;
use surefoot_core::{BodyId, Mark, PhysicsBackend, Result, Vector};

/// A backend that can build a test world. It is all that the kit needs besides the backend itself.
pub trait Scenery: PhysicsBackend {
    /// A world with nothing in it. Its solver keeps the engine's defaults.
    fn empty(gravity: Vector) -> Self
    where
        Self: Sized;

    /// Adds a body with one collider and no damping, which casts see at once.
    ///
    /// # Errors
    /// [`Error::Unsupported`](surefoot_core::Error::Unsupported) for a shape or a kind that the
    /// engine lacks.
    fn add(&mut self, prop: &Prop) -> Result<BodyId>;

    /// Sets a kinematic body's velocity and spin (rad/s), which hold until they are set again.
    ///
    /// # Errors
    /// [`Error::UnknownBody`](surefoot_core::Error::UnknownBody) if the body was removed.
    fn set_motion(&mut self, body: BodyId, velocity: Vector, spin: Vector) -> Result<()>;

    /// Leaves a dynamic body free only to turn about one of the world's axes: 0 is X, 1 is Y and 2 is Z.
    ///
    /// # Errors
    /// By default [`Error::Unsupported`](surefoot_core::Error::Unsupported). No scene of the kit needs it.
    fn add_hinge(&mut self, _body: BodyId, _axis: usize) -> Result<()> {
        Err(surefoot_core::Error::Unsupported("a hinge"))
    }
}

/// The shape of a [`Prop`], about its origin.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Shape {
    /// A box with sharp edges, by its **half** extents.
    Box([f32; 3]),
    /// A ball, by its radius. No scene of the course has one.
    Ball(f32),
    /// A surface of triangles.
    Mesh(Mesh),
    /// A grid of heights. No scene of the course has one.
    Heightfield(Heightfield),
    /// A box by its half extents, with its edges rounded off to a radius. Scene files have none of the shapes from here on.
    RoundBox([f32; 3], f32),
    /// The convex hull of these points.
    Hull(Vec<[f32; 3]>),
    /// An upright cylinder.
    Cylinder {
        /// Its radius.
        radius: f32,
        /// From its centre to either end.
        half_height: f32,
    },
    /// Convex shapes, each with the place of its origin.
    Compound(Vec<([f32; 3], Shape)>),
    /// Cells of a grid. The cell `[0, 0, 0]` reaches from the origin to `size`.
    Voxels {
        /// The whole extent of a cell.
        size: [f32; 3],
        /// Those that are filled.
        cells: Vec<[i32; 3]>,
    },
    /// A mesh whose triangles the solver lets everything through from behind.
    OneSidedMesh(Mesh),
    /// A shape that the solver keeps everything this far from: Rapier's contact skin, or Avian's collision margin.
    WithMargin(Box<Shape>, f32),
}

/// A surface of triangles.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mesh {
    /// The corners.
    pub vertices: Vec<[f32; 3]>,
    /// Indices into `vertices`, counter-clockwise from outside.
    pub triangles: Vec<[u32; 3]>,
}

/// A grid of heights, centred on the origin.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Heightfield {
    /// One row for each step along Z, with a height for each step along X.
    pub heights: Vec<Vec<f32>>,
    /// Its whole extent along X and Z.
    pub size: [f32; 2],
}

/// What moves a [`Prop`], and what it stops.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum PropKind {
    /// It never moves.
    #[default]
    Static,
    /// A static trigger, which stops nothing.
    Sensor,
    /// A static solid whose collision filter lets characters through.
    Filtered,
    /// It moves as [`Scenery::set_motion`] says.
    Kinematic,
    /// Forces and contacts move it.
    Dynamic,
}

/// How a kinematic body moves from some time on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Motion {
    /// When it starts, in seconds.
    pub from: f64,
    /// In m/s.
    pub velocity: [f32; 3],
    /// In rad/s.
    pub spin: [f32; 3],
}

/// One body of a test world.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(try_from = "PropFile")]
#[non_exhaustive]
pub struct Prop {
    /// Its shape.
    pub shape: Shape,
    /// Where its origin is.
    pub at: [f32; 3],
    /// A quaternion, `[x, y, z, w]`.
    pub rotation: [f32; 4],
    /// What moves it.
    pub kind: PropKind,
    /// Its coefficient of friction.
    pub friction: f32,
    /// Its coefficient of restitution.
    pub restitution: f32,
    /// Its mass in kg, if it is dynamic.
    pub mass: f32,
    /// Its velocity at the start, if it is dynamic.
    pub velocity: [f32; 3],
    /// Its mark. A backend that has no marks ignores it.
    pub mark: Option<Mark>,
    /// Its name in a trace. A backend can ignore it.
    pub name: Option<String>,
    /// Its script, which the runner plays. A backend can ignore it.
    pub motion: Vec<Motion>,
    /// The axis that the runner gives to [`Scenery::add_hinge`]. A backend can ignore it.
    pub hinge: Option<usize>,
}

impl Prop {
    /// A static, unturned `shape` with a friction of 0.5.
    pub fn new(shape: Shape, at: [f32; 3]) -> Self {
        Self {
            shape,
            at,
            rotation: [0.0, 0.0, 0.0, 1.0],
            kind: PropKind::Static,
            friction: 0.5,
            restitution: 0.0,
            mass: 0.0,
            velocity: [0.0; 3],
            mark: None,
            name: None,
            motion: Vec::new(),
            hinge: None,
        }
    }

    /// A static box with these half extents.
    pub fn cuboid(half_extents: [f32; 3], at: [f32; 3]) -> Self {
        Self::new(Shape::Box(half_extents), at)
    }

    /// Returns the prop with its kind changed.
    #[must_use]
    pub fn with_kind(self, kind: PropKind) -> Self {
        Self { kind, ..self }
    }

    /// Returns the prop made dynamic, with this mass.
    #[must_use]
    pub fn with_mass(self, mass: f32) -> Self {
        Self { kind: PropKind::Dynamic, mass, ..self }
    }

    /// Returns the prop with a mark.
    #[must_use]
    pub fn with_mark(self, mark: Mark) -> Self {
        Self { mark: Some(mark), ..self }
    }

    /// Returns the prop turned by `degrees` about `axis` through its origin.
    #[must_use]
    pub fn turned(self, axis: [f32; 3], degrees: f32) -> Self {
        use surefoot_core::nalgebra::{Quaternion, UnitQuaternion};
        let turn = UnitQuaternion::new(Vector::from(axis).normalize() * degrees.to_radians());
        Self { rotation: (*turn * Quaternion::from(self.rotation)).coords.into(), ..self }
    }
}

/// A prop as a scene file spells it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PropFile {
    r#box: Option<[f32; 3]>,
    ball: Option<f32>,
    mesh: Option<Mesh>,
    heightfield: Option<Heightfield>,
    mark: Option<Mark>,
    at: [f32; 3],
    rotation: Option<[f32; 4]>,
    #[serde(default)]
    kind: PropKind,
    friction: Option<f32>,
    #[serde(default)]
    mass: f32,
    #[serde(default)]
    velocity: [f32; 3],
    name: Option<String>,
    #[serde(default)]
    motion: Vec<Motion>,
    hinge: Option<usize>,
}

impl TryFrom<PropFile> for Prop {
    type Error = &'static str;

    fn try_from(file: PropFile) -> Result<Self, Self::Error> {
        let PropFile { at, kind, mass, velocity, mark, name, motion, hinge, .. } = file;
        let shapes = [
            file.r#box.map(Shape::Box),
            file.ball.map(Shape::Ball),
            file.mesh.map(Shape::Mesh),
            file.heightfield.map(Shape::Heightfield),
        ];
        let mut shapes = shapes.into_iter().flatten();
        let (Some(shape), None) = (shapes.next(), shapes.next()) else {
            return Err("a body must have one shape: `box`, `ball`, `mesh` or `heightfield`");
        };
        let plain = Self::new(shape, at);
        let (rotation, friction) =
            (file.rotation.unwrap_or(plain.rotation), file.friction.unwrap_or(plain.friction));
        Ok(Self { rotation, kind, friction, mass, velocity, mark, name, motion, hinge, ..plain })
    }
}
