//! Riding another character, and the calls that are refused.

use surefoot::conformance::{Prop, PropKind, Scenery};
use surefoot::rapier::{RapierWorld, body_handle};
use surefoot::rapier3d::prelude as rapier;
use surefoot::*;

const DT: f32 = 1.0 / 60.0;

pub fn field<W: Scenery>() -> W {
    let mut world = W::empty([0.0, -9.81, 0.0].into());
    world.add(&Prop::cuboid([90.0, 0.5, 90.0], [0.0, -0.5, 0.0])).unwrap();
    world
}

pub fn play(world: &mut impl PhysicsBackend, hero: &mut Character, input: Input, ticks: usize) {
    for _ in 0..ticks {
        FixedStep::default().run(world, std::slice::from_mut(hero), DT, |_| input, |_, _| {}).unwrap();
    }
}

fn ride_a_horse<W: Scenery>() {
    let mut world = field::<W>();
    let horse =
        Character::spawn(&mut world, Config::new().with_long_body(LongBodyConfig::new()), [0.0; 3]).unwrap();
    let mut rider = Character::spawn(&mut world, Config::new().with_mass(120.0), [2.0, 0.0, 0.0]).unwrap();
    rider.mount(&mut world, &horse, Seat::new([0.0, 1.2, 0.3])).unwrap();
    let (mut both, mut clock) = ([rider, horse], FixedStep::default());
    for tick in 0..300u16 {
        let (sin, cos) = (f32::from(tick) / 60.0).sin_cos();
        let input = Input::new().with_movement([cos, 0.0, sin]).with_jump(tick == 100);
        clock
            .run(&mut world, &mut both, DT, |_| input, |_, event| assert_ne!(event, Event::Crushed))
            .unwrap();
        let [rider, horse] = both.each_ref().map(|one| one.pose(0.5));
        let seat = horse.feet + Vector::y() * 1.2 - horse.facing * 0.3;
        assert!((rider.feet - seat).norm() < 0.01 && rider.facing.dot(&horse.facing) > 0.999, "tick {tick}");
        assert!(
            (both[1].relative_velocity().xz().norm() - 5.0).abs() < 1e-2,
            "the rider slows it in tick {tick}"
        );
    }
    let [mut rider, mut horse] = both;
    assert!(matches!(horse.mount(&mut world, &rider, Seat::new([0.0; 3])), Err(Error::Refused(_))));
    for _ in 0..3 {
        rider.update(&mut world, &Input::new(), DT).unwrap();
        play(&mut world, &mut horse, Input::new(), 1);
    }
    rider.dismount(&mut world).unwrap();
    play(&mut world, &mut rider, Input::new(), 90);
    let away = (rider.feet() - horse.feet()).norm();
    assert!(rider.is_grounded() && rider.feet().y < 0.01 && (0.79..3.0).contains(&away), "{}", rider.feet());
}

#[test]
fn a_rider_stays_in_the_saddle_and_gets_off_beside_its_horse() {
    ride_a_horse::<builtin::BuiltinWorld>();
    ride_a_horse::<RapierWorld>();
    #[cfg(feature = "avian")]
    ride_a_horse::<avian::AvianWorld>();
}

#[test]
fn a_refused_call_says_why_and_changes_nothing() {
    let mut world = field::<RapierWorld>();
    let [wall, near, far] = [(PropKind::Static, 2.0), (PropKind::Dynamic, -1.0), (PropKind::Dynamic, 30.0)]
        .map(|(kind, x)| {
            world.add(&Prop::cuboid([0.2; 3], [x, 0.2, 0.0]).with_mass(5.0).with_kind(kind)).unwrap()
        });
    let mut hero = Character::spawn(&mut world, Config::new(), [0.0; 3]).unwrap();
    play(&mut world, &mut hero, Input::new(), 2);
    let (before, hold, own) = (hero.snapshot(&world).unwrap(), Hold::new([0.0, 1.0, -1.0]), hero.body());
    for (result, words) in [
        (hero.hold(&world, wall, hold), "dynamic body"),
        (hero.hold(&world, own, hold), "no character"),
        (hero.hold(&world, far, hold), "reach"),
        (hero.hold(&world, near, hold.with_max_force(-1.0)), "max_force is -1"),
        (hero.hold(&world, near, Hold::new([f32::NAN; 3])), "offset"),
        (hero.mount(&mut world, own, Seat::new([0.0; 3])), "itself"),
        (hero.mount(&mut world, near, Seat::new([0.0; 3]).with_facing([0.0; 3])), "facing"),
        (hero.mount(&mut world, BodyId(999), Seat::new([0.0; 3])), "not in the physics world"),
        (hero.throw(&mut world, [f32::INFINITY; 3]), "velocity"),
    ] {
        let message = result.expect_err(words).to_string();
        assert!(message.contains(words), "{message}");
    }
    assert_eq!(hero.snapshot(&world).unwrap(), before);
}

