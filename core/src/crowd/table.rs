//! A map as a sorted list. It is read far more often than it is changed, and is a fraction of a `BTreeMap`'s code in WebAssembly.

use alloc::vec::Vec;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Table<K, V>(Vec<(K, V)>);

impl<K: Ord + Copy, V: Copy> Table<K, V> {
    fn place(&self, key: K) -> Result<usize, usize> {
        self.0.binary_search_by_key(&key, |&(key, _)| key)
    }

    pub fn get(&self, key: K) -> Option<V> {
        self.place(key).ok().map(|place| self.0[place].1)
    }

    /// `None` removes it.
    pub fn set(&mut self, key: K, value: Option<V>) {
        match (self.place(key), value) {
            (Ok(place), Some(value)) => self.0[place].1 = value,
            (Ok(place), None) => _ = self.0.remove(place),
            (Err(place), Some(value)) => self.0.insert(place, (key, value)),
            (Err(_), None) => {}
        }
    }

    pub fn keys(&self) -> impl ExactSizeIterator<Item = K> {
        self.0.iter().map(|&(key, _)| key)
    }

    pub fn retain(&mut self, keeps: impl Fn(K) -> bool) {
        self.0.retain(|&(key, _)| keeps(key));
    }
}
