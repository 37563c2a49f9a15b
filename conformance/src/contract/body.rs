//! Rules for the capsule and the step.

use surefoot_core::Error;

use super::*;
use crate::Prop;

/// Checks the outline of a body that was built from `capsule`, which stands along Y.
pub(super) fn measure(world: World<'_>, capsule: &CapsuleBody) -> Checked {
    let ([x, y, z], radius) = (capsule.position.into(), capsule.radius);
    let (top, bottom) =
        (look(world, [x, y + 5.0, z], DOWN)?.point.y, look(world, [x, y - 5.0, z], UP)?.point.y);
    let side = x - look(world, [x - 5.0, y + capsule.offset, z], EAST)?.point.x;
    near(
        "the capsule's radius",
        radius,
        side,
        CLOSE,
        "is it taken as a diameter, or does the engine add a margin?",
    )?;
    let height = capsule.cylinder_height + 2.0 * radius;
    let excess = top - bottom - height;
    let cause = match excess {
        _ if (excess - 2.0 * radius).abs() < 0.02 => "too tall: is your engine's height the cylinder's?",
        _ if (excess + 2.0 * radius).abs() < 0.02 => "too short: is your engine's height the total?",
        0.0.. => "too tall: does your engine take half of the height?",
        _ => "too short: does your engine take the whole height, not half?",
    };
    near(
        "the capsule's total height",
        height,
        top - bottom,
        CLOSE,
        &format!("the capsule is {:.1} m {cause}", excess.abs()),
    )?;
    near(
        "its centre above the body's origin",
        capsule.offset,
        (top + bottom) / 2.0 - y,
        CLOSE,
        "is `CapsuleBody::offset` ignored?",
    )
}

pub(super) fn capsule_size(world: World<'_>) -> Checked {
    let mut capsule = CapsuleBody::new(CapsuleSize::from_cylinder_height(0.4, 1.3), [1.0, 2.0, 3.0]);
    capsule.offset = 0.05;
    let body = world.spawn_capsule(&capsule)?;
    let cause = "is it the collider's centre, not the body's origin?";
    near_vector("the body's position", capsule.position, world.body_state(body)?.position, 1e-4, cause)?;
    measure(world, &capsule)
}

pub(super) fn capsule_axis(world: World<'_>) -> Checked {
    let mut capsule = CapsuleBody::new(CapsuleSize::default(), [0.0; 3]);
    capsule.up = EAST.into();
    world.spawn_capsule(&capsule)?;
    let end = look(world, [-5.0, 0.0, 0.0], EAST)?.point.x;
    near(
        "the end of a 2 m capsule along X",
        -1.0,
        end,
        CLOSE,
        "is `CapsuleBody::up` ignored? `segment` gives both ends",
    )
}

pub(super) fn no_engine_gravity(world: World<'_>) -> Checked {
    let body = spawn(world, [0.0; 3])?;
    run(world, 30)?;
    let cause = "the engine's gravity acts on it: set its gravity scale to 0";
    near_vector(
        "a capsule after 0.5 s in empty space",
        [0.0; 3],
        world.body_state(body)?.position,
        1e-4,
        cause,
    )
}

pub(super) fn step_length(world: World<'_>) -> Checked {
    let (body, velocity) = (spawn(world, [0.0; 3])?, Vector::new(6.0, 3.0, -2.0));
    for dt in [1.0 / 60.0, 1.0 / 30.0, 1.0 / 240.0] {
        let start = world.body_state(body)?.position;
        world.set_linear_velocity(body, velocity)?;
        let cause = "is a velocity that is written only applied by the step, or added to the old one?";
        near_vector("the velocity, read back", velocity, world.body_state(body)?.velocity, 1e-5, cause)?;
        world.step(dt)?;
        let (end, cause) = (
            world.body_state(body)?,
            "does the engine step by a dt of its own, or report an interpolated pose?",
        );
        near_vector(
            &format!("the move in one step of {dt:.4} s"),
            velocity * dt,
            end.position - start,
            2e-4,
            cause,
        )?;
        near_vector("the velocity after it", velocity, end.velocity, 1e-4, "does the body have damping?")?;
    }
    Ok(())
}

pub(super) fn step_refuses_bad_dt(world: World<'_>) -> Checked {
    let body = spawn(world, [0.0; 3])?;
    world.set_linear_velocity(body, EAST.into())?;
    world.step(0.0)?;
    for dt in [-DT, f32::NAN] {
        if world.step(dt).is_ok() {
            return fail(&format!("a step of {dt} s"), "an error", "Ok", "call `Error::check_dt` first");
        }
    }
    near_vector(
        "a moving capsule after those steps",
        [0.0; 3],
        world.body_state(body)?.position,
        0.0,
        "does a dt of 0 fall back to a default?",
    )
}

