//! What a turn, or a rough wall, must not take aside.

use surefoot::builtin::BuiltinWorld;
use surefoot::conformance::{Prop, Scenery};
use surefoot::rapier::RapierWorld;
use surefoot::*;

use crate::calls::{field, play};

#[test]
fn a_timed_flip_of_gravity_falls_straight() {
    for (time, height) in [(0.2, 0.0), (0.4, 20.0), (1.0, 0.0), (1.0, 20.0)] {
        let mut world = field::<BuiltinWorld>();
        let mut hero =
            Character::spawn(&mut world, Config::new().with_up_turn_time(time), [0.0, height, 0.0]).unwrap();
        play(&mut world, &mut hero, Input::new(), 30);
        play(
            &mut world,
            &mut hero,
            Input::new().with_up([0.0, -1.0, 0.0]).with_gravity([0.0, 9.81, 0.0]),
            240,
        );
        let Pose { center, up, .. } = hero.pose(1.0);
        assert!(center.xz().norm() < 0.3 && center.y > height + 30.0 && up.y < -0.999, "{time} s: {center}");
    }
}

#[test]
fn a_climb_goes_straight_up_a_rough_wall() {
    for seed in 0..6 {
        let (mut world, mut dice) = (field::<BuiltinWorld>(), fastrand::Rng::with_seed(seed));
        let corner = |at: u32| [3.7 + 0.6 * dice.f32(), (at / 21) as f32, (at % 21) as f32 - 10.3];
        let corners: Vec<_> = (0..15 * 21).map(corner).collect();
        let cells = (0..14 * 21).filter(|at| at % 21 < 20);
        let triangles: Vec<_> =
            cells.flat_map(|at| [[at, at + 1, at + 22], [at, at + 22, at + 21]]).collect();
        world.add(builtin::Collider::mesh(&corners, &triangles)).unwrap();
        let mut hero =
            Character::spawn(&mut world, Config::new().with_climb(ClimbConfig::new()), [2.0, 0.0, 0.0])
                .unwrap();
        play(&mut world, &mut hero, Input::new().with_movement([1.0, 0.0, 0.0]).with_climb(true), 300);
        assert!(hero.feet().y > 7.0 && hero.feet().z.abs() < 0.6, "seed {seed}: {}", hero.feet());
    }
}

#[test]
fn turning_round_does_not_drop_a_prop() {
    let mut world = field::<RapierWorld>();
    let prop = world.add(&Prop::cuboid([0.2; 3], [1.2, 0.2, 0.0]).with_mass(15.0)).unwrap();
    let mut hero = Character::spawn(&mut world, Config::new(), [0.0; 3]).unwrap();
    hero.set_facing([1.0, 0.0, 0.0]).unwrap();
    hero.hold(&world, prop, Hold::new([0.0, 1.2, -1.0])).unwrap();
    for way in [1.0, -1.0, 1.0] {
        play(&mut world, &mut hero, Input::new().with_movement([way, 0.0, 0.0]), 120);
        let ahead = world.body_state(prop).unwrap().position.x - hero.feet().x;
        assert!(hero.held() == Some(prop) && (ahead - way).abs() < 0.2, "{ahead}");
    }
}
