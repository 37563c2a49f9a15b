//! What of a level a recording needs.

use surefoot::Vector;
use surefoot::conformance::{Command, Mesh, Shape};
use surefoot::rapier3d::parry::bounding_volume::{Aabb, BoundingVolume};

use super::Recording;
use crate::level::{Level, bounds};

/// What is within this many heights of a character counts as near it.
const REACH: f32 = 2.0;
/// A path is a box for each of this many ticks.
const STRIDE: usize = 10;

/// The room that the player passed through, and that of all that moved near it or near that.
pub struct Nearby {
    /// It is empty if everything counts as near.
    room: Vec<Aabb>,
    /// Indices of the level's pieces.
    pub pieces: Vec<usize>,
    /// Indices of the actors besides the player's.
    pub others: Vec<usize>,
}

impl Nearby {
    pub fn everything(level: &Level) -> Self {
        let (pieces, others) = (0..level.pieces.len(), 1..=level.residents.len());
        Self { room: Vec::new(), pieces: pieces.collect(), others: others.collect() }
    }

    pub fn new(recording: &Recording, level: &Level) -> Self {
        let start = recording.start();
        let path = |margin: f32, from: Vector, index: usize| -> Vec<_> {
            let points: Vec<_> =
                [from].into_iter().chain(recording.ticks().map(|tick| tick.positions[index])).collect();
            // A teleport would make one box of all that lies between.
            let legs = points.chunk_by(|a, b| (a - b).norm() < margin).flat_map(|leg| leg.chunks(STRIDE));
            legs.map(|leg| bounds::around(leg.iter().copied()).loosened(margin)).collect()
        };
        let configs = recording.ticks().flat_map(|tick| &tick.commands).filter_map(|call| match call {
            Command::SetConfig(config) => Some(config),
            _ => None,
        });
        let configs = configs.chain(start.actors.iter().map(|actor| &actor.config));
        let reach = REACH * configs.map(|config| config.capsule.total_height()).fold(0.0, f32::max);
        let actor_path =
            |actor: usize| path(reach, start.actors[actor].snapshot.position, start.movers.len() + actor);
        let mut nearby = Self { room: actor_path(0), pieces: Vec::new(), others: Vec::new() };

        // Each with whether it is an actor.
        let actors = (1..start.actors.len()).map(|actor| (true, actor, actor_path(actor)));
        let movers = start.movers.iter().enumerate().map(|(index, mover)| {
            let radius = bounds::of(&level.pieces[mover.piece].prop).extents().length() / 2.0;
            (false, mover.piece, path(radius, mover.at.into(), index))
        });
        let mut far: Vec<_> = actors.chain(movers).collect();
        while let Some(next) = far.iter().position(|(.., path)| path.iter().any(|leg| nearby.meets(leg))) {
            let (is_actor, index, path) = far.swap_remove(next);
            if is_actor { &mut nearby.others } else { &mut nearby.pieces }.push(index);
            nearby.room.extend(path);
        }

        for (index, piece) in level.pieces.iter().enumerate() {
            let is_near = match &piece.prop.shape {
                _ if start.movers.iter().any(|mover| mover.piece == index) => false,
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
        if self.room.is_empty() {
            return mesh.clone();
        }
        let near = mesh.triangles.iter().filter(|triangle| self.has(mesh, triangle));
        crate::import::weld(near.map(|triangle| triangle.map(|corner| mesh.vertices[corner as usize].into())))
    }
}
