//! What the tests need of an engine, on Avian.

use bevy::app::PluginGroupBuilder;
use bevy::ecs::schedule::ScheduleLabel;

use super::*;

pub const STATIC: RigidBody = RigidBody::Static;
pub const BY_POSE: RigidBody = RigidBody::Kinematic;
pub const BY_VELOCITY: RigidBody = RigidBody::Kinematic;
pub const UNLOCKED: LockedAxes = LockedAxes::new();
pub const ALL_LOCKED: LockedAxes = LockedAxes::ALL_LOCKED;
pub const TELEPORTS: [fn(&mut Game, Vec3); 2] =
    [|game, to| game.edit::<Transform>().translation = to, |game, to| game.edit::<Position>().0 = to];

/// The components of a body that a game rolls back.
pub type Motion = (Position, Rotation, LinearVelocity);

pub fn physics() -> PluginGroupBuilder {
    PhysicsPlugins::default().build()
}

pub fn physics_in(schedule: impl ScheduleLabel) -> PluginGroupBuilder {
    PhysicsPlugins::new(schedule).build()
}

/// Avian may step in a later schedule than the plugin's.
pub fn physics_for_fixed_update() -> PluginGroupBuilder {
    physics()
}

pub fn cuboid(x: f32, y: f32, z: f32) -> Collider {
    Collider::cuboid(x, y, z)
}

pub fn sphere(radius: f32) -> Collider {
    Collider::sphere(radius)
}

pub fn velocity(linear: Vec3) -> impl Bundle {
    LinearVelocity(linear)
}

pub fn spin(angular: Vec3) -> impl Bundle {
    AngularVelocity(angular)
}

pub fn mass(kilograms: f32) -> impl Bundle {
    Mass(kilograms)
}

pub fn density(density: f32) -> impl Bundle {
    ColliderDensity(density)
}

pub fn margin(width: f32) -> impl Bundle {
    CollisionMargin(width)
}

pub fn layers(memberships: u32, filters: u32) -> impl Bundle {
    CollisionLayers::new(memberships, filters)
}

pub fn dominance(rank: i8) -> impl Bundle {
    Dominance(rank)
}

/// A bouncy material whose rules win.
pub fn rubber(friction: f32) -> impl Bundle {
    let rule = CoefficientCombine::Max;
    (Friction::new(friction).with_combine_rule(rule), Restitution::new(1.0).with_combine_rule(rule))
}

pub fn rope(game: &mut Game, hook: Entity, body: Entity, length: f32) {
    game.spawn(DistanceJoint::new(hook, body).with_limits(0.0, length));
}

/// Fixes `body` to the hero, with no contacts between them.
pub fn weld(game: &mut Game, body: Entity, anchor: Vec3) {
    game.spawn((FixedJoint::new(game.hero, body).with_local_anchor1(anchor), JointCollisionDisabled));
}

/// Calls `hear` with each collider that one with events begins to touch.
pub fn on_collision(app: &mut App, hear: fn(&mut World, Entity)) {
    app.add_observer(move |start: On<CollisionStart>, mut commands: Commands| {
        let other = start.collider2;
        commands.queue(move |world: &mut World| hear(world, other));
    });
}

pub fn set_speed(world: &mut World, speed: f32) {
    world.resource_mut::<Time<Physics>>().set_relative_speed(speed);
}

pub fn set_paused(world: &mut World, is_paused: bool) {
    let mut time = world.resource_mut::<Time<Physics>>();
    if is_paused { time.pause() } else { time.unpause() }
}

/// Where the engine has a body or a collider.
pub fn pose_of(world: &World, entity: Entity) -> Isometry3d {
    Isometry3d::new(world.get::<Position>(entity).unwrap().0, world.get::<Rotation>(entity).unwrap().0)
}

pub fn motion_of(world: &World, entity: Entity) -> Motion {
    let (&position, &rotation, &velocity) =
        world.entity(entity).components::<(&Position, &Rotation, &LinearVelocity)>();
    (position, rotation, velocity)
}

pub fn velocity_of(world: &World, entity: Entity) -> Vec3 {
    world.get::<LinearVelocity>(entity).unwrap().0
}

pub fn mass_of(world: &World, entity: Entity) -> f32 {
    world.get::<ComputedMass>(entity).unwrap().value()
}

pub fn top_of(world: &World, entity: Entity) -> f32 {
    world.get::<ColliderAabb>(entity).unwrap().max.y
}

pub fn locks_of(locks: &LockedAxes) -> u8 {
    locks.to_bits()
}
