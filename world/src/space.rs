//! Finds what is near. Each thing has a loose box in a tree, which only changes when the thing leaves it, and each character keeps
//! a list of what overlaps its own. So most casts walk down no tree.

use alloc::vec::Vec;

use arrayvec::ArrayVec;
use surefoot_geometry::Aabb;

use crate::tree::Tree;

/// A search for more things than this walks down the tree once for each so many.
const BATCH: usize = 128;

#[derive(Clone, Debug, Default)]
struct Proxy {
    /// Nothing, while the slot is free.
    leaf: Option<u32>,
    loose: Aabb,
    /// For a character: all slots whose loose boxes overlap its own, in order, and some that once did.
    near: Option<Vec<u32>>,
    /// How many of those may be of the second kind.
    stale: usize,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Space {
    tree: Tree,
    /// By slot. These are read for each neighbour in each tick, and so lie side by side.
    bounds: Vec<Aabb>,
    proxies: Vec<Proxy>,
    scratch: Vec<u32>,
}

/// It overlaps nothing.
const NOWHERE: Aabb = Aabb { min: Aabb::EVERYWHERE.max, max: Aabb::EVERYWHERE.min };

impl Space {
    #[inline]
    pub fn bounds(&self, slot: u32) -> &Aabb {
        &self.bounds[slot as usize]
    }

    /// Notes the `bounds` of a thing. Its casts mostly stay within `reach` of those, and it is given room to `roam` by so much.
    #[inline]
    pub fn put(&mut self, slot: u32, bounds: Aabb, reach: Option<f32>, roam: f32) {
        let (index, needed) = (slot as usize, bounds.grown(reach.unwrap_or(0.0)));
        if !self.proxies.get(index).is_some_and(|proxy| proxy.leaf.is_some() && proxy.loose.contains(&needed))
        {
            self.insert(slot, needed.grown(roam), reach.is_some());
        }
        self.bounds[index] = bounds;
    }

    #[inline(never)]
    fn insert(&mut self, slot: u32, loose: Aabb, keeps_list: bool) {
        let (index, count) = (slot as usize, self.proxies.len().max(slot as usize + 1));
        self.proxies.resize_with(count, Proxy::default);
        self.bounds.resize(count, NOWHERE);
        if let Some(leaf) = self.proxies[index].leaf {
            self.tree.remove(leaf);
        }
        let mut near = core::mem::take(&mut self.scratch);
        near.clear();
        self.tree.for_each(&loose, |other| near.push(other));
        let leaf = Some(self.tree.insert(loose, slot));
        (self.proxies[index].leaf, self.proxies[index].loose) = (leaf, loose);
        near.iter().for_each(|&other| self.tell(other, slot));
        if keeps_list {
            near.sort_unstable();
            let proxy = &mut self.proxies[index];
            proxy.near.get_or_insert_default().clone_from(&near);
            proxy.stale = 0;
        }
        self.scratch = near;
    }

    /// Adds `newcomer` to the list of `slot`, if that has one.
    fn tell(&mut self, slot: u32, newcomer: u32) {
        let Proxy { near: Some(near), stale, loose, .. } = &mut self.proxies[slot as usize] else { return };
        let Err(place) = near.binary_search(&newcomer) else { return };
        near.insert(place, newcomer);
        *stale += 1;
        if 2 * *stale > near.len() {
            let (loose, mut near) = (*loose, core::mem::take(near));
            near.retain(|&other| self.proxies[other as usize].loose.overlaps(&loose));
            (self.proxies[slot as usize].near, self.proxies[slot as usize].stale) = (Some(near), 0);
        }
    }

    pub fn remove(&mut self, slot: u32) {
        let proxy = core::mem::replace(
            &mut self.proxies[slot as usize],
            Proxy { loose: NOWHERE, ..Proxy::default() },
        );
        proxy.leaf.into_iter().for_each(|leaf| self.tree.remove(leaf));
        self.bounds[slot as usize] = NOWHERE;
    }

    /// Calls `found` with each slot but `asker` that overlaps `bounds`, from the lowest up.
    #[inline]
    pub fn for_each(&self, bounds: &Aabb, asker: Option<u32>, mut found: impl FnMut(u32)) {
        match asker.map(|slot| &self.proxies[slot as usize]) {
            Some(Proxy { near: Some(near), loose, .. }) if loose.contains(bounds) => {
                near.iter().filter(|&&slot| self.bounds(slot).overlaps(bounds)).for_each(|&slot| found(slot));
            }
            _ => self.search(bounds, asker, &mut found),
        }
    }

    #[inline(never)]
    fn search(&self, bounds: &Aabb, asker: Option<u32>, found: &mut dyn FnMut(u32)) {
        let mut from = 0;
        loop {
            let mut lowest = ArrayVec::<u32, BATCH>::new();
            self.tree.for_each(bounds, |slot| {
                if slot >= from && Some(slot) != asker && self.bounds(slot).overlaps(bounds) {
                    let place = lowest.partition_point(|&other| other < slot);
                    if place < BATCH {
                        lowest.truncate(BATCH - 1);
                        lowest.insert(place, slot);
                    }
                }
            });
            lowest.iter().for_each(|&slot| found(slot));
            match lowest.last() {
                Some(last) if lowest.is_full() => from = last + 1,
                _ => return,
            }
        }
    }
}
