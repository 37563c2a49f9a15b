//! The bodies and the areas that are near one character.
//!
//! Godot's query of a shape tests each triangle, and gives a dictionary for each that it hits. So it is asked only for what is not
//! known to be near, which is nothing in most ticks.

use godot::classes::{BoxShape3D, PhysicsShapeQueryParameters3D};
use godot::prelude::*;
use surefoot_geometry::Aabb;

use super::{Physics, Shared};
use crate::convert::{body_id, vector3};
use crate::physics::server;

/// What is this far beyond a search, in metres, is forgotten.
const SLACK: f32 = 1.0;
const MOST_HITS: i32 = 16;

#[derive(Default)]
pub struct Near {
    /// In the order of their ids.
    pub bodies: Vec<(Rid, Shared<super::Body>)>,
    /// The epoch in which they were last looked for, and where.
    searched: Option<(u64, Aabb)>,
    query: Option<(Gd<PhysicsShapeQueryParameters3D>, Gd<BoxShape3D>)>,
}

impl Near {
    /// Makes sure that it has all within `bounds` that is on the layers of `mask`, for the body `own` in `space`.
    pub fn search(&mut self, physics: &Physics, bounds: &Aabb, [own, space]: [Rid; 2], mask: u32) {
        let (epoch, count) = (physics.time.get().epoch, self.bodies.len());
        match self.searched.replace((epoch, *bounds)) {
            Some((then, searched)) if then == epoch && searched.contains(bounds) => {
                return self.searched = Some((epoch, searched));
            }
            Some((then, _)) if then == epoch => {}
            _ => self.bodies.retain(|(_, body)| {
                let mut body = body.borrow_mut();
                body.refresh(physics);
                body.is_there && body.bounds.is_some_and(|own| own.overlaps(&bounds.grown(SLACK)))
            }),
        }
        let Some(mut state) = server().space_get_direct_state(space) else { return };
        let mut has_changed = self.query.is_none() || count != self.bodies.len();
        let (query, _) = self.query.get_or_insert_with(|| {
            let (mut query, mut cube) = (PhysicsShapeQueryParameters3D::new_gd(), BoxShape3D::new_gd());
            cube.set_margin(0.0);
            query.set_shape(&cube);
            query.set_collide_with_areas(true);
            (query, cube)
        });
        let size = vector3((bounds.max - bounds.min).add_scalar(0.01));
        query.set_transform(Transform3D::new(
            Basis::from_scale(size),
            vector3((bounds.min + bounds.max) / 2.0),
        ));
        query.set_collision_mask(mask);
        loop {
            if has_changed {
                query.set_exclude(&self.bodies.iter().map(|known| known.0).chain([own]).collect());
            }
            let (hits, count) =
                (state.intersect_shape_ex(&*query).max_results(MOST_HITS).done(), self.bodies.len());
            for hit in hits.iter_shared() {
                let Some(rid) = hit.get("rid").and_then(|rid| rid.try_to::<Rid>().ok()) else { continue };
                if let Err(place) = self.bodies.binary_search_by_key(&body_id(rid), |known| body_id(known.0))
                {
                    let body = physics.meet(rid, || hit.get("collider")?.try_to().ok());
                    self.bodies.insert(place, (rid, body));
                }
            }
            has_changed = self.bodies.len() > count;
            if !has_changed {
                return;
            }
        }
    }
}
