//! Reads a list of numbers in order.

use surefoot_core::Vector;

pub struct Reader<'a>(pub std::slice::Iter<'a, f64>);

impl Reader<'_> {
    /// The next number. One that is missing is NaN, which the core refuses by name.
    pub fn exact(&mut self) -> f64 {
        self.0.next().copied().unwrap_or(f64::NAN)
    }

    pub fn number(&mut self) -> f32 {
        self.exact() as f32
    }

    pub fn flag(&mut self) -> bool {
        self.exact() == 1.0
    }

    pub fn vector(&mut self) -> Vector {
        Vector::new(self.number(), self.number(), self.number())
    }

    /// A flag, and then a vector that counts only if it is set.
    pub fn optional_vector(&mut self) -> Option<Vector> {
        let (is_there, vector) = (self.flag(), self.vector());
        is_there.then_some(vector)
    }
}

pub fn vector(numbers: &[f64]) -> Vector {
    Reader(numbers.iter()).vector()
}

pub fn flatten(vectors: &[Vector], rest: &[f64]) -> Vec<f64> {
    vectors.iter().flatten().map(|&part| f64::from(part)).chain(rest.iter().copied()).collect()
}

/// The place of `value` in `all`, or -1.
pub fn index_in<T: PartialEq>(all: &[T], value: T) -> f64 {
    all.iter().position(|known| *known == value).map_or(-1.0, |index| index as f64)
}
