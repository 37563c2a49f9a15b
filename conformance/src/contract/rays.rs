//! Rules for rays and what they report.

use surefoot_core::BodyKind;

use super::*;
use crate::{Mesh, Prop, PropKind, Shape};

/// A slab whose top is at `top`, and so thin that wrong extents barely move it.
fn sheet(top: f32) -> Prop {
    Prop::cuboid([5.0, 0.001, 5.0], [0.0, top - 0.001, 0.0])
}

pub(super) fn ray_sees_new_colliders(world: World<'_>) -> Checked {
    let cause = "does your engine update its query structure only during a step?";
    let ray = |x| Ray::new([x, 5.0, 0.0], DOWN, 10.0);
    world.add(&sheet(0.0))?;
    found("a ray at a new floor, before any step", world.cast_ray(&ray(0.0))?, cause)?;
    run(world, 1)?;
    spawn(world, [20.0, 0.0, 0.0])?;
    found("a ray at a capsule that was spawned since the step", world.cast_ray(&ray(20.0))?, cause).map(drop)
}

pub(super) fn ray_distance(world: World<'_>) -> Checked {
    world.add(&sheet(1.0))?;
    let hit = look(world, [0.5, 4.0, 0.25], DOWN)?;
    let is_fraction = (hit.distance - 0.3).abs() < CLOSE;
    let cause = if is_fraction {
        "is it a fraction of the ray? Multiply it by the length"
    } else {
        "is it in other units?"
    };
    near("the distance to a floor 3 m below, on a ray of 10 m", 3.0, hit.distance, CLOSE, cause)?;
    near_vector(
        "the point of that hit",
        [0.5, 1.0, 0.25],
        hit.point,
        CLOSE,
        "is it in the collider's own frame?",
    )?;
    let short = world.cast_ray(&Ray::new([0.0, 4.0, 0.0], DOWN, 2.9))?;
    missed("a ray of 2.9 m at that floor", short, "is `Ray::length` ignored?")
}

pub(super) fn box_size(world: World<'_>) -> Checked {
    world.add(&Prop::cuboid([1.0, 2.0, 3.0], [0.0; 3]))?;
    let cause = "are half and full extents mixed up in `Scenery::add`?";
    near(
        "the top of a box with half extents [1, 2, 3]",
        2.0,
        look(world, [0.0, 8.0, 0.0], DOWN)?.point.y,
        CLOSE,
        cause,
    )?;
    world.add(&Prop::cuboid([1.0, 2.0, 3.0], [20.0, 0.0, 0.0]).turned(EAST, 90.0))?;
    let top = look(world, [20.0, 8.0, 0.0], DOWN)?.point.y;
    near(
        "the top of that box, turned by 90° about X",
        3.0,
        top,
        CLOSE,
        "does your engine's quaternion start with w?",
    )
}

pub(super) fn ray_normal(world: World<'_>) -> Checked {
    world.add(&sheet(0.0).turned([0.0, 0.0, 1.0], 30.0))?;
    let (expected, seen) =
        (Vector::new(-0.5, 0.75f32.sqrt(), 0.0), look(world, [0.3, 4.0, 0.2], DOWN)?.normal);
    let cause = match seen.dot(&expected) {
        ..0.0 => "is the normal flipped?",
        _ if (seen.norm() - 1.0).abs() > CLOSE => "is the normal not normalised?",
        _ => "is the normal in the collider's own frame?",
    };
    near_vector("the normal of a 30° slope, from above", expected, seen, 0.01, cause)
}

pub(super) fn ray_hits_meshes(world: World<'_>) -> Checked {
    let mesh = Mesh {
        vertices: vec![[-3.0, 0.0, -3.0], [0.0, 0.0, 3.0], [3.0, 0.0, -3.0]],
        triangles: vec![[0, 1, 2]],
    };
    world.add(&Prop::new(Shape::Mesh(mesh), [0.0, 1.0, 0.0]))?;
    for (y, direction, normal) in [(3.0, DOWN, UP), (-1.0, UP, DOWN)] {
        let what = format!("a ray from y = {y} at a level triangle at y = 1");
        let hit = found(
            &what,
            world.cast_ray(&Ray::new([0.0, y, 0.0], direction, 10.0))?,
            "are back faces culled?",
        )?;
        near(&what, 2.0, hit.distance, CLOSE, "are the mesh's vertices placed at `Prop::at`?")?;
        near_vector(&what, normal, hit.normal, 0.01, "is the triangle's normal not turned to face the ray?")?;
    }
    Ok(())
}

