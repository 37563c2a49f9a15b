//! The buffer of numbers, the buffers of bytes, and how an error crosses.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use surefoot_boundary::{EventRecord, Numbers};
use surefoot_core::{Error, Events, Result};

/// Room for the longest list of contacts. There is one thread: the atomics are only what lets a static be written.
static NUMBERS: [AtomicU64; 2048] = [const { AtomicU64::new(0) }; 2048];

#[unsafe(no_mangle)]
extern "C" fn slots() -> *const AtomicU64 {
    NUMBERS.as_ptr()
}

#[unsafe(no_mangle)]
extern "C" fn bytes_new(length: usize) -> Box<Bytes> {
    Box::new(vec![0; length])
}

#[unsafe(no_mangle)]
extern "C" fn bytes_data(bytes: &mut Bytes) -> *mut u8 {
    bytes.as_mut_ptr()
}

#[unsafe(no_mangle)]
extern "C" fn bytes_length(bytes: &Bytes) -> usize {
    bytes.len()
}

#[unsafe(no_mangle)]
extern "C" fn bytes_free(_: Box<Bytes>) {}

/// JavaScript holds it by its address.
type Bytes = Vec<u8>;

/// A place in the buffer, which starts at its beginning.
#[derive(Default)]
pub struct Slots(usize);

impl Numbers for Slots {
    fn number(&mut self) -> f64 {
        self.0 += 1;
        f64::from_bits(NUMBERS[(self.0 - 1) % NUMBERS.len()].load(Relaxed))
    }

    fn put_number(&mut self, number: f64) -> &mut Self {
        NUMBERS[self.0 % NUMBERS.len()].store(number.to_bits(), Relaxed);
        self.0 += 1;
        self
    }
}

impl Slots {
    /// How many numbers have been read or written.
    pub fn count(&self) -> usize {
        self.0
    }

    /// Their number, and then each.
    pub fn put_events(&mut self, events: &Events) -> &mut Self {
        self.put_number(events.iter().count() as f64);
        EventRecord::all(events).fold(self, Self::put)
    }

    /// Hands `value` over to JavaScript, which gives it back to a function that takes the box.
    pub fn put_box<T>(&mut self, value: T) -> &mut Self {
        self.put_number(Box::into_raw(Box::new(value)).expose_provenance() as f64)
    }

    /// `text` has to outlive the call or the return.
    pub fn put_text(&mut self, text: &str) -> &mut Self {
        self.put_number(text.as_ptr().expose_provenance() as f64).put_number(text.len() as f64)
    }
}

/// Leaves what `write` makes of a good result in the buffer and returns 0, or does so with the error and returns its
/// kind. `src/error.ts` puts that into words, which saves the module the code that prints numbers.
pub fn answer<T>(result: Result<T>, write: impl FnOnce(&mut Slots, T) -> &mut Slots) -> u32 {
    match result {
        Ok(value) => {
            write(&mut Slots::default(), value);
            0
        }
        Err(error) => refuse(error),
    }
}

fn refuse(error: Error) -> u32 {
    let (kind, value, texts) = match error {
        Error::InvalidValue { name, value, allowed } => (1, value.into(), [name, allowed]),
        Error::UnknownBody(body) => (2, body.0 as f64, [""; 2]),
        Error::Unsupported(method) => (3, 0.0, [method, ""]),
        Error::Backend(method) => (4, 0.0, [method, ""]),
        Error::NoRoom => (5, 0.0, [""; 2]),
        Error::Refused(why) => (6, 0.0, [why, ""]),
        _ => (7, 0.0, [""; 2]),
    };
    Slots::default().put_number(value).put_text(texts[0]).put_text(texts[1]);
    kind
}
