//! Stands the model on the ground, leans it into bends, and puts its feet on stairs and slopes.

use bevy::prelude::*;
use surefoot::prelude::*;

/// Radians of lean for each m/s² of acceleration, and at most.
const LEAN: f32 = 0.012;
const MOST_LEAN: f32 = 0.3;

/// On the model, which is a child of the character.
#[derive(Component, Default)]
#[require(Transform)]
pub struct Stance {
    /// None for a model whose bones are not known.
    pub legs: Vec<Leg>,
    ik: FootIk,
}

/// Two bones that hang along −Y, and bend about X.
pub struct Leg {
    pub thigh: Entity,
    pub shin: Entity,
    pub lengths: [f32; 2],
}

type Player<'a> = (&'a CharacterPose, &'a CharacterLean, &'a Transform);

/// A model stands on its origin and faces +Z. The character's origin is its centre, and Bevy's forward is −Z.
pub fn stand(mut model: Single<&mut Transform, With<Stance>>, player: Single<Player<'_>, Without<Stance>>) {
    let (pose, lean, transform) = *player;
    let to_local = transform.rotation.inverse();
    let tilt = (pose.up.cross(lean.acceleration()) * LEAN).clamp_length_max(MOST_LEAN);
    model.translation = to_local * (pose.feet - pose.center);
    model.rotation = Quat::from_scaled_axis(to_local * tilt) * Quat::from_rotation_y(std::f32::consts::PI);
}

/// Asks where the feet go, from where the clips have them.
pub fn place_feet(
    world: &World,
    model: Single<(Entity, &Stance)>,
    player: Single<(&CharacterPose, &CharacterState)>,
    (bones, time): (TransformHelper, Res<Time>),
    mut commands: Commands,
) -> Result {
    let ((model, stance), (&pose, state)) = (*model, *player);
    let Some(character) = state.character() else { return Ok(()) };
    let sole = |leg: &Leg| {
        Ok(bones.compute_global_transform(leg.shin)?.transform_point(Vec3::NEG_Y * leg.lengths[1]))
    };
    let (animated, mut ik) = (stance.legs.iter().map(sole).collect::<Result<Vec<_>>>()?, stance.ik);
    ik.update(&AvianQuery::new(world), character, &pose.into(), animated, time.delta_secs())?;
    commands.entity(model).entry::<Stance>().and_modify(move |mut stance| stance.ik = ik);
    Ok(())
}

/// Lowers the model, and bends each leg so that it ends at its foot's place.
pub fn bend_legs(
    model: Single<(Entity, &Stance)>,
    mut bones: Query<&mut Transform>,
    parents: Query<&ChildOf>,
) -> Result {
    let (model, Stance { legs, ik }) = *model;
    bones.get_mut(model)?.translation.y += ik.hips.y;
    for (&Leg { thigh, shin, lengths: [upper, lower] }, foot) in legs.iter().zip(ik.feet()) {
        let above = bones.iter_many(parents.iter_ancestors(thigh));
        let hips = above.fold(Transform::IDENTITY, |below, parent| *parent * below);
        let way = hips.compute_affine().inverse().transform_point3(foot.position.into())
            - bones.get(thigh)?.translation;
        let cos = (way.length_squared() - upper * upper - lower * lower) / (2.0 * upper * lower);
        let knee = Quat::from_rotation_x(cos.clamp(-1.0, 1.0).acos());
        bones.get_mut(shin)?.rotation = knee;
        let mut thigh = bones.get_mut(thigh)?;
        let reached = thigh.rotation * (Vec3::NEG_Y * upper + knee * Vec3::NEG_Y * lower);
        thigh.rotation = Quat::from_rotation_arc(reached.normalize(), way.normalize()) * thigh.rotation;
    }
    Ok(())
}
