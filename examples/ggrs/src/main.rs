//! Two characters under bevy_ggrs's sync test, which rolls back and plays again in every frame, and compares checksums.

mod game;
#[path = "../../bevy/headless.rs"]
mod headless;
mod rollback;

use std::process::ExitCode;

use bevy::prelude::*;
use bevy_ggrs::prelude::*;
use bevy_ggrs::{RollbackFrameCount, SyncTestMismatch};
use clap::Parser;
use game::{Heard, Peers};

/// Runs two characters under bevy_ggrs's sync test, with no window.
#[derive(Parser, Resource, Clone, Copy)]
struct Args {
    /// How many frames to play
    #[arg(long, default_value_t = 2000)]
    frames: u16,
    /// How many frames each rollback goes back
    #[arg(long, default_value_t = 4, value_parser = clap::value_parser!(u8).range(2..=7))]
    rollback: u8,
    /// What the players' random input starts from
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Add crates and balls to push and stand on
    #[arg(long)]
    props: bool,
    /// Do not save Avian's contacts, trees and islands
    #[arg(long)]
    bodies_only: bool,
}

/// The first frame that came out differently when it was played again.
#[derive(Resource, Default)]
struct Mismatch(Option<i32>);

/// Plays the game. Returns what the players have heard, or the frame of the first mismatch.
fn play(args: Args) -> Result<Heard, i32> {
    let mut builder = SessionBuilder::<Peers>::new().with_check_distance(args.rollback.into());
    for player in 0..game::PLAYERS {
        builder = builder.add_player(PlayerType::Local, player).expect("a session has two players");
    }
    let mut app = headless::app();
    app.add_plugins((GgrsPlugin::<Peers>::default(), game::plugin, rollback::bodies))
        .insert_resource(args)
        .insert_resource(Session::SyncTest(
            builder.start_synctest_session().expect("the settings are in range"),
        ))
        .init_resource::<Mismatch>()
        .add_observer(|on: On<SyncTestMismatch>, mut first: ResMut<Mismatch>| {
            first.0 = first.0.or(on.mismatched_frames.first().copied());
        });
    if !args.bodies_only {
        app.add_plugins(rollback::avians_world);
    }
    app.finish();
    app.cleanup();
    while app.world().resource::<RollbackFrameCount>().0 < args.frames.into() {
        app.update();
        app.world().resource::<Mismatch>().0.map_or(Ok(()), Err)?;
    }
    Ok(app.world().resource::<Heard>().clone())
}

fn main() -> ExitCode {
    let args = Args::parse();
    match play(args) {
        Ok(heard) => println!("{} frames, no mismatch\n{heard:#?}", args.frames),
        Err(frame) => {
            println!("frame {frame} came out differently when it was played again");
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}

#[cfg(test)]
mod tests {
    use super::*;

    fn run(flags: &str) -> Result<Heard, i32> {
        play(Args::parse_from(["ggrs"].into_iter().chain(flags.split_whitespace())))
    }

    #[test]
    fn characters_moves_and_platforms_are_in_sync() {
        let heard = run("").unwrap();
        for news in ["Jumped", "Dash", "Boost", "on the ferry", "on the carousel"] {
            assert!(heard.news.contains_key(news), "no {news} in {heard:#?}");
        }
        // Each frame is played once, and four times again.
        assert_eq!(heard.jumps_in_the_game, heard.news["Jumped"]);
        assert!(heard.repeats > 3 * heard.jumps_in_the_game);
    }

    #[test]
    fn loose_props_are_in_sync_if_avians_world_is_saved() {
        assert!(run("--props --rollback 2").unwrap().news.contains_key("at a prop"));
        assert!(run("--props --rollback 2 --bodies-only").is_err());
    }
}
