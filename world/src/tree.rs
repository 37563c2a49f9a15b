//! A balanced tree of boxes, in which one box can be added or removed without touching the rest.

use alloc::vec::Vec;

use arrayvec::ArrayVec;
use surefoot_geometry::Aabb;

const NONE: u32 = u32::MAX;
/// A tree whose siblings differ in height by at most 1 is lower than this with 2³² nodes.
const DEEPEST: usize = 64;

#[derive(Clone, Copy, Debug)]
struct Node {
    bounds: Aabb,
    parent: u32,
    /// A leaf has its value first.
    children: [u32; 2],
    height: u32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Tree {
    nodes: Vec<Node>,
    free: Vec<u32>,
    root: Option<u32>,
}

/// Half of its surface.
fn area(Aabb { min, max }: Aabb) -> f32 {
    let size = max - min;
    size.x * size.y + size.y * size.z + size.z * size.x
}

impl Tree {
    /// Returns the leaf.
    pub fn insert(&mut self, bounds: Aabb, value: u32) -> u32 {
        let leaf = self.allocate(Node { bounds, parent: NONE, children: [value, NONE], height: 0 });
        let Some(mut sibling) = self.root else { return *self.root.insert(leaf) };
        while self.node(sibling).height > 0 {
            // A level's mesh holds everything, and would draw every leaf to its side if growth alone counted.
            let cost = |child: u32| {
                let own = self.node(child).bounds;
                2.0 * area(own.joined(bounds)) - area(own)
            };
            let [first, second] = self.node(sibling).children;
            sibling = if cost(second) < cost(first) { second } else { first };
        }
        let fork = self.allocate(Node { bounds, parent: NONE, children: [NONE; 2], height: 1 });
        self.replace(sibling, fork);
        self.join(fork, [sibling, leaf]);
        self.mend_from(fork);
        leaf
    }

    pub fn remove(&mut self, leaf: u32) {
        let fork = self.node(leaf).parent;
        self.free.push(leaf);
        if fork == NONE {
            self.root = None;
            return;
        }
        let [first, second] = self.node(fork).children;
        let sibling = if first == leaf { second } else { first };
        self.replace(fork, sibling);
        self.free.push(fork);
        self.mend_from(self.node(sibling).parent);
    }

    /// Calls `found` with the value of each leaf that overlaps `bounds`, in no fixed order.
    #[inline]
    pub fn for_each(&self, bounds: &Aabb, mut found: impl FnMut(u32)) {
        let mut pending: ArrayVec<u32, DEEPEST> = self.root.into_iter().collect();
        while let Some(node) = pending.pop().map(|index| self.node(index)) {
            match node.height {
                _ if !node.bounds.overlaps(bounds) => {}
                0 => found(node.children[0]),
                _ => node.children.into_iter().for_each(|child| pending.push(child)),
            }
        }
    }

    #[inline]
    fn node(&self, index: u32) -> &Node {
        &self.nodes[index as usize]
    }

    fn allocate(&mut self, node: Node) -> u32 {
        let Some(index) = self.free.pop() else {
            self.nodes.push(node);
            return self.nodes.len() as u32 - 1;
        };
        self.nodes[index as usize] = node;
        index
    }

    /// Hangs `new` where `old` hangs.
    fn replace(&mut self, old: u32, new: u32) {
        let parent = self.node(old).parent;
        self.nodes[new as usize].parent = parent;
        match self.nodes.get_mut(parent as usize) {
            Some(Node { children, .. }) => children[usize::from(children[1] == old)] = new,
            None => self.root = Some(new),
        }
    }

    fn join(&mut self, fork: u32, children: [u32; 2]) {
        let [first, second] = children.map(|child| {
            self.nodes[child as usize].parent = fork;
            *self.node(child)
        });
        let node = &mut self.nodes[fork as usize];
        (node.bounds, node.children) = (first.bounds.joined(second.bounds), children);
        node.height = 1 + first.height.max(second.height);
    }

    /// The children of `fork`, the lower one first. Of two that are as high, it is the one that lies nearer to `other`.
    fn by_height(&self, fork: u32, other: Aabb) -> [u32; 2] {
        let [first, second] = self.node(fork).children;
        let key = |child: u32| (self.node(child).height, area(self.node(child).bounds.joined(other)));
        if key(first) > key(second) { [second, first] } else { [first, second] }
    }

    /// Fits and balances each node from `fork` up.
    fn mend_from(&mut self, mut fork: u32) {
        while fork != NONE {
            let [first, second] = self.node(fork).children;
            let [low, high] = if self.node(first).height > self.node(second).height {
                [second, first]
            } else {
                [first, second]
            };
            if self.node(high).height > self.node(low).height + 1 {
                let [inner, outer] = self.by_height(high, self.node(low).bounds);
                self.replace(fork, high);
                self.join(fork, [low, inner]);
                self.join(high, [fork, outer]);
                fork = high;
            } else {
                self.join(fork, [low, high]);
            }
            fork = self.node(fork).parent;
        }
    }
}
