//! A rider goes back with what it rides.

use surefoot::conformance::PropKind;
use surefoot::nalgebra::Isometry3;

use super::*;

on_each_backend!(a_rider_stays_on_its_spot, the_game_can_say_where_a_platform_was);

const REWIND: usize = 8;

fn stroll(tick: usize) -> Input {
    let (sin, cos) = (tick as f32 * 0.1).sin_cos();
    Input::new().with_movement([0.4 * cos, 0.0, 0.4 * sin]).with_jump(tick % 90 == 40)
}

/// A deck with a cabin on it, and a rider.
fn deck<W: Scenery>() -> (W, BodyId, Character) {
    let mut world = field::<W>();
    let deck =
        world.add(&Prop::cuboid([6.0, 0.25, 6.0], [0.0, 4.0, 0.0]).with_kind(PropKind::Kinematic)).unwrap();
    let hero = Character::spawn(&mut world, Config::new(), [2.0, 4.25, 0.0]).unwrap();
    (world, deck, hero)
}

fn a_rider_stays_on_its_spot<W: Scenery>() {
    let (still, x, y) = (Vector::zeros(), Vector::x(), Vector::y());
    // A truck, a lift that sinks, a turntable, and a truck that speeds up.
    for (velocity, gain, spin, most) in [
        (x * 20.0, still, still, 2e-3),
        (y * -0.8, still, still, 2e-3),
        (still, still, y * 0.7, 2e-3),
        (x * 5.0, x * 3.0, still, 0.03),
    ] {
        let ((mut world, deck, mut hero), mut past) = (deck::<W>(), Vec::new());
        for now in 0..200 {
            world.set_motion(deck, velocity + gain * (now as f32 * DT), spin).unwrap();
            past.push(tick(&mut world, &mut hero, &stroll(now), DT));
            if now >= 2 * REWIND {
                let replay = |hero: &mut Character, solo: &mut Solo<'_>, tick| {
                    hero.update(solo, &stroll(now - REWIND + 1 + tick), DT).map(drop)
                };
                let (_, end) = hero.play_alone(&world, &past[now - REWIND], REWIND, DT, replay).unwrap();
                let miss = (end.position - past[now].position).norm();
                assert!(miss < most, "{miss} m in tick {now}, at {velocity:?} and {spin:?}");
            }
        }
    }
}

#[test]
fn a_platform_that_is_moved_by_its_pose_keeps_its_speed_under_a_jump() {
    let ((mut world, deck, mut hero), mut past) = (deck::<builtin::BuiltinWorld>(), Vec::new());
    let mut foreseen = None;
    for now in 0..120usize {
        world.set_pose(deck, [20.0 * DT * now as f32, 4.0, 0.0], [0.0, 0.0, 0.0, 1.0]).unwrap();
        past.push(tick(&mut world, &mut hero, &stroll(now), DT));
        if now == 59 {
            let mut ahead = hero.look_ahead(&world, DT).unwrap();
            foreseen = (60..120).map(|later| ahead.tick(&stroll(later)).unwrap().feet).last();
        }
        let Some(first) = now.checked_sub(REWIND).filter(|&first| first > 2) else { continue };
        let replay = |hero: &mut Character, solo: &mut Solo<'_>, tick| {
            hero.update(solo, &stroll(first + 1 + tick), DT).map(drop)
        };
        let (_, end) = hero.play_alone(&world, &past[first], REWIND, DT, replay).unwrap();
        assert!((end.position - past[now].position).norm() < 2e-3, "tick {now}");
    }
    assert!((foreseen.unwrap() - hero.feet()).norm() < 0.01);
}

#[test]
fn on_rapier_a_rider_stays_on_a_truck_that_is_posed_round_a_bend() {
    use surefoot::rapier3d::prelude::{ColliderBuilder, Pose, RigidBodyBuilder, Rotation};

    for body in [RigidBodyBuilder::kinematic_position_based(), RigidBodyBuilder::fixed()] {
        let (mut world, mut past) = (rapier::RapierWorld::new(), Vec::new());
        let truck = world.edit(|world| world.insert(body, ColliderBuilder::cuboid(9.0, 0.3, 9.0)).0);
        let mut hero = Character::spawn(&mut world, Config::new(), [3.0, 0.3, 0.0]).unwrap();
        for now in 0..180usize {
            let time = now as f32 * DT;
            let pose =
                Pose::from_parts([10.0 * time, 0.0, 0.0].into(), Rotation::from_rotation_y(0.5 * time));
            world.edit(|world| match &mut world.bodies[truck] {
                truck if truck.is_fixed() => truck.set_position(pose, true),
                truck => truck.set_next_kinematic_position(pose),
            });
            past.push(tick(&mut world, &mut hero, &stroll(now), DT));
            let Some(first) = now.checked_sub(REWIND).filter(|&first| first > 2) else { continue };
            let replay = |hero: &mut Character, solo: &mut Solo<'_>, tick| {
                hero.update(solo, &stroll(first + 1 + tick), DT).map(drop)
            };
            let (_, end) = hero.play_alone(&world, &past[first], REWIND, DT, replay).unwrap();
            let miss = (end.position - past[now].position).norm();
            assert!(miss < 0.01, "{miss} m in tick {now}");
        }
    }
}

fn the_game_can_say_where_a_platform_was<W: Scenery>() {
    let ((mut world, deck, mut hero), mut past, mut poses) = (deck::<W>(), Vec::new(), Vec::new());
    for now in 0..200 {
        world.set_motion(deck, Vector::x() * (9.0 * (now as f32 * 0.3).sin()), Vector::zeros()).unwrap();
        past.push(tick(&mut world, &mut hero, &stroll(now), DT));
        poses.push(Isometry3::from(world.body_state(deck).unwrap().position));
        let Some(first) = now.checked_sub(REWIND) else { continue };
        let replay = |hero: &mut Character, solo: &mut Solo<'_>, tick: usize| {
            let [from, to] = [poses[first + tick], poses[first + tick + 1]];
            solo.place_platform(deck, &PlatformPoses { now: poses[now], from, to })?;
            hero.update(solo, &stroll(first + 1 + tick), DT).map(drop)
        };
        let (_, end) = hero.play_alone(&world, &past[first], REWIND, DT, replay).unwrap();
        let miss = (end.position - past[now].position).norm();
        assert!(miss < 2e-3, "{miss} m in tick {now}");
    }
}
