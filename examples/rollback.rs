//! Client prediction against a late server, in one process. The server throws the player back
//! once, which the client cannot know: it finds out late, rewinds, and replays its own input.

use std::collections::VecDeque;

use surefoot::rapier::RapierWorld;
use surefoot::rapier3d::prelude::ColliderBuilder;
use surefoot::{Character, Config, Input, PhysicsBackend, Result, Snapshot};

const DT: f32 = 1.0 / 60.0;
/// How many ticks the server's word takes to arrive.
const DELAY: usize = 8;

#[derive(Clone)]
struct Game {
    physics: RapierWorld,
    player: Character,
}

impl Game {
    fn new() -> Result<Self> {
        let mut physics = RapierWorld::new();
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
    let (mut server, mut client) = (Game::new()?, Game::new()?);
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
        if let Some((truth, guess)) = arrived.filter(|(truth, guess)| *truth != guess.snapshot) {
            let shown = std::mem::replace(&mut client, guess.game).player.feet();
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
