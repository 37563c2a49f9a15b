//! Client prediction against a late server, in one process. The server throws the player back
//! once, which the client cannot know: it finds out late, rewinds, and replays its own input.

use std::collections::VecDeque;

use surefoot::rapier::RapierWorld;
use surefoot::rapier3d::prelude::ColliderBuilder;
use surefoot::{Character, ColliderId, Config, Input, PhysicsBackend, Result, Snapshot};

const DT: f32 = 1.0 / 60.0;
/// How many ticks the server's word takes to arrive.
const DELAY: usize = 8;
/// A prediction that is this near to the truth is right.
const TOLERANCE: f32 = 1e-3;

#[derive(Clone)]
struct Game {
    physics: RapierWorld,
    player: Character,
}

impl Game {
    /// A peer has things of its own, such as `extras`, so its ids are not another's.
    fn new(extras: usize) -> Result<Self> {
        let mut physics = RapierWorld::new();
        for _ in 0..extras {
            physics.edit(|world| world.insert_collider(ColliderBuilder::ball(1.0).sensor(true), None));
        }
        physics.edit(|world| world.insert_collider(ColliderBuilder::cuboid(50.0, 0.5, 50.0), None));
        let player = Character::spawn(&mut physics, Config::shooter(), [0.0, 0.5, 0.0])?;
        Ok(Self { physics, player })
    }

    fn tick(&mut self, input: &Input) -> Result<Snapshot> {
        self.player.update(&mut self.physics, input, DT)?;
        self.physics.step(DT)?;
        self.player.snapshot(&self.physics)
    }
}

/// A tick that the server has not confirmed yet, with the game as it was predicted to end.
struct Guess {
    input: Input,
    game: Game,
    snapshot: Snapshot,
}

fn main() -> Result<()> {
    let (mut server, mut client) = (Game::new(0)?, Game::new(1)?);
    let (mut guesses, mut wire, mut corrections) = (VecDeque::new(), VecDeque::new(), 0);
    for tick in 0..180 {
        let input = Input::new().with_movement([1.0, 0.0, 0.0]).with_jump(tick % 70 == 10);
        let snapshot = client.tick(&input)?;
        guesses.push_back(Guess { input, game: client.clone(), snapshot });
        if tick == 60 {
            server.player.knockback([-8.0, 3.0, 0.0])?;
        }
        wire.push_back(server.tick(&input)?);

        let arrived = if wire.len() > DELAY { wire.pop_front().zip(guesses.pop_front()) } else { None };
        if let Some((truth, guess)) =
            arrived.filter(|(truth, guess)| !truth.matches(&guess.snapshot, TOLERANCE))
        {
            let shown = std::mem::replace(&mut client, guess.game).player.feet();
            // A game looks each id up in its table of shared things. Here the client's colliders are one further on.
            let truth = truth.map_ids(|body| body, |collider| ColliderId(collider.0 + 1));
            client.player.restore(&mut client.physics, &truth)?;
            for guess in &mut guesses {
                (guess.snapshot, guess.game) = (client.tick(&guess.input)?, client.clone());
            }
            corrections += 1;
            println!("tick {tick}: corrected by {:.2} m", (client.player.feet() - shown).norm());
        }
    }
    assert_eq!((corrections, client.player.feet()), (1, server.player.feet()));
    println!("client and server agree: x = {:.3}", client.player.feet().x);
    Ok(())
}

#[test]
fn runs() {
    main().unwrap();
}
