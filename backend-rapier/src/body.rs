//! Sets a rigid body up as a character's.

use rapier3d::prelude::*;
use surefoot_core::{BodyId, CapsuleBody, Error, Result};

use crate::convert::{body_handle, to_rapier};
use crate::flags::{FRESH_CONTACTS, GHOST, TOUCH_SENSOR, is_character, is_solid, main_collider};
use crate::marks::ONE_WAY_GROUP;
use crate::publish::publish_body;
use crate::sets::RapierSets;

pub(crate) fn set_solid(sets: &mut RapierSets<'_>, id: BodyId, solid: bool) -> Result<()> {
    for &own in sets.bodies.get(body_handle(id)).ok_or(Error::UnknownBody(id))?.colliders() {
        if let Some(collider) = sets.colliders.get_mut(own).filter(|own| is_solid(own)) {
            let mut hooks = collider.active_hooks();
            hooks.set(GHOST, !solid);
            collider.set_active_hooks(hooks);
            collider.set_sensor(!solid);
        }
    }
    Ok(())
}

/// The first solid collider becomes the capsule, and so keeps its handle, groups, hooks and
/// events. Any others stay, without mass or friction.
pub(crate) fn set_capsule(sets: &mut RapierSets<'_>, id: BodyId, capsule: &CapsuleBody) -> Result<()> {
    capsule.validate()?;
    let handle = body_handle(id);
    let body = sets.bodies.get_mut(handle).ok_or(Error::UnknownBody(id))?;
    free_body(body);
    body.set_translation(to_rapier(capsule.position), true);
    let rotation = *body.rotation();
    let [low, high] = capsule.segment().map(|end| rotation.inverse() * to_rapier(end));

    let mut handles = body.colliders().to_vec();
    let solid = handles.iter().copied().find(|&own| sets.colliders.get(own).is_some_and(is_solid));
    let main = solid.unwrap_or_else(|| {
        let added =
            sets.colliders.insert_with_parent(ColliderBuilder::ball(capsule.radius), handle, sets.bodies);
        handles.push(added);
        added
    });
    for own in handles {
        let Some(collider) = sets.colliders.get_mut(own) else { continue };
        if collider.active_hooks().contains(TOUCH_SENSOR) {
            collider.set_shape(sensor_shape(capsule, rotation));
            continue;
        }
        make_slippery(collider);
        collider.set_contact_skin(0.0);
        let groups = collider.solver_groups();
        if capsule.passes_one_way {
            collider.set_solver_groups(groups.with_filter(groups.filter - ONE_WAY_GROUP));
        } else if groups.filter == !ONE_WAY_GROUP {
            collider.set_solver_groups(groups.with_filter(Group::ALL));
        }
        collider.set_mass(if own == main { capsule.mass } else { 0.0 });
        if own == main {
            let turn = next_turn(collider, [low, high], capsule.radius);
            collider.set_shape(SharedShape::capsule(turn * low, turn * high, capsule.radius));
            collider.set_position_wrt_parent(Pose::from_rotation(turn));
            collider.set_active_hooks(collider.active_hooks() | FRESH_CONTACTS);
        }
    }
    if let Some(body) = sets.bodies.get_mut(handle) {
        body.recompute_mass_properties_from_colliders(sets.colliders);
    }
    publish_body(sets, handle);
    Ok(())
}

/// Sets a solid collider that the game has added to a character up as [`set_capsule`] would have.
pub(crate) fn adopt(sets: &mut RapierSets<'_>, handle: ColliderHandle) {
    let is_new = |new: &&Collider| !new.is_sensor() && !is_slippery(new);
    let body = sets.colliders.get(handle).filter(is_new).and_then(Collider::parent);
    let capsule = body.and_then(|body| main_collider(sets.colliders, sets.bodies.get(body)?));
    let Some((body, capsule)) =
        body.zip(capsule.filter(|&own| is_character(own) && !std::ptr::eq(own, &sets.colliders[handle])))
    else {
        return;
    };
    let (passes_one_way, is_ghost) =
        (!capsule.solver_groups().filter.contains(ONE_WAY_GROUP), capsule.is_sensor());
    let new = &mut sets.colliders[handle];
    make_slippery(new);
    new.set_mass(0.0);
    if passes_one_way {
        new.set_solver_groups(new.solver_groups().with_filter(new.solver_groups().filter - ONE_WAY_GROUP));
    }
    if is_ghost {
        new.set_active_hooks(new.active_hooks() | GHOST);
        new.set_sensor(true);
    }
    sets.bodies[body].recompute_mass_properties_from_colliders(sets.colliders);
}

fn sensor_shape(capsule: &CapsuleBody, rotation: Rotation) -> SharedShape {
    let sensor = capsule.touch_sensor();
    let [low, high] = sensor.segment().map(|end| rotation.inverse() * to_rapier(end));
    SharedShape::capsule(low, high, sensor.radius)
}

