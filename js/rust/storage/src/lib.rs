//! Snapshots in the format that postcard gives them in Rust. A game that neither saves nor sends any need not load this.

use std::cell::RefCell;

use surefoot_core::{BodyId, ColliderId, CompactSnapshot, Error, Result, Snapshot, Vector};
use surefoot_host::{Image, Numbers, Slots, answer};

type Bytes = Vec<u8>;

#[unsafe(no_mangle)]
extern "C" fn encode(image: Box<Image>) -> u32 {
    answer(Ok(postcard::to_allocvec(&image.snapshot()).unwrap_or_default()), Slots::put_box)
}

#[unsafe(no_mangle)]
extern "C" fn decode(bytes: Box<Bytes>) -> u32 {
    opened(postcard::from_bytes(&bytes).or(cut_short(&bytes)))
}

#[unsafe(no_mangle)]
extern "C" fn encode_compact(image: Box<Image>) -> u32 {
    let snapshot = image.snapshot();
    let bytes = postcard::to_allocvec(&snapshot.compact()).unwrap_or_default();
    answer(Ok(bytes), |slots, bytes| slots.put(snapshot.position).put(snapshot.velocity).put_box(bytes))
}

/// The buffer has the body's position and velocity.
#[unsafe(no_mangle)]
extern "C" fn decode_compact(bytes: Box<Bytes>) -> u32 {
    let slots = &mut Slots::default();
    let compact = postcard::from_bytes::<CompactSnapshot>(&bytes).or(cut_short(&bytes));
    opened(compact.map(|compact| compact.expand(slots.get::<Vector>(), slots.get::<Vector>())))
}

fn cut_short<T>(bytes: &[u8]) -> Result<T> {
    Err(Error::InvalidValue {
        name: "the length of the snapshot's bytes",
        value: bytes.len() as f32,
        allowed: "that of a whole snapshot: are they cut short, or something else?",
    })
}

fn opened(snapshot: Result<Snapshot>) -> u32 {
    answer(snapshot.and_then(|snapshot| snapshot.validate().map(|()| Image::of(snapshot))), Slots::put_box)
}

/// Answers with the number of the ids in a snapshot, and then with whether each is a body's, and its value.
#[unsafe(no_mangle)]
extern "C" fn list_ids(image: Box<Image>) {
    let ids = RefCell::new(Vec::new());
    let note = |is_body, id| {
        ids.borrow_mut().push((is_body, id));
        id
    };
    let _ = image.snapshot().map_ids(|id| BodyId(note(true, id.0)), |id| ColliderId(note(false, id.0)));
    let (slots, ids) = (&mut Slots::default(), ids.into_inner());
    slots.put_number(ids.len() as f64);
    for (is_body, id) in ids {
        slots.put(is_body).put_number(id as f64);
    }
}

/// The buffer has a new value for each of those.
#[unsafe(no_mangle)]
extern "C" fn replace_ids(image: Box<Image>) -> u32 {
    let slots = RefCell::new(Slots::default());
    let mapped = image.snapshot().map_ids(|_| slots.borrow_mut().get(), |_| slots.borrow_mut().get());
    answer(Ok(Image::of(mapped)), Slots::put_box)
}

#[unsafe(no_mangle)]
extern "C" fn matches(first: Box<Image>, second: Box<Image>, tolerance: f32) -> u32 {
    answer(Ok(first.snapshot().matches(&second.snapshot(), tolerance)), Slots::put)
}
