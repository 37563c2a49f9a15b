//! Rules for the provided methods. Those for sweeps hold of the default too.

use surefoot_core::{Error, Load, Mark, MarkKind, PhysicsQuery, Sweep};

use super::*;
use crate::{Prop, PropKind};

fn sphere(world: World<'_>, from: [f32; 3], direction: [f32; 3]) -> Checked<Option<Hit>> {
    Ok(world.cast_shape(&Sweep::sphere(Ray::new(from, direction, 5.0), 0.5))?)
}

pub(super) fn sweep_hits_faces(world: World<'_>) -> Checked {
    add_cube(world)?;
    let what = "a sphere of radius 0.5, lowered from 3 m onto a floor";
    let hit = found(what, sphere(world, [0.3, 3.0, 0.2], DOWN)?, "is the path's length ignored?")?;
    near(what, 2.5, hit.distance, ROUGH, "is the distance a fraction, or measured to the point?")?;
    near_vector(
        "its point",
        [0.3, 0.0, 0.2],
        hit.point,
        5.0 * ROUGH,
        "is it the sphere's centre, or in a local frame?",
    )?;
    near_vector("its normal", UP, hit.normal, 0.05, "is it the sphere's normal, not the obstacle's?")?;
    let what = "a capsule with a half axis of 1 m, lowered likewise";
    let hit = world.cast_shape(&Sweep::capsule(Ray::new([0.0, 3.0, 0.0], DOWN, 5.0), 0.5, UP))?;
    near(
        what,
        1.5,
        found(what, hit, "are only spheres swept?")?.distance,
        ROUGH,
        "is `half_axis` ignored, or taken as the whole axis?",
    )
}

pub(super) fn sweep_hits_edges(world: World<'_>) -> Checked {
    add_cube(world)?;
    let what = "a sphere of radius 0.5, lowered 0.3 m outside an edge";
    let hit = found(what, sphere(world, [2.3, 3.0, 0.0], DOWN)?, "is it only a ray?")?;
    near(what, 2.6, hit.distance, 2.0 * ROUGH, "does the engine round its boxes?")?;
    near_vector("its normal", [0.6, 0.8, 0.0], hit.normal, 0.08, "is it a face's normal?")
}

pub(super) fn sweep_from_overlap(world: World<'_>) -> Checked {
    add_cube(world)?;
    let (what, cause) =
        ("a sphere that is 5 cm into a floor, moving down", "are overlaps at the start all ignored?");
    near(what, 0.0, found(what, sphere(world, [0.0, 0.45, 0.0], DOWN)?, cause)?.distance, ROUGH, cause)?;
    missed(
        "that sphere, moving up",
        sphere(world, [0.0, 0.45, 0.0], UP)?,
        "is every overlap at the start a hit?",
    )
}

pub(super) fn sweep_skips_what_rays_skip(world: World<'_>) -> Checked {
    let caster = spawn(world, [0.0; 3])?;
    let sweep = Sweep::sphere(Ray::new([0.0, 3.0, 0.0], DOWN, 9.0).with_caster(caster), 0.5);
    missed("a sweep through its caster", world.cast_shape(&sweep)?, "is `Ray::caster` ignored in sweeps?")?;
    for kind in [PropKind::Sensor, PropKind::Filtered] {
        world.add(&Prop::cuboid([1.0; 3], [0.0, -3.0, 0.0]).with_kind(kind))?;
        missed(
            &format!("a sweep through a {kind:?} prop"),
            world.cast_shape(&sweep)?,
            "do sweeps lack the rays' filter?",
        )?;
    }
    Ok(())
}

pub(super) fn gravity(world: World<'_>) -> Checked {
    let seen = world.gravity().ok_or(Error::Unsupported("gravity"))?;
    near_vector("the gravity", GRAVITY, seen, 1e-4, "is it a constant, not the world's?")
}

pub(super) fn loads(world: World<'_>) -> Checked {
    let block = world.add(&Prop::cuboid([1.0; 3], [0.0; 3]).with_mass(10.0))?;
    let [first, second] = [spawn(world, [9.0, 0.0, 0.0])?, spawn(world, [-9.0, 0.0, 0.0])?];
    let mut speed_after = |forces: &[(BodyId, Option<f32>)], lever: f32| -> Checked<(f32, f32)> {
        let start = world.body_state(block)?;
        for &(character, force) in forces {
            world.set_load(
                character,
                force.map(|force| Load::new(block, [force, 0.0, 0.0], start.position + Vector::z() * lever)),
            )?;
        }
        run(world, 1)?;
        let spin = look(world, [start.position.x, 5.0, 0.0], DOWN)?.surface.angular_velocity.y;
        Ok(((world.body_state(block)?.velocity.x - start.velocity.x) * 10.0 / DT, spin))
    };
    let (force, _) = speed_after(&[(first, Some(900.0)), (first, Some(100.0)), (second, Some(50.0))], 0.0)?;
    near(
        "the force from 900 N replaced by 100 N, and another's 50 N",
        150.0,
        force,
        1.0,
        "is it an impulse, or not kept for each character?",
    )?;
    let (force, _) = speed_after(&[(first, None), (second, None)], 0.0)?;
    near(
        "the force after both were taken off",
        0.0,
        force,
        1.0,
        "does your engine keep a force until it is removed?",
    )?;
    let (_, spin) = speed_after(&[(first, Some(400.0))], 1.0)?;
    near(
        "the spin from 400 N at 1 m from the centre",
        1.0,
        spin,
        0.05,
        "is `Load::point` ignored, or taken as an offset?",
    )
}

