//! What a scene does at set times.

use std::ops::{Deref, DerefMut};

use serde::Deserialize;

use super::script::{Cue, Kick, Order};
use crate::Motion;

pub(crate) trait Timed {
    fn time(&self) -> f64;
}

macro_rules! timed {
    ($($type:ty => $($field:tt).+),*) => {$(
        impl Timed for $type {
            fn time(&self) -> f64 {
                self.$($field).+
            }
        }
    )*};
}

impl Timed for f64 {
    fn time(&self) -> f64 {
        *self
    }
}

timed!(Cue => from, Kick => at, Order => at, (Motion, usize) => 0.from);

/// Entries in the order of their times, however a file lists them.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(from = "Vec<T>")]
pub(crate) struct Timeline<T: Timed>(Vec<T>);

impl<T: Timed> Timeline<T> {
    /// How many have a time that `has_come`.
    pub fn count(&self, has_come: impl Fn(f64) -> bool) -> usize {
        self.partition_point(|entry| has_come(entry.time()))
    }
}

impl<T: Timed> From<Vec<T>> for Timeline<T> {
    fn from(mut entries: Vec<T>) -> Self {
        entries.sort_by(|a, b| a.time().total_cmp(&b.time()));
        Self(entries)
    }
}

impl<T: Timed> Default for Timeline<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Timed> Deref for Timeline<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T: Timed> DerefMut for Timeline<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.0
    }
}
