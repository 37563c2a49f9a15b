//! Plays the conformance kit's scenes on the node, in a level that is made of nodes as a user makes one.
//!
//! Godot has no call that steps its world, so the kit runs as a coroutine whose `step` waits for the next physics tick.

use std::cell::{Cell, RefCell};

use corosensei::stack::DefaultStack;
use corosensei::{Coroutine, Yielder};
use godot::classes::physics_server_3d::AreaParameter;
use godot::classes::rigid_body_3d::DampMode;
use godot::classes::*;
use godot::prelude::*;
use surefoot_boundary::{Code, Rotation};
use surefoot_conformance::{self as kit, Command, Driver, Prop, PropKind, Scene, SceneError, Scenery, Trace};
use surefoot_core::{
    BodyId, BodyState, CapsuleBody, Character, Config, Error, Event, Hit, Input, PhysicsBackend,
    PhysicsControl, PhysicsQuery, Ray, Result, Vector,
};
use surefoot_geometry::{Isometry, isometry};

use crate::Outcome;
use crate::clock::Clock;
use crate::convert::{body_id, rid, transform, vector, vector3};
use crate::node::{SurefootCharacter3D, SurefootMark};
use crate::physics::server;
use crate::script::{SurefootInput, SurefootSettings};

thread_local! {
    static YIELDER: Cell<*const Yielder<(), ()>> = const { Cell::new(std::ptr::null()) };
    /// Whether Godot's own character was on the floor, after each tick.
    static FOOTINGS: RefCell<Vec<bool>> = const { RefCell::new(Vec::new()) };
}

fn wait_for_tick() {
    // SAFETY: only the coroutine gets here, and its yielder lasts for as long as it runs.
    unsafe { &*YIELDER.get() }.suspend(());
}

fn root() -> Gd<Window> {
    Engine::singleton()
        .get_main_loop()
        .and_then(|tree| tree.cast::<SceneTree>().get_root())
        .expect("the kit runs in a scene tree")
}

struct Level {
    node: Gd<Node3D>,
    /// Each with its pose, its velocity and its spin.
    platforms: Vec<(Gd<AnimatableBody3D>, Isometry, Vector, Vector)>,
}

impl Drop for Level {
    fn drop(&mut self) {
        self.node.clone().free();
    }
}

fn shape_of(shape: &kit::Shape) -> Result<Gd<Shape3D>> {
    fn made<T: Inherits<Shape3D> + godot::obj::NewGd>(
        set_up: impl FnOnce(&mut Gd<T>),
    ) -> Result<Gd<Shape3D>> {
        let mut shape = T::new_gd();
        set_up(&mut shape);
        Ok(shape.upcast())
    }
    match shape {
        kit::Shape::Box(half) => made::<BoxShape3D>(|shape| shape.set_size(Vector3::from_array(*half) * 2.0)),
        kit::Shape::Ball(radius) => made::<SphereShape3D>(|shape| shape.set_radius(*radius)),
        kit::Shape::Mesh(mesh) => made::<ConcavePolygonShape3D>(|shape| {
            let corners = mesh.triangles.iter().flat_map(|&[a, b, c]| [a, c, b]);
            shape.set_faces(
                &corners.map(|corner| Vector3::from_array(mesh.vertices[corner as usize])).collect(),
            );
            shape.set_backface_collision_enabled(true);
        }),
        kit::Shape::Heightfield(field) => made::<HeightMapShape3D>(|shape| {
            shape.set_map_width(field.heights[0].len() as i32);
            shape.set_map_depth(field.heights.len() as i32);
            shape.set_map_data(&field.heights.concat().as_slice().into());
        }),
        _ => Err(Error::Unsupported("this shape")),
    }
}

impl Scenery for Level {
    fn empty(gravity: Vector) -> Self {
        let (node, mut server) = (Node3D::new_alloc(), server());
        root().add_child(&node);
        let space = node.get_world_3d().map_or(Rid::Invalid, |world| world.get_space());
        server.area_set_param(space, AreaParameter::GRAVITY, &gravity.norm().to_variant());
        server.area_set_param(
            space,
            AreaParameter::GRAVITY_VECTOR,
            &vector3(gravity).normalized_or_zero().to_variant(),
        );
        Self { node, platforms: Vec::new() }
    }

