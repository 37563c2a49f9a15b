//! A level to walk, climb and jump in, with live tuning.

mod camera;
mod engine;
mod game;
mod level;
mod overlay;
mod panel;
mod player;
mod view;
mod window;

use std::process::ExitCode;

use clap::Parser;

/// A level to walk, climb and jump in, with live tuning.
#[derive(Parser)]
struct Args {
    /// The physics engine
    #[arg(long, value_enum, default_value_t = engine::Backend::Rapier)]
    backend: engine::Backend,
}

fn run(args: &Args) -> Result<(), Box<dyn std::error::Error>> {
    window::open(game::Game::new(args.backend.create()?)?)
}

fn main() -> ExitCode {
    match run(&Args::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