#[test]
fn a_ride_and_a_hold_end_when_their_body_is_removed() {
    let mut world = field::<RapierWorld>();
    let [cart, prop] = [1.0, -1.0].map(|x| {
        world
            .add(&Prop::cuboid([0.3; 3], [x, 0.3, 0.0]).with_kind(PropKind::Dynamic).with_mass(10.0))
            .unwrap()
    });
    let mut hero = Character::spawn(&mut world, Config::new(), [0.0; 3]).unwrap();
    hero.hold(&world, prop, Hold::new([0.0, 1.0, -1.0]).with_reach(5.0)).unwrap();
    hero.mount(&mut world, cart, Seat::new([0.0, 0.5, 0.0])).unwrap();
    play(&mut world, &mut hero, Input::new(), 30);
    assert_eq!((hero.riding(), hero.held()), (Some(cart), Some(prop)));
    [cart, prop].into_iter().for_each(|body| world.despawn(body).unwrap());
    assert!(hero.update(&mut world, &Input::new(), DT).unwrap().dropped);
    play(&mut world, &mut hero, Input::new(), 60);
    assert_eq!((hero.riding(), hero.held(), hero.mode()), (None, None, Mode::Ground));
}

#[test]
fn a_load_on_a_joint_neither_slows_it_nor_makes_it_hop() {
    for mass in [1.0, 5.0, 20.0] {
        let mut world = field::<RapierWorld>();
        for stair in (0..10u8).map(f32::from) {
            world
                .add(&Prop::cuboid([20.0, 0.09, 3.0], [25.0 + 0.35 * stair, 0.09 + 0.18 * stair, 0.0]))
                .unwrap();
        }
        let mut hero = Character::spawn(&mut world, Config::new(), [0.0; 3]).unwrap();
        let pack = world
            .add(&Prop::cuboid([0.1; 3], [-0.6, 1.4, 0.0]).with_kind(PropKind::Dynamic).with_mass(mass))
            .unwrap();
        let joint = rapier::FixedJointBuilder::new().local_anchor1(rapier::Vector::new(-0.6, 0.4, 0.0));
        world.edit(|world| {
            world.impulse_joints.insert(body_handle(hero.body()), body_handle(pack), joint, true)
        });
        play(&mut world, &mut hero, Input::new(), 10);
        for tick in 0..180 {
            play(&mut world, &mut hero, Input::new().with_movement([1.0, 0.0, 0.0]), 1);
            assert!(hero.is_grounded(), "{mass} kg, tick {tick}");
        }
        assert!((hero.feet() - Vector::new(15.0, 1.8, 0.0)).norm() < 0.3, "{mass} kg: {}", hero.feet());
    }
}

#[test]
fn a_collider_that_the_game_adds_gives_true_readings_and_no_friction() {
    let mut world = field::<RapierWorld>();
    world.add(&Prop::cuboid([0.5, 3.0, 50.0], [4.5, 0.0, 0.0])).unwrap();
    let mut hero = Character::spawn(&mut world, Config::new(), [0.0; 3]).unwrap();
    let nose = rapier::ColliderBuilder::capsule_x(0.8, 0.3).friction(1.0);
    world.edit(|world| world.insert_collider(nose, Some(body_handle(hero.body()))));
    play(&mut world, &mut hero, Input::new().with_movement([1.0, 0.0, 0.0]), 90);
    assert!(
        (hero.feet().x - 2.9).abs() < 0.03 && hero.velocity().norm() < 0.1 && hero.blocked_by().is_some()
    );
    play(&mut world, &mut hero, Input::new().with_movement([0.8, 0.0, 0.6]), 60);
    assert!((hero.feet().z - 3.0).abs() < 0.05, "{}", hero.feet());
}
