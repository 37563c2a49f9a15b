//! Soft bodies. Rapier gives each a rigid body that stands for it, but that spreads a force over all of it, and
//! cannot be moved. So weights and shifts go to the particles.

use std::collections::BTreeMap;

use rapier3d::parry::query::PointQueryWithLocation;
use rapier3d::prelude::*;
use surefoot_core::{BodyId, Load};

use crate::convert::{body_handle, to_rapier};
use crate::flags::main_collider;
use crate::sets::RapierSets;
use crate::shared_sum::Sum;

/// A weight comes on over this many ticks. The few particles under the feet have none of the character's inertia, and the whole
/// of it at once would shoot them away from under it.
const TICKS_TO_SETTLE: u8 = 24;

/// The particles that carry a soft body's `collider` where it is nearest to `point`, each with its share.
fn particles_at<'a>(
    soft_bodies: &'a SoftBodySet,
    collider: &Collider,
    point: Vector,
) -> Option<impl Iterator<Item = (usize, f32)> + use<'a>> {
    let place = collider.deformable_mesh_ref()?;
    let soft = soft_bodies.get(place.body)?;
    let (mesh, point) = (soft.mesh(place.id)?, collider.position().inverse_transform_point(point));
    let (vertices, shares) = if let Some(rope) = collider.shape().as_polyline() {
        let (_, (segment, on)) = rope.project_local_point_and_get_location(point, false);
        let ([a, b], [u, v]) = (*rope.indices().get(segment as usize)?, on.barycentric_coordinates());
        ([a, b, b], [u, v, 0.0])
    } else {
        let faces = collider.shape().as_trimesh()?;
        let (_, (face, on)) = faces.project_local_point_and_get_location(point, false);
        (*faces.indices().get(face as usize)?, on.barycentric_coordinates()?)
    };
    let vertices =
        vertices.into_iter().zip(shares).filter(|&(vertex, _)| (vertex as usize) < mesh.vertex_count());
    let particles = vertices.flat_map(move |(vertex, share)| {
        let (particles, weights) = mesh.vertex_anchors(soft, vertex as usize);
        particles.into_iter().zip(weights).map(move |(particle, weight)| (particle as usize, share * weight))
    });
    Some(particles.filter(|&(particle, share)| particle < soft.num_particles() && share != 0.0))
}

/// Moves every soft body by `offset`, with its colliders. That wakes it.
pub(crate) fn shift(sets: &mut RapierSets<'_>, offset: Vector) {
    let mut handles = Vec::new();
    for (handle, soft) in sets.soft_bodies.iter_mut() {
        for index in 0..soft.num_particles() {
            let target = soft.particles()[index].kinematic_target();
            soft.set_particle_position(index, soft.particle_position(index) + offset);
            target.into_iter().for_each(|target| soft.set_particle_kinematic_target(index, target + offset));
        }
        handles.push(handle);
    }
    handles.into_iter().for_each(|handle| sets.soft_bodies.wake_up(handle, sets.bodies, true));
    let RapierSets { soft_bodies, bodies, colliders, integration_parameters, .. } = sets;
    soft_bodies.sync_particle_positions(bodies, colliders, integration_parameters, &mut Vec::new());
}

/// A soft body's handle in its raw parts, and the index of one of its particles.
type Particle = ((u32, u32), usize);

#[derive(Clone, Debug, Default)]
struct Bearer {
    loads: BTreeMap<BodyId, Vector>,
    force: Sum,
    /// The soft body's `topology_version`, and the particle's force, as we last left them.
    left: Option<(u32, Vector)>,
}

/// The characters' weights on particles.
#[derive(Clone, Debug, Default)]
pub(crate) struct SoftLoads {
    /// For how many ticks each has lately stood on a soft body, up to [`TICKS_TO_SETTLE`].
    settled: BTreeMap<BodyId, u8>,
    bearers_of: BTreeMap<BodyId, Vec<Particle>>,
    bearers: BTreeMap<Particle, Bearer>,
}

impl SoftLoads {
    /// Replaces the load of `character`. Returns the load, unless it is on the surface of a soft body.
    #[inline]
    pub fn set(&mut self, sets: &mut RapierSets<'_>, character: BodyId, load: Option<Load>) -> Option<Load> {
        if self.settled.is_empty() && load.is_none() {
            return None;
        }
        self.take_back(sets.soft_bodies, character);
        let ticks = self.settled.get(&character).copied().unwrap_or(0);
        let more = TICKS_TO_SETTLE.min(ticks + 1);
        // A slack cloth gives most under the first of a load.
        let share = (f32::from(more) / f32::from(TICKS_TO_SETTLE)).powi(2);
        let is_on_soft = load.is_some_and(|load| self.put(sets, character, &load, share).is_some());
        match if is_on_soft { more } else { ticks / 2 } {
            0 => self.settled.remove(&character),
            ticks => self.settled.insert(character, ticks),
        };
        load.filter(|_| !is_on_soft)
    }

