//! The triangles of a mesh that lie in one box, side by side in memory. A walk down the mesh's own tree waits for a
//! cache miss at every other level.

use surefoot_core::Vector;

/// How many boxes are tested at once.
const LANES: usize = 8;

/// The low and the high ends of so many boxes, on each axis.
type Boxes = [[[f32; LANES]; 3]; 2];

/// A part of a mesh, in the mesh's frame and in the order of its tree.
#[derive(Debug, Default)]
pub struct Patch {
    bounds: [Vector; 2],
    boxes: Vec<Boxes>,
    triangles: Vec<(u32, [Vector; 3])>,
}

impl Patch {
    /// Empties it, to take all that overlaps `bounds`.
    pub fn reset(&mut self, bounds: [Vector; 2]) {
        self.bounds = bounds;
        self.boxes.clear();
        self.triangles.clear();
    }

    /// How many triangles it has.
    pub fn count(&self) -> usize {
        self.triangles.len()
    }

    /// Adds the mesh's triangle `index`, whose box in the tree is `bounds`.
    #[inline]
    pub fn push(&mut self, index: u32, corners: [Vector; 3], bounds: [Vector; 2]) {
        let (group, lane) = (self.triangles.len() / LANES, self.triangles.len() % LANES);
        if lane == 0 {
            self.boxes.push([[[f32::INFINITY; LANES]; 3], [[f32::NEG_INFINITY; LANES]; 3]]);
        }
        for (ends, corner) in self.boxes[group].iter_mut().zip(bounds) {
            ends.iter_mut().zip(&corner).for_each(|(axis, &end)| axis[lane] = end);
        }
        self.triangles.push((index, corners));
    }

    /// Whether it has every triangle that overlaps a box.
    #[inline]
    pub fn covers(&self, [min, max]: [Vector; 2]) -> bool {
        (0..3).all(|axis| self.bounds[0][axis] <= min[axis] && max[axis] <= self.bounds[1][axis])
    }

    /// Calls `visit` with each triangle whose box overlaps this one.
    #[inline]
    pub fn for_each(&self, [min, max]: [Vector; 2], mut visit: impl FnMut(u32, [Vector; 3])) {
        let [min, max]: [[f32; 3]; 2] = [min.into(), max.into()];
        for ([low, high], triangles) in self.boxes.iter().zip(self.triangles.chunks(LANES)) {
            let mut overlaps = 0u32;
            for lane in 0..LANES {
                let on = |axis: usize| (low[axis][lane] <= max[axis]) & (high[axis][lane] >= min[axis]);
                overlaps |= u32::from(on(0) & on(1) & on(2)) << lane;
            }
            while let Some(&(index, corners)) = triangles.get(overlaps.trailing_zeros() as usize) {
                visit(index, corners);
                overlaps &= overlaps - 1;
            }
        }
    }
}
