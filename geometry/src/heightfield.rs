//! A grid of heights, which is read by the cell.

use alloc::vec::Vec;
use core::ops::Range;

use surefoot_core::{Error, Result, Vector};

use crate::mesh::faces;
use crate::{Aabb, Mesh, Region};

/// A [`Mesh`] that is a grid of heights about the origin. Each cell is split from its corner at +X to that at +Z.
#[derive(Clone, Debug)]
pub struct Heightfield {
    heights: Vec<f32>,
    /// The number of points along X and along Z.
    points: [usize; 2],
    scale: Vector,
    bounds: Aabb,
    is_one_sided: bool,
}

impl Heightfield {
    /// `heights` are lines along Z of `points_along_z` each, from −X to +X. The grid is `scale.x` by `scale.z` metres, and
    /// each height counts `scale.y` times. A height that is not finite makes a hole.
    ///
    /// # Errors
    /// [`Error::InvalidValue`] unless the heights are two or more whole lines of two or more points, and the grid has an area.
    pub fn new(heights: Vec<f32>, points_along_z: usize, scale: Vector) -> Result<Self> {
        Error::check_vector("the scale of a heightfield", scale)?;
        if scale.x == 0.0 || scale.z == 0.0 {
            let (name, allowed) = ("the scale of a heightfield", "other than 0 along X and Z");
            return Err(Error::InvalidValue { name, value: 0.0, allowed });
        }
        let lines = heights.len() / points_along_z.max(1);
        if points_along_z < 2 || lines < 2 || lines * points_along_z != heights.len() {
            let (name, allowed) = ("the number of heights", "two or more whole lines of two or more points");
            return Err(Error::InvalidValue { name, value: heights.len() as f32, allowed });
        }
        let finite = heights.iter().filter(|height| height.is_finite());
        let [low, high] = finite.fold([0f32; 2], |[low, high], &height| [low.min(height), high.max(height)]);
        let corner = |side: f32, height: f32| Vector::new(side, height, side).component_mul(&scale);
        let bounds = Aabb::between(corner(-0.5, low), corner(0.5, high));
        Ok(Self { heights, points: [lines, points_along_z], scale, bounds, is_one_sided: false })
    }

    /// Returns the heightfield as solid only from above, or from both sides.
    #[must_use]
    pub fn with_one_side(self, is_one_sided: bool) -> Self {
        Self { is_one_sided, ..self }
    }

    fn point(&self, x: usize, z: usize) -> Vector {
        let share = |index: usize, points: usize| index as f32 / (points - 1) as f32 - 0.5;
        let height = self.heights[x * self.points[1] + z];
        Vector::new(share(x, self.points[0]), height, share(z, self.points[1])).component_mul(&self.scale)
    }

    fn triangles(&self, x: usize, z: usize) -> [[Vector; 3]; 2] {
        let [a, b, c, d] = [(x, z), (x, z + 1), (x + 1, z), (x + 1, z + 1)].map(|(x, z)| self.point(x, z));
        [[a, b, c], [b, d, c]]
    }
}

/// The cells between two coordinates, of a grid with so many `points` over this `size`.
fn cells(ends: [f32; 2], size: f32, points: usize) -> Range<usize> {
    let count = (points - 1) as f32;
    let [a, b] = ends.map(|end| (end / size + 0.5) * count);
    let slack = 4.0 * f32::EPSILON * count;
    (a.min(b) - slack) as usize..((a.max(b) + slack + 1.0) as usize).min(points - 1)
}

impl Mesh for Heightfield {
    fn bounds(&self) -> Aabb {
        self.bounds
    }

    fn for_each(&self, region: &Region, visit: &mut dyn FnMut(u32, &[Vector; 3])) {
        let Aabb { min, max } = region.bounds();
        for x in cells([min.x, max.x], self.scale.x, self.points[0]).filter(|_| region.touches(&self.bounds))
        {
            for z in cells([min.z, max.z], self.scale.z, self.points[1]) {
                for (half, corners) in self.triangles(x, z).iter().enumerate() {
                    if corners.iter().all(|corner| corner.y.is_finite()) {
                        visit((2 * (x * self.points[1] + z) + half) as u32, corners);
                    }
                }
            }
        }
    }

    fn is_solid_towards(&self, triangle: u32, normal: Vector) -> bool {
        let (cell, half) = (triangle as usize / 2, triangle as usize % 2);
        let (x, z) = (cell / self.points[1], cell % self.points[1]);
        !self.is_one_sided
            || (x + 1 < self.points[0] && z + 1 < self.points[1] && faces(self.triangles(x, z)[half], normal))
    }
}
