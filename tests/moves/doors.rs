//! A crowd that presses through a door, with no avoidance to help it.

use surefoot::conformance::{Prop, Scenery};
use surefoot::*;

/// How many of thirty get through in 40 s, and the highest speed of any in a tick.
fn rush<W: Scenery>(width: f32, config: Config, meeting: Meeting, hz: f32, seed: u64) -> (usize, f32) {
    let (mut world, mut dice) = (W::empty([0.0, -9.81, 0.0].into()), fastrand::Rng::with_seed(seed));
    world.add(&Prop::cuboid([200.0, 0.5, 50.0], [0.0, -0.5, 0.0])).unwrap();
    for side in [-1.0, 1.0] {
        world.add(&Prop::cuboid([0.15, 2.0, 10.0], [0.0, 2.0, side * (10.0 + width / 2.0)])).unwrap();
    }
    let spawn = |index: u8| {
        let [x, z] =
            [-2.0 - f32::from(index / 6), f32::from(index % 6) - 2.5].map(|part| part + 0.1 * dice.f32());
        Character::spawn(&mut world, config, [x, 0.0, z]).unwrap()
    };
    let (mut crowd, mut fastest): (Vec<_>, _) = ((0..30).map(spawn).collect(), 0.0f32);
    let mut rules = Crowd::new(meeting);
    for _ in 0..40 * hz as usize {
        rules.update(&mut world, &mut crowd).unwrap();
        for one in &mut crowd {
            let way = if one.feet().x < 0.0 { Vector::x() * 0.3 - one.feet() } else { Vector::x() };
            one.update(&mut world, &Input::new().with_movement(way.normalize()), 1.0 / hz).unwrap();
        }
        world.step(1.0 / hz).unwrap();
        for one in &mut crowd {
            one.sync(&world).unwrap();
            let speed = (one.feet() - one.pose(0.0).feet).norm() * hz;
            fastest = fastest.max(speed);
        }
        if crowd.iter().all(|one| one.feet().x > 1.0) {
            break;
        }
    }
    (crowd.iter().filter(|one| one.feet().x > 1.0).count(), fastest)
}

/// One rush of each kind, or a twenty-fourth of `SUREFOOT_TWINS`.
fn check<W: Scenery>() {
    let count = std::env::var("SUREFOOT_TWINS").map_or(1, |count| count.parse::<u64>().unwrap() / 24);
    let sluggish = Config::new().with_feel(FeelConfig::new().with_acceleration(8.0).with_braking(8.0));
    let kinds = [
        (1.0, Config::new(), Meeting::Push, 60.0),
        (1.0, Config::crowd(), Meeting::Push, 30.0),
        (1.5, Config::shooter(), Meeting::Push, 60.0),
        (1.0, sluggish, Meeting::Push, 60.0),
        (1.0, Config::new(), Meeting::Block, 60.0),
        (1.5, Config::shooter(), Meeting::Block, 30.0),
        (1.0, Config::new().with_push_force(0.0), Meeting::Block, 60.0),
        (1.0, Config::new().with_push_force(0.0), Meeting::Push, 60.0),
        (1.0, Config::new(), Meeting::Separate, 60.0),
    ];
    for (seed, (width, config, meeting, hz)) in (0..count).flat_map(|seed| kinds.map(|kind| (seed, kind))) {
        let (through, fastest) = rush::<W>(width, config, meeting, hz, seed);
        println!(
            "{meeting:?}, {width} m at {hz} Hz, seed {seed}: {through} through, at up to {fastest:.1} m/s"
        );
        assert!(through == 30 && fastest < 1.5 * config.speed);
    }
}

#[test]
fn on_builtin() {
    check::<builtin::BuiltinWorld>();
}

#[test]
fn on_rapier() {
    check::<rapier::RapierWorld>();
}

#[cfg(feature = "avian")]
#[test]
fn on_avian() {
    check::<avian::AvianWorld>();
}
