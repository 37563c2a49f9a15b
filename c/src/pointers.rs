//! The pointers that C hands in. Each is null, or valid for the length of the call: that much is the caller's promise.

use std::ffi::{CStr, c_char, c_void};

use crate::declare::CType;
use crate::header::Header;
use crate::status::{Outcome, Status, fail};

/// `const T *`
#[repr(transparent)]
pub(crate) struct In<T>(*const T);

/// `T *`
#[repr(transparent)]
pub(crate) struct Out<T>(*mut T);

macro_rules! pointers {
    ($($name:ident $format:literal)*) => {$(
        impl<T> Clone for $name<T> {
            fn clone(&self) -> Self {
                *self
            }
        }

        impl<T> Copy for $name<T> {}

        impl<T> Default for $name<T> {
            fn default() -> Self {
                Self(std::ptr::null_mut())
            }
        }

        impl<T: Pointee> CType for $name<T> {
            fn name(header: &mut Header) -> String {
                format!($format, T::pointee(header)).replace("* *", "**")
            }
        }
    )*};
}

pointers!(In "const {} *" Out "{} *");

/// A type that C can point to. It need not know its layout.
pub(crate) trait Pointee {
    fn pointee(header: &mut Header) -> String;
}

impl<T: CType> Pointee for T {
    fn pointee(header: &mut Header) -> String {
        T::name(header)
    }
}

/// Gives C a name for a type whose layout it does not know.
macro_rules! opaque {
    ($type:ty, $name:literal, $about:literal) => {
        impl $crate::pointers::Pointee for $type {
            fn pointee(header: &mut $crate::header::Header) -> String {
                header.plain($name, $about, "typedef struct @ @;")
            }
        }
    };
}

pub(crate) use opaque;

#[cold]
fn null<T>(name: &str) -> Outcome<T> {
    fail(Status::Null, format!("`{name}` is null"))
}

/// How many bytes the caller's `T` has.
#[inline]
fn size_at<T: CType>(pointer: *const T, name: &str) -> Outcome<usize> {
    if pointer.is_null() {
        return null(name);
    }
    // SAFETY: a struct that grows starts with its size.
    let told = T::GROWS.then(|| unsafe { pointer.cast::<u32>().read_unaligned() });
    let size = told.map_or(size_of::<T>(), |size| size as usize);
    if !T::GROWS || ((8..=size_of::<T>()).contains(&size) && size.is_multiple_of(align_of::<T>())) {
        return Ok(size);
    }
    let (allowed, advice) = (
        size_of::<T>(),
        "start the struct from its initialiser, and use no header that is newer than the library",
    );
    fail(
        Status::WrongSize,
        format!(
            "the size of `{name}` is {size}, but must be {allowed} or that of an earlier release: {advice}"
        ),
    )
}

impl<T> In<T> {
    pub fn to(value: &T) -> Self {
        Self(value)
    }

    pub fn to_all(values: &[T]) -> Self {
        Self(values.as_ptr())
    }

    pub fn cast<U>(self) -> In<U> {
        In(self.0.cast())
    }

    pub fn is_null(self) -> bool {
        self.0.is_null()
    }

    /// What it points to, which has to be something that this library has made.
    pub fn own<'a>(self, name: &str) -> Outcome<&'a T> {
        // SAFETY: the caller's promise.
        unsafe { self.0.as_ref() }.map_or_else(|| null(name), Ok)
    }

    /// `count` values that do not grow. With none, it may be null.
    pub fn slice<'a>(self, name: &str, count: usize) -> Outcome<&'a [T]> {
        match count {
            0 => Ok(&[]),
            _ if self.0.is_null() => null(name),
            _ if count > u32::MAX as usize || !self.0.is_aligned() => fail(
                Status::WrongSize,
                format!("`{name}` has {count} items, but must have under 2^32, and be aligned"),
            ),
            // SAFETY: the caller's promise.
            _ => Ok(unsafe { std::slice::from_raw_parts(self.0, count) }),
        }
    }
}

impl<T: CType + Default> In<T> {
    /// The fields that the caller's struct lacks keep their defaults.
    #[inline]
    pub fn get(self, name: &str) -> Outcome<T> {
        self.get_at(name, 0)
    }

