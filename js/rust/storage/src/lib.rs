//! Snapshots in the format that postcard gives them in Rust. A game that neither saves nor sends any need not load this.

use surefoot_core::{Error, Snapshot};
use surefoot_host::{Image, Slots, answer};

type Bytes = Vec<u8>;

#[unsafe(no_mangle)]
extern "C" fn encode(image: Box<Image>) -> u32 {
    answer(Ok(postcard::to_allocvec(&image.snapshot()).unwrap_or_default()), Slots::put_box)
}

#[unsafe(no_mangle)]
extern "C" fn decode(bytes: Box<Bytes>) -> u32 {
    let cut_short = Error::InvalidValue {
        name: "the length of the snapshot's bytes",
        value: bytes.len() as f32,
        allowed: "that of a whole snapshot: are they cut short, or something else?",
    };
    let snapshot = postcard::from_bytes::<Snapshot>(&bytes).or(Err(cut_short));
    answer(snapshot.and_then(|snapshot| snapshot.validate().map(|()| Image::of(snapshot))), Slots::put_box)
}

#[unsafe(no_mangle)]
extern "C" fn matches(first: Box<Image>, second: Box<Image>, tolerance: f32) -> u32 {
    answer(Ok(first.snapshot().matches(&second.snapshot(), tolerance)), Slots::put)
}
