//! A dodge by root motion: the travel of the clip's root bone moves the character, and is taken out of the pose.

use bevy::animation::{AnimationTargetId, animated_field};
use bevy::prelude::*;
use surefoot::prelude::*;

use super::{Clips, Role};

/// A bone that ends within this of its start, in metres, does not travel.
const IN_PLACE: f32 = 0.01;

/// On the character.
#[derive(Component, Default)]
pub struct Dodge {
    /// Set it to begin a dodge in the next tick, if the character is on the ground.
    pub is_asked: bool,
    /// The seconds for which one has gone on.
    pub(super) progress: Option<f32>,
}

/// The bone that carries the clip's travel.
#[derive(Component)]
pub struct Root {
    rest: Vec3,
    /// From the space of its parent to the character's.
    to_character: Mat3,
    /// The horizontal distance that it goes in the clip, in metres.
    travel: f32,
}

fn sample(clip: &AnimationClip, bone: AnimationTargetId, time: f32) -> Vec3 {
    clip.sample_clamped(animated_field!(Transform::translation), bone, time).unwrap_or_default()
}

fn dodge_clip<'a>(model: &Clips, clips: &'a Assets<AnimationClip>) -> Option<&'a AnimationClip> {
    clips.get(model.handles[Role::Dodge as usize].as_ref()?)
}

/// Marks the highest bone in the skeleton that the dodge takes anywhere.
pub fn find_root(
    mut commands: Commands,
    model: Single<(Entity, &Clips, &Transform)>,
    clips: Res<Assets<AnimationClip>>,
    (children, parents): (Query<&Children>, Query<&ChildOf>),
    bones: Query<(&AnimationTargetId, &Transform)>,
    below_character: Query<&Transform, (Without<CharacterController>, Without<Clips>)>,
) {
    let Some(clip) = dodge_clip(model.1, &clips) else { return };
    // The model as it stands with no lean: it faces +Z, and the character −Z.
    let upright = Mat3::from_rotation_y(std::f32::consts::PI) * Mat3::from_diagonal(model.2.scale);
    let root = children.iter_descendants(model.0).find_map(|entity| {
        let (&bone, transform) = bones.get(entity).ok()?;
        let above = below_character.iter_many(parents.iter_ancestors(entity));
        let to_character =
            upright * above.fold(Mat3::IDENTITY, |below, parent| Mat3::from_mat4(parent.to_matrix()) * below);
        let travel =
            (to_character * (sample(clip, bone, clip.duration()) - sample(clip, bone, 0.0))).xz().length();
        (travel > IN_PLACE).then_some((entity, Root { rest: transform.translation, to_character, travel }))
    });
    match root {
        Some((entity, root)) => _ = commands.entity(entity).insert(root),
        None => warn!("no bone travels in the dodge's clip, so it plays in place"),
    }
}

/// It runs in each tick, and has a clock of its own: the animation's runs by frames.
pub fn apply_root_motion(
    player: Single<(&mut Dodge, &mut CharacterInput, &CharacterState)>,
    model: Single<&Clips>,
    root: Option<Single<(&Root, &AnimationTargetId)>>,
    clips: Res<Assets<AnimationClip>>,
    time: Res<Time>,
) {
    let (mut dodge, mut input, state) = player.into_inner();
    let Some(clip) = dodge_clip(&model, &clips) else { return };
    let begins = std::mem::take(&mut dodge.is_asked) && state.is_grounded();
    let from = dodge.progress.filter(|&at| at < clip.duration()).or(begins.then_some(0.0));
    dodge.progress = from.map(|from| from + time.delta_secs());
    input.root_motion = from.zip(dodge.progress).map(|(from, to)| {
        let step = root.as_deref().map_or(Vec3::ZERO, |&(root, &bone)| {
            let stretch = model.dodge_distance.map_or(1.0, |distance| distance / root.travel);
            root.to_character * (sample(clip, bone, to) - sample(clip, bone, from)) * stretch
        });
        let facing = Transform::default().looking_to(state.facing(), Vec3::Y).rotation;
        RootMotion::new(facing * step)
    });
}

/// Keeps the root over the character's feet, or the model would go the distance a second time.
pub fn pin_root(roots: Query<(&mut Transform, &Root)>) {
    for (mut transform, root) in roots {
        let offset = root.to_character * (transform.translation - root.rest);
        transform.translation = root.rest + root.to_character.inverse() * (Vec3::Y * offset.y);
    }
}