    /// An item of an array.
    #[inline]
    pub fn get_at(self, name: &str, index: usize) -> Outcome<T> {
        let size = size_at(self.0, name)?;
        let item = self.0.wrapping_byte_add(index.wrapping_mul(size));
        if size == size_of::<T>() {
            // SAFETY: the caller has a whole one there, and any bits are a value of a `CType`.
            return Ok(unsafe { item.read_unaligned() });
        }
        let mut value = T::default();
        // SAFETY: the caller has so many bytes of one, which end between two fields.
        unsafe { std::ptr::copy_nonoverlapping(item.cast::<u8>(), (&raw mut value).cast(), size) };
        Ok(value)
    }
}

/// An [`Out`] that has been checked, before the call changes anything.
pub(crate) struct Place<T>(*mut T, usize);

impl<T> Out<T> {
    pub fn to(value: &mut T) -> Self {
        Self(value)
    }

    pub fn to_new(value: T) -> Self {
        Self(Box::into_raw(Box::new(value)))
    }

    pub fn read_only(self) -> In<T> {
        In(self.0)
    }

    /// What it points to, which has to be something that this library has lent to a callback.
    pub fn own<'a>(self, name: &str) -> Outcome<&'a mut T> {
        // SAFETY: the caller's promise.
        unsafe { self.0.as_mut() }.map_or_else(|| null(name), Ok)
    }

    /// Frees what [`to_new`](Self::to_new) has made.
    ///
    /// # Safety
    /// Nothing may use it now or later.
    pub unsafe fn free(self) {
        // SAFETY: the caller's promise.
        drop(unsafe { Box::from_raw(self.0) });
    }
}

impl<T: CType> Out<T> {
    #[inline]
    pub fn place(self, name: &str) -> Outcome<Place<T>> {
        Ok(Place(self.0, size_at(self.0, name)?))
    }
}

impl<T: CType> Place<T> {
    #[inline]
    pub fn put(&self, value: T) {
        self.put_at(0, value);
    }

    /// Writes an item of an array, as far as the caller's struct has the fields.
    #[inline]
    pub fn put_at(&self, index: usize, mut value: T) {
        // SAFETY: a struct that grows starts with its size, and the caller has room for so many bytes.
        unsafe {
            if T::GROWS {
                (&raw mut value).cast::<u32>().write(self.1 as u32);
            }
            let item = self.0.wrapping_byte_add(index.wrapping_mul(self.1));
            std::ptr::copy_nonoverlapping((&raw const value).cast::<u8>(), item.cast(), self.1);
        }
    }
}

/// Hands over `bytes` in a buffer of the caller's. Without a buffer, it only tells their `length`.
pub(crate) fn put_bytes<T>(bytes: &[u8], buffer: Out<T>, capacity: usize, length: Out<usize>) -> Outcome {
    length.place("length")?.put(bytes.len());
    if buffer.0.is_null() {
        return Ok(());
    }
    if capacity < bytes.len() {
        return fail(
            Status::WrongSize,
            format!("the buffer's capacity is {capacity}, but must be at least {}", bytes.len()),
        );
    }
    // SAFETY: the caller has room for them.
    unsafe { std::ptr::copy_nonoverlapping(bytes.as_ptr(), buffer.0.cast(), bytes.len()) };
    Ok(())
}

/// `void *`, which only the game looks into.
#[repr(transparent)]
#[derive(Clone, Copy, Default)]
pub(crate) struct User(pub *mut c_void);

// SAFETY: it is only handed back, and the header says on which threads.
unsafe impl Send for User {}
// SAFETY: likewise.
unsafe impl Sync for User {}

impl CType for User {
    fn name(_: &mut Header) -> String {
        "void *".into()
    }
}

/// `char`
#[repr(transparent)]
#[derive(Clone, Copy)]
pub(crate) struct Char(c_char);

impl CType for Char {
    fn name(_: &mut Header) -> String {
        "char".into()
    }
}

pub(crate) type Text = In<Char>;

impl Text {
    pub fn of(text: &CStr) -> Self {
        Self(text.as_ptr().cast())
    }

    pub fn text<'a>(self, name: &str) -> Outcome<&'a str> {
        self.own(name)?;
        // SAFETY: the caller's promise, which for a text is that it ends in a zero.
        let text = unsafe { CStr::from_ptr(self.0.cast()) };
        text.to_str().or_else(|error| fail(Status::InvalidValue, format!("`{name}` must be UTF-8: {error}")))
    }
}
