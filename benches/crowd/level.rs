//! The world that every contender walks in, and what it is told to do there.

use surefoot::conformance::{Mesh, Prop, Shape};
use surefoot::{Input, Vector};

pub const DT: f32 = 1.0 / 60.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// Rolling hills as one mesh, with a low box beside each character.
    Hills,
    /// The hills, with everyone standing still.
    Idle,
    /// A floor of 4 m boxes in place of the hills.
    Boxes,
    /// The hills with no boxes, everyone 0.9 m apart and each going a different way.
    Dense,
    /// One floor, and this many fixed colliders in all.
    Among(usize),
}

#[derive(Clone, Copy)]
pub struct Level {
    pub kind: Kind,
    pub count: usize,
}

impl Level {
    fn columns(&self) -> usize {
        (self.count as f32).sqrt().ceil() as usize
    }

    fn height(&self, x: f32, z: f32) -> f32 {
        if matches!(self.kind, Kind::Boxes | Kind::Among(_)) {
            0.0
        } else {
            0.5 * (0.4 * x).sin() * (0.3 * z).cos()
        }
    }

    /// Where each character's feet start, just above the ground.
    pub fn starts(&self) -> impl Iterator<Item = Vector> {
        let spacing = if self.kind == Kind::Dense { 0.9 } else { 4.0 };
        (0..self.count).map(move |index| {
            let along = |cell: usize| spacing * (cell as f32 - (self.columns() - 1) as f32 / 2.0);
            let (x, z) = (along(index % self.columns()), along(index / self.columns()));
            Vector::new(x, self.height(x, z) + 0.05, z)
        })
    }

    pub fn props(&self) -> Vec<Prop> {
        if let Kind::Among(colliders) = self.kind {
            let post = |i: usize| {
                Prop::cuboid([0.5; 3], [3.0 * (i % 316) as f32 + 9.0, 0.5, 3.0 * (i / 316) as f32])
            };
            let floor = Prop::cuboid([8.0, 0.5, 8.0], [0.0, -0.5, 0.0]);
            return (1..colliders).map(post).chain([floor]).collect();
        }
        let side = 4 * self.columns() as u32 + 20;
        let along = |cell: u32| cell as f32 - side as f32 / 2.0;
        let mut props: Vec<_> = if self.kind == Kind::Boxes {
            let tile = |index| {
                Prop::cuboid(
                    [2.0, 0.5, 2.0],
                    [along(index % (side / 4) * 4 + 2), -0.5, along(index / (side / 4) * 4 + 2)],
                )
            };
            (0..(side / 4).pow(2)).map(tile).collect()
        } else {
            let row = side + 1;
            let vertices = (0..row * row)
                .map(|i| [along(i % row), self.height(along(i % row), along(i / row)), along(i / row)]);
            let cells = (0..row * side).filter(|i| i % row != side);
            let triangles =
                cells.flat_map(|i| [[i, i + row, i + 1], [i + 1, i + row, i + row + 1]]).collect();
            vec![Prop::new(Shape::Mesh(Mesh { vertices: vertices.collect(), triangles }), [0.0; 3])]
        };
        props.extend(self.starts().filter(|_| self.kind != Kind::Dense).map(|feet| {
            let (x, z) = (feet.x + 1.5, feet.z + 1.0);
            Prop::cuboid([0.5; 3], [x, self.height(x, z) - 0.25, z])
        }));
        props
    }

    pub fn input(&self, index: usize, tick: usize) -> Input {
        if self.kind == Kind::Idle {
            return Input::new();
        }
        let (sin, cos) = (4.0 * tick as f32 * DT + index as f32).sin_cos();
        Input::new().with_movement([cos, 0.0, sin]).with_jump((tick + 7 * index) % 180 < 6)
    }
}
