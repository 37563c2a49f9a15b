//! A value for each character, found by the index of its body.

use rapier3d::prelude::RigidBodyHandle;

#[derive(Clone, Debug)]
pub(crate) struct Slots<T> {
    /// By the index of a body, its place in `values`. Most bodies have none.
    places: Vec<u32>,
    values: Vec<T>,
}

impl<T> Default for Slots<T> {
    fn default() -> Self {
        Self { places: Vec::new(), values: Vec::new() }
    }
}

fn index(body: RigidBodyHandle) -> usize {
    body.into_raw_parts().0 as usize
}

impl<T: Default> Slots<T> {
    #[inline]
    pub fn get(&self, body: RigidBodyHandle) -> Option<&T> {
        self.values.get(*self.places.get(index(body))? as usize)
    }

    #[inline]
    pub fn entry(&mut self, body: RigidBodyHandle) -> &mut T {
        if self.get(body).is_none() {
            self.add(index(body));
        }
        &mut self.values[self.places[index(body)] as usize]
    }

    #[cold]
    fn add(&mut self, index: usize) {
        self.places.resize(self.places.len().max(index + 1), u32::MAX);
        self.places[index] = self.values.len() as u32;
        self.values.push(T::default());
    }

    pub fn forget(&mut self, body: RigidBodyHandle) {
        if self.get(body).is_some() {
            *self.entry(body) = T::default();
        }
    }
}
