//! The shapes that a backend hands over, each in its place.

mod convex;
mod mesh;

use convex::Convex;
use mesh::Mesh;
use surefoot_core::nalgebra::{Quaternion, UnitQuaternion};
use surefoot_core::*;
use surefoot_host::Slots;
use surefoot_parry::{Impact, Mover, Proximity};

/// A thinner margin, in metres, is lost in rounding.
const THINNEST_MARGIN: f32 = 1e-4;

/// A shape that is too large to be handed over for each cast. The backend keeps it for as long as it offers it.
pub enum Stored {
    Mesh(Mesh),
    Hull(Vec<Vector>),
}

type Bytes = Vec<u8>;

/// `points` are three `f32`s each: the corners of triangles, or else those of a hull.
#[unsafe(no_mangle)]
extern "C" fn shape_new(points: Box<Bytes>, is_mesh: bool, is_one_sided: bool) -> Box<Stored> {
    let (numbers, _) = points.as_chunks();
    let points =
        numbers.as_chunks::<3>().0.iter().map(|point| point.map(f32::from_le_bytes).into()).collect();
    Box::new(if is_mesh { Stored::Mesh(Mesh::new(points, is_one_sided)) } else { Stored::Hull(points) })
}

#[unsafe(no_mangle)]
extern "C" fn shape_free(_: Box<Stored>) {}

