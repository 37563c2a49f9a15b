//! A body that is set up as a character's. bevy_rapier writes each changed component over what Rapier has, so the components
//! are kept true, and what they overwrite all the same is set up again.

use bevy::prelude::*;
use bevy_rapier3d::prelude::*;
use bevy_rapier3d::rapier::prelude as raw;
use surefoot_core::{CapsuleBody, PhysicsControl, PhysicsQuery};

use super::Control;
use super::context::{Context, context_of, edit};
use crate::ecs::{body_id, local_segment};

/// Marks a body that was set up as a character's.
#[derive(Component)]
pub(crate) struct CharacterBody {
    capsule: CapsuleBody,
    pub(super) is_solid: bool,
    set_up: Option<SetUp>,
}

/// What a component can overwrite of a character's own collider and of its mass, and how many colliders it has.
#[derive(PartialEq)]
struct SetUp {
    /// The address of the shape.
    shape: usize,
    numbers: [f32; 4],
    added_mass: Option<raw::RigidBodyAdditionalMassProps>,
    rules: [raw::CoefficientCombineRule; 2],
    hooks: raw::ActiveHooks,
    groups: raw::InteractionGroups,
    colliders: usize,
}

fn raw_parts(world: &World, entity: Entity) -> Option<(&raw::RigidBody, &raw::Collider)> {
    let context = Context::around(world, entity)?;
    let (body, collider) =
        (world.get::<RapierRigidBodyHandle>(entity)?, world.get::<RapierColliderHandle>(entity)?);
    context.bodies.get(body.0).zip(context.colliders.get(collider.0))
}

fn set_up_of(world: &World, entity: Entity) -> Option<SetUp> {
    let (body, collider) = raw_parts(world, entity)?;
    let colliders = Context::around(world, entity)?.colliders;
    let mass = body.colliders().iter().filter_map(|&own| colliders.get(own)).map(raw::Collider::mass).sum();
    Some(SetUp {
        added_mass: body.mass_properties().additional_local_mprops.as_deref().copied(),
        shape: std::ptr::from_ref(collider.shape()).addr(),
        numbers: [collider.friction(), collider.restitution(), mass, collider.contact_skin()],
        rules: [collider.friction_combine_rule(), collider.restitution_combine_rule()],
        hooks: collider.active_hooks(),
        groups: collider.solver_groups(),
        colliders: body.colliders().len(),
    })
}

/// The Rapier adapter makes a body's first solid collider its capsule, and bevy_rapier adds them in any order.
pub(super) fn put_own_collider_first(world: &mut World, entity: Entity) {
    let own = world.get::<RapierColliderHandle>(entity).map(|handle| handle.0);
    let is_solid = world.get::<CharacterBody>(entity).is_none_or(|held| held.is_solid);
    let Some((own, context)) = own.zip(context_of(world, entity)) else { return };
    edit(world, context, |_, sets| {
        let body = sets.colliders.get(own)?.parent()?;
        if is_solid && sets.colliders[own].is_sensor() {
            sets.colliders[own].set_sensor(false);
        }
        let handles =
            sets.bodies.get(body).map(raw::RigidBody::colliders).filter(|all| all.first() != Some(&own))?;
        let offset = |&other| Some((other, *sets.colliders.get(other)?.position_wrt_parent()?));
        let others: Vec<_> = handles.iter().filter(|&&other| other != own).filter_map(offset).collect();
        others.iter().for_each(|&(other, _)| sets.colliders.set_parent(other, None, sets.bodies));
        for (other, offset) in others {
            sets.colliders.set_parent(other, Some(body), sets.bodies);
            sets.colliders[other].set_position_wrt_parent(offset);
        }
        Some(())
    });
}

/// Notes that the body has just been given `capsule`.
pub(super) fn hold(world: &mut World, entity: Entity, capsule: &CapsuleBody) {
    let Some(rotation) = raw_parts(world, entity).map(|(body, _)| *body.rotation()) else { return };
    let [low, high] = local_segment(capsule, rotation);
    show(world, entity, Collider::capsule(low, high, capsule.radius));
    show_body(world, entity);
    world.entity_mut(entity).insert_if_new(CharacterBody { capsule: *capsule, is_solid: true, set_up: None });
    note_set_up(world, entity, |held| held.capsule = *capsule);
}

