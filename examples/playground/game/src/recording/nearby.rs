//! What of a level a recording needs.

use surefoot::Vector;
use surefoot::conformance::{Mesh, Shape};
use surefoot::rapier3d::parry::bounding_volume::{Aabb, BoundingVolume};

use super::{Moment, Recording};
use crate::level::{Level, bounds};

/// What is within this many heights of a character counts as near it.
const REACH: f32 = 2.0;
/// A path is a box for each of this many ticks.
const STRIDE: usize = 10;

/// The room that the player passed through, and that of all that moved near it or near that.
pub struct Nearby {
    room: Vec<Aabb>,
    /// Indices of the level's pieces.
    pub pieces: Vec<usize>,
    /// Indices of the actors besides the player's.
    pub others: Vec<usize>,
}

impl Nearby {
    pub fn new(recording: &Recording, level: &Level) -> Self {
        let moments: Vec<_> = recording.moments.iter().collect();
        let path = |margin: f32, at: &dyn Fn(&Moment) -> Vector| -> Vec<_> {
            // A teleport would make one box of all that lies between.
            let legs =
                moments.chunk_by(|a, b| (at(a) - at(b)).norm() < margin).flat_map(|leg| leg.chunks(STRIDE));
            legs.map(|leg| bounds::around(leg.iter().map(|moment| at(moment))).loosened(margin)).collect()
        };
        let height = |actor: usize| {
            moments
                .iter()
                .map(|moment| moment.actors[actor].config.capsule.total_height())
                .fold(0.0, f32::max)
        };
        let actor_path =
            |actor| path(REACH * height(actor), &|moment| moment.actors[actor].snapshot.position);
        let mut nearby = Self { room: actor_path(0), pieces: Vec::new(), others: Vec::new() };

        // Each with whether it is an actor.
        let actors = (1..moments[0].actors.len()).map(|actor| (true, actor, actor_path(actor)));
        let movers = moments[0].movers.iter().enumerate().map(|(index, mover)| {
            let radius = bounds::of(&level.pieces[mover.piece].prop).extents().length() / 2.0;
            (false, mover.piece, path(radius, &|moment| moment.movers[index].at.into()))
        });
        let mut far: Vec<_> = actors.chain(movers).collect();
        while let Some(next) = far.iter().position(|(.., path)| path.iter().any(|leg| nearby.meets(leg))) {
            let (is_actor, index, path) = far.swap_remove(next);
            if is_actor { &mut nearby.others } else { &mut nearby.pieces }.push(index);
            nearby.room.extend(path);
        }

        for (index, piece) in level.pieces.iter().enumerate() {
            let is_near = match &piece.prop.shape {
                _ if moments[0].movers.iter().any(|mover| mover.piece == index) => false,
                Shape::Mesh(mesh) => mesh.triangles.iter().any(|triangle| nearby.has(mesh, triangle)),
                _ => nearby.meets(&bounds::of(&piece.prop)),
            };
            nearby.pieces.extend(is_near.then_some(index));
        }
        nearby.pieces.sort_unstable();
        nearby.others.sort_unstable();
        nearby
    }

    fn meets(&self, other: &Aabb) -> bool {
        self.room.iter().any(|part| part.intersects(other))
    }

    fn has(&self, mesh: &Mesh, triangle: &[u32; 3]) -> bool {
        self.meets(&bounds::around(triangle.map(|corner| mesh.vertices[corner as usize])))
    }

    /// The triangles of `mesh` that are near, with only their own vertices.
    pub fn part_of(&self, mesh: &Mesh) -> Mesh {
        let near = mesh.triangles.iter().filter(|triangle| self.has(mesh, triangle));
        crate::import::weld(near.map(|triangle| triangle.map(|corner| mesh.vertices[corner as usize].into())))
    }
}
