//! What a character ignores is part of the world.

use std::sync::Arc;

use surefoot_core::{BodyOrCollider, PhysicsControl};
use surefoot_rapier::{RapierWorld, collider_id};

use super::*;

fn wall(x: f32) -> ColliderBuilder {
    ColliderBuilder::cuboid(0.1, 2.0, 5.0).translation(Vector::X * (x + 0.1))
}

/// A hero who faces walls at 2, 4 and 6 m: a body, and two bare colliders.
fn before_walls() -> (RapierWorld, Character, [BodyOrCollider; 3]) {
    let mut physics = RapierWorld::new();
    let walls = physics.edit(|world| {
        world.insert_collider(floor(), None);
        let first = body_id(world.insert(RigidBodyBuilder::fixed(), wall(2.0)).0);
        let [second, third] = [4.0, 6.0].map(|x| collider_id(world.insert_collider(wall(x), None)));
        [first.into(), second.into(), third.into()]
    });
    let hero = Character::spawn(&mut physics, Config::new(), [0.0; 3]).unwrap();
    (physics, hero, walls)
}

/// The same world with an adapter that has never seen it.
fn without_adapter(physics: &RapierWorld) -> RapierWorld {
    physics.clone().edit(std::mem::take).into()
}

fn stop(mut physics: RapierWorld, mut hero: Character) -> f32 {
    for _ in 0..100 {
        hero.update(&mut physics, &east(), DT).unwrap();
        physics.step(DT).unwrap();
    }
    (hero.feet().x * 100.0).round() / 100.0
}

#[test]
fn it_is_saved_and_rolled_back_with_the_world_alone() {
    let (mut physics, mut hero, walls) = before_walls();
    let before = without_adapter(&physics);
    walls[..2].iter().rev().for_each(|&wall| hero.set_ignored(&mut physics, wall, true).unwrap());
    let mut loaded = without_adapter(&physics);
    assert_eq!(stop(loaded.clone(), hero.clone()), 5.6);
    hero.set_ignored(&mut loaded, walls[1], false).unwrap();
    assert_eq!(stop(loaded, hero.clone()), 3.6);

    physics.edit(|world| *world = before.clone().edit(std::mem::take));
    assert_eq!(stop(physics, hero), 1.6);
}

#[test]
fn it_leaves_nothing_in_the_world_once_it_ends() {
    let (mut physics, mut hero, walls) = before_walls();
    let count = physics.world().colliders.len();
    for is_ignored in [true, false] {
        walls.iter().for_each(|&wall| hero.set_ignored(&mut physics, wall, is_ignored).unwrap());
        physics.step(DT).unwrap();
    }
    assert_eq!(physics.world().colliders.len(), count);
    hero.set_ignored(&mut physics, walls[0], true).unwrap();
    physics.edit(|world| {
        let PhysicsWorld {
            bodies, islands, colliders, impulse_joints, multibody_joints, soft_bodies, ..
        } = world;
        bodies.remove(
            body_handle(hero.body()),
            islands,
            colliders,
            impulse_joints,
            multibody_joints,
            soft_bodies,
            false,
        )
    });
    assert_eq!(physics.world().colliders.len(), count);
}

/// That keeps the cost from growing with the crowd, which the benchmark's `ignoring` measures.
#[test]
fn a_change_rewrites_only_the_short_list_of_that_one_body() {
    let mut physics = RapierWorld::new();
    let bodies: Vec<_> = physics.edit(|world| {
        let body = |index| RigidBodyBuilder::dynamic().translation(Vector::X * 2.0 * index as f32);
        (0..200).map(|index| body_id(world.insert(body(index), ColliderBuilder::ball(0.4)).0)).collect()
    });
    bodies[1..].iter().for_each(|&one| physics.set_ignored(one, bodies[0].into(), true).unwrap());
    let before = physics.world().colliders.clone();

    physics.set_ignored(bodies[7], bodies[1].into(), true).unwrap();
    let after = physics.world().colliders.iter();
    let rewritten =
        after.filter(|&(handle, now)| !Arc::ptr_eq(&now.shared_shape().0, &before[handle].shared_shape().0));
    let lists: Vec<_> = rewritten
        .map(|(_, list)| (list.parent(), list.shape().as_polyline().unwrap().vertices().len()))
        .collect();
    // A list has one vertex of its own, and one for each thing that is ignored.
    assert_eq!(lists, [(Some(body_handle(bodies[7])), 3)]);
}