pub(super) fn ray_finds_nearest(world: World<'_>) -> Checked {
    for top in [0.0, 2.0, -2.0, 1.0, -1.0] {
        world.add(&sheet(top))?;
    }
    let cause = "is the first hit that the engine finds taken for the nearest?";
    near(
        "the height of the top one of five floors, from above",
        2.0,
        look(world, [0.0, 4.0, 0.0], DOWN)?.point.y,
        CLOSE,
        cause,
    )?;
    near(
        "the height of the bottom one, from below",
        -2.0,
        look(world, [0.0, -4.0, 0.0], UP)?.point.y,
        CLOSE,
        cause,
    )
}

/// Checks that a ray from above a capsule at the origin, cast for it, reaches a floor at y = -3.
fn reaches_floor(world: World<'_>, past: &str, x: f32, cause: &str) -> Checked {
    world.add(&sheet(-3.0))?;
    let caster = spawn(world, [0.0; 3])?;
    let what = format!("the height at which a ray past {past} meets a floor");
    let hit = world.cast_ray(&Ray::new([x, 4.0, 0.0], DOWN, 10.0).with_caster(caster))?;
    let hit = found(&what, hit, "does the search stop at what it should skip?")?;
    near(&what, -3.0, hit.point.y, CLOSE, cause)
}

pub(super) fn ray_skips_caster(world: World<'_>) -> Checked {
    reaches_floor(world, "its caster", 0.0, "the ray hits its own body: is `Ray::caster` ignored?")
}

pub(super) fn ray_skips_sensors(world: World<'_>) -> Checked {
    world.add(&sheet(2.0).with_kind(PropKind::Sensor))?;
    reaches_floor(world, "a sensor", 2.0, "the ray hits sensors: most engines do unless told not to")
}

pub(super) fn ray_skips_filtered(world: World<'_>) -> Checked {
    world.add(&sheet(2.0).with_kind(PropKind::Filtered))?;
    reaches_floor(
        world,
        "a filtered collider",
        2.0,
        "is the caster's collision filter passed on, and tested both ways?",
    )
}

pub(super) fn ray_from_inside(world: World<'_>) -> Checked {
    world.add(&Prop::cuboid([2.0; 3], [0.0; 3]))?;
    let Some(hit) = world.cast_ray(&Ray::new([0.1, 0.2, 0.3], DOWN, 10.0))? else { return Ok(()) };
    near(
        "the distance of a ray from inside a box",
        0.0,
        hit.distance,
        0.0,
        "it reports where it comes out: cast it as solid",
    )
}

pub(super) fn surface_body(world: World<'_>) -> Checked {
    let kinds = [
        (PropKind::Static, BodyKind::Static),
        (PropKind::Kinematic, BodyKind::Kinematic),
        (PropKind::Dynamic, BodyKind::Dynamic),
    ];
    for (x, (prop_kind, kind)) in [0.0, 5.0, 10.0].into_iter().zip(kinds) {
        let id = world.add(&Prop::cuboid([1.0; 3], [x, 0.0, 0.0]).with_mass(33.0).with_kind(prop_kind))?;
        let surface = look(world, [x, 5.0, 0.0], DOWN)?.surface;
        if (surface.kind, surface.body.or((kind == BodyKind::Static).then_some(id))) != (kind, Some(id)) {
            let (expected, seen) =
                (format!("{kind:?}, {:?}", Some(id)), format!("{:?}, {:?}", surface.kind, surface.body));
            return fail(
                "the body that a ray hit",
                expected,
                seen,
                "is `Hit::with_surface` left out, or given the collider's id?",
            );
        }
        if kind == BodyKind::Dynamic {
            near(
                "the mass of a loose box",
                33.0,
                surface.mass,
                0.1,
                "is it the inverse mass, or is `Prop::mass` added to a density?",
            )?;
        }
    }
    Ok(())
}

pub(super) fn surface_velocity(world: World<'_>) -> Checked {
    let platform =
        world.add(&Prop::cuboid([4.0, 0.5, 4.0], [10.0, 0.0, 0.0]).with_kind(PropKind::Kinematic))?;
    for (spin, cause) in [
        (0.0, "is a kinematic body's velocity only known after the step?"),
        (2.0, "is the spin left out, in degrees, or about a point other than the centre?"),
    ] {
        world.set_motion(platform, [1.0, 0.5, 0.0].into(), [0.0, spin, 0.0].into())?;
        let hit = look(world, [12.0, 5.0, 0.0], DOWN)?;
        let what =
            format!("the velocity 2 m out on a platform that moves at [1, 0.5, 0] and spins at {spin} rad/s");
        near_vector(&what, [1.0, 0.5, -2.0 * spin], hit.surface.velocity_at(hit.point), 0.01, cause)?;
    }
    run(world, 30)?;
    let position = world.body_state(platform)?.position;
    near_vector(
        "that platform after 0.5 s",
        [10.5, 0.25, 0.0],
        position,
        CLOSE,
        "does `set_motion` last only one step?",
    )
}