/// Notes that the adapter has just made `change` to the collider.
pub(super) fn note_set_up(world: &mut World, entity: Entity, change: impl FnOnce(&mut CharacterBody)) {
    let set_up = set_up_of(world, entity);
    if let Some(mut held) = world.get_mut::<CharacterBody>(entity) {
        change(&mut held);
        held.set_up = set_up;
    }
}

/// Notes that the body has just been released, and has bevy_rapier give it the game's material.
pub(super) fn forget(world: &mut World, entity: Entity) {
    show_body(world, entity);
    let mut body = world.entity_mut(entity);
    body.remove::<CharacterBody>();
    body.get_mut::<Friction>().iter_mut().for_each(DetectChangesMut::set_changed);
    body.get_mut::<Restitution>().iter_mut().for_each(DetectChangesMut::set_changed);
}

/// Runs `change`, and then gives the body the kind, the weight, the locks and the spin that it had.
pub(crate) fn keeping_set_up<T>(
    world: &mut World,
    entity: Entity,
    change: impl FnOnce(&mut World) -> T,
) -> T {
    let old = raw_parts(world, entity)
        .map(|(body, _)| (body.body_type(), body.gravity_scale(), body.locked_axes(), body.angvel()));
    let result = change(world);
    let handle = world.get::<RapierRigidBodyHandle>(entity).map(|handle| handle.0);
    if let (Some((kind, gravity, locks, spin)), Some(handle), Some(context)) =
        (old, handle, context_of(world, entity))
    {
        edit(world, context, |_, sets| {
            let body = &mut sets.bodies[handle];
            body.set_body_type(kind, true);
            body.set_gravity_scale(gravity, true);
            body.set_locked_axes(locks, true);
            body.set_angvel(spin, true);
        });
        show_body(world, entity);
    }
    result
}

/// Gives a character's body the contacts of any other, and changes nothing else.
pub(crate) fn let_go(world: &mut World, entity: Entity) {
    if world.get::<CharacterBody>(entity).is_some() {
        let _ = keeping_set_up(world, entity, |world| {
            Control::new(world, entity).release_capsule(body_id(entity))
        });
    }
}

/// Lets a body turn before bevy_rapier gives it the impulse of the blow that releases it.
pub(crate) fn unlock_released(
    mut bodies: Query<&mut LockedAxes, (With<CharacterBody>, With<crate::CharacterRagdoll>)>,
) {
    bodies.iter_mut().for_each(|mut locks| locks.remove(LockedAxes::ROTATION_LOCKED));
}

/// Sets up again what the game's components have overwritten.
pub(crate) fn repair(
    world: &mut World,
    bodies: &mut QueryState<(Entity, &CharacterBody), Without<crate::CharacterDisabled>>,
) {
    let spoilt = bodies.iter(world).filter(|&(entity, held)| held.set_up != set_up_of(world, entity));
    for (entity, mut capsule, is_solid) in
        spoilt.map(|(entity, held)| (entity, held.capsule, held.is_solid)).collect::<Vec<_>>()
    {
        note_set_up(world, entity, |held| held.is_solid = true);
        let (physics, id) = (&mut Control::new(world, entity), body_id(entity));
        // If its body is gone, the tick says so.
        let _ = physics.body_state(id).and_then(|body| {
            capsule.position = body.position;
            physics.set_capsule(id, &capsule).and_then(|()| physics.set_solid(id, is_solid))
        });
    }
}

fn show_body(world: &mut World, entity: Entity) {
    let Some((body, _)) = raw_parts(world, entity) else { return };
    let (kind, gravity, locks) =
        (RigidBody::from(body.body_type()), body.gravity_scale(), body.locked_axes());
    let velocity = Velocity { linear: body.linvel(), angular: body.angvel() };
    show(world, entity, kind);
    show(world, entity, GravityScale(gravity));
    show(world, entity, LockedAxes::from_bits_retain(locks.bits()));
    show(world, entity, velocity);
}

/// Makes a component say what Rapier has already.
fn show<C: Component<Mutability = bevy::ecs::component::Mutable>>(
    world: &mut World,
    entity: Entity,
    value: C,
) {
    if let Some(mut shown) = world.get_mut::<C>(entity) {
        *shown.bypass_change_detection() = value;
    }
}
