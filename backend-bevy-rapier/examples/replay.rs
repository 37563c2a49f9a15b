//! Plays a scene in a Bevy app with bevy_rapier, and prints its trace as CSV.

#[path = "../../backend-avian/tests/driver/mod.rs"]
mod driver;

use std::io::{ErrorKind, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use driver::Spawned;
use surefoot_bevy_rapier::{self as plugin_crate, RapierApp as Host};
use surefoot_conformance::{Scene, Scenery, replay_with};

fn host(gravity: surefoot_core::Vector) -> Host {
    Host::empty(gravity)
}

/// Plays a scene in a Bevy app with bevy_rapier, and prints its trace as CSV.
///
/// There is one row for each tick: t,x,y,z,grounded for the character's feet, then the centre of
/// each named body. docs/scenes.md describes scene files.
#[derive(Parser)]
#[command(name = "replay")]
struct Args {
    /// Also check what the scene expects, and fail if any of it is not met
    #[arg(long)]
    check: bool,
    /// The scene's JSON file
    scene: PathBuf,
}

fn run(Args { check, scene: path }: Args) -> Result<(), String> {
    let in_file = |error| format!("{}: {error}", path.display());
    let scene = Scene::load(&path).map_err(in_file)?;
    let trace = replay_with::<Host, Spawned>(&scene).map_err(in_file)?;
    let mut out = std::io::BufWriter::new(std::io::stdout());
    let written = write!(out, "{trace}").and_then(|()| out.flush());
    if let Some(error) = written.err().filter(|error| error.kind() != ErrorKind::BrokenPipe) {
        return Err(format!("cannot write the trace: {error}"));
    }
    let faults: Vec<_> = scene.faults(&trace).iter().map(ToString::to_string).collect();
    if check && !faults.is_empty() { Err(faults.join("\n")) } else { Ok(()) }
}

fn main() -> ExitCode {
    let result = run(Args::parse()).inspect_err(|message| eprintln!("error: {message}"));
    if result.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
