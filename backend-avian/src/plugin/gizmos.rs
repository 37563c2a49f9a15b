//! Draws the characters' casts.

use bevy::color::palettes::basic::{AQUA, RED, YELLOW};
use bevy::prelude::*;

use super::CharacterCasts;
use crate::ecs::to_bevy;

const NORMAL_LENGTH: f32 = 0.35;

/// Draws the casts and hits of every character that has [`CharacterCasts`].
#[derive(Clone, Copy, Debug, Default)]
pub struct CharacterGizmosPlugin;

impl Plugin for CharacterGizmosPlugin {
    fn build(&self, app: &mut App) {
        app.add_systems(Update, draw.run_if(resource_exists::<GizmoConfigStore>));
    }
}

fn draw(mut gizmos: Gizmos, characters: Query<&CharacterCasts>) {
    for cast in characters.iter().flat_map(|casts| casts.iter()) {
        let color = if cast.sweep.radius > 0.0 { AQUA } else { YELLOW };
        for (from, to) in cast.outline().chain([(cast.sweep.path.origin, cast.end())]) {
            gizmos.line(to_bevy(from), to_bevy(to), color);
        }
        if let Some(hit) = cast.hit {
            gizmos.ray(to_bevy(hit.point), to_bevy(hit.normal) * NORMAL_LENGTH, RED);
        }
    }
}
