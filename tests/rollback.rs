//! Rewinding and replaying.

#![cfg(feature = "rapier")]

use surefoot::conformance::{Prop, PropKind, Scenery};
use surefoot::rapier::RapierWorld;
use surefoot::*;

const DT: f32 = 1.0 / 60.0;
const TICKS: usize = 600;
const REWIND: usize = 8;

/// A run along +X: ice, a belt, crates, a ledge, a ladder, a one-way platform, a pool and a lift.
fn level<W: Scenery>() -> (W, Character) {
    let block = |[x0, x1]: [f32; 2], [y0, y1]: [f32; 2]| {
        Prop::cuboid([(x1 - x0) / 2.0, (y1 - y0) / 2.0, 5.0], [(x0 + x1) / 2.0, (y0 + y1) / 2.0, 0.0])
    };
    let mut world = W::empty([0.0, -9.81, 0.0].into());
    for prop in [
        block([-9.0, 2.0], [-1.0, 0.0])
            .with_mark(Mark::default().with_grip(0.5).with_conveyor([1.0, 0.0, 0.0])),
        block([2.0, 60.0], [-1.0, 0.0]),
        Prop::cuboid([0.3; 3], [3.0, 0.3, 0.45]).with_mass(10.0),
        Prop::cuboid([0.8, 0.1, 0.8], [5.5, 0.1, 0.0]).with_mass(90.0),
        block([9.0, 14.0], [0.0, 3.0]),
        block([12.0, 14.0], [3.0, 6.0]).with_mark(Mark::new(MarkKind::Ladder)),
        block([14.0, 19.0], [5.9, 6.0]).with_mark(Mark::new(MarkKind::OneWay)),
        block([14.0, 22.0], [0.0, 4.0]).with_mark(Mark::new(MarkKind::Water)).with_kind(PropKind::Sensor),
        block([24.0, 25.0], [0.0, 30.0]),
    ] {
        world.add(&prop).unwrap();
    }
    let lift = world.add(&block([19.0, 24.0], [0.0, 3.5]).with_kind(PropKind::Kinematic)).unwrap();
    world.set_motion(lift, [0.0, 0.1, 0.1].into(), Vector::zeros()).unwrap();
    let config =
        Config::new().with_every_move().with_parkour().with_feel(FeelConfig::new().with_acceleration(40.0));
    let hero = Character::spawn(
        &mut world,
        config.with_jump(JumpConfig::new().with_air_jumps(1).with_repeat(false)),
        [0.0; 3],
    )
    .unwrap();
    (world, hero)
}

fn play(world: &mut impl PhysicsBackend, hero: &mut Character, tick: usize) -> Events {
    let jump = [100, 112, 470, 500, 540, 552].iter().any(|&start| (start..start + 5).contains(&tick));
    let input = Input::new()
        .with_movement([1.0, 0.0, 0.0])
        .with_jump(jump)
        .with_drop_down(true)
        .with_dash(tick == 80);
    if tick == 70 {
        hero.knockback([-3.0, 0.0, 0.0]).unwrap();
    }
    let events =
        hero.update(world, &input.with_sprint(tick < 20).with_crouch((30..45).contains(&tick)), DT).unwrap();
    world.step(DT).unwrap();
    events
}

fn straight<W: Scenery>() -> (Vec<Snapshot>, Vec<Event>) {
    let ((mut world, mut hero), mut events) = (level::<W>(), Vec::new());
    let snapshots = (0..TICKS).map(|tick| {
        events.extend(play(&mut world, &mut hero, tick).iter());
        hero.snapshot(&world).unwrap()
    });
    (snapshots.collect(), events)
}

#[test]
fn the_run_has_every_move_in_it() {
    let events = straight::<RapierWorld>().1;
    let modes = [Mode::Dash, Mode::Mantle, Mode::Ladder, Mode::Swim, Mode::WallSlide].map(Event::ModeBegan);
    let others =
        [Event::SprintBegan, Event::Crouched, Event::AirJumped, Event::WallJumped, Event::DroppedDown];
    let missing: Vec<_> = modes.iter().chain(&others).filter(|event| !events.contains(event)).collect();
    assert!(missing.is_empty(), "{missing:?} among {events:?}");
}

