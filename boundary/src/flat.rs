//! Each type as a row of numbers.

use surefoot_core::*;

use crate::*;

/// A place in a row of numbers.
pub trait Numbers: Sized {
    /// Reads the next.
    fn number(&mut self) -> f64;

    /// Writes the next.
    fn put_number(&mut self, number: f64) -> &mut Self;

    /// Reads the next value.
    fn get<T: Flat>(&mut self) -> T {
        T::read(self)
    }

    /// Writes `value`.
    fn put<T: Flat>(&mut self, value: T) -> &mut Self {
        value.write(self);
        self
    }

    /// Writes the number of `values`, and then each.
    fn put_list<T: Flat + Copy>(&mut self, values: &[T]) -> &mut Self {
        values.iter().fold(self.put_number(values.len() as f64), |row, &value| row.put(value))
    }
}

/// A value that can lie in a row of numbers. Any numbers make some value.
pub trait Flat: Sized {
    /// Reads one.
    fn read(row: &mut impl Numbers) -> Self;

    /// Writes it.
    fn write(self, row: &mut impl Numbers);

    /// Reads over it, which keeps the fields that do not cross.
    fn fill(&mut self, row: &mut impl Numbers) {
        *self = row.get();
    }
}

macro_rules! numbers {
    ($($type:ty: |$number:ident| $read:expr, |$value:ident| $write:expr;)*) => {$(
        impl Flat for $type {
            fn read(row: &mut impl Numbers) -> Self {
                let $number = row.number();
                $read
            }

            fn write(self, row: &mut impl Numbers) {
                let $value = self;
                row.put_number($write);
            }
        }
    )*};
}

numbers! {
    f32: |number| number as f32, |value| value.into();
    u8: |number| number as u8, |value| value.into();
    bool: |number| number == 1.0, |value| value.into();
    BodyId: |number| BodyId(number as u64), |id| id.0 as f64;
    ColliderId: |number| ColliderId(number as u64), |id| id.0 as f64;
}

macro_rules! flat_enums {
    ($($(#[$doc:meta])* $type:ident $variants:tt)*) => {
        numbers! {$(
            $type: |number| $type::ALL.get(number as usize).copied().unwrap_or($type::ALL[0]), |value| value.code() as f64;
        )*}
    };
}

enums!(flat_enums);

impl Flat for Vector {
    fn read(row: &mut impl Numbers) -> Self {
        Self::new(row.get(), row.get(), row.get())
    }

    fn write(self, row: &mut impl Numbers) {
        row.put(self.x).put(self.y).put(self.z);
    }
}

impl Flat for Rotation {
    fn read(row: &mut impl Numbers) -> Self {
        Self::new_unchecked([(); 4].map(|()| row.get()).into())
    }

    fn write(self, row: &mut impl Numbers) {
        row.put(self.i).put(self.j).put(self.k).put(self.w);
    }
}

/// A flag, and then the value only if that is set.
impl<T: Flat> Flat for Option<T> {
    fn read(row: &mut impl Numbers) -> Self {
        row.get::<bool>().then(|| row.get())
    }

    fn write(self, row: &mut impl Numbers) {
        row.put(self.is_some());
        self.into_iter().for_each(|value| value.write(row));
    }
}

macro_rules! flat_structs {
    ($(
        $(#[$doc:meta])* $growth:ident $name:ident = $blank:expr, needs $needs:tt
        { $($(#[$field_doc:meta])* $field:ident $(in $parent:ident)? $(as $alias:ident)?: $type:ty,)* }
    )*) => {$(
        impl Flat for $name {
            fn read(row: &mut impl Numbers) -> Self {
                let mut value = $blank;
                value.fill(row);
                value
            }

            fn write(self, row: &mut impl Numbers) {
                $(row.put(self.$($parent.)?$field);)*
            }

            fn fill(&mut self, row: &mut impl Numbers) {
                $(self.$($parent.)?$field = row.get();)*
            }
        }
    )*};
}

structs!(flat_structs);
