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

#[test]
fn a_prop_stays_in_hand_through_sprints_and_dashes() {
    for mass in [1.0, 15.0, 30.0] {
        let mut world = field::<RapierWorld>();
        let prop = world.add(&Prop::cuboid([0.2; 3], [1.2, 0.2, 0.0]).with_mass(mass)).unwrap();
        let mut hero = Character::spawn(&mut world, Config::new().with_every_move(), [0.0; 3]).unwrap();
        hero.set_facing([1.0, 0.0, 0.0]).unwrap();
        hero.hold(&world, prop, Hold::new([0.0, 1.2, -1.0])).unwrap();
        play(&mut world, &mut hero, Input::new(), 60);
        for tick in 0..480 {
            let run = Input::new().with_movement([if tick / 120 % 2 == 0 { 1.0 } else { -1.0 }, 0.0, 0.0]);
            play(&mut world, &mut hero, run.with_sprint(true).with_dash(tick % 120 == 100), 1);
            let away = (world.body_state(prop).unwrap().position - hero.feet()).xz().norm();
            assert!(hero.held() == Some(prop) && away < 1.4, "{mass} kg are {away} m away in tick {tick}");
        }
    }
}

#[test]
fn a_rider_gets_off_clear_of_its_horses_trunk() {
    for (facing, is_closed) in [
        ([0.0, 0.0, -1.0], false),
        ([1.0, 0.0, 0.0], false),
        ([0.6, 0.0, 0.8], false),
        ([0.0, 0.0, -1.0], true),
    ] {
        // A lane along X, and perhaps a stall in it.
        let mut world = field::<RapierWorld>();
        for side in [-1.0, 1.0] {
            world.add(&Prop::cuboid([20.0, 3.0, 0.05], [0.0, 3.0, side * 0.5])).unwrap();
            if is_closed {
                world.add(&Prop::cuboid([0.05, 3.0, 1.0], [side * 1.7, 3.0, 0.0])).unwrap();
            }
        }
        let long = LongBodyConfig::new().with_front(1.5).with_back(1.0);
        let mut horse = Character::spawn(&mut world, Config::new().with_long_body(long), [0.0; 3]).unwrap();
        horse.set_facing([1.0, 0.0, 0.0]).unwrap();
        let mut rider = Character::spawn(&mut world, Config::new(), [0.0, 0.0, 5.0]).unwrap();
        rider.mount(&mut world, &horse, Seat::new([0.0, 1.3, 0.2]).with_facing(facing)).unwrap();
        let outcome = rider.dismount(&mut world);
        assert_eq!(outcome, if is_closed { Err(Error::NoRoom) } else { Ok(()) });
        assert!(is_closed || (-1.8..-1.39).contains(&rider.feet().x), "{:?}", rider.feet());
    }
}

#[test]
fn a_prop_that_spins_below_a_jump_is_no_vehicle() {
    let mut world = field::<RapierWorld>();
    let prop = world.add(&Prop::cuboid([0.3; 3], [0.0, 0.3, 0.0]).with_mass(10.0)).unwrap();
    let config = Config::new().with_follows_vehicles(true);
    let mut hero = Character::spawn(&mut world, config, [0.0, 0.6, 0.0]).unwrap();
    play(&mut world, &mut hero, Input::new(), 30);
    play(&mut world, &mut hero, Input::new().with_jump(true), 15);
    world.set_angular_velocity(prop, Vector::z() * 8.0).unwrap();
    play(&mut world, &mut hero, Input::new(), 15);
    assert!(hero.feet().y > 1.5 && hero.feet().xz().norm() < 0.02, "{:?}", hero.feet());
}
