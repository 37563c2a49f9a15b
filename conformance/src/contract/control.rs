//! Rules for the provided methods with which a game takes over.

use surefoot_core::{ContactQuery, Error, Sweep};

use super::*;
use crate::Prop;

pub(super) fn hits_name_colliders(world: World<'_>) -> Checked {
    add_cube(world)?;
    world.add(&Prop::cuboid([1.0; 3], [9.0, -1.0, 0.0]))?;
    let named = look(world, UP, DOWN)?.collider.ok_or(Error::Unsupported("Hit::collider"))?;
    let swept = world.cast_shape(&Sweep::sphere(Ray::new(UP, DOWN, 5.0), 0.5))?.and_then(|hit| hit.collider);
    let near = world.find_contacts(&ContactQuery::new([0.0, 0.5, 0.0], 0.5, [0.0; 3], 0.1))?;
    let seen = [
        swept,
        near.first().and_then(|contact| contact.collider),
        look(world, [9.0, 1.0, 0.0], DOWN)?.collider,
    ];
    if seen.map(|collider| collider == Some(named)) == [true, true, false] && seen[2].is_some() {
        return Ok(());
    }
    let what = "the colliders of a sweep and a contact on one box, and of a ray on another";
    fail(
        what,
        format_args!("{named:?} twice, then another"),
        format_args!("{seen:?}"),
        "is `with_collider` left out?",
    )
}

pub(super) fn set_ignored(world: World<'_>) -> Checked {
    let floor = add_cube(world)?;
    let collider = look(world, UP, DOWN)?.collider;
    for other in [Some(floor.into()), collider.map(Into::into)].into_iter().flatten() {
        let [ghost, plain] = [spawn(world, [-1.0, 1.01, 0.0])?, spawn(world, [1.0, 1.01, 0.0])?];
        world.set_ignored(ghost, other, true)?;
        let down = |caster| Ray::new([0.0, 1.0, 1.5], DOWN, 2.0).with_caster(caster);
        missed("a ray at what its caster ignores", world.cast_ray(&down(ghost))?, "do casts not heed it?")?;
        found("another's ray", world.cast_ray(&down(plain))?, "is it ignored by all?")?;
        [ghost, plain].into_iter().try_for_each(|body| world.set_linear_velocity(body, DOWN.into()))?;
        run(world, 30)?;
        let [ghost_height, plain_height] =
            [world.body_state(ghost)?.position.y, world.body_state(plain)?.position.y];
        near("its height after sinking for 0.5 s", 0.51, ghost_height, 0.01, "does the solver not heed it?")?;
        near("the other's", 1.0, plain_height, 0.03, "is it ignored by all?")?;
        world.set_ignored(ghost, other, false)?;
        found(
            "its ray, once it no longer ignores that",
            world.cast_ray(&down(ghost))?,
            "is `false` not heeded?",
        )?;
        [ghost, plain].into_iter().try_for_each(|body| world.despawn(body))?;
    }
    Ok(())
}

pub(super) fn release_capsule(world: World<'_>) -> Checked {
    let body = spawn(world, [0.0; 3])?;
    world.release_capsule(body)?;
    run(world, 30)?;
    let fallen = world.body_state(body)?;
    near_vector(
        "its velocity after 0.5 s",
        GRAVITY / 2.0,
        fallen.velocity,
        0.2,
        "is its gravity still off?",
    )?;
    world.set_capsule(body, &CapsuleBody::new(CapsuleSize::default(), fallen.position))?;
    run(world, 30)?;
    near_vector(
        "its velocity as a character's",
        fallen.velocity,
        world.body_state(body)?.velocity,
        1e-3,
        "is its gravity still on?",
    )
}

pub(super) fn set_solid(world: World<'_>) -> Checked {
    add_cube(world)?;
    let body = spawn(world, [0.0, 1.1, 0.0])?;
    run(world, 1)?;
    world.set_solid(body, false)?;
    match world.set_capsule(body, &CapsuleBody::new(CapsuleSize::default(), [0.0, 1.1, 0.0])) {
        Err(surefoot_core::Error::Unsupported(_)) => {}
        result => result?,
    }
    near(
        "a ray through it",
        5.0,
        look(world, [0.0, 5.0, 0.0], DOWN)?.distance,
        CLOSE,
        "do casts still see it?",
    )?;
    world.set_linear_velocity(body, Vector::from(DOWN) * 24.0)?;
    run(world, 20)?;
    let cause = "does the solver, or its continuous collision detection, still stop it?";
    near("its height after 8 m through a cube", -6.9, world.body_state(body)?.position.y, CLOSE, cause)?;
    world.set_solid(body, true)?;
    world.set_linear_velocity(body, Vector::from(UP) * 3.0)?;
    run(world, 60)?;
    near(
        "its height when solid again, under that cube",
        -5.0,
        world.body_state(body)?.position.y,
        0.05,
        "is it for good?",
    )
}
