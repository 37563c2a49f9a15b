//! A whole backend with only the required methods, over plain Rapier. docs/custom-backend.md
//! walks through it.

use rapier3d::prelude::{self as engine, CoefficientCombineRule::GeometricMean};
use rapier3d::prelude::{
    ColliderBuilder, PhysicsWorld, QueryFilter, RigidBody, RigidBodyBuilder, RigidBodyHandle,
};
use surefoot::*;

struct MyPhysics {
    world: PhysicsWorld,
}

// The generation is part of the id, so that a removed body's id never names another body.
fn id(handle: RigidBodyHandle) -> BodyId {
    let (index, generation) = handle.into_raw_parts();
    BodyId(u64::from(generation) << 32 | u64::from(index))
}

fn handle(id: BodyId) -> RigidBodyHandle {
    RigidBodyHandle::from_raw_parts(id.0 as u32, (id.0 >> 32) as u32)
}

fn native(vector: Vector) -> engine::Vector {
    engine::Vector::new(vector.x, vector.y, vector.z)
}

impl MyPhysics {
    fn body(&self, id: BodyId) -> Result<&RigidBody> {
        self.world.bodies.get(handle(id)).ok_or(Error::UnknownBody(id))
    }

    fn body_mut(&mut self, id: BodyId) -> Result<&mut RigidBody> {
        self.world.bodies.get_mut(handle(id)).ok_or(Error::UnknownBody(id))
    }

    fn insert(&mut self, body: RigidBodyBuilder, collider: ColliderBuilder) -> BodyId {
        let (body, _) = self.world.insert(body, collider);
        // Rapier's casts only see a new collider after a step, even one of no length.
        self.world.integration_parameters.dt = 0.0;
        self.world.step();
        id(body)
    }

    fn surface(&self, handle: RigidBodyHandle) -> Surface {
        let body = &self.world.bodies[handle];
        let surface = match body.body_type() {
            engine::RigidBodyType::Fixed => Surface::fixed(id(handle)),
            engine::RigidBodyType::Dynamic => Surface::dynamic(id(handle), body.mass()),
            _ => Surface::kinematic(id(handle)),
        };
        surface.with_motion(
            body.center_of_mass().to_array(),
            body.linvel().to_array(),
            body.angvel().to_array(),
        )
    }
}

impl PhysicsQuery for MyPhysics {
    fn body_state(&self, body: BodyId) -> Result<BodyState> {
        let body = self.body(body)?;
        Ok(BodyState::new(body.translation().to_array(), body.linvel().to_array()))
    }

    fn cast_ray(&self, ray: &Ray) -> Result<Option<Hit>> {
        let mut filter = QueryFilter::new().exclude_sensors();
        if let Some(caster) = ray.caster {
            let own = &self.world.colliders[self.body(caster)?.colliders()[0]];
            filter = filter.exclude_rigid_body(handle(caster)).groups(own.collision_groups());
        }
        let line = engine::Ray::new(native(ray.origin), native(ray.direction));
        Ok(self.world.cast_ray_and_get_normal(&line, ray.length, true, filter).map(|(collider, hit)| {
            let surface = self.world.colliders[collider].parent().map(|body| self.surface(body));
            Hit::new(hit.time_of_impact, ray.point_at(hit.time_of_impact), hit.normal.to_array())
                .with_surface(surface.unwrap_or_default())
        }))
    }
}

impl PhysicsControl for MyPhysics {
    fn set_linear_velocity(&mut self, body: BodyId, velocity: Vector) -> Result<()> {
        self.body_mut(body).map(|body| body.set_linvel(native(velocity), true))
    }
}

impl PhysicsBackend for MyPhysics {
    fn spawn_capsule(&mut self, capsule: &CapsuleBody) -> Result<BodyId> {
        capsule.validate()?;
        let body = RigidBodyBuilder::dynamic().translation(native(capsule.position));
        let [low, high] = capsule.segment().map(native);
        let collider = ColliderBuilder::capsule_from_endpoints(low, high, capsule.radius).mass(capsule.mass);
        let collider = collider.friction(0.0).friction_combine_rule(GeometricMean);
        let collider = collider.restitution(0.0).restitution_combine_rule(GeometricMean);
        Ok(self.insert(body.lock_rotations().can_sleep(false).gravity_scale(0.0), collider))
    }

