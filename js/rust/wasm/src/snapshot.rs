//! Snapshots as bytes, in the format that postcard gives them in Rust.

use surefoot_core::*;
use surefoot_host::{Slots, answer};

use crate::done;
use crate::world::World;

type Bytes = Vec<u8>;

fn read(bytes: &[u8]) -> Result<Snapshot> {
    let (name, allowed) = (
        "the length of the snapshot's bytes",
        "that of a whole snapshot: are they cut short, or something else?",
    );
    postcard::from_bytes(bytes).or(Err(Error::InvalidValue { name, value: bytes.len() as f32, allowed }))
}

#[unsafe(no_mangle)]
extern "C" fn snapshot(character: &Character, world: World) -> u32 {
    let bytes =
        character.snapshot(&world).map(|snapshot| postcard::to_allocvec(&snapshot).unwrap_or_default());
    answer(bytes, Slots::put_box)
}

#[unsafe(no_mangle)]
extern "C" fn restore(character: &mut Character, mut world: World, bytes: Box<Bytes>) -> u32 {
    done(read(&bytes).and_then(|snapshot| character.restore(&mut world, &snapshot)))
}

#[unsafe(no_mangle)]
extern "C" fn snapshots_match(first: Box<Bytes>, second: Box<Bytes>, tolerance: f32) -> u32 {
    answer(read(&first).and_then(|first| Ok(first.matches(&read(&second)?, tolerance))), Slots::put)
}