#[derive(Clone, Copy)]
enum Shape {
    Box(Vector),
    /// The points from this one to its opposite. With a margin it is a capsule, or a ball.
    Segment(Vector),
    HalfSpace(Vector),
    Convex(Convex<'static>),
    Mesh(&'static Mesh),
}

/// A collider, or one part of a compound one.
#[derive(Clone, Copy)]
pub struct Piece {
    pub collider: ColliderId,
    pub body: Option<BodyId>,
    /// Whether it never moves and has no mark, so that there is nothing more to ask about it.
    pub is_plain: bool,
    /// Whether the caster would collide with it.
    is_solid: bool,
    pub mark: MarkKind,
    pub bounds: [Vector; 2],
    position: Vector,
    rotation: UnitQuaternion<f32>,
    shape: Shape,
    /// How much it is grown on every side.
    margin: f32,
}

impl Piece {
    /// `src/rapier/shapes.ts` has the same layout.
    pub fn read(slots: &mut Slots, stored: Option<&'static Stored>) -> Self {
        let (collider, body, is_plain, is_solid, mark) =
            (slots.get(), slots.get(), slots.get(), slots.get(), slots.get());
        let (position, axis, w): (Vector, Vector, f32) = (slots.get(), slots.get(), slots.get());
        let rotation = UnitQuaternion::new_unchecked(Quaternion::from_parts(w, axis));
        let (kind, size, margin): (u8, Vector, f32) = (slots.get(), slots.get(), slots.get());
        let shape = match (stored, kind) {
            (Some(Stored::Mesh(mesh)), _) => Shape::Mesh(mesh),
            (Some(Stored::Hull(points)), _) => Shape::Convex(Convex::Hull(points)),
            (None, 0) => Shape::Box(size),
            (None, 1) => Shape::Segment(size),
            (None, 2) => Shape::HalfSpace(size),
            (None, 3) => Shape::Convex(Convex::Cylinder { radius: size.x, half_height: size.y }),
            (None, _) => Shape::Convex(Convex::Cone { radius: size.x, half_height: size.y }),
        };
        let reach = match shape {
            Shape::Box(_) => (0..3)
                .fold(Vector::zeros(), |sum, axis| sum + (rotation * Vector::ith(axis, size[axis])).abs()),
            Shape::Segment(end) => (rotation * end).abs(),
            // The engine has found that these are near, and they have their own ways out.
            _ => Vector::repeat(f32::INFINITY),
        };
        let reach = reach.add_scalar(margin + THINNEST_MARGIN);
        let bounds = [position - reach, position + reach];
        Self { collider, body, is_plain, is_solid, mark, bounds, position, rotation, shape, margin }
    }

    /// Whether it is in the way of `ray`.
    pub fn stops(&self, ray: &Ray) -> bool {
        self.is_solid && !(ray.skips_one_way && self.mark == MarkKind::OneWay)
    }

    fn turned(&self, vector: Vector) -> Vector {
        if self.rotation.w == 1.0 && self.rotation.imag() == Vector::zeros() {
            vector
        } else {
            self.rotation * vector
        }
    }

    fn turned_back(&self, vector: Vector) -> Vector {
        Self { rotation: self.rotation.inverse(), ..*self }.turned(vector)
    }

    pub fn sweep(&self, mover: &Mover) -> Option<Impact> {
        let local = Mover {
            origin: self.turned_back(mover.origin - self.position),
            half_axis: self.turned_back(mover.half_axis),
            direction: self.turned_back(mover.direction),
            ..*mover
        };
        let mut hit =
            if let (Shape::Mesh(mesh), MarkKind::Water, true) = (self.shape, self.mark, local.is_ray()) {
                mesh.enter_water(&local)?
            } else if local.is_ray() && self.holds(local.origin) {
                Impact::new(0.0, local.origin, -local.direction)
            } else if let Shape::Segment(end) = self.shape {
                local.against_capsule([-end, end], self.margin)?
            } else if self.margin < THINNEST_MARGIN {
                self.sweep_bare(&local)?
            } else {
                local.against_grown(self.margin, |fatter| self.sweep_bare(fatter))?
            };
        (hit.point, hit.normal) = (self.turned(hit.point) + self.position, self.turned(hit.normal));
        Some(hit)
    }

    /// Whether `point`, in its own axes, is inside it.
    fn holds(&self, point: Vector) -> bool {
        let mut is_inside = false;
        if !matches!(self.shape, Shape::Mesh(_)) {
            let query = ContactQuery::new(point, self.margin, Vector::zeros(), 0.0);
            self.touch_bare(&query, &mut |contact| is_inside |= contact.gap < 0.0);
        }
        is_inside
    }

    fn sweep_bare(&self, mover: &Mover) -> Option<Impact> {
        match self.shape {
            Shape::Box(size) => mover.against_voxel(Vector::zeros(), size),
            Shape::Segment(end) => mover.against_capsule([-end, end], 0.0),
            Shape::HalfSpace(normal) => mover.against_half_space(normal),
            Shape::Convex(convex) => mover
                .against_convex(&|way| convex.support(way), || convex.way_out(mover.origin, mover.half_axis)),
            Shape::Mesh(mesh) => mesh.sweep(mover),
        }
    }

    pub fn touch(&self, query: &ContactQuery, found: &mut dyn FnMut(CapsuleContact)) {
        let mut local = *query;
        (local.center, local.half_axis) =
            (self.turned_back(query.center - self.position), self.turned_back(query.half_axis));
        let mut offer = |mut contact: CapsuleContact, margin: f32| {
            contact.point = self.turned(contact.point + contact.normal * margin) + self.position;
            contact.normal = self.turned(contact.normal);
            found(contact);
        };
        if let Shape::Segment(end) = self.shape {
            return Proximity(local)
                .with_capsule([-end, end], self.margin)
                .map_or((), |contact| offer(contact, 0.0));
        }
        local.radius += self.margin;
        self.touch_bare(&local, &mut |contact| offer(contact, self.margin));
    }

    fn touch_bare(&self, query: &ContactQuery, found: &mut dyn FnMut(CapsuleContact)) {
        let near = Proximity(*query);
        let contact = match self.shape {
            Shape::Box(size) => near.with_box(size),
            Shape::Segment(end) => near.with_capsule([-end, end], 0.0),
            Shape::HalfSpace(normal) => near.with_half_space(normal),
            Shape::Convex(convex) => {
                near.with_convex(&|way| convex.support(way), || convex.way_out(query.center, query.half_axis))
            }
            Shape::Mesh(mesh) => return mesh.touch(&near, found),
        };
        contact.into_iter().for_each(found);
    }
}
