//! The triangles around one character, side by side in memory. A walk down a mesh's own tree waits for a cache miss at every
//! other level.

use alloc::vec::Vec;

use surefoot_core::Vector;

use crate::{Aabb, Isometry, Mesh, Region};

/// How far a character goes before it gathers anew, and how far past its collider casts reach, in radii.
const ROAMING: f32 = 2.5;
const REACH: f32 = 1.5;
/// How far ahead of a character that has walked on the new place is centred, as a share of how far it may go.
const LEAD: f32 = 0.75;
/// Of more triangles than this, a mesh's own tree is the quicker.
const MOST_TRIANGLES: usize = 256;

/// So many triangles in a row share a box. In the order of a tree they lie together.
const GROUP: usize = 8;

/// A box is packed into one word, as six fields of so many bits.
const BITS: usize = 10;
/// The top bit of a field is left free for a subtraction to borrow from.
const LARGEST: u64 = (1 << (BITS - 1)) - 1;
const GUARDS: u64 = ((1 << (6 * BITS)) - 1) / ((1 << BITS) - 1) * (LARGEST + 1);

/// The parts of meshes around one character, which are kept from tick to tick. It changes no result.
///
/// Each part is in the axes of its mesh, so it holds wherever that is moved. A mesh is known by a `Key`, which must no longer
/// match once the mesh has changed.
#[derive(Debug)]
pub struct MeshCache<Key> {
    center: Vector,
    roaming: f32,
    /// Most characters are near one mesh, which is then a cache miss nearer.
    first: (Option<Key>, Patch),
    others: Vec<(Option<Key>, Patch)>,
}

impl<Key> Default for MeshCache<Key> {
    fn default() -> Self {
        Self { center: Vector::zeros(), roaming: 0.0, first: (None, Patch::default()), others: Vec::new() }
    }
}

impl<Key> MeshCache<Key> {
    /// Whether it was filled near enough to a character at `center`.
    #[inline]
    pub fn serves(&self, center: Vector) -> bool {
        crate::aabb::is_below((center - self.center).abs(), Vector::repeat(self.roaming))
            && self.roaming > 0.0
    }

    /// Fills it anew around a collider with these `bounds`, on a body at `center`. `search` is given a box, and offers each
    /// mesh that may lie in it, with its key and its pose.
    pub fn fill(
        &mut self,
        center: Vector,
        bounds: Aabb,
        search: impl FnOnce(&Aabb, &mut dyn FnMut(Key, &dyn Mesh, &Isometry)),
    ) {
        let half_extents = (bounds.max - bounds.min) / 2.0;
        let (radius, walked) = (half_extents.min(), center - self.center);
        let lead = walked.map(|part| part.max(-self.roaming).min(self.roaming)) * LEAD;
        (self.center, self.roaming, self.first.0) = (center + lead, ROAMING * radius, None);
        let (middle, reach) =
            (bounds.min + half_extents + lead, half_extents.add_scalar((ROAMING + REACH) * radius));
        let mut count = 0usize;
        search(&Aabb::around(middle, reach), &mut |key, mesh, pose| {
            self.others.resize_with(self.others.len().max(count), || (None, Patch::default()));
            let (known, patch) =
                count.checked_sub(1).map_or(&mut self.first, |index| &mut self.others[index]);
            let reach = pose.rotation.inverse().to_rotation_matrix().matrix().abs() * reach;
            if patch.fill(mesh, Aabb::around(pose.inverse_transform_point(&middle.into()).coords, reach)) {
                (*known, count) = (Some(key), count + 1);
            }
        });
        self.others.truncate(count.saturating_sub(1));
    }

    /// `mesh`, with its triangles read from here if the key of any of them `matches`.
    #[inline]
    pub fn view<'a>(&'a self, mesh: &'a dyn Mesh, matches: impl Fn(&Key) -> bool) -> impl Mesh + 'a {
        let has = |entry: &&(Option<Key>, Patch)| entry.0.as_ref().is_some_and(&matches);
        let patch = Some(&self.first).filter(has).or_else(|| self.others.iter().find(has));
        Patched { mesh, patch: patch.map(|(_, patch)| patch) }
    }
}

