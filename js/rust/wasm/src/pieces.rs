//! The shapes that a backend hands over. `src/rapier/shapes.ts` has the same layouts.

use std::cell::RefCell;
use std::rc::Rc;

use surefoot_core::{Result, Vector};
use surefoot_geometry::{Heightfield, Mesh, Piece, Region, Shape, Solid, TriangleMesh, Voxels};
use surefoot_host::{Numbers, Slots, answer};

use crate::track::get_pose;

type Parts = dyn Fn(&Region, &mut dyn FnMut(Solid<'_>));

/// A shape that is too large to be handed over for each cast. The backend keeps it for as long as it offers it.
pub enum Stored {
    Hull(Vec<Vector>),
    Mesh(Box<dyn Mesh>),
    Voxels(Rc<RefCell<Voxels>>, Box<Parts>),
}

type Bytes = Vec<u8>;

/// Stores `data`, which is numbers of four bytes. The buffer has its kind, whether it is one-sided, its size or its scale, and
/// the number of a heightfield's points along Z.
#[unsafe(no_mangle)]
extern "C" fn shape_new(data: Box<Bytes>) -> u32 {
    answer(store(data.as_chunks().0, &mut Slots::default()), Slots::put_box)
}

fn store(numbers: &[[u8; 4]], slots: &mut Slots) -> Result<Stored> {
    let (kind, is_one_sided, size): (u8, bool, Vector) = (slots.get(), slots.get(), slots.get());
    let (triples, point) =
        (numbers.as_chunks::<3>().0, |point: &[[u8; 4]; 3]| Vector::from(point.map(f32::from_le_bytes)));
    Ok(match kind {
        0 => Stored::Hull(triples.iter().map(point).collect()),
        1 => {
            let triangles = triples.as_chunks().0.iter().map(|corners| corners.each_ref().map(point));
            Stored::Mesh(Box::new(TriangleMesh::new(triangles).with_one_side(is_one_sided)))
        }
        2 => {
            let heights = numbers.iter().copied().map(f32::from_le_bytes).collect();
            Stored::Mesh(Box::new(
                Heightfield::new(heights, slots.number() as usize, size)?.with_one_side(is_one_sided),
            ))
        }
        _ => {
            let voxels = Rc::new(RefCell::new(Voxels::new(
                size,
                triples.iter().map(|cell| cell.map(i32::from_le_bytes)),
            )));
            Stored::Voxels(
                voxels.clone(),
                Box::new(move |region, visit| voxels.borrow().for_each(region, visit)),
            )
        }
    })
}

/// The buffer has the cell, and whether it is filled.
#[unsafe(no_mangle)]
extern "C" fn set_voxel(stored: &Stored) {
    let slots = &mut Slots::default();
    if let Stored::Voxels(voxels, _) = stored {
        voxels.borrow_mut().set([(); 3].map(|()| slots.number() as i32), slots.get());
    }
}

#[unsafe(no_mangle)]
extern "C" fn shape_free(_: Box<Stored>) {}

/// Adds the piece that is in the buffer, for the backend that is gathering.
#[unsafe(no_mangle)]
extern "C" fn offer(pieces: &mut Vec<Piece<'static>>, stored: Option<&'static Stored>) {
    let slots = &mut Slots::default();
    let mut piece = Piece::lent(slots.get());
    (piece.body, piece.is_scenery, piece.is_sensor, piece.mark) =
        (slots.get(), slots.get(), !slots.get::<bool>(), slots.get());
    let pose = get_pose(slots);
    let (kind, size, mut margin): (u8, Vector, f32) = (slots.get(), slots.get(), slots.get());
    piece.shape = Some(match (stored, kind) {
        (Some(Stored::Hull(points)), _) => Shape::Hull(points),
        (Some(Stored::Mesh(mesh)), _) => Shape::Mesh(&**mesh),
        (Some(Stored::Voxels(_, parts)), _) => Shape::Compound(&**parts),
        (None, 0) => Shape::cuboid(size),
        (None, 1) => Shape::Capsule { ends: [-size, size], radius: std::mem::take(&mut margin) },
        (None, 2) => Shape::HalfSpace(size),
        (None, 3) => Shape::Cylinder { radius: size.x, half_height: size.y },
        (None, _) => Shape::Cone { radius: size.x, half_height: size.y },
    });
    pieces.push(piece.with_pose(pose).with_margin(margin));
}
