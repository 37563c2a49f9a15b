//! Animates the player's model from the controller's readings. The model is a child of the character.

mod blend;
mod clips;
mod dodge;
pub mod figure;
pub mod model;
mod stance;
#[cfg(test)]
mod tests;

use bevy::app::AnimationSystems;
use bevy::prelude::*;
pub use clips::{Clips, Role};
pub use dodge::Dodge;
pub use stance::Stance;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (set_up, blend::play).chain())
        .add_systems(FixedUpdate, dodge::apply_root_motion)
        .add_systems(
            PostUpdate,
            (dodge::pin_root, stance::stand, stance::place_feet, stance::bend_legs)
                .chain()
                .after(AnimationSystems)
                .before(TransformSystems::Propagate),
        )
        .add_observer(blend::land);
}

/// On the entity with the `AnimationPlayer`: the node and the length in seconds of each role's clip.
#[derive(Component)]
struct Rig([Option<(AnimationNodeIndex, f32)>; Role::ALL.len()]);

/// Starts all clips at no weight and no speed: `blend` says how much of each shows, and at what time.
fn set_up(
    mut commands: Commands,
    players: Query<(Entity, &mut AnimationPlayer), Without<Rig>>,
    model: Single<&Clips>,
    clips: Res<Assets<AnimationClip>>,
    mut graphs: ResMut<Assets<AnimationGraph>>,
) {
    for (entity, mut player) in players {
        let mut graph = AnimationGraph::new();
        let nodes = model.handles.clone().map(|handle| {
            let seconds = clips.get(handle.as_ref()?)?.duration().max(f32::EPSILON);
            let node = graph.add_clip(handle?, 1.0, graph.root);
            player.play(node).repeat().set_speed(0.0).set_weight(0.0);
            Some((node, seconds))
        });
        commands.entity(entity).insert((
            Rig(nodes),
            blend::Blend::default(),
            AnimationGraphHandle(graphs.add(graph)),
        ));
        commands.run_system_cached(dodge::find_root);
    }
}
