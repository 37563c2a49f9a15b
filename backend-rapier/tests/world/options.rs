//! Options of Rapier's colliders and bodies that change what the solver does.

use surefoot_rapier::rapier3d::parry::shape::{HeightFieldFlags, TriMeshFlags};
use surefoot_rapier::rapier3d::parry::utils::Array2;

use super::*;

fn sheet(flags: TriMeshFlags) -> ColliderBuilder {
    let corners =
        [[-20.0, -20.0], [20.0, -20.0], [20.0, 20.0], [-20.0, 20.0]].map(|[x, z]| Vector::new(x, 0.0, z));
    ColliderBuilder::trimesh_with_flags(corners.to_vec(), vec![[0, 2, 1], [0, 3, 2]], flags).unwrap()
}

#[test]
fn walks_on_a_contact_skin() {
    for [skin, own] in [[0.001, 0.0], [0.03, 0.0], [0.1, 0.0], [0.5, 0.0], [0.03, 0.05]] {
        let mut game = Game::default();
        game.world.insert_collider(sheet(TriMeshFlags::empty()).contact_skin(skin), None);
        game.spawn([0.0, skin + own, 0.0]);
        game.hero_collider().set_contact_skin(own);
        for tick in 1..=128 {
            game.run(1, east());
            assert!(game.heroes[0].is_grounded(), "{skin}, tick {tick}");
            assert_near(game.feet(), [5.0 * tick as f32 * DT, skin + own, 0.0], 1e-3);
        }
    }
}

#[test]
fn the_back_of_a_surface_holds_it_if_it_holds_a_crate() {
    let field = |flags| {
        ColliderBuilder::heightfield_with_flags(Array2::zeros(2, 2), Vector::new(40.0, 1.0, 40.0), flags)
    };
    for (floor, holds) in [
        (sheet(TriMeshFlags::empty()), true),
        (sheet(TriMeshFlags::FIX_INTERNAL_EDGES), false),
        (sheet(TriMeshFlags::FIX_INTERNAL_EDGES_TWO_SIDED), true),
        (field(HeightFieldFlags::empty()), true),
        (field(HeightFieldFlags::FIX_INTERNAL_EDGES), false),
    ] {
        let mut game = Game::default();
        game.world.insert_collider(floor.rotation(Vector::X * std::f32::consts::PI), None);
        let body = RigidBodyBuilder::dynamic().translation(Vector::new(5.0, 0.6, 1.0));
        let (prop, _) = game.world.insert(body, ColliderBuilder::cuboid(0.5, 0.5, 0.5));
        game.spawn([-3.0, 0.1, 9.0]);
        game.run(90, Input::new());
        assert_eq!([game.world.bodies[prop].translation().y, game.feet().y].map(|y| y > -0.1), [holds; 2]);
    }
}

#[test]
fn a_light_body_that_it_cannot_move_is_a_step() {
    let body = || RigidBodyBuilder::dynamic().translation(Vector::new(3.0, 0.15, 0.0)).gravity_scale(0.0);
    for body in [body().locked_axes(LockedAxes::all()), body().dominance_group(1)] {
        let mut game = Game::with_floor();
        game.world.insert(body, ColliderBuilder::cuboid(1.0, 0.14, 1.0).mass(0.5));
        game.spawn([0.0; 3]);
        game.run(36, east());
        assert_near(game.feet(), [3.0, 0.29, 0.0], 0.01);
    }
}

#[test]
fn passes_what_neither_collider_has_the_collision_type_for() {
    let mut game = Game::with_floor();
    let types = ActiveCollisionTypes::DYNAMIC_DYNAMIC;
    let kerb = ColliderBuilder::cuboid(0.5, 0.3, 5.0).translation(Vector::X * 2.0);
    game.world.insert_collider(kerb.active_collision_types(types), None);
    game.spawn([0.0; 3]);
    game.hero_collider().set_active_collision_types(types);
    game.run(24, east());
    assert_near(game.feet(), [2.0, 0.0, 0.0], 1e-3);
}