#[test]
fn rewinding_the_world_and_the_character_in_every_tick_changes_no_bit() {
    let (expected, (mut world, mut hero)) = (straight::<RapierWorld>().0, level::<RapierWorld>());
    let mut saved = Vec::new();
    for (tick, expected) in expected.iter().enumerate() {
        saved.push((world.clone(), hero.snapshot(&world).unwrap()));
        let from = tick.saturating_sub(REWIND);
        world = saved[from].0.clone();
        hero.restore(&mut world, &saved[from].1).unwrap();
        (from..=tick).for_each(|tick| _ = play(&mut world, &mut hero, tick));
        // `Debug` tells every two numbers apart, even 0 and -0.
        assert_eq!(format!("{:?}", hero.snapshot(&world).unwrap()), format!("{expected:?}"), "tick {tick}");
    }
}

/// The error in each tick from replaying with only the character put back, sorted.
fn errors_without_the_world<W: Scenery>() -> Vec<f32> {
    let expected = straight::<W>().0;
    let error = |end: usize| {
        let (mut world, mut hero) = level::<W>();
        (0..=end).for_each(|tick| _ = play(&mut world, &mut hero, tick));
        hero.restore(&mut world, &expected[end - REWIND]).unwrap();
        (end - REWIND + 1..=end).for_each(|tick| _ = play(&mut world, &mut hero, tick));
        (hero.snapshot(&world).unwrap().position - expected[end].position).norm()
    };
    let mut errors: Vec<_> = (REWIND..TICKS).step_by(16).map(error).collect();
    errors.sort_by(f32::total_cmp);
    errors
}

fn check_without_the_world<W: Scenery>(engine: &str, stated_worst: f32) {
    let errors = errors_without_the_world::<W>();
    let (median, worst) = (errors[errors.len() / 2], errors[errors.len() - 1]);
    println!("{engine}, character only: median {median:.5} m, worst {worst:.3} m");
    assert!(median < 1e-3 && worst < stated_worst + 5e-4, "docs/testing.md states the worst error");
}

#[test]
fn restoring_only_the_character_is_exact_away_from_what_moves() {
    check_without_the_world::<RapierWorld>("Rapier", 0.026);
}

#[cfg(feature = "avian")]
#[test]
fn avian_repeats_a_run_and_restores_a_character() {
    assert_eq!(straight::<avian::AvianWorld>(), straight::<avian::AvianWorld>());
    check_without_the_world::<avian::AvianWorld>("Avian", 0.019);
}

#[test]
fn a_snapshot_restores_to_a_newly_spawned_body() {
    let (expected, (mut world, mut hero)) = (straight::<RapierWorld>().0, level::<RapierWorld>());
    (0..=40).for_each(|tick| _ = play(&mut world, &mut hero, tick));
    let config = *hero.config();
    hero.despawn(&mut world).unwrap();
    let mut twin = Character::spawn(&mut world, config, [-5.0, 0.0, 0.0]).unwrap();
    twin.restore(&mut world, &expected[40]).unwrap();
    assert_eq!((twin.pose(1.0).height, expected[40].height), (1.2, 1.2));
    (41..=50).for_each(|tick| _ = play(&mut world, &mut twin, tick));
    assert!((twin.snapshot(&world).unwrap().position - expected[50].position).norm() < 0.01);
}

#[test]
fn a_compact_snapshot_is_small_and_goes_on_as_the_whole_one_does() {
    let ((mut world, mut hero), mut sizes) = (level::<RapierWorld>(), [0; 2]);
    for tick in 0..TICKS {
        let (mut peers_world, mut peer, whole) =
            (world.clone(), hero.clone(), hero.snapshot(&world).unwrap());
        let sent = postcard::to_stdvec(&whole.compact()).unwrap();
        let compact: CompactSnapshot = postcard::from_bytes(&sent).unwrap();
        peer.restore(&mut peers_world, &compact.expand(whole.position, whole.velocity)).unwrap();
        play(&mut world, &mut hero, tick);
        play(&mut peers_world, &mut peer, tick);
        let gap = (peer.feet() - hero.feet()).norm();
        assert!(gap < 1e-3 && peer.mode() == hero.mode(), "tick {tick}: {gap} m");
        assert!(postcard::from_bytes::<CompactSnapshot>(&sent[..sent.len() - 1]).is_err());
        sizes = [sizes[0] + sent.len(), sizes[1] + postcard::to_stdvec(&whole).unwrap().len()];
    }
    // A whole one leaves out what is at its default too.
    assert!(sizes[0] < 120 * TICKS && sizes[1] < 200 * TICKS, "{sizes:?}");
}
