//! The level's triangles.

use std::path::Path;

use surefoot::Vector;

use crate::{Fallible, obj};

#[derive(Default)]
pub struct Level {
    pub vertices: Vec<Vector>,
    /// Counter-clockwise from outside.
    pub triangles: Vec<[u32; 3]>,
}

impl Level {
    pub fn load(path: &Path) -> Fallible<Self> {
        let ((vertices, triangles), mut level) = (obj::load(path)?, Self::default());
        level.add(&vertices, &triangles);
        Ok(level)
    }

    /// A square with a wall across it that has three gates, and a terrace with stairs and a ramp.
    pub fn yard() -> Self {
        let mut level = Self::default();
        level.block([-25.0, 25.0], [-25.0, 25.0], [0.0; 2]);
        for z in [[-25.0, -16.0], [-12.0, -2.0], [2.0, 12.0], [16.0, 25.0]] {
            level.block([-5.5, -5.0], z, [3.0; 2]);
        }
        level.block([14.0, 25.0], [-15.0, 15.0], [2.0; 2]);
        level.block([8.0, 14.0], [4.0, 12.0], [0.0, 2.0]);
        for stair in (1..10u8).map(f32::from) {
            level.block([9.0 + stair / 2.0, 9.5 + stair / 2.0], [-12.0, -4.0], [stair / 5.0; 2]);
        }
        level
    }

    /// A block that stands 1 m deep in the ground. Its top has one height at each end in x.
    fn block(&mut self, x: [f32; 2], z: [f32; 2], top: [f32; 2]) {
        let corners = [0, 1, 2, 3, 4, 5, 6, 7]
            .map(|i| [x[i & 1], if i & 2 == 0 { -1.0 } else { top[i & 1] }, z[i >> 2]]);
        let sides = [[2, 6, 7, 3], [0, 4, 6, 2], [1, 3, 7, 5], [0, 2, 3, 1], [4, 5, 7, 6]];
        self.add(&corners, sides.map(|[a, b, c, d]| [[a, b, c], [a, c, d]]).as_flattened());
    }

    fn add(&mut self, vertices: &[[f32; 3]], triangles: &[[u32; 3]]) {
        let first = self.vertices.len() as u32;
        self.vertices.extend(vertices.iter().copied().map(Vector::from));
        self.triangles.extend(triangles.iter().map(|triangle| triangle.map(|index| first + index)));
    }
}
