//! The readings for an animator, and a heading that goes round a planet.

use surefoot::builtin::BuiltinWorld;
use surefoot::conformance::{Prop, Scenery, Shape};
use surefoot::*;

use crate::calls::{field, play};

const DT: f32 = 1.0 / 60.0;

#[test]
fn the_lean_in_a_bend_is_that_of_the_circle_at_any_frame_rate() {
    for fps in [30u16, 60, 144] {
        let mut world = field::<BuiltinWorld>();
        let mut hero = [Character::spawn(&mut world, Config::new(), [0.0; 3]).unwrap()];
        let (mut clock, mut lean, mut time, elapsed) =
            (FixedStep::default(), Lean::new(), 0.0f32, f32::from(fps).recip());
        for _ in 0..3 * fps {
            let input = |_| {
                time += DT;
                Input::new().with_movement([time.cos(), 0.0, -time.sin()])
            };
            clock.run(&mut world, &mut hero, elapsed, input, |_, _| {}).unwrap();
            lean.update(&hero[0], &hero[0].pose(clock.alpha()), elapsed).unwrap();
        }
        let inward = Vector::y().cross(&hero[0].facing());
        assert!((lean.acceleration.dot(&inward) - 5.0).abs() < 0.4, "{fps} fps: {lean:?}");
        assert!((lean.turn_rate - 1.0).abs() < 0.02, "{fps} fps: {lean:?}");
    }
}

#[test]
fn four_feet_find_a_slope_and_the_hips_go_down_to_the_lowest() {
    let mut world = BuiltinWorld::empty([0.0, -9.81, 0.0].into());
    let tan = 25f32.to_radians().tan();
    Scenery::add(&mut world, &Prop::cuboid([9.0, 1e-3, 9.0], [0.0; 3]).turned([0.0, 0.0, 1.0], 25.0))
        .unwrap();
    let mut hero = Character::spawn(&mut world, Config::new(), [0.0, 0.1, 0.0]).unwrap();
    play(&mut world, &mut hero, Input::new(), 60);
    let (pose, mut ik, mut lean) = (hero.pose(1.0), FootIk::new(), Lean::new());
    let animated = [[0.3, 0.0, 0.5], [-0.3, 0.0, 0.5], [0.3, 0.1, -0.5], [-0.3, 0.0, -0.5]].map(Vector::from);
    let placed = ik.update(&world, &hero, &pose, animated.map(|foot| pose.feet + foot), DT).unwrap();
    for (foot, animated) in placed.iter().zip(animated) {
        assert!(
            foot.has_ground && (foot.position.y - tan * foot.position.x - animated.y).abs() < 5e-3,
            "{foot:?}"
        );
    }
    assert!((ik.hips.y + 0.3 * tan).abs() < 5e-3, "{}", ik.hips);
    lean.update(&hero, &pose, DT).unwrap();
    assert!((lean.ground_normal - ik.feet()[0].normal).norm() < 1e-3 && lean.ground_normal.x < -0.4);

    let before = ik;
    assert!(
        ik.update(&world, &hero, &pose, [pose.feet; 9], DT).unwrap_err().to_string().contains("at most 8")
    );
    assert_eq!(ik, before);
}

#[test]
fn holding_forward_goes_right_round_a_planet() {
    for yaw in [0.0, 0.7, 2.0] {
        let mut world = BuiltinWorld::empty(Vector::zeros());
        Scenery::add(&mut world, &Prop::new(Shape::Ball(5.0), [0.0; 3])).unwrap();
        let mut hero =
            Character::spawn(&mut world, Config::new().with_up_turn_time(0.3), [0.0, 5.0, 0.0]).unwrap();
        let mut heading = Heading::from_yaw(yaw, Vector::y());
        let (side, mut lowest) = (heading.right(), 0.0f32);
        for _ in 0..450 {
            let up = hero.pose(1.0).center.normalize();
            heading = heading.with_up(up);
            play(
                &mut world,
                &mut hero,
                Input::new().with_up(up).with_gravity(up * -9.81).with_movement(heading.forward()),
                1,
            );
            lowest = lowest.min(hero.feet().y);
            assert!(hero.feet().dot(&side).abs() < 0.01);
        }
        assert!(lowest < -4.99 && hero.feet().y > 4.9, "{}", hero.feet());
    }
}

#[test]
fn feet_stay_on_a_lift_as_that_is_drawn() {
    for (speed, alpha) in [(4.0, 0.25), (-4.0, 0.5), (1.0, 0.0)] {
        let mut world = field::<BuiltinWorld>();
        let lift = world.add(builtin::Collider::cuboid([2.0, 0.1, 2.0]).at([0.0, 9.0, 0.0])).unwrap();
        let mut hero = Character::spawn(&mut world, Config::new(), [0.0, 9.1, 0.0]).unwrap();
        world.set_velocity(lift, [0.0, speed, 0.0], [0.0; 3]).unwrap();
        play(&mut world, &mut hero, Input::new(), 30);
        let (pose, mut ik) = (hero.pose(alpha), FootIk::new());
        let foot = ik.update(&world, &hero, &pose, [pose.feet + Vector::x() * 0.2], DT).unwrap()[0];
        let deck = 9.1 + speed * (29.0 + alpha) * DT;
        assert!(foot.has_ground && (foot.position.y - deck).abs() < 2e-3, "{foot:?} on {deck}");
    }
}
