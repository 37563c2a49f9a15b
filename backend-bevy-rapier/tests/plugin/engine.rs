//! What the tests need of an engine, on bevy_rapier.

use bevy::ecs::schedule::ScheduleLabel;
use bevy_rapier3d::rapier::prelude as raw;

use super::*;

pub const STATIC: RigidBody = RigidBody::Fixed;
pub const BY_POSE: RigidBody = RigidBody::KinematicPositionBased;
pub const BY_VELOCITY: RigidBody = RigidBody::KinematicVelocityBased;
pub const UNLOCKED: LockedAxes = LockedAxes::empty();
pub const ALL_LOCKED: LockedAxes = LockedAxes::all();
pub const TELEPORTS: [fn(&mut Game, Vec3); 1] = [|game, to| game.edit::<Transform>().translation = to];

/// The components of a body that a game rolls back.
pub type Motion = (Transform, Velocity);

pub fn physics() -> impl Plugin {
    physics_in(FixedPostUpdate)
}

pub fn physics_in(schedule: impl ScheduleLabel) -> impl Plugin {
    let schedule = schedule.intern();
    move |app: &mut App| {
        set_speed(app.world_mut(), 1.0);
        app.add_plugins(RapierPhysicsPlugin::<CharacterHooks>::default().in_schedule(schedule));
    }
}

pub fn physics_for_fixed_update() -> impl Plugin {
    physics_in(FixedUpdate)
}

pub fn cuboid(x: f32, y: f32, z: f32) -> Collider {
    Collider::cuboid(x / 2.0, y / 2.0, z / 2.0)
}

pub fn sphere(radius: f32) -> Collider {
    Collider::ball(radius)
}

pub fn velocity(linear: Vec3) -> impl Bundle {
    Velocity::linear(linear)
}

pub fn spin(angular: Vec3) -> impl Bundle {
    Velocity::angular(angular)
}

pub fn mass(kilograms: f32) -> impl Bundle {
    ColliderMassProperties::Mass(kilograms)
}

pub fn density(density: f32) -> impl Bundle {
    ColliderMassProperties::Density(density)
}

pub fn margin(width: f32) -> impl Bundle {
    ContactSkin(width)
}

pub fn layers(memberships: u32, filters: u32) -> impl Bundle {
    CollisionGroups::new(Group::from_bits_retain(memberships), Group::from_bits_retain(filters))
}

pub fn dominance(rank: i8) -> impl Bundle {
    Dominance::group(rank)
}

/// A bouncy material whose rules win.
pub fn rubber(friction: f32) -> impl Bundle {
    let combine_rule = CoefficientCombineRule::Max;
    (Friction { coefficient: friction, combine_rule }, Restitution { coefficient: 1.0, combine_rule })
}

pub fn rope(game: &mut Game, hook: Entity, body: Entity, length: f32) {
    game.entity(body).insert(ImpulseJoint::new(hook, RopeJointBuilder::new(length)));
}

/// Fixes `body` to the hero, with no contacts between them.
pub fn weld(game: &mut Game, body: Entity, anchor: Vec3) {
    let (hero, mut joint) = (game.hero, FixedJointBuilder::new().local_anchor1(anchor).build());
    joint.set_contacts_enabled(false);
    game.entity(body).insert(ImpulseJoint::new(hero, joint));
}

/// Calls `hear` with each collider that one with events begins to touch.
pub fn on_collision(app: &mut App, hear: fn(&mut World, Entity)) {
    let read = move |mut events: MessageReader<CollisionEvent>,
                     loud: Query<&ActiveEvents>,
                     mut commands: Commands| {
        for event in events.read() {
            if let &CollisionEvent::Started(first, second, _) = event {
                let other = if loud.contains(first) { second } else { first };
                commands.queue(move |world: &mut World| hear(world, other));
            }
        }
    };
    app.add_systems(Update, read);
}

pub fn set_speed(world: &mut World, speed: f32) {
    world.insert_resource(TimestepMode::Fixed { dt: DT * speed, substeps: 1 });
}

pub fn set_paused(world: &mut World, is_paused: bool) {
    world.query::<&mut RapierConfiguration>().single_mut(world).unwrap().physics_pipeline_active = !is_paused;
}

fn context(world: &World, entity: Entity) -> EntityRef<'_> {
    world.entity(world.get::<RapierContextEntityLink>(entity).unwrap().0)
}

pub fn raw_body(world: &World, entity: Entity) -> &raw::RigidBody {
    &context(world, entity).get::<RapierRigidBodySet>().unwrap().bodies
        [world.get::<RapierRigidBodyHandle>(entity).unwrap().0]
}

pub fn raw_collider(world: &World, entity: Entity) -> &raw::Collider {
    &context(world, entity).get::<RapierContextColliders>().unwrap().colliders
        [world.get::<RapierColliderHandle>(entity).unwrap().0]
}

/// Where the engine has a body or a collider.
pub fn pose_of(world: &World, entity: Entity) -> Isometry3d {
    let pose = match world.entity(entity) {
        body if body.contains::<RapierRigidBodyHandle>() => raw_body(world, entity).position(),
        collider if collider.contains::<RapierColliderHandle>() => raw_collider(world, entity).position(),
        new => return new.get::<Transform>().unwrap().to_isometry(),
    };
    Isometry3d::new(pose.translation, pose.rotation)
}

pub fn motion_of(world: &World, entity: Entity) -> Motion {
    (Transform::from_isometry(pose_of(world, entity)), world.get(entity).copied().unwrap_or_default())
}

pub fn velocity_of(world: &World, entity: Entity) -> Vec3 {
    raw_body(world, entity).linvel()
}

pub fn mass_of(world: &World, entity: Entity) -> f32 {
    raw_body(world, entity).mass()
}

pub fn top_of(world: &World, entity: Entity) -> f32 {
    raw_collider(world, entity).compute_aabb().maxs.y
}

pub fn locks_of(locks: &LockedAxes) -> u8 {
    locks.bits()
}
