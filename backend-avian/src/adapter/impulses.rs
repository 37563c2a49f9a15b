//! Adds up what contacts do to each character in a step. Avian's own total counts every pass of the
//! solver in full, and so is up to twice the impulse that the body got.

use avian3d::dynamics::solver::constraint_graph::ConstraintGraph;
use avian3d::prelude::*;
use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;

use super::contacts::Characters;

/// The impulse on each character that a contact pushed in the latest step.
#[derive(Resource, Default)]
pub(super) struct ContactImpulses(EntityHashMap<Vec3>);

impl ContactImpulses {
    pub fn on(&self, body: Entity) -> Vec3 {
        self.0.get(&body).copied().unwrap_or_default()
    }
}

pub(super) fn clear(mut impulses: ResMut<ContactImpulses>) {
    impulses.0.clear();
}

/// Runs at the end of each substep, when a constraint holds all that it gave in that substep.
pub(super) fn add_substep(
    mut impulses: ResMut<ContactImpulses>,
    constraints: Res<ConstraintGraph>,
    graph: Res<ContactGraph>,
    characters: Characters,
) {
    for constraint in constraints.colors.iter().flat_map(|color| &color.contact_constraints) {
        let size: f32 = constraint.points.iter().map(|point| point.normal_part.impulse).sum();
        if size > 0.0
            && let Some((_, pair)) = graph.get_by_id(constraint.contact_id)
        {
            for (body, sign) in [(pair.body1, -1.0), (pair.body2, 1.0)] {
                if let Some(body) = body.filter(|&body| characters.contains(body)) {
                    *impulses.0.entry(body).or_default() += constraint.normal * (size * sign);
                }
            }
        }
    }
}