pub(super) fn capsule_mass(world: World<'_>) -> Checked {
    // A loose box of known mass takes some of its momentum. Gravity acts across that.
    let other = world.add(&Prop::cuboid([0.5, 8.0, 8.0], [1.0, 0.0, 0.0]).with_mass(70.0))?;
    let mut capsule = CapsuleBody::new(CapsuleSize::default(), [0.0; 3]);
    capsule.mass = 30.0;
    let body = world.spawn_capsule(&capsule)?;
    world.set_linear_velocity(body, EAST.into())?;
    run(world, 15)?;
    let (own, given) = (world.body_state(body)?.velocity.x, world.body_state(other)?.velocity.x);
    let cause = "is the mass from a density, or added to one? Is the body not dynamic?";
    near("its mass in kg, from running into a loose box", 30.0, 70.0 * given / (1.0 - own), 0.3, cause)
}

pub(super) fn no_rotation(world: World<'_>) -> Checked {
    world.add(&Prop::cuboid([0.2, 0.2, 2.0], [0.7, -0.5, 0.0]))?;
    let body = spawn(world, [0.0; 3])?;
    for _ in 0..40 {
        world.set_linear_velocity(body, Vector::x() * 2.0)?;
        run(world, 1)?;
    }
    let [x, y, z] = world.body_state(body)?.position.into();
    let top = look(world, [x, y + 5.0, z], DOWN)?.point.y - y;
    near(
        "its top above its centre, after it ran into a low bar",
        1.0,
        top,
        CLOSE,
        "it tipped over: lock its rotation",
    )
}

/// The velocity of a capsule after it flew into a rough, springy wall at `[2, 0, 3]`.
fn velocity_off_wall(world: World<'_>) -> Checked<Vector> {
    let mut wall = Prop::cuboid([0.5, 5.0, 5.0], [1.0, 0.0, 0.0]);
    (wall.friction, wall.restitution) = (1.0, 1.0);
    world.add(&wall)?;
    let body = spawn(world, [0.0; 3])?;
    world.set_linear_velocity(body, [2.0, 0.0, 3.0].into())?;
    run(world, 20)?;
    Ok(world.body_state(body)?.velocity)
}

pub(super) fn no_friction(world: World<'_>) -> Checked {
    let cause = "is its friction averaged with the wall's? Use a rule that 0 wins";
    near("its speed along a rough wall that it flew into", 3.0, velocity_off_wall(world)?.z, 0.02, cause)
}

pub(super) fn no_bounce(world: World<'_>) -> Checked {
    let cause = "is its restitution averaged with the wall's? Use a rule that 0 wins";
    near("its speed into a springy wall that it flew into", 0.0, velocity_off_wall(world)?.x, 0.3, cause)
}

pub(super) fn no_sleep(world: World<'_>) -> Checked {
    let body = spawn(world, [0.0; 3])?;
    world.set_linear_velocity(body, Vector::x() * 0.01)?;
    run(world, 600)?;
    near(
        "how far it drifts in 10 s at 1 cm/s",
        0.1,
        world.body_state(body)?.position.x,
        CLOSE,
        "it fell asleep: turn sleeping off for it",
    )
}

pub(super) fn stale_ids(world: World<'_>) -> Checked {
    let old = spawn(world, [0.0; 3])?;
    run(world, 1)?;
    world.despawn(old)?;
    let ray = Ray::new([0.0, 5.0, 0.0], DOWN, 10.0);
    missed("a ray at a removed capsule", world.cast_ray(&ray)?, "does its collider outlive it?")?;
    spawn(world, [5.0, 0.0, 0.0])?;
    let answers = [
        ("body_state", world.body_state(old).err()),
        ("cast_ray", world.cast_ray(&ray.with_caster(old)).err()),
        ("set_linear_velocity", world.set_linear_velocity(old, EAST.into()).err()),
        ("despawn", world.despawn(old).err()),
    ];
    match answers.into_iter().find(|&(_, error)| error != Some(Error::UnknownBody(old))) {
        Some((method, seen)) => {
            let (seen, cause) = (
                seen.map_or("Ok".to_owned(), |error| format!("{error:?}")),
                "does the id lack a generation, or is it not looked up?",
            );
            fail(&format!("`{method}` of a removed body"), "UnknownBody", seen, cause)
        }
        None => Ok(()),
    }
}
