//! A level to walk, climb and jump in, with live tuning.

mod camera;
mod engine;
mod game;
mod level;
mod overlay;
mod panel;
mod player;
mod tuning;
mod view;
mod window;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use surefoot::Config;

/// A level to walk, climb and jump in, with live tuning.
#[derive(Parser)]
struct Args {
    /// The physics engine
    #[arg(long, value_enum, default_value_t = engine::Backend::Rapier)]
    backend: engine::Backend,
    /// The .toml, .ron or .json file of settings to start with, if it exists, and to save to
    #[arg(long, default_value = "tuning.toml")]
    tuning: PathBuf,
}

fn run(args: &Args) -> Result<(), Box<dyn std::error::Error>> {
    let config = if args.tuning.exists() {
        Config::load(&args.tuning)?
    } else {
        tuning::with_all_moves(Config::new())
    };
    window::open(game::Game::new(args.backend.create()?, config)?, panel::Panel::new(args.tuning.clone()))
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