struct Patched<'a> {
    mesh: &'a dyn Mesh,
    patch: Option<&'a Patch>,
}

impl Mesh for Patched<'_> {
    fn bounds(&self) -> Aabb {
        self.mesh.bounds()
    }

    fn for_each(&self, region: &Region, visit: &mut dyn FnMut(u32, &[Vector; 3])) {
        let bounds = region.bounds();
        match self.patch.filter(|patch| patch.bounds.contains(&bounds)) {
            Some(patch) => patch.for_each(bounds, visit),
            None => self.mesh.for_each(region, visit),
        }
    }

    fn is_solid_towards(&self, triangle: u32, normal: Vector) -> bool {
        self.mesh.is_solid_towards(triangle, normal)
    }
}

/// A part of a mesh, in the mesh's axes and in the order of its tree.
#[derive(Debug, Default)]
struct Patch {
    bounds: Aabb,
    /// Units of a field to the metre.
    scale: f32,
    /// The box of each group, and those of its triangles.
    boxes: Vec<(u64, [u64; GROUP])>,
    triangles: Vec<(u32, [Vector; 3])>,
}

impl Patch {
    /// Returns whether it could take all of `mesh` that is in `bounds`.
    fn fill(&mut self, mesh: &dyn Mesh, bounds: Aabb) -> bool {
        (self.bounds, self.scale) = (bounds, LARGEST as f32 / (bounds.max - bounds.min).max());
        self.boxes.clear();
        self.triangles.clear();
        let region = Region::new(bounds, 0.0);
        mesh.for_each(&region, &mut |index, &corners| {
            self.triangles.push((index, corners));
            if self.triangles.len() > MOST_TRIANGLES {
                region.shrink_to(Aabb::new(Aabb::EVERYWHERE.max, Aabb::EVERYWHERE.max));
            }
        });
        for triangles in self.triangles.chunks(GROUP) {
            let (mut boxes, mut whole) = ([0; GROUP], Aabb::of_triangle(triangles[0].1));
            for (packed, &(_, corners)) in boxes.iter_mut().zip(triangles) {
                let own = Aabb::of_triangle(corners);
                (*packed, whole) = (self.pack(own.min, own.max), whole.joined(own));
            }
            self.boxes.push((self.pack(whole.min, whole.max), boxes));
        }
        self.triangles.len() <= MOST_TRIANGLES
    }

    /// The fields of `rising` grow with it, and those of `falling` shrink.
    #[inline]
    fn pack(&self, rising: Vector, falling: Vector) -> u64 {
        let units = |point: Vector| {
            let units = crate::aabb::most((point - self.bounds.min) * self.scale, Vector::zeros());
            // The sum leaves the nearest whole number in the low bits.
            crate::aabb::least(units, Vector::repeat(LARGEST as f32)).add_scalar(8_388_608.0)
        };
        let (rising, falling) = (units(rising), units(falling));
        let pair = |axis: usize| {
            u64::from(rising[axis].to_bits()) & LARGEST
                | (!u64::from(falling[axis].to_bits()) & LARGEST) << BITS
        };
        pair(0) | pair(1) << (2 * BITS) | pair(2) << (4 * BITS)
    }

    /// Calls `visit` with each triangle whose box overlaps this one, and with some whose box nearly does.
    #[inline]
    fn for_each(&self, Aabb { min, max }: Aabb, visit: &mut dyn FnMut(u32, &[Vector; 3])) {
        let limits = self.pack(max, min) | GUARDS;
        let overlaps = |packed: u64| !(limits - packed) & GUARDS == 0;
        for (group, (_, boxes)) in self.boxes.iter().enumerate().filter(|(_, (whole, _))| overlaps(*whole)) {
            let mut found =
                boxes.iter().rev().fold(0u32, |found, &packed| found << 1 | u32::from(overlaps(packed)));
            while found != 0
                && let Some((index, corners)) =
                    self.triangles.get(group * GROUP + found.trailing_zeros() as usize)
            {
                visit(*index, corners);
                found &= found - 1;
            }
        }
    }
}
