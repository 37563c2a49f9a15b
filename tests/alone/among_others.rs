//! Props and other characters stand still in a replay, and are left as they are.

use surefoot::rapier::RapierWorld;

use super::*;

const REWIND: usize = 8;

/// How far from the truth a replay leaves one that has pushed what `add` puts in its way, at the most.
fn worst_miss(add: fn(&mut RapierWorld) -> (BodyId, Option<Character>)) -> f32 {
    let (mut world, run) = (field::<RapierWorld>(), Input::new().with_movement([1.0, 0.0, 0.0]));
    let (mut hero, (body, mut other)) =
        (Character::spawn(&mut world, Config::new(), [0.0; 3]).unwrap(), add(&mut world));
    let (mut past, mut worst) = (Vec::new(), 0.0f32);
    for now in 0..120usize {
        other.iter_mut().for_each(|other| _ = other.update(&mut world, &Input::new(), DT).unwrap());
        past.push(tick(&mut world, &mut hero, &run, DT));
        let Some(first) = now.checked_sub(REWIND) else { continue };
        let (mut copy, mut twin) = (world.clone(), hero.clone());
        twin.replay(&mut copy, &past[first], REWIND, DT, |twin, solo, _| {
            twin.update(solo, &run, DT).map(drop)
        })
        .unwrap();
        assert_eq!(copy.body_state(body), world.body_state(body));
        worst = worst.max((twin.feet() - hero.feet()).norm());
    }
    assert!(world.body_state(body).unwrap().position.x > 3.0);
    worst
}

#[test]
fn a_replay_of_a_push_is_as_far_off_as_the_manual_says() {
    let misses = [
        worst_miss(|world| {
            (world.add(&Prop::cuboid([0.5; 3], [2.0, 0.5, 0.0]).with_mass(20.0)).unwrap(), None)
        }),
        worst_miss(|world| {
            let other = Character::spawn(world, Config::new(), [2.0, 0.0, 0.0]).unwrap();
            (other.body(), Some(other))
        }),
    ];
    println!("{misses:?}");
    assert!(misses.iter().all(|&miss| miss < 0.05), "docs/testing.md states these: {misses:?}");
}

#[test]
fn a_look_ahead_stops_at_an_enemy_and_goes_through_a_friend() {
    for (meeting, goes_through) in
        [(Meeting::Push, false), (Meeting::Block, false), (Meeting::PassThrough, true)]
    {
        let mut world = field::<RapierWorld>();
        let mut both =
            [0.0, 6.0].map(|x| Character::spawn(&mut world, Config::new(), [x, 0.0, 0.0]).unwrap());
        Crowd::new(meeting).update(&mut world, &mut both).unwrap();
        let run = Input::new().with_movement([1.0, 0.0, 0.0]);
        let end = both[0].look_ahead(&world, DT).unwrap().samples(&run, 2.0).last().unwrap().unwrap();
        assert!(
            (end.feet.x - if goes_through { 10.0 } else { 5.2 }).abs() < 0.1,
            "{meeting:?}: {}",
            end.feet.x
        );
    }
}