    fn add(&mut self, prop: &Prop) -> Result<BodyId> {
        let shape = shape_of(&prop.shape)?;
        let (mut collider, mut material, pose) =
            (CollisionShape3D::new_alloc(), PhysicsMaterial::new_gd(), isometry(prop.at, prop.rotation));
        collider.set_shape(&shape);
        if let kit::Shape::Heightfield(kit::Heightfield { heights, size }) = &prop.shape {
            collider.set_scale(Vector3::new(
                size[0] / (heights[0].len() - 1) as f32,
                1.0,
                size[1] / (heights.len() - 1) as f32,
            ));
        }
        material.set_friction(prop.friction);
        material.set_bounce(prop.restitution);
        let mut body: Gd<CollisionObject3D> = match prop.kind {
            PropKind::Sensor => Area3D::new_alloc().upcast(),
            PropKind::Kinematic => {
                let mut body = AnimatableBody3D::new_alloc();
                body.set_sync_to_physics(!Os::singleton().get_cmdline_user_args().contains("unsynced"));
                self.platforms.push((body.clone(), pose, prop.velocity.into(), Vector::zeros()));
                body.upcast()
            }
            PropKind::Dynamic => {
                let mut body = RigidBody3D::new_alloc();
                body.set_mass(prop.mass);
                body.set_linear_velocity(Vector3::from_array(prop.velocity));
                body.set_linear_damp_mode(DampMode::REPLACE);
                body.set_angular_damp_mode(DampMode::REPLACE);
                body.upcast()
            }
            _ => StaticBody3D::new_alloc().upcast(),
        };
        body.set("physics_material_override", &material.to_variant());
        body.set_collision_layer(if prop.kind == PropKind::Filtered { 2 } else { 1 });
        body.set_collision_mask(if prop.kind == PropKind::Filtered { 0 } else { 3 });
        body.set_transform(transform(&pose));
        body.add_child(&collider);
        if let Some(mark) = prop.mark {
            let mut node = SurefootMark::new_alloc();
            let mut own = node.bind_mut();
            (own.kind, own.grip, own.conveyor) = (mark.kind.code() as i32, mark.grip, vector3(mark.conveyor));
            drop(own);
            body.add_child(&node);
        }
        self.node.add_child(&body);
        Ok(body_id(body.get_rid()))
    }

    fn set_motion(&mut self, body: BodyId, velocity: Vector, spin: Vector) -> Result<()> {
        let platform = self
            .platforms
            .iter_mut()
            .find(|platform| platform.0.get_rid() == rid(body))
            .ok_or(Error::UnknownBody(body))?;
        (platform.2, platform.3) = (velocity, spin);
        Ok(())
    }
}

impl PhysicsQuery for Level {
    fn body_state(&self, body: BodyId) -> Result<BodyState> {
        if let Some(capsule) =
            Clock::running().and_then(|clock| clock.physics.capsules.borrow().get(&body).cloned())
        {
            return capsule.borrow().state();
        }
        let state = server().body_get_direct_state(rid(body)).ok_or(Error::UnknownBody(body))?;
        Ok(BodyState::new(vector(state.get_transform().origin), vector(state.get_linear_velocity())))
    }

    fn cast_ray(&self, _: &Ray) -> Result<Option<Hit>> {
        Err(Error::Unsupported("a cast with no character"))
    }
}

impl PhysicsControl for Level {
    fn set_linear_velocity(&mut self, body: BodyId, velocity: Vector) -> Result<()> {
        let state = server().body_get_direct_state(rid(body));
        state.map(|mut state| state.set_linear_velocity(vector3(velocity))).ok_or(Error::UnknownBody(body))
    }
}

impl PhysicsBackend for Level {
    fn spawn_capsule(&mut self, _: &CapsuleBody) -> Result<BodyId> {
        Err(Error::Unsupported("a capsule with no node"))
    }

    fn despawn(&mut self, _: BodyId) -> Result<()> {
        Err(Error::Unsupported("despawn"))
    }

    fn step(&mut self, dt: f32) -> Result<()> {
        for (body, pose, velocity, spin) in &mut self.platforms {
            *pose = Isometry::from_parts(
                (pose.translation.vector + *velocity * dt).into(),
                Rotation::new(*spin * dt) * pose.rotation,
            );
            pose.rotation.renormalize();
            body.set_transform(transform(pose));
        }
        wait_for_tick();
        Ok(())
    }
}

struct Ours(Gd<SurefootCharacter3D>);

impl Ours {
    fn actor(&self) -> Result<std::rc::Rc<crate::actor::Actor>> {
        self.0
            .bind()
            .actor
            .clone()
            .filter(|actor| actor.error.borrow().is_none())
            .ok_or(Error::Backend("the node has printed an error"))
    }
}

impl Driver<Level> for Ours {
    fn spawn(level: &mut Level, config: Config, feet: Vector) -> Result<Self> {
        let mut node = SurefootCharacter3D::new_alloc();
        node.bind_mut().settings = Some(SurefootSettings::of(config));
        node.bind_mut().stands_against_gravity = false;
        node.set_position(vector3(feet));
        level.node.add_child(&node);
        // A scene starts with the facing that the core gives.
        let (ours, facing) = (Self(node), Character::new(BodyId(0), config, feet)?.facing());
        ours.actor()?.character.borrow_mut().set_facing(facing)?;
        Ok(ours)
    }

    fn body(&self) -> BodyId {
        body_id(self.0.get_rid())
    }

    fn obey(&mut self, _: &mut Level, command: Command) -> Result<()> {
        let (actor, mut result) = (self.actor()?, Ok(()));
        let told = match command {
            Command::SetConfig(config) => {
                self.0.bind_mut().settings = Some(SurefootSettings::of(config));
                actor.catch_up().map(drop)
            }
            _ => actor.command(|character, physics| {
                result = command.carry_out(character, physics);
                Ok(())
            }),
        };
        told.or(Err(Error::Backend("a command"))).and(result)
    }

