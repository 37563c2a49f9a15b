//! A crowd of NPCs crosses a level on a navmesh, and the last line says how many arrived.

mod crowd;
mod level;
mod navmesh;
mod obj;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use surefoot::prelude::*;

use crate::crowd::Crowd;
use crate::level::Level;
use crate::navmesh::Navmesh;

type Fallible<T> = Result<T, Box<dyn std::error::Error>>;

/// A crowd of NPCs crosses a level on a navmesh that is made from their settings.
#[derive(Parser)]
#[command(name = "npcs")]
struct Args {
    /// An OBJ file in metres, with Y up. Without one, they cross a yard with a wall, stairs and a ramp
    level: Option<PathBuf>,
    /// Let them walk one at a time
    #[arg(long)]
    lone: bool,
    /// How many there are
    #[arg(long, default_value_t = 200, value_parser = clap::value_parser!(u16).range(1..=5000))]
    count: u16,
    /// Picks where they start and where they go
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

fn config() -> Config {
    Config::new().with_speed(3.5).with_feel(FeelConfig::new().with_acceleration(30.0).with_braking(30.0))
}

/// How many arrived, and how many had a path.
fn run(args: &Args) -> Fallible<(usize, usize)> {
    let level = args.level.as_deref().map_or_else(|| Ok(Level::yard()), Level::load)?;
    let navmesh = Navmesh::new(&level, &config())?;
    let mut crowd = Crowd::new(&level, config())?;
    let trips = crowd.plan_trips(&navmesh, args.count.into(), args.seed, args.lone)?;
    let mut arrived = 0;
    for group in trips.chunks(if args.lone { 1 } else { trips.len().max(1) }) {
        arrived += crowd.walk(&navmesh, group)?;
    }
    Ok((arrived, trips.len()))
}

fn main() -> ExitCode {
    match run(&Args::parse()) {
        Ok((arrived, count)) => {
            println!("{arrived} of {count} arrived");
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

#[test]
fn all_cross_the_yard_alone_and_together() {
    for lone in [true, false] {
        assert_eq!(run(&Args { level: None, lone, count: 40, seed: 1 }).unwrap(), (40, 40));
    }
}

#[test]
fn a_file_that_is_no_level_is_refused_by_name() {
    for (path, cause) in [("nowhere.obj", "nowhere.obj"), ("Cargo.toml", "no faces")] {
        let error = run(&Args { level: Some(path.into()), lone: true, count: 1, seed: 1 }).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}
