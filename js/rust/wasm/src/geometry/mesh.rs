//! Triangles, and a tree of boxes over them.

use surefoot_core::{CapsuleContact, Vector};
use surefoot_parry::{Impact, Mover, Proximity, bounds_of, overlap};

/// The most triangles in a leaf.
const LEAF: usize = 4;

type Triangle = [Vector; 3];

pub struct Mesh {
    triangles: Vec<Triangle>,
    /// Each is followed by those under it.
    nodes: Vec<Node>,
    /// Whether the solver drops contacts from behind.
    is_one_sided: bool,
}

struct Node {
    bounds: [Vector; 2],
    /// The first node that is not under it.
    next: u32,
    /// Its triangles, if it is a leaf.
    start: u32,
    count: u32,
}

impl Mesh {
    pub fn new(corners: Vec<Vector>, is_one_sided: bool) -> Self {
        let mut triangles = corners.as_chunks().0.to_vec();
        triangles.retain(|corners: &Triangle| corners.iter().flatten().all(|part| part.is_finite()));
        let mut nodes = Vec::with_capacity(triangles.len());
        build(&mut triangles, 0, 0, &mut nodes);
        nodes.shrink_to_fit();
        Self { triangles, nodes, is_one_sided }
    }

    /// Calls `visit` with each triangle that may lie in a box.
    fn for_each(&self, bounds: [Vector; 2], visit: &mut dyn FnMut(Triangle)) {
        let mut index = 0;
        while let Some(node) = self.nodes.get(index) {
            if !overlap(node.bounds, bounds) {
                index = node.next as usize;
                continue;
            }
            for &triangle in self.triangles.iter().skip(node.start as usize).take(node.count as usize) {
                if overlap(bounds_of(triangle), bounds) {
                    visit(triangle);
                }
            }
            index += 1;
        }
    }

    fn holds(&self, [a, b, c]: Triangle, normal: Vector) -> bool {
        !self.is_one_sided || (b - a).cross(&(c - a)).dot(&normal) >= 0.0
    }

    pub fn sweep(&self, mover: &Mover) -> Option<Impact> {
        mover.against_parts(|bounds, nearest| {
            self.for_each(bounds, &mut |triangle| {
                nearest.test(|mover| {
                    mover.against_triangle(triangle).filter(|hit| self.holds(triangle, hit.normal))
                });
            });
        })
    }

    pub fn enter_water(&self, ray: &Mover) -> Option<Impact> {
        ray.against_water(self.nodes.first()?.bounds, &|bounds, visit| self.for_each(bounds, visit))
    }

    pub fn touch(&self, near: &Proximity, found: &mut dyn FnMut(CapsuleContact)) {
        self.for_each(near.0.bounds(), &mut |triangle| {
            near.with_triangle(triangle)
                .filter(|contact| self.holds(triangle, contact.normal))
                .into_iter()
                .for_each(&mut *found);
        });
    }
}

/// Sorts `triangles`, which are those from `start` on, into a tree. Each split halves the box of their centres.
fn build(triangles: &mut [Triangle], start: usize, depth: u32, nodes: &mut Vec<Node>) {
    let center = |[a, b, c]: &Triangle| a + b + c;
    let join = |[min, max]: [Vector; 2], [low, high]: [Vector; 2]| [min.inf(&low), max.sup(&high)];
    let bounds = triangles.iter().map(|&triangle| bounds_of(triangle)).reduce(join);
    let centers = triangles.iter().map(|triangle| [center(triangle); 2]).reduce(join);
    let (Some(bounds), Some([min, max]), own) = (bounds, centers, nodes.len()) else { return };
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
        // A heap on one spot, or one that thins out for ever, is halved by number.
        if middle == 0 || middle == triangles.len() || depth > 48 {
            middle = triangles.len() / 2;
        }
        let (low, high) = triangles.split_at_mut(middle);
        build(low, start, depth + 1, nodes);
        build(high, start + middle, depth + 1, nodes);
    }
    nodes[own].next = nodes.len() as u32;
}
