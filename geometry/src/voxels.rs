//! A grid of filled cells, which is read by the cell.

use alloc::collections::BTreeMap;

use surefoot_core::Vector;

use crate::{Aabb, Isometry, Region, Shape, Solid};

/// Boxes on a grid, for a world whose engine does not lend them. The cell (0, 0, 0) has its lowest corner at the origin.
#[derive(Clone, Debug)]
pub struct Voxels {
    size: Vector,
    /// A bit for each cell of a chunk of 4 × 4 × 4.
    chunks: BTreeMap<[i32; 3], u64>,
    /// The lowest and the highest chunk that a cell was ever in, along each axis.
    range: [[i32; 3]; 2],
}

fn chunk_and_bit(cell: [i32; 3]) -> ([i32; 3], u64) {
    (cell.map(|part| part >> 2), 1 << cell.into_iter().fold(0, |bit, part| bit << 2 | part & 3))
}

impl Voxels {
    /// The `cells`, each of this `size`.
    pub fn new(size: Vector, cells: impl IntoIterator<Item = [i32; 3]>) -> Self {
        let mut voxels = Self { size, chunks: BTreeMap::new(), range: [[i32::MAX; 3], [i32::MIN; 3]] };
        cells.into_iter().for_each(|cell| voxels.set(cell, true));
        voxels
    }

    /// Fills or digs out one cell.
    pub fn set(&mut self, cell: [i32; 3], is_filled: bool) {
        let (chunk, bit) = chunk_and_bit(cell);
        let [low, high] = self.range;
        self.range = [
            [0, 1, 2].map(|axis| low[axis].min(chunk[axis])),
            [0, 1, 2].map(|axis| high[axis].max(chunk[axis])),
        ];
        let bits = self.chunks.entry(chunk).or_default();
        *bits = if is_filled { *bits | bit } else { *bits & !bit };
    }

    /// Calls `visit` with each cell that may lie in `region`, as a [`Shape::Compound`] does.
    pub fn for_each(&self, region: &Region, visit: &mut dyn FnMut(Solid<'_>)) {
        let Aabb { min, max } = region.bounds().widened(self.size.abs() / 4.0);
        let chunks = |axis: usize| {
            let [a, b] = [min, max].map(|end| libm::floorf(end[axis] / self.size[axis]) as i32 >> 2);
            a.min(b).max(self.range[0][axis])..=a.max(b).min(self.range[1][axis])
        };
        let (pose, half_extents) = (&Isometry::identity(), self.size.abs() / 2.0);
        for (x, y) in chunks(0).flat_map(|x| chunks(1).map(move |y| (x, y))) {
            for z in chunks(2) {
                let mut bits = self.chunks.get(&[x, y, z]).copied().unwrap_or(0);
                while bits != 0 {
                    let bit = bits.trailing_zeros() as i32;
                    let cell = Vector::from(
                        [4 * x + (bit >> 4), 4 * y + (bit >> 2 & 3), 4 * z + (bit & 3)]
                            .map(|part| part as f32),
                    );
                    let center = cell.add_scalar(0.5).component_mul(&self.size);
                    if region.touches(&Aabb::around(center, half_extents * 1.5)) {
                        visit(Solid { shape: &Shape::Box { center, half_extents }, pose, margin: 0.0 });
                    }
                    bits &= bits - 1;
                }
            }
        }
    }
}