pub(crate) fn add_touch_sensor(
    sets: &mut RapierSets<'_>,
    id: BodyId,
    capsule: &CapsuleBody,
) -> Result<ColliderHandle> {
    let body = sets.bodies.get(body_handle(id)).ok_or(Error::UnknownBody(id))?;
    let groups =
        main_collider(sets.colliders, body).map_or(InteractionGroups::all(), Collider::collision_groups);
    let sensor = ColliderBuilder::new(sensor_shape(capsule, *body.rotation())).sensor(true).mass(0.0);
    let sensor = sensor
        .collision_groups(groups)
        .active_hooks(TOUCH_SENSOR)
        .active_events(ActiveEvents::COLLISION_EVENTS);
    Ok(sets.colliders.insert_with_parent(sensor, body_handle(id), sets.bodies))
}

/// Gives the body and its colliders Rapier's defaults for all that `set_capsule` has changed.
pub(crate) fn release_capsule(sets: &mut RapierSets<'_>, id: BodyId) -> Result<()> {
    let body = sets.bodies.get_mut(body_handle(id)).ok_or(Error::UnknownBody(id))?;
    body.set_locked_axes(body.locked_axes() - LockedAxes::ROTATION_LOCKED, true);
    body.set_gravity_scale(1.0, true);
    *body.activation_mut() = RigidBodyActivation::active();
    for &own in body.colliders() {
        let Some(collider) = sets.colliders.get_mut(own) else { continue };
        collider.set_friction(ColliderBuilder::default_friction());
        collider.set_friction_combine_rule(CoefficientCombineRule::default());
        collider.set_restitution_combine_rule(CoefficientCombineRule::default());
        collider.set_active_hooks(collider.active_hooks().difference(FRESH_CONTACTS));
        // The controller no longer holds it up on one-way platforms.
        let groups = collider.solver_groups();
        collider.set_solver_groups(groups.with_filter(groups.filter | ONE_WAY_GROUP));
    }
    Ok(())
}

pub(crate) fn set_passes_one_way(sets: &mut RapierSets<'_>, id: BodyId, passes: bool) -> Result<()> {
    for &own in sets.bodies.get(body_handle(id)).ok_or(Error::UnknownBody(id))?.colliders() {
        let Some(mut groups) = sets.colliders.get(own).map(Collider::solver_groups) else { continue };
        if groups.filter.contains(ONE_WAY_GROUP) == passes {
            groups.filter.toggle(ONE_WAY_GROUP);
            sets.colliders[own].set_solver_groups(groups);
        }
    }
    Ok(())
}

pub(crate) fn set_upright(sets: &mut RapierSets<'_>, id: BodyId, up: Vector) -> Result<()> {
    let body = sets.bodies.get(body_handle(id)).ok_or(Error::UnknownBody(id))?;
    let axis = main_collider(sets.colliders, body).and_then(|collider| {
        let (segment, pose) = (collider.shape().as_capsule()?.segment, collider.position_wrt_parent()?);
        (*body.rotation() * pose.rotation * (segment.b - segment.a)).try_normalize()
    });
    if let Some((axis, body)) = axis.zip(sets.bodies.get_mut(body_handle(id))) {
        body.set_rotation((Rotation::from_rotation_arc(axis, up) * *body.rotation()).normalize(), true);
    }
    Ok(())
}

/// Parry keeps a pair's contact points for as long as its pose stays, even through a new shape: a prop would hover
/// where the head was. So each new capsule is stored upside down from the last. The turn is its own inverse.
fn next_turn(collider: &Collider, ends: [Vector; 2], radius: f32) -> Rotation {
    let turn = collider.position_wrt_parent().map_or(Rotation::IDENTITY, |pose| pose.rotation);
    let Some(old) = collider.shape().as_capsule().filter(|_| is_character(collider)) else {
        return Rotation::IDENTITY;
    };
    let axis = (ends[1] - ends[0]).abs();
    match () {
        // A restore sets the shape that it has, and must change no bit.
        () if ([old.segment.a, old.segment.b], old.radius) == (ends.map(|end| turn * end), radius) => turn,
        () if turn != Rotation::IDENTITY => Rotation::IDENTITY,
        () if axis.x > axis.z => Rotation::from_xyzw(0.0, 0.0, 1.0, 0.0),
        () => Rotation::from_xyzw(1.0, 0.0, 0.0, 0.0),
    }
}

/// Leaves the body to the controller's velocity and to contacts, and to nothing else.
fn free_body(body: &mut RigidBody) {
    body.set_body_type(RigidBodyType::Dynamic, true);
    body.set_locked_axes(body.locked_axes() | LockedAxes::ROTATION_LOCKED, true);
    body.set_angvel(Vector::ZERO, true);
    body.set_linear_damping(0.0);
    body.set_gravity_scale(0.0, true);
    body.set_additional_mass(0.0, true);
    let (activation, awake) = (body.activation_mut(), RigidBodyActivation::cannot_sleep());
    activation.normalized_linear_threshold = awake.normalized_linear_threshold;
    activation.angular_threshold = awake.angular_threshold;
}

fn is_slippery(collider: &Collider) -> bool {
    (collider.friction(), collider.friction_combine_rule()) == (0.0, CoefficientCombineRule::GeometricMean)
}

/// The geometric mean outranks every other rule, and with a factor of 0 it is always 0.
fn make_slippery(collider: &mut Collider) {
    collider.set_friction(0.0);
    collider.set_friction_combine_rule(CoefficientCombineRule::GeometricMean);
    collider.set_restitution(0.0);
    collider.set_restitution_combine_rule(CoefficientCombineRule::GeometricMean);
}
