//! What a correction costs a shooter's client: one character's replay, against that of the whole world.

use std::collections::VecDeque;

use cpu_time::ProcessTime;
use surefoot::conformance::{Prop, Scenery};
use surefoot::rapier::RapierWorld;
use surefoot::{Character, Config, PhysicsBackend};

use crate::level::{DT, Kind, Level};
use crate::measure::{TIMED, WARM_UP, median_ms};

const LEVEL: Level = Level { kind: Kind::Hills, count: 32 };
const PROPS: usize = 200;
const REWIND: usize = 8;

#[derive(Clone)]
struct Match {
    world: RapierWorld,
    players: Vec<Character>,
}

impl Match {
    fn new() -> Self {
        let (mut world, mut dice) = (RapierWorld::new(), fastrand::Rng::with_seed(1));
        let mut place = || [28.0 * dice.f32() - 14.0, 1.0 + dice.f32(), 28.0 * dice.f32() - 14.0];
        let crates = (0..PROPS).map(|_| Prop::cuboid([0.25; 3], place()).with_mass(10.0));
        for prop in LEVEL.props().into_iter().chain(crates) {
            world.add(&prop).unwrap();
        }
        let spawn = |feet| Character::spawn(&mut world, Config::shooter(), feet).unwrap();
        Self { players: LEVEL.starts().map(spawn).collect(), world }
    }

    fn tick(&mut self, tick: usize) {
        for (index, player) in self.players.iter_mut().enumerate() {
            player.update(&mut self.world, &LEVEL.input(index, tick), DT).unwrap();
        }
        self.world.step(DT).unwrap();
    }
}

/// In each tick, both ways go back by [`REWIND`] ticks. The copies of the world are not timed.
pub fn print() {
    let (mut game, mut past, mut times) = (Match::new(), VecDeque::new(), [Vec::new(), Vec::new()]);
    for now in 0..WARM_UP + TIMED {
        if past.len() == REWIND {
            let (mut then, mut copy, index): (Match, _, _) =
                (past.pop_front().unwrap(), game.clone(), now % LEVEL.count);
            let (first, from) = (now - REWIND, then.players[index].snapshot(&then.world).unwrap());
            let start = ProcessTime::now();
            copy.players[index]
                .replay(&mut copy.world, &from, REWIND, DT, |player, solo, tick| {
                    player.update(solo, &LEVEL.input(index, first + tick), DT).map(drop)
                })
                .unwrap();
            let (alone, start) = (start.elapsed(), ProcessTime::now());
            (first..now).for_each(|tick| then.tick(tick));
            for (list, time) in times.iter_mut().zip([alone, start.elapsed()]).filter(|_| now >= WARM_UP) {
                list.push(time);
            }
        }
        past.push_back(game.clone());
        game.tick(now);
    }
    let [alone, whole] = times.map(|list| median_ms(&list).unwrap_or_default());
    println!(
        "{:<40}{:.1}% ({alone:.3} of {whole:.2} ms)",
        "replay of one / of the world",
        100.0 * alone / whole
    );
}
