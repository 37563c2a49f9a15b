//! Triangles, and a tree of boxes over them.

use alloc::vec::Vec;

use surefoot_core::Vector;

use crate::{Aabb, Region};

/// The most triangles in a leaf.
const LEAF: usize = 4;
/// Below this depth a node is halved by number, so that a heap that thins out for ever has an end.
const DEEPEST: u32 = 48;

/// Triangles that can be looked up by their place, in their own axes.
pub trait Mesh {
    /// The box around all of them.
    fn bounds(&self) -> Aabb;

    /// Calls `visit` with the number and the corners of each that may lie in `region`, always in the same order.
    fn for_each(&self, region: &Region, visit: &mut dyn FnMut(u32, &[Vector; 3]));

    /// Whether the triangle with this number stops what lies along `normal` from it. By default both sides do.
    fn is_solid_towards(&self, triangle: u32, normal: Vector) -> bool {
        let _ = (triangle, normal);
        true
    }
}

/// A [`Mesh`] with a tree of its own, for a world whose engine does not lend one.
#[derive(Clone, Debug)]
pub struct TriangleMesh {
    triangles: Vec<[Vector; 3]>,
    /// Each is followed by those under it.
    nodes: Vec<Node>,
    is_one_sided: bool,
}

#[derive(Clone, Debug)]
struct Node {
    bounds: Aabb,
    /// The first node that is not under it.
    next: u32,
    /// Its triangles, if it is a leaf.
    start: u32,
    count: u32,
}

impl TriangleMesh {
    /// A mesh that is solid from both sides. Triangles that are not finite are left out.
    pub fn new(triangles: impl IntoIterator<Item = [Vector; 3]>) -> Self {
        let is_finite = |corners: &[Vector; 3]| corners.iter().flatten().all(|part| part.is_finite());
        let mut triangles: Vec<_> = triangles.into_iter().filter(is_finite).collect();
        let mut nodes = Vec::with_capacity(triangles.len());
        build(&mut triangles, 0, 0, &mut nodes);
        nodes.shrink_to_fit();
        Self { triangles, nodes, is_one_sided: false }
    }

    /// Returns the mesh as solid only from the side that sees its corners counter-clockwise, or from both.
    #[must_use]
    pub fn with_one_side(self, is_one_sided: bool) -> Self {
        Self { is_one_sided, ..self }
    }
}

impl Mesh for TriangleMesh {
    fn bounds(&self) -> Aabb {
        self.nodes.first().map(|root| root.bounds).unwrap_or_default()
    }

    fn for_each(&self, region: &Region, visit: &mut dyn FnMut(u32, &[Vector; 3])) {
        let mut index = 0;
        while let Some(node) = self.nodes.get(index) {
            if !region.touches(&node.bounds) {
                index = node.next as usize;
                continue;
            }
            for number in node.start..node.start + node.count {
                visit(number, &self.triangles[number as usize]);
            }
            index += 1;
        }
    }

    fn is_solid_towards(&self, triangle: u32, normal: Vector) -> bool {
        !self.is_one_sided
            || self.triangles.get(triangle as usize).is_some_and(|&corners| faces(corners, normal))
    }
}

/// Whether `way` leads out of the front of a triangle.
pub(crate) fn faces([a, b, c]: [Vector; 3], way: Vector) -> bool {
    (b - a).cross(&(c - a)).dot(&way) >= 0.0
}

/// Sorts `triangles`, which are those from `start` on, into a tree. Each split halves the box of their centres.
fn build(triangles: &mut [[Vector; 3]], start: usize, depth: u32, nodes: &mut Vec<Node>) {
    let center = |[a, b, c]: &[Vector; 3]| a + b + c;
    let bounds = triangles.iter().map(|&triangle| Aabb::of_triangle(triangle)).reduce(Aabb::joined);
    let centers = triangles.iter().map(center).map(|center| Aabb::new(center, center)).reduce(Aabb::joined);
    let (Some(bounds), Some(Aabb { min, max }), own) = (bounds, centers, nodes.len()) else { return };
    let is_leaf = triangles.len() <= LEAF;
    nodes.push(Node {
        bounds,
        next: 0,
        start: start as u32,
        count: if is_leaf { triangles.len() as u32 } else { 0 },
    });
    if !is_leaf {
        let (axis, mut middle) = ((max - min).imax(), 0);
        for index in 0..triangles.len() {
            if center(&triangles[index])[axis] < (min[axis] + max[axis]) / 2.0 {
                triangles.swap(index, middle);
                middle += 1;
            }
        }
        if middle == 0 || middle == triangles.len() || depth > DEEPEST {
            middle = triangles.len() / 2;
        }
        let (low, high) = triangles.split_at_mut(middle);
        build(low, start, depth + 1, nodes);
        build(high, start + middle, depth + 1, nodes);
    }
    nodes[own].next = nodes.len() as u32;
}
