//! Takes friction and bounce out of a character's contacts. No material can: the other side's
//! `Max` rule beats it. A system does it, so that the engine's one hook slot stays the game's.

use avian3d::prelude::*;
use bevy::prelude::*;

/// Marks a body that was set up as a character's.
#[derive(Component)]
pub(crate) struct CharacterBody;

pub(crate) type Characters<'w, 's> = Query<'w, 's, (), With<CharacterBody>>;

pub(super) fn involves(pair: &ContactPair, characters: &Characters) -> bool {
    [pair.body1, pair.body2].into_iter().flatten().any(|body| characters.contains(body))
}

pub(super) fn make_slippery(mut graph: ResMut<ContactGraph>, characters: Characters) {
    for pair in graph.iter_active_touching_mut().filter(|pair| involves(pair, &characters)) {
        for manifold in &mut pair.manifolds {
            (manifold.friction, manifold.restitution) = (0.0, 0.0);
        }
    }
}
