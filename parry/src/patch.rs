//! The triangles of a mesh that lie in one box, side by side in memory. A walk down the mesh's own tree waits for a
//! cache miss at every other level.

use arrayvec::ArrayVec;
use surefoot_core::Vector;

use crate::boxes::{bounds_of, contains};

/// A box is packed into one word, as six fields of so many bits.
const BITS: usize = 10;
/// The top bit of a field is left free for a subtraction to borrow from.
const LARGEST: u64 = (1 << (BITS - 1)) - 1;
const GUARDS: u64 = ((1 << (6 * BITS)) - 1) / ((1 << BITS) - 1) * (LARGEST + 1);

/// A part of a mesh, in the mesh's frame and in the order of its tree.
#[derive(Debug, Default)]
pub struct Patch {
    bounds: [Vector; 2],
    /// Units of a field to the metre.
    scale: f32,
    boxes: Vec<u64>,
    triangles: Vec<(u32, [Vector; 3])>,
}

impl Patch {
    /// Empties it, to take all that overlaps `bounds`.
    pub fn reset(&mut self, bounds: [Vector; 2]) {
        (self.bounds, self.scale) = (bounds, LARGEST as f32 / (bounds[1] - bounds[0]).max());
        self.boxes.clear();
        self.triangles.clear();
    }

    /// How many triangles it has.
    pub fn count(&self) -> usize {
        self.triangles.len()
    }

    /// Adds the mesh's triangle `index`.
    #[inline]
    pub fn push(&mut self, index: u32, corners: [Vector; 3]) {
        let [min, max] = bounds_of(corners);
        self.boxes.push(self.pack(min, max));
        self.triangles.push((index, corners));
    }

    /// The fields of `rising` grow with it, and those of `falling` shrink.
    #[inline]
    fn pack(&self, rising: Vector, falling: Vector) -> u64 {
        let units = |point: Vector, axis: usize| {
            u64::from(((point[axis] - self.bounds[0][axis]) * self.scale) as u16).min(LARGEST)
        };
        let pair = |axis| units(rising, axis) | (LARGEST - units(falling, axis)) << BITS;
        pair(0) | pair(1) << (2 * BITS) | pair(2) << (4 * BITS)
    }

    /// Whether it has every triangle that overlaps a box.
    #[inline]
    pub fn covers(&self, bounds: [Vector; 2]) -> bool {
        contains(self.bounds, bounds)
    }

    /// Calls `visit` with each triangle whose box overlaps this one, and with some whose box nearly does.
    #[inline]
    pub fn for_each(&self, [min, max]: [Vector; 2], mut visit: impl FnMut(u32, [Vector; 3])) {
        let limits = self.pack(max, min) | GUARDS;
        for (boxes, triangles) in self.boxes.chunks(64).zip(self.triangles.chunks(64)) {
            let is_within = |packed: u64| u64::from((limits - packed) & GUARDS == GUARDS);
            let mut found = boxes.iter().rev().fold(0, |found, &packed| found << 1 | is_within(packed));
            // They are all fetched before the first is looked at, so that their cache misses overlap.
            let mut fetched = ArrayVec::<_, 64>::new();
            while let Some(&triangle) = triangles.get(found.trailing_zeros() as usize) {
                fetched.push(triangle);
                found &= found - 1;
            }
            fetched.iter().for_each(|&(index, corners)| visit(index, corners));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::boxes::overlap;

    /// Points that are spread evenly through a cube of 6 m about `center`.
    fn points(center: Vector) -> impl FnMut() -> Vector {
        let mut count = 0f32;
        move || {
            count += 1.0;
            center + Vector::new(0.819_172, 0.671_043, 0.549_7).map(|step| 6.0 * (step * count).fract() - 3.0)
        }
    }

    #[test]
    fn it_finds_each_triangle_in_a_box_in_order_and_none_that_is_far_off() {
        for center in [Vector::zeros(), Vector::new(900.0, -40.0, 2500.0)] {
            let (mut point, mut patch) = (points(center), Patch::default());
            patch.reset([center.add_scalar(-2.0), center.add_scalar(2.0)]);
            let mut near = |reach: f32| {
                let at = point();
                [at, at.lerp(&point(), reach), at.lerp(&point(), reach)]
            };
            let all = (0..400).map(|index| near(if index % 9 == 0 { 1.0 } else { 0.1 }));
            let triangles: Vec<_> =
                all.filter(|&corners| overlap(bounds_of(corners), patch.bounds)).collect();
            triangles.iter().zip(0..).for_each(|(&corners, index)| patch.push(index, corners));
            let boxes: Vec<_> =
                (0..600).map(|_| bounds_of(near(0.2))).filter(|&bounds| patch.covers(bounds)).collect();
            assert!(triangles.len() > 128 && boxes.len() > 50, "{} and {}", triangles.len(), boxes.len());
            for bounds in boxes {
                let within = |margin| {
                    let is_in =
                        |&index: &usize| overlap(bounds_of(triangles[index]), crate::grown(bounds, margin));
                    (0..triangles.len()).filter(is_in).collect::<Vec<_>>()
                };
                let mut found = Vec::new();
                patch.for_each(bounds, |index, _| found.push(index as usize));
                assert!(found.is_sorted() && within(0.0).iter().all(|index| found.contains(index)));
                assert!(found.iter().all(|index| within(0.01).contains(index)));
            }
        }
    }
}
