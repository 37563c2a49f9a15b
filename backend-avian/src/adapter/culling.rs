//! Spares Avian's narrow phase the pairs of a character and scenery that is out of its reach, and gathers the triangles
//! around each character.
//!
//! Avian asks a game's hooks about a pair only once, and the hooks are the game's. But it passes over a pair whose collider it
//! cannot find. So a pair that is sure to have no contact names no collider for the length of the narrow phase.

use avian3d::collider_tree::ColliderTrees;
use avian3d::collision::collider::EnlargedAabb;
use avian3d::prelude::*;
use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use bevy::tasks::{ComputeTaskPool, ParallelSliceMut, TaskPool};
use surefoot_core::ContactQuery;
use surefoot_geometry::Aabb;

use super::contacts::CharacterBody;
use super::control::capsule_in;
use super::moved::{margin_of, pose_of};
use super::shapes::{self, Faces, MeshKey};
use super::version;
use crate::ecs::{from_bevy, to_bevy, to_isometry};

/// How many pairs a task looks at.
const BATCH: usize = 256;

#[derive(QueryData)]
pub(super) struct Side {
    shape: &'static Collider,
    position: &'static Position,
    rotation: &'static Rotation,
    bounds: &'static EnlargedAabb,
    margin: Option<&'static CollisionMargin>,
}

pub(super) fn gather_nearby(
    mut characters: Query<(&mut CharacterBody, Side)>,
    colliders: Query<Side>,
    trees: Res<ColliderTrees>,
) {
    for (mut character, own) in &mut characters {
        let center = from_bevy(own.position.0);
        if character.meshes.serves(center) {
            continue;
        }
        let pose = to_isometry(pose_of(own.position, own.rotation));
        let bounds = shapes::to_aabb(shapes::bounds(own.shape.shape_scaled().as_ref(), &pose));
        character.meshes.fill(center, bounds, |&Aabb { min, max }, offer| {
            let tree = &trees.static_tree;
            tree.aabb_traverse(ColliderAabb { min: to_bevy(min), max: to_bevy(max) }.into(), |id| {
                if let Some(other) = tree.get_proxy(id).and_then(|proxy| colliders.get(proxy.collider).ok())
                    && let Some(mesh) = other.shape.shape_scaled().as_trimesh()
                {
                    let pose = to_isometry(pose_of(other.position, other.rotation));
                    offer(MeshKey::of(other.shape.shape_scaled()), &Faces(mesh), &pose);
                }
                true
            });
        });
    }
}

pub(super) fn hide_pairs(
    mut graph: ResMut<ContactGraph>,
    characters: Query<(&CharacterBody, Side, Option<&version::LookAhead>)>,
    colliders: Query<Side>,
    bodies: Query<(&LinearVelocity, Option<&CollisionMargin>)>,
    config: Res<NarrowPhaseConfig>,
    unit: Res<PhysicsLengthUnit>,
) {
    let is_out_of_reach = |pair: &ContactPair, own: Entity, other: Entity, others_body: Entity| {
        let ((character, own, look_ahead), other) = (characters.get(own).ok()?, colliders.get(other).ok()?);
        let (velocity, bodys_margin) = bodies.get(others_body).ok()?;
        // It is the narrow phase that removes a pair whose bounds have parted.
        if velocity.0 != Vec3::ZERO || !own.bounds.intersects(other.bounds) {
            return None;
        }
        let reach = version::reach(pair, look_ahead)?.max(config.contact_tolerance * unit.0);
        let (([a, b], radius), pose) =
            (capsule_in(own.shape.shape_scaled())?, pose_of(own.position, own.rotation));
        let (a, b) = (from_bevy(pose * a), from_bevy(pose * b));
        let query = ContactQuery::new((a + b) / 2.0, radius, (b - a) / 2.0, reach);
        let margin = margin_of(own.margin, None) + margin_of(other.margin, bodys_margin);
        let (pose, mut is_beyond) = (to_isometry(pose_of(other.position, other.rotation)), false);
        shapes::with_solid(
            other.shape.shape_scaled().as_ref(),
            &pose,
            margin,
            Some(&character.meshes),
            |solid| {
                is_beyond = solid.is_beyond(&query);
            },
        );
        Some(is_beyond)
    };
    let hide = |pair: &mut ContactPair| {
        let sides = [(pair.collider1, pair.body1), (pair.collider2, pair.body2)];
        let own_side = usize::from(pair.flags.contains(ContactPairFlags::STATIC1));
        if let [(own, own_body), (other, Some(others_body))] = [sides[own_side], sides[1 - own_side]]
            && pair.flags.intersects(ContactPairFlags::STATIC1 | ContactPairFlags::STATIC2)
            && (pair.generates_constraints() && !pair.is_touching() && own_body == Some(own))
            && is_out_of_reach(pair, own, other, others_body) == Some(true)
        {
            *[&mut pair.collider1, &mut pair.collider2][own_side] = Entity::PLACEHOLDER;
        }
    };
    let pool = ComputeTaskPool::get_or_init(TaskPool::default);
    graph.active_pairs_mut().par_chunk_map_mut(pool, BATCH, |_, pairs| pairs.iter_mut().for_each(hide));
}

/// A character's collider is on its body's entity.
pub(super) fn show_pairs(mut graph: ResMut<ContactGraph>) {
    for pair in graph.iter_active_mut() {
        for (collider, body) in [(&mut pair.collider1, pair.body1), (&mut pair.collider2, pair.body2)] {
            if *collider == Entity::PLACEHOLDER {
                *collider = body.unwrap_or(*collider);
            }
        }
    }
}
