//! A level to walk, climb and jump in, with live tuning.

mod camera;
mod figure;
mod models;
mod overlay;
mod panel;
mod player;
mod tuning;
mod view;
mod window;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use playground_game::engine::Backend;
use playground_game::game::Game;
use playground_game::level::Level;
use playground_game::{Outcome, import};
use surefoot::Config;

/// A level to walk, climb and jump in, with live tuning.
#[derive(Parser)]
struct Args {
    /// The physics engine
    #[arg(long, value_enum, default_value_t = Backend::Rapier)]
    backend: Backend,
    /// The .toml, .ron or .json file of settings to start with, if it exists, and to save to
    #[arg(long, default_value = "tuning.toml")]
    tuning: PathBuf,
    /// A level of your own: an .obj, .gltf or .glb file
    #[arg(long, value_name = "FILE")]
    level: Option<PathBuf>,
    #[command(flatten)]
    import: import::Options,
}

fn run(args: &Args) -> Outcome {
    let config = if args.tuning.exists() {
        Config::load(&args.tuning)?
    } else {
        tuning::with_all_moves(Config::new())
    };
    let physics = args.backend.create()?;
    let level = match &args.level {
        Some(path) => import::load(path, args.import, &config)?,
        None => Level::built_in(),
    };
    level.warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));
    let panel = panel::Panel::new(args.tuning.clone(), &level);
    window::open(Game::new(physics, level, config)?, panel)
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