    fn despawn(&mut self, body: BodyId) -> Result<()> {
        self.world.remove_body(handle(body)).map(drop).ok_or(Error::UnknownBody(body))
    }

    fn step(&mut self, dt: f32) -> Result<()> {
        Error::check_dt(dt)?;
        self.world.integration_parameters.dt = dt;
        self.world.step();
        Ok(())
    }
}

// The backend ends here. The rest builds scenery for the conformance kit, and runs it.

use surefoot::conformance::{Prop, PropKind, Rule, Scenery, Shape, Verdict, check_scene, course, scene};

impl Scenery for MyPhysics {
    fn empty(gravity: Vector) -> Self {
        let mut world = PhysicsWorld { gravity: native(gravity), ..PhysicsWorld::new() };
        // A contact that is reused after the body has moved on can stop a slow character at an edge.
        world.integration_parameters.contact_recycling = false;
        Self { world }
    }

    fn add(&mut self, prop: &Prop) -> Result<BodyId> {
        let collider = match &prop.shape {
            Shape::Box([x, y, z]) => ColliderBuilder::cuboid(*x, *y, *z),
            Shape::Mesh(mesh) => {
                let vertices = mesh.vertices.iter().map(|&vertex| vertex.into()).collect();
                ColliderBuilder::trimesh(vertices, mesh.triangles.clone())
                    .map_err(|_| Error::Backend("bad mesh"))?
            }
            _ => return Err(Error::Unsupported("this shape")),
        };
        let (body, collider) = match prop.kind {
            PropKind::Static => (RigidBodyBuilder::fixed(), collider),
            PropKind::Kinematic => (RigidBodyBuilder::kinematic_velocity_based(), collider),
            PropKind::Dynamic => {
                (RigidBodyBuilder::dynamic().linvel(prop.velocity.into()), collider.mass(prop.mass))
            }
            PropKind::Sensor => (RigidBodyBuilder::fixed(), collider.sensor(true)),
            PropKind::Filtered => {
                (RigidBodyBuilder::fixed(), collider.collision_groups(engine::InteractionGroups::none()))
            }
            _ => return Err(Error::Unsupported("this kind of prop")),
        };
        let pose =
            engine::Pose::from_parts(prop.at.into(), engine::Rotation::from_array(prop.rotation).normalize());
        Ok(self.insert(body.pose(pose), collider.friction(prop.friction).restitution(prop.restitution)))
    }

    fn set_motion(&mut self, body: BodyId, velocity: Vector, spin: Vector) -> Result<()> {
        self.body_mut(body)?.set_angvel(native(spin), true);
        self.set_linear_velocity(body, velocity)
    }
}

// `cargo test --features rapier --example custom_backend` runs these. A test that is skipped but not listed fails.
surefoot::conformance::conformance_tests!(
    MyPhysics,
    skips = [
        // These need shapes or optional methods that this backend lacks.
        "contract::gravity",
        "contract::hits_name_colliders",
        "contract::loads",
        "contract::margins",
        "contract::marks",
        "contract::one_sided_meshes",
        "contract::release_capsule",
        "contract::set_capsule",
        "contract::set_ignored",
        "contract::set_position",
        "contract::set_position_when_new",
        "contract::set_solid",
        "contract::step_report",
        "course::weight",
    ]
);

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut verdicts: Vec<_> =
        Rule::ALL.iter().map(|rule| (rule.name(), rule.check::<MyPhysics>())).collect();
    for name in course() {
        verdicts.push((name, check_scene::<MyPhysics>(&scene(name)?)));
    }
    let passed = verdicts.iter().filter(|(_, verdict)| *verdict == Verdict::Passed).count();
    println!("{passed} of {} rules and scenes passed", verdicts.len());
    verdicts.into_iter().for_each(|(name, verdict)| verdict.report(name));
    Ok(())
}
