//! A shooter's server and its predicting client, in one process, with 100 ms of delay and 5% loss each way.
//!
//! The client moves its own player at once. When the server's word on an earlier tick differs from what it had predicted, it
//! replays that one character from there. No prop is ever played twice.

mod client;
mod game;
mod server;
mod wire;

use client::Client;
use game::DT;
use server::Server;
use surefoot::{Input, Result};
use wire::Wire;

const TICKS: u32 = 1200;

/// The player strafes on the truck, jumps off it, and runs into the crates.
fn play(tick: u32) -> Input {
    let (sin, cos) = (tick as f32 * 0.05).sin_cos();
    let movement = match tick {
        0..300 => [0.3 * cos, 0.0, 0.0],
        300..420 => [0.0, 0.0, 1.0],
        _ => [cos, 0.0, sin],
    };
    Input::new().with_movement(movement).with_jump(tick % 150 == 20)
}

fn main() -> Result<()> {
    let (mut server, mut client) = (Server::new()?, Client::new()?);
    let (mut up, mut down) = (Wire::new(1), Wire::new(2));
    for tick in 0..TICKS {
        down.receive(tick).try_for_each(|update| client.hear(&update))?;
        up.send(tick, &client.tick(play(tick))?);
        up.receive(tick).for_each(|commands| server.hear(commands));
        // A rocket that the client cannot know of.
        if tick == 150 {
            server.game.player.knockback([4.0, 3.0, 0.0])?;
        }
        server.tick()?.into_iter().for_each(|update| down.send(tick, &update));
    }
    let (count, largest) = (client.corrections.len(), client.corrections.iter().copied().fold(0.0, f32::max));
    let seen = client.corrections.iter().filter(|&&metres| metres > 0.01).count();
    println!(
        "{count} corrections in {:.0} s, {seen} of them over 1 cm, and the largest {largest:.2} m",
        TICKS as f32 * DT
    );
    println!(
        "{} bytes a tick to the server, and {} back",
        up.bytes / TICKS as usize,
        down.bytes / TICKS as usize
    );
    println!("the last prediction was {:.4} m off", client.last_miss);
    assert!((1..60).contains(&count) && client.last_miss < 1e-3);
    Ok(())
}

#[test]
fn runs() {
    main().unwrap();
}
