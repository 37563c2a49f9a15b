//! The bodies and the moves of an action game come out the same when they are played again.

use surefoot::conformance::PropKind;

use super::*;

on_each_backend!(a_replay_ends_where_the_world_did, a_rider_is_replayed_on_its_seat);

const REWIND: usize = 6;

/// Plays 200 ticks, and replays the last few after each. Returns the modes that it has been in.
fn replays(
    world: &mut impl Scenery,
    hero: &mut Character,
    input: impl Fn(usize) -> Input,
    most: f32,
) -> Vec<Mode> {
    let (mut past, mut modes) = (Vec::new(), Vec::new());
    for now in 0..200 {
        past.push(tick(world, hero, &input(now), DT));
        modes.push(hero.mode());
        if now >= 2 * REWIND {
            let replay = |hero: &mut Character, solo: &mut Solo<'_>, tick| {
                hero.update(solo, &input(now - REWIND + 1 + tick), DT).map(drop)
            };
            let (twin, end) = hero.play_alone(&*world, &past[now - REWIND], REWIND, DT, replay).unwrap();
            let miss = (end.position - past[now].position).norm();
            assert!(
                miss < most && (twin.facing() - hero.facing()).norm() < 0.01,
                "{miss} m in tick {now}, in {:?}",
                hero.mode()
            );
        }
    }
    modes
}

/// The input of each tick.
type Script<'s> = &'s dyn Fn(usize) -> Input;

fn a_replay_ends_where_the_world_did<W: Scenery>() {
    let ahead = |tick: usize| Input::new().with_movement([1.0, 0.0, if tick > 90 { 0.7 } else { 0.0 }]);
    let cases: [(Config, Script<'_>, Mode); 6] = [
        (Config::new().with_long_body(LongBodyConfig::new()), &ahead, Mode::Ground),
        (
            Config::new().with_prone(ProneConfig::new()),
            &|tick| ahead(tick).with_prone(tick < 170),
            Mode::Prone,
        ),
        (Config::new().with_climb(ClimbConfig::new()), &|tick| ahead(tick).with_climb(true), Mode::Climb),
        (
            Config::new().with_slope_slide(SlopeSlideConfig::new()).with_jump_height(5.0),
            &|tick| Input::new().with_movement([-f32::from(tick < 75), 0.0, 0.0]).with_jump(tick < 40),
            Mode::SlopeSlide,
        ),
        (
            Config::new().with_up_turn_time(0.5),
            &|tick| {
                if tick < 40 {
                    ahead(tick)
                } else {
                    Input::new().with_up([-1.0, 0.0, 0.0]).with_gravity([9.81, 0.0, 0.0])
                }
            },
            Mode::Ground,
        ),
        (
            Config::new().with_swim(SwimConfig::new()),
            &|tick| ahead(tick).with_water(Water::new([0.0, 3.0 + 0.5 * (tick as f32 / 30.0).sin(), 0.0])),
            Mode::Swim,
        ),
    ];
    for (config, input, mode) in cases {
        let mut world = field::<W>();
        world.add(&Prop::cuboid([1.0, 20.0, 30.0], [4.013, 0.0, 0.0])).unwrap();
        world.add(&Prop::cuboid([10.0, 0.1, 30.0], [-3.0, 0.0, 0.0]).turned([0.0, 0.0, 1.0], -55.0)).unwrap();
        let mut hero = Character::spawn(&mut world, config, [0.0; 3]).unwrap();
        assert!(replays(&mut world, &mut hero, input, 5e-3).contains(&mode), "it was never in {mode:?}");
    }
}

fn a_rider_is_replayed_on_its_seat<W: Scenery>() {
    let mut world = field::<W>();
    let cart =
        world.add(&Prop::cuboid([1.0, 0.25, 1.0], [0.0, 4.0, 0.0]).with_kind(PropKind::Kinematic)).unwrap();
    world.set_motion(cart, [12.0, 0.0, 0.0].into(), [0.0, 0.8, 0.0].into()).unwrap();
    let mut hero = Character::spawn(&mut world, Config::new(), [5.0, 0.0, 0.0]).unwrap();
    hero.mount(&mut world, cart, Seat::new([0.7, 0.25, 0.0])).unwrap();
    assert!(replays(&mut world, &mut hero, |_| Input::new(), 0.01).iter().all(|&mode| mode == Mode::Ride));
    assert!(hero.feet().x > 39.0);
}
