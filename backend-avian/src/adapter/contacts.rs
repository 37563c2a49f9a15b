//! Takes friction and bounce out of a character's contacts, which no material can do (the other
//! side's `Max` rule beats it), and lets it through one-way platforms. A system does both, so that
//! the engine's one hook slot stays the game's.

use avian3d::prelude::*;
use bevy::prelude::*;
use surefoot_core::{Mark, MarkKind};

/// A contact with this gap, in metres, is one that no step closes.
const OUT_OF_REACH: f32 = 1e3;

/// Marks a body that was set up as a character's.
#[derive(Component)]
pub(crate) struct CharacterBody {
    pub passes_one_way: bool,
}

/// Marks a collider as ice, a conveyor, a one-way platform, water or a ladder. Water also needs
/// Avian's `Sensor`.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut)]
pub struct SurfaceMark(pub Mark);

pub(crate) type Characters<'w, 's> = Query<'w, 's, &'static CharacterBody>;

pub(super) fn involves(pair: &ContactPair, characters: &Characters) -> bool {
    [pair.body1, pair.body2].into_iter().flatten().any(|body| characters.contains(body))
}

pub(super) fn adjust(mut graph: ResMut<ContactGraph>, characters: Characters, marks: Query<&SurfaceMark>) {
    let passes = |body: Option<Entity>, collider| {
        marks.get(collider).is_ok_and(|mark| mark.kind == MarkKind::OneWay)
            && body.is_some_and(|body| characters.get(body).is_ok_and(|character| character.passes_one_way))
    };
    for pair in graph.iter_active_touching_mut().filter(|pair| involves(pair, &characters)) {
        let is_void = passes(pair.body1, pair.collider2) || passes(pair.body2, pair.collider1);
        for manifold in &mut pair.manifolds {
            (manifold.friction, manifold.restitution) = (0.0, 0.0);
            if is_void {
                manifold.points.iter_mut().for_each(|point| point.penetration = -OUT_OF_REACH);
            }
        }
    }
}