    /// Takes back the loads of characters for which `keep` is false.
    pub fn retain(&mut self, soft_bodies: &mut SoftBodySet, keep: impl Fn(BodyId) -> bool) {
        while let Some(&character) = self.settled.keys().find(|&&id| !keep(id)) {
            self.settled.remove(&character);
            self.take_back(soft_bodies, character);
        }
    }

    /// Takes back all loads until they are set again.
    pub fn release(&mut self, soft_bodies: &mut SoftBodySet) {
        while let Some(&character) = self.bearers_of.keys().next() {
            self.take_back(soft_bodies, character);
        }
    }

    fn put(&mut self, sets: &mut RapierSets<'_>, character: BodyId, load: &Load, share: f32) -> Option<()> {
        let (body, point) = (sets.bodies.get(body_handle(load.body))?, to_rapier(load.point));
        let handle = body.soft_body()?.into_raw_parts();
        let colliders = body.colliders().iter().filter_map(|&own| sets.colliders.get(own));
        let gap = |own: &Collider| own.shape().distance_to_point(own.position(), point, false).abs();
        let solids = colliders.filter(|own| own.is_enabled() && !own.is_sensor());
        let nearest = solids.min_by(|a, b| gap(a).total_cmp(&gap(b)))?;
        let mut particles = Vec::new();
        nearest.deformable_mesh_ref()?;
        // A foot is as wide as the capsule. On one point it would pull a single triangle down.
        let own = sets.bodies.get(body_handle(character)).and_then(|own| main_collider(sets.colliders, own));
        let radius = own.and_then(|own| own.shape().as_capsule()).map_or(0.0, |capsule| capsule.radius);
        let (x, z) = to_rapier(load.force).normalize_or(Vector::Y).any_orthonormal_pair();
        let sole = [Vector::ZERO, x, -x, z, -z].map(|way| point + way * radius);
        let share = share / sole.len() as f32;
        for (index, weight) in
            sole.into_iter().filter_map(|at| particles_at(sets.soft_bodies, nearest, at)).flatten()
        {
            let loads = &mut self.bearers.entry((handle, index)).or_default().loads;
            *loads.entry(character).or_default() += to_rapier(load.force) * (share * weight);
            particles.push((handle, index));
        }
        particles.sort_unstable();
        particles.dedup();
        particles.iter().for_each(|&particle| self.write(sets.soft_bodies, particle));
        self.bearers_of.insert(character, particles);
        Some(())
    }

    fn take_back(&mut self, soft_bodies: &mut SoftBodySet, character: BodyId) {
        for particle in self.bearers_of.remove(&character).unwrap_or_default() {
            if let Some(bearer) = self.bearers.get_mut(&particle) {
                bearer.loads.remove(&character);
            }
            self.write(soft_bodies, particle);
        }
    }

    fn write(&mut self, soft_bodies: &mut SoftBodySet, particle @ ((id, generation), index): Particle) {
        let Some(bearer) = self.bearers.get_mut(&particle) else { return };
        let handle = SoftBodyHandle::from_raw_parts(id, generation);
        let version = soft_bodies.get(handle).map(SoftBody::topology_version);
        // A tear numbers particles anew, and hands some to new bodies. Ours are known by their force.
        if let Some((_, total)) = bearer.left.take().filter(|&(known, _)| Some(known) != version) {
            let games = std::mem::take(&mut bearer.force).replace(total, None);
            for (_, soft) in soft_bodies.iter_mut() {
                for index in 0..soft.num_particles() {
                    if soft.particles()[index].force() == total {
                        set_force(soft, index, games);
                    }
                }
            }
        }
        if let Some(soft) = soft_bodies.get_mut(handle).filter(|soft| index < soft.num_particles()) {
            let ours = bearer.loads.values().copied().reduce(|sum, load| sum + load);
            let total = bearer.force.replace(soft.particles()[index].force(), ours);
            set_force(soft, index, total);
            bearer.left = Some((soft.topology_version(), total));
        }
        if bearer.loads.is_empty() {
            self.bearers.remove(&particle);
        }
    }
}

/// Rapier can only add to a particle's force, and a difference would be rounded.
fn set_force(soft: &mut SoftBody, index: usize, force: Vector) {
    soft.add_particle_force(index, -soft.particles()[index].force(), false);
    soft.add_particle_force(index, force, true);
}
