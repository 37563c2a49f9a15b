//! A long time, and a long way out.

#![cfg(feature = "rapier")]

use surefoot::conformance::*;
use surefoot::rapier::RapierWorld;
use surefoot::*;

fn soak<W: Scenery>() {
    const DT: f32 = 1.0 / 60.0;
    let mut world = W::empty([0.0, -9.81, 0.0].into());
    world.add(&Prop::cuboid([9.0, 0.5, 9.0], [0.0, -0.5, 0.0])).unwrap();
    world.add(&Prop::cuboid([1.0, 0.25, 1.0], [1.2, 0.0, 0.0])).unwrap();
    let carousel =
        world.add(&Prop::cuboid([3.0, 0.5, 3.0], [20.0, -0.5, 0.0]).with_kind(PropKind::Kinematic)).unwrap();
    world.set_motion(carousel, Vector::zeros(), Vector::y()).unwrap();
    let starts = [[-1.0, 0.0, 0.0], [-6.0, 0.0, 6.0], [22.0, 0.0, 0.0]];
    let [mut runner, mut sleeper, mut rider] =
        starts.map(|feet| Character::spawn(&mut world, Config::new(), feet).unwrap());
    let mut landings = 0;
    for tick in 0..60 * 60 * 60 {
        let (sin, cos) = ((tick % 240) as f32 / 240.0 * std::f32::consts::TAU).sin_cos();
        let input = Input::new()
            .with_movement(Vector::new(3.0 * cos, 0.0, 3.0 * sin) - runner.feet())
            .with_jump(tick % 300 == 0);
        landings += u32::from(runner.update(&mut world, &input, DT).unwrap().landed.is_some());
        for still in [&mut sleeper, &mut rider] {
            assert_eq!(still.update(&mut world, &Input::new(), DT).unwrap(), Events::default());
        }
        world.step(DT).unwrap();
        assert!((-0.01..1.9).contains(&runner.feet().y) && runner.feet().xz().norm() < 4.0, "tick {tick}");
    }
    assert_eq!(landings, 720, "one for each jump");
    assert!((sleeper.feet() - Vector::from(starts[1])).norm() < 1e-4);
    let off = (rider.feet() - Vector::new(20.0, 0.0, 0.0)).norm() - 2.0;
    assert!(off.abs() < 0.1, "the rider drifted by {off} m");
}

#[test]
fn an_hour_on_rapier() {
    soak::<RapierWorld>();
}

#[cfg(feature = "avian")]
#[test]
#[ignore = "long"]
fn an_hour_on_avian() {
    soak::<avian::AvianWorld>();
}

/// The scenes that fail when moved `metres` from the origin.
fn failures_at(metres: f32) -> Vec<&'static str> {
    let variant = Variant::AS_IS.with_placement(37.0, [0.6 * metres, 0.0, -0.8 * metres]);
    course().filter(|name| check_variant(name, variant, replay::<RapierWorld>) != Verdict::Passed).collect()
}

#[test]
fn the_course_holds_2_km_from_the_origin() {
    for metres in [1000.0, 2000.0] {
        assert_eq!(failures_at(metres), [""; 0], "{metres} m");
    }
}

/// Out there Rapier moves a body in whole millimetres, so the speed of a single tick cannot keep within the 1% that `walk` allows.
#[test]
fn all_but_the_steadiest_speed_holds_5_km_from_the_origin() {
    let failures = failures_at(5000.0);
    assert!(failures.iter().all(|&name| name == "walk"), "{failures:?}");
}

/// Out there a position is rounded to as much as half a millimetre, which is most of a slow tick's move.
fn slow_walks_keep_their_lines<W: Scenery>(count: u64) {
    for seed in 0..count {
        let mut dice = fastrand::Rng::with_seed(seed);
        let mut heading = || Vector::new(dice.f32() - 0.5, 0.0, dice.f32() - 0.5).normalize();
        let (place, way) = (heading(), heading());
        let (start, speed) = (place * (200.0 + 7000.0 * dice.f32()), 0.05 + dice.f32());
        let hz = [30_u16, 60, 144, 300][dice.usize(..4)];
        let mut world = W::empty([0.0, -9.81, 0.0].into());
        world.add(&Prop::cuboid([20.0, 0.5, 20.0], [start.x, -0.5, start.z])).unwrap();
        let mut hero = Character::spawn(&mut world, Config::new(), start).unwrap();
        let mut run = |input: Input, seconds: u16| {
            for _ in 0..seconds * hz {
                hero.update(&mut world, &input, 1.0 / f32::from(hz)).unwrap();
                world.step(1.0 / f32::from(hz)).unwrap();
            }
            world.body_state(hero.body()).unwrap().position - Vector::y() - start
        };
        let walked = run(Input::new().with_movement(way * speed / 5.0), 6);
        let off = (walked - way * speed * 6.0).norm();
        assert!(off < 0.005, "seed {seed}: {off} m off, at {speed} m/s and {hz} Hz from {start:?}");
        assert_eq!(run(Input::new(), 1).xz(), walked.xz(), "seed {seed}: it stops dead");
        let back = run(Input::new().with_destination(start), 3);
        assert!(
            back.norm() < 0.003 && hero.has_arrived(),
            "seed {seed}: it is {back:?} from its destination"
        );
    }
}

#[test]
fn slow_walks_keep_their_lines_far_out_on_rapier() {
    slow_walks_keep_their_lines::<RapierWorld>(40);
}

#[cfg(feature = "avian")]
#[test]
fn slow_walks_keep_their_lines_far_out_on_avian() {
    slow_walks_keep_their_lines::<avian::AvianWorld>(6);
}
