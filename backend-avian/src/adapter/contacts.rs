//! Takes friction and bounce out of a character's contacts, which no material can do (the other
//! side's `Max` rule beats it), and lets it through one-way platforms and what it ignores. A system does both, so that
//! the engine's one hook slot stays the game's.

use avian3d::prelude::*;
use bevy::prelude::*;
use surefoot_core::MarkKind;
use surefoot_geometry::Glide;

use super::shapes::Meshes;
use crate::ecs::{CharacterIgnores, Poses, SurfaceMark, collider_id, find_mark};

/// A contact with this gap, in metres, is one that no step closes.
const OUT_OF_REACH: f32 = 1e3;

/// A collider that moves further than this in one step, in metres, can end up on the wrong side of its rider.
const LEAP: f32 = 0.25;

/// Marks a body that was set up as a character's.
#[derive(Component)]
pub(crate) struct CharacterBody {
    pub passes_one_way: bool,
    pub(super) meshes: Meshes,
}

/// Marks a released body that is on its way through a one-way platform.
#[derive(Component)]
pub(super) struct PassesOneWay;

/// Marks a body that passes through everything. Its own collider is a sensor, and its children's contacts are dropped.
#[derive(Component)]
pub(super) struct Ghost {
    /// The continuous collision detection that it gets back.
    pub ccd: Option<SweptCcd>,
}

pub(crate) type Characters<'w, 's> = Query<'w, 's, &'static CharacterBody>;

pub(super) fn involves(pair: &ContactPair, characters: &Characters) -> bool {
    [pair.body1, pair.body2].into_iter().flatten().any(|body| characters.contains(body))
}

/// Whether the solver, which has a collider at its end already, would push a rider the wrong way. The plan alone deals with it then.
fn is_leap(glide: &Glide) -> bool {
    (glide.to.translation.vector - glide.from.translation.vector).norm() > LEAP
}

pub(super) fn adjust(
    mut graph: ResMut<ContactGraph>,
    characters: Characters,
    ignores: Query<&CharacterIgnores>,
    ghosts: Query<(), With<Ghost>>,
    ragdolls: Query<(), With<PassesOneWay>>,
    poses: Res<Poses>,
    marks: Query<(Option<&SurfaceMark>, Option<&ChildOf>)>,
) {
    let passes = |own: Entity, collider, body| {
        let mark = || find_mark(collider, body, |entity| marks.get(entity).ok());
        let is_one_way = || mark().is_some_and(|(mark, _)| mark.kind == MarkKind::OneWay);
        let passes_one_way =
            characters.get(own).map_or(ragdolls.contains(own), |character| character.passes_one_way);
        (passes_one_way && is_one_way())
            || ghosts.contains(own)
            || (characters.contains(own) && poses.glides.get(&collider_id(collider)).is_some_and(is_leap))
            || ignores.get(own).is_ok_and(|ignores| ignores.has(collider, body))
    };
    for pair in graph.iter_active_touching_mut() {
        // A character that is disabled keeps its friction, and still ignores what it did.
        let is_slippery = involves(pair, &characters);
        let is_void = (is_slippery || !ignores.is_empty() || !ragdolls.is_empty())
            && (pair.body1.is_some_and(|own| passes(own, pair.collider2, pair.body2))
                || pair.body2.is_some_and(|own| passes(own, pair.collider1, pair.body1)));
        for manifold in pair.manifolds.iter_mut().filter(|_| is_slippery || is_void) {
            (manifold.friction, manifold.restitution) = (0.0, 0.0);
            if is_void {
                manifold.points.iter_mut().for_each(|point| point.penetration = -OUT_OF_REACH);
            }
        }
    }
}
