//! A backend that casts nothing itself. It lists the shapes in a box, and gets exact rays, sweeps and contacts from that.
//! docs/custom-backend.md walks through it.
//!
//! Rapier stands in for your engine. Making and moving bodies is left to our adapter: `custom_backend.rs` shows that half.

use rapier3d::prelude::{self as engine, Collider, RigidBodyType, TypedShape};
use surefoot::geometry::{self, Aabb, Filter, Piece, Shape, ShapeSource, isometry};
use surefoot::rapier::{RapierWorld, body_handle, body_id, collider_handle, collider_id};
use surefoot::*;

struct MyPhysics(RapierWorld);

/// Calls `found` with the convex parts of `collider` that may lie in `bounds`.
fn for_each_part(collider: &Collider, bounds: &engine::Aabb, mut found: impl FnMut(Shape<'static>)) {
    match collider.shape().as_typed_shape() {
        TypedShape::Cuboid(cuboid) => found(Shape::cuboid(cuboid.half_extents)),
        TypedShape::Ball(ball) => found(Shape::ball(ball.radius)),
        TypedShape::Capsule(capsule) => {
            let ends = [capsule.segment.a.into(), capsule.segment.b.into()];
            found(Shape::Capsule { ends, radius: capsule.radius });
        }
        TypedShape::TriMesh(mesh) => {
            for index in mesh.bvh().intersect_aabb(&bounds.transform_by(&collider.position().inverse())) {
                found(Shape::Triangle(mesh.triangle(index).vertices().map(Vector::from)));
            }
        }
        _ => {}
    }
}

impl ShapeSource for MyPhysics {
    fn gather<'a>(&'a self, bounds: &Aabb, filter: &Filter, found: &mut dyn FnMut(&Piece<'a>)) -> Result<()> {
        let (world, mut seen) = (self.0.world(), engine::QueryFilter::new());
        if let Some(caster) = filter.caster {
            let body = world.bodies.get(body_handle(caster)).ok_or(Error::UnknownBody(caster))?;
            let groups = world.colliders[body.colliders()[0]].collision_groups();
            seen = seen.exclude_rigid_body(body_handle(caster)).groups(groups);
        }
        let bounds = engine::Aabb::new(bounds.min.into(), bounds.max.into());
        for (handle, collider) in world.query_pipeline().with_filter(seen).intersect_aabb_conservative(bounds)
        {
            let pose = isometry(collider.translation(), collider.rotation().to_array());
            for_each_part(collider, &bounds, |shape| {
                let mut piece = Piece::new(collider_id(handle), shape).with_pose(pose);
                piece.is_sensor = collider.is_sensor();
                found(&piece);
            });
        }
        Ok(())
    }

    fn surface(&self, collider: ColliderId, _: Vector, _: &Filter) -> Result<Surface> {
        let world = self.0.world();
        let Some(handle) = world.colliders[collider_handle(collider)].parent() else {
            return Ok(Surface::default());
        };
        let (id, body) = (body_id(handle), &world.bodies[handle]);
        let surface = match body.body_type() {
            RigidBodyType::Fixed => return Ok(Surface::fixed(id)),
            RigidBodyType::Dynamic => Surface::dynamic(id, body.mass()),
            _ => Surface::kinematic(id),
        };
        Ok(surface.with_motion(body.center_of_mass(), body.linvel(), body.angvel()))
    }
}

impl PhysicsQuery for MyPhysics {
    fn body_state(&self, body: BodyId) -> Result<BodyState> {
        self.0.body_state(body)
    }

    fn gravity(&self) -> Option<Vector> {
        self.0.gravity()
    }

    fn cast_ray(&self, ray: &Ray) -> Result<Option<Hit>> {
        geometry::cast_ray(self, ray)
    }

    fn cast_shape(&self, sweep: &Sweep) -> Result<Option<Hit>> {
        geometry::cast_shape(self, sweep)
    }

    fn find_contacts(&self, query: &ContactQuery) -> Result<ContactList> {
        geometry::find_contacts(self, query)
    }

    fn find_overlaps(&self, query: &ContactQuery, found: &mut dyn FnMut(Overlap)) -> Result<()> {
        geometry::find_overlaps(self, query, found)
    }

    fn with_cache(&self, work: &mut dyn FnMut(&dyn PhysicsQuery)) {
        geometry::with_cache(self, self, work);
    }
}

impl PhysicsControl for MyPhysics {
    fn set_linear_velocity(&mut self, body: BodyId, velocity: Vector) -> Result<()> {
        self.0.set_linear_velocity(body, velocity)
    }

    fn set_load(&mut self, character: BodyId, load: Option<Load>) -> Result<()> {
        self.0.set_load(character, load)
    }

    fn set_capsule(&mut self, body: BodyId, capsule: &CapsuleBody) -> Result<()> {
        self.0.set_capsule(body, capsule)
    }
}

impl PhysicsBackend for MyPhysics {
    fn spawn_capsule(&mut self, capsule: &CapsuleBody) -> Result<BodyId> {
        self.0.spawn_capsule(capsule)
    }

    fn despawn(&mut self, body: BodyId) -> Result<()> {
        self.0.despawn(body)
    }

    fn step(&mut self, dt: f32) -> Result<()> {
        self.0.step(dt)
    }
}

// The backend ends here. The rest runs the conformance kit on it.

use surefoot::conformance::{self as kit, Prop, Scenery, Verdict};

impl Scenery for MyPhysics {
    fn empty(gravity: Vector) -> Self {
        Self(RapierWorld::empty(gravity))
    }

    fn add(&mut self, prop: &Prop) -> Result<BodyId> {
        match prop.shape {
            kit::Shape::Box(_) | kit::Shape::Ball(_) | kit::Shape::Mesh(_) => self.0.add(prop),
            _ => Err(Error::Unsupported("this shape")),
        }
    }

    fn set_motion(&mut self, body: BodyId, velocity: Vector, spin: Vector) -> Result<()> {
        self.0.set_motion(body, velocity, spin)
    }
}

// `cargo test --features rapier --example shape_backend` runs these.
kit::conformance_tests!(
    MyPhysics,
    skips = [
        // These need shapes or optional methods that this backend lacks.
        "contract::margins",
        "contract::marks",
        "contract::one_sided_meshes",
        "contract::release_capsule",
        "contract::set_ignored",
        "contract::set_position",
        "contract::set_position_when_new",
        "contract::set_solid",
        "contract::step_report",
    ]
);

#[test]
fn shape_source() {
    assert_eq!(kit::check_shape_source::<MyPhysics>(), Verdict::Passed);
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut passed = 0;
    for name in kit::course() {
        passed += usize::from(kit::check_scene::<MyPhysics>(&kit::scene(name)?) == Verdict::Passed);
    }
    println!("{passed} of {} scenes passed", kit::course().count());
    Ok(())
}