    fn steer(&mut self, _: &mut Level, input: &Input, _: f32) -> Result<()> {
        self.0.bind_mut().input = SurefootInput::of(*input, &VarDictionary::new());
        Ok(())
    }

    fn read(&mut self, _: &Level) -> Result<(Character, Vec<Event>)> {
        self.actor().map(|actor| (actor.character.borrow().clone(), actor.events.get().iter().collect()))
    }
}

/// Godot's own character, under the script `rival.gd`.
struct Theirs(Gd<CharacterBody3D>, Character);

impl Driver<Level> for Theirs {
    fn spawn(level: &mut Level, config: Config, feet: Vector) -> Result<Self> {
        let mut node = load::<GDScript>("res://tests/rival.gd").instantiate(&[]).to::<Gd<CharacterBody3D>>();
        node.call(
            "set_up",
            &[SurefootSettings::of(config).to_variant(), config.resolved_step_height().to_variant()],
        );
        let center = feet + config.up * config.capsule.total_height() / 2.0;
        node.set_position(vector3(center));
        level.node.add_child(&node);
        Ok(Self(node, Character::new(BodyId(0), config, center)?))
    }

    fn body(&self) -> BodyId {
        body_id(self.0.get_rid())
    }

    fn obey(&mut self, _: &mut Level, command: Command) -> Result<()> {
        let Command::Teleport(feet) = command else { return Err(Error::Unsupported("this command")) };
        self.0.set_position(
            Vector3::from_array(feet) + Vector3::UP * self.1.config().capsule.total_height() / 2.0,
        );
        self.0.set_velocity(Vector3::ZERO);
        Ok(())
    }

    fn steer(&mut self, _: &mut Level, input: &Input, dt: f32) -> Result<()> {
        self.0.call("tick", vslice![vector3(input.movement), input.jump, dt]);
        Ok(())
    }

    fn read(&mut self, _: &Level) -> Result<(Character, Vec<Event>)> {
        FOOTINGS.with_borrow_mut(|all| all.push(self.0.is_on_floor()));
        Ok((self.1.clone(), Vec::new()))
    }
}

fn play(scene: &Scene, is_rival: bool) -> Result<Trace, SceneError> {
    Engine::singleton().set_physics_ticks_per_second(scene.hz.round() as i32);
    Engine::singleton().set_max_physics_steps_per_frame(100);
    while (root().get_physics_process_delta_time() * scene.hz.round() - 1.0).abs() > 1e-6 {
        wait_for_tick();
    }
    if !is_rival {
        return kit::replay_with::<Level, Ours>(scene);
    }
    FOOTINGS.take();
    let mut trace = kit::replay_with::<Level, Theirs>(scene)?;
    trace.rows.iter_mut().zip(FOOTINGS.take()).for_each(|(row, is_on_floor)| row.grounded = is_on_floor);
    Ok(trace)
}

/// Prints the trace of the scene in a file, or else a verdict on each of the kit's scenes that has `what` in its name.
fn run(what: &str, is_rival: bool) -> Outcome {
    if what.ends_with(".json") {
        print!("{}", play(&Scene::load(what)?, is_rival)?);
        return Ok(());
    }
    for (suite, name) in
        kit::course().map(|name| ("standard", name)).chain(kit::extra_scenes().map(|name| ("extra", name)))
    {
        let scene = kit::scene(name)?;
        match name.contains(what).then(|| play(&scene, is_rival).map(|trace| scene.faults(&trace))) {
            Some(Ok(faults)) if faults.is_empty() => println!("{suite} {name} passed"),
            Some(Ok(faults)) => println!("{suite} {name} failed: {}", faults[0]),
            Some(Err(error)) => println!("{suite} {name} failed: {error}"),
            None => {}
        }
    }
    Ok(())
}

/// Runs the kit on the user arguments of the command line, and then quits.
#[derive(GodotClass)]
#[class(init, base = Node)]
struct SurefootKit {
    coroutine: Option<Coroutine<(), (), Outcome>>,
    base: Base<Node>,
}

#[godot_api]
impl INode for SurefootKit {
    fn physics_process(&mut self, _: f64) {
        let coroutine = self.coroutine.get_or_insert_with(|| {
            Coroutine::with_stack(DefaultStack::new(64 << 20).expect("there is memory"), |yielder, ()| {
                YIELDER.set(yielder);
                let arguments = Os::singleton().get_cmdline_user_args();
                run(&arguments.get(0).unwrap_or_default().to_string(), arguments.contains("rival"))
            })
        });
        let outcome = if coroutine.done() {
            Some(Err("the kit has panicked".into()))
        } else {
            coroutine.resume(()).as_return()
        };
        if let Some(outcome) = outcome {
            let code = outcome.inspect_err(|error| eprintln!("error: {error}")).is_err();
            self.base().get_tree().quit_ex().exit_code(code.into()).done();
            self.base_mut().set_physics_process(false);
        }
    }
}
