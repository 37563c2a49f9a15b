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
fn the_course_holds_1_km_from_the_origin() {
    assert_eq!(failures_at(1000.0), [""; 0]);
}

/// Out there a position is rounded to half a millimetre in each step. The two scenes that go
/// straight for metres, and allow no drift to the side, can add that up past their limits.
#[test]
fn all_but_the_straightest_lines_hold_5_km_from_the_origin() {
    for metres in [2000.0, 5000.0] {
        let failures = failures_at(metres);
        assert!(
            failures.iter().all(|name| ["beam", "slope-across"].contains(name)),
            "{metres} m: {failures:?}"
        );
    }
}
