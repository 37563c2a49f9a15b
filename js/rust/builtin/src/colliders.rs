//! Makes colliders. `src/builtin/collider.ts` has the same layouts.

use surefoot_core::{Mark, Vector};
use surefoot_host::{Numbers, Slots};
use surefoot_world::Collider;

use crate::{get_layers, get_rotation};

type Bytes = Vec<u8>;

fn triples<T>(bytes: &[u8], read: fn([u8; 4]) -> T) -> Vec<[T; 3]> {
    bytes.as_chunks().0.as_chunks().0.iter().map(|triple| triple.map(read)).collect()
}

/// `first` and `second` are numbers of four bytes. The buffer has the kind of shape, three measures, and then all else.
#[unsafe(no_mangle)]
extern "C" fn collider_new(first: Box<Bytes>, second: Box<Bytes>) -> Box<Collider> {
    let slots = &mut Slots::default();
    let (kind, size): (u8, Vector) = (slots.get(), slots.get());
    let (points, corners) = (|| triples(&first, f32::from_le_bytes), || triples(&second, u32::from_le_bytes));
    let shape = match kind {
        0 => Collider::cuboid(size),
        1 => Collider::capsule(size.x, size.y),
        2 => Collider::cylinder(size.x, size.y),
        3 => Collider::hull(&points()),
        4 => Collider::mesh(&points(), &corners()),
        5 => Collider::one_sided_mesh(&points(), &corners()),
        6 => {
            let heights = first.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect();
            Collider::heightfield(heights, size.y as usize, [size.x, size.z])
        }
        7 => Collider::voxels(size, &triples(&first, i32::from_le_bytes)),
        _ => {
            let addresses = first.as_chunks().0.iter().map(|&bytes| u32::from_le_bytes(bytes) as usize);
            // SAFETY: each is an address that this function has returned, which JavaScript gives up.
            let part = |address| *unsafe {
                Box::<Collider>::from_raw(std::ptr::with_exposed_provenance_mut(address))
            };
            Collider::compound(addresses.map(part).collect::<Vec<_>>())
        }
    };
    let placed = shape.at(slots.get::<Vector>()).with_rotation(get_rotation(slots)).with_margin(slots.get());
    let collider = placed.with_layers(get_layers(slots));
    let collider = slots.get::<Option<Mark>>().into_iter().fold(collider, Collider::with_mark);
    let collider = if slots.get() { collider.trigger() } else { collider };
    Box::new(if slots.get() { collider.kinematic() } else { collider })
}
