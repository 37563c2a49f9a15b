//! Rules that hold casts to the shape that the solver uses.

use surefoot_core::{ContactQuery, Sweep};

use super::*;
use crate::{Geometry, Mesh, Prop, Shape};

/// How far off a cast at a plain face may be, in metres.
const EXACT: f32 = 1e-3;

/// A level square whose front is its top, or its underside.
fn sheet(faces_up: bool) -> Mesh {
    let vertices = [[-9.0, -9.0], [9.0, -9.0], [9.0, 9.0], [-9.0, 9.0]].map(|[x, z]| [x, 0.0, z]).into();
    Mesh {
        vertices,
        triangles: if faces_up { vec![[0, 2, 1], [0, 3, 2]] } else { vec![[0, 1, 2], [0, 2, 3]] },
    }
}

/// Checks that rays, sweeps and contacts find a level floor at the height of `point`.
fn floor_is_at(world: World<'_>, what: &str, point: Vector, cause: &str) -> Checked {
    let (above, what) =
        (|height: f32| point + Vector::y() * height, format!("{what}, at {:?}", point.as_slice()));
    let ray = Ray::new(above(2.0), DOWN, 5.0);
    let sweep = Sweep::capsule(ray, 0.4, Vector::y() * 0.6);
    for (kind, hit, distance) in
        [("a ray", world.cast_ray(&ray)?, 2.0), ("a sweep", world.cast_shape(&sweep)?, 1.0)]
    {
        let what = format!("{kind} onto {what}");
        let hit = found(&what, hit, cause)?;
        near(&what, distance, hit.distance, EXACT, cause)?;
        near_vector(&format!("the normal of {what}"), UP, hit.normal, 0.01, cause)?;
        near_vector(&format!("the point of {what}"), point, hit.point, ROUGH, cause)?;
    }
    let contacts = world.find_contacts(&ContactQuery::new(above(1.02), 0.4, Vector::y() * 0.6, 0.05))?;
    let gap = contacts.first().map_or(f32::NAN, |contact| contact.gap);
    near(&format!("the gap to {what}"), 0.02, gap, EXACT, cause)
}

pub(super) fn every_shape_is_exact(world: World<'_>) -> Checked {
    use Geometry::*;
    for (index, geometry) in
        [Hulls, RoundBoxes, Compounds, Voxels, Heightfields, Cylinders].into_iter().enumerate()
    {
        let top = -20.0 * index as f32;
        let mut floor = Prop::cuboid([50.0, 0.5, 50.0], [0.0, top - 0.5, 0.0]);
        geometry.apply(&mut floor);
        match world.add(&floor) {
            Err(surefoot_core::Error::Unsupported(_)) => continue,
            added => added?,
        };
        for step in 0..40 {
            let point = Vector::new(1.137 * step as f32, top, -0.731 * step as f32);
            let cause =
                "does the engine's own cast stop early on a large shape, or answer in a part's frame?";
            floor_is_at(world, &format!("a floor of {geometry:?}"), point, cause)?;
        }
    }
    Ok(())
}

pub(super) fn margins(world: World<'_>) -> Checked {
    world.add(&Prop::new(Shape::WithMargin(Box::new(Shape::Mesh(sheet(true))), 0.1), [0.0; 3]))?;
    floor_is_at(
        world,
        "a mesh with a margin of 0.1 m",
        [1.0, 0.1, 2.0].into(),
        "do casts see the bare shape?",
    )
}

pub(super) fn one_sided_meshes(world: World<'_>) -> Checked {
    world.add(&Prop::new(Shape::OneSidedMesh(sheet(true)), [0.0; 3]))?;
    for height in [0.03, 0.2] {
        world.add(&Prop::new(Shape::OneSidedMesh(sheet(false)), [0.0, height, 0.0]))?;
    }
    let (what, cause) =
        ("a mesh, through the backs of two others", "do casts see both sides of every triangle?");
    floor_is_at(world, what, [1.0, 0.0, 2.0].into(), cause)
}