pub(super) fn set_position(world: World<'_>) -> Checked {
    let body = spawn(world, [0.0; 3])?;
    run(world, 1)?;
    world.set_position(body, [30.0, 0.0, 0.0].into())?;
    let ray = Ray::new([30.0, 5.0, 0.0], DOWN, 10.0);
    found("a ray at its new place", world.cast_ray(&ray)?, "are its bounds only updated by the step?")?;
    run(world, 1)?;
    near_vector(
        "its position a step later",
        [30.0, 0.0, 0.0],
        world.body_state(body)?.position,
        1e-4,
        "does a second copy of its pose win?",
    )
}

pub(super) fn set_position_when_new(world: World<'_>) -> Checked {
    run(world, 1)?;
    let body = spawn(world, [0.0; 3])?;
    world.set_position(body, [30.0, 0.0, 0.0].into())?;
    run(world, 1)?;
    let cause = "does the engine take a new body's place from a second copy of its pose?";
    near_vector("its position a step later", [30.0, 0.0, 0.0], world.body_state(body)?.position, 1e-4, cause)
}

pub(super) fn set_capsule(world: World<'_>) -> Checked {
    let body = spawn(world, [0.0; 3])?;
    run(world, 1)?;
    world.set_linear_velocity(body, EAST.into())?;
    let mut capsule = CapsuleBody::new(CapsuleSize::from_total_height(0.7, 3.1), [0.0, 0.5, 0.0]);
    capsule.offset = 0.05;
    world.set_capsule(body, &capsule)?;
    near_vector("its velocity", EAST, world.body_state(body)?.velocity, 1e-5, "was the body made anew?")?;
    body::measure(world, &capsule)
}

pub(super) fn marks(world: World<'_>) -> Checked {
    let ray = Ray::new([0.0, 5.0, 0.0], DOWN, 10.0);
    world.cast_marked(&ray, MarkKind::Water)?;
    let slab = |y, mark| Prop::cuboid([3.0, 0.5, 3.0], [0.0, y, 0.0]).with_mark(mark);
    world.add(&slab(-3.0, Mark::default().with_grip(0.2).with_conveyor([2.0, 0.0, 0.0])).turned(UP, 90.0))?;
    world.add(&slab(0.0, Mark::new(MarkKind::OneWay)))?;
    world.add(&slab(-1.5, Mark::new(MarkKind::Water)).with_kind(PropKind::Sensor))?;

    let (what, cause) = ("a ray for water, past a platform", "are sensors skipped, or other kinds not?");
    near(what, 6.0, found(what, world.cast_marked(&ray, MarkKind::Water)?, cause)?.distance, CLOSE, cause)?;
    let mut skipping = ray;
    skipping.skips_one_way = true;
    let (what, cause) = ("a ray that skips a one-way platform", "is `Ray::skips_one_way` ignored?");
    let belt = found(what, world.cast_ray(&skipping)?, cause)?;
    near(what, 7.5, belt.distance, CLOSE, cause)?;
    near("the grip there", 0.2, belt.surface.mark.grip, 0.01, "is `Surface::with_mark` left out?")?;
    near_vector(
        "its conveyor",
        [0.0, 0.0, -2.0],
        belt.surface.mark.conveyor,
        0.01,
        "is it in the collider's own axes?",
    )?;

    let mut capsule = CapsuleBody::new(CapsuleSize::default(), [0.0, 1.6, 0.0]);
    capsule.passes_one_way = true;
    let body = world.spawn_capsule(&capsule)?;
    let seen = found(
        "a ray for a character that passes one-way platforms",
        world.cast_ray(&ray.with_caster(body))?,
        "",
    )?;
    near(
        "that ray's distance to one",
        4.5,
        seen.distance,
        CLOSE,
        "does the solver's filter hide it from casts too?",
    )?;
    world.set_linear_velocity(body, Vector::from(DOWN) * 2.0)?;
    run(world, 30)?;
    let cause = "is `CapsuleBody::passes_one_way` ignored?";
    near(
        "its height after sinking 1 m into that platform",
        0.6,
        world.body_state(body)?.position.y,
        CLOSE,
        cause,
    )
}

pub(super) fn with_cache(world: World<'_>) -> Checked {
    add_cube(world)?;
    // A heap of small things on one side, which can overflow a cache.
    for index in (0..40u8).map(f32::from) {
        world.add(&Prop::cuboid([0.1; 3], [1.0 + 0.01 * index, 0.01 * index, 0.0]))?;
    }
    let places = [-1.5, -1.2, 1.2, 1.9, 2.3, 9.0];
    let look = |view: &dyn PhysicsQuery, first: usize| {
        let paths =
            places.iter().cycle().skip(first).take(places.len()).map(|&x| Ray::new([x, 1.2, 0.0], DOWN, 1.5));
        let hits = paths.flat_map(|path| [view.cast_shape(&Sweep::sphere(path, 0.5)), view.cast_ray(&path)]);
        hits.map(|hit| Ok(hit?.map_or(-1.0, |hit| hit.distance))).collect::<Result<Vec<_>, Error>>()
    };
    for first in 0..places.len() {
        let mut calls = Vec::new();
        world.with_cache(&mut |view| calls.push(look(view, first)));
        near(
            "how often the work is called",
            1.0,
            calls.len() as f32,
            0.0,
            "is it skipped for an empty cache?",
        )?;
        for (expected, seen) in look(&&*world, first)?.into_iter().zip(calls.remove(0)?) {
            let what = "the distance of a cast in the view, or −1 for a miss";
            near(what, expected, seen, 1e-5, "is the cache used outside its bounds, or when it is full?")?;
        }
    }
    Ok(())
}
