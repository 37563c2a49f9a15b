//! Plays a scene on a physics engine and prints its trace as CSV.

use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Parser, ValueEnum};
use surefoot::conformance::{Scene, SceneError, Trace};

/// Plays a scene on a physics engine and prints its trace as CSV.
///
/// There is one row for each tick: t,x,y,z,grounded for the character's feet, then the centre of
/// each named body. docs/scenes.md describes scene files.
#[derive(Parser)]
#[command(name = "replay")]
struct Args {
    /// The engine to play it on
    #[arg(long, value_enum, default_value_t = Backend::Rapier)]
    backend: Backend,
    /// Also check what the scene expects, and fail if any of it is not met
    #[arg(long)]
    check: bool,
    /// Take the trace from this CSV file (- for standard input), and play nothing
    #[arg(long, conflicts_with = "backend")]
    trace: Option<PathBuf>,
    /// The scene's JSON file
    scene: PathBuf,
}

#[derive(Clone, Copy, ValueEnum)]
enum Backend {
    /// The built-in world, which has no dynamic bodies
    Builtin,
    /// Rapier (feature `rapier`)
    Rapier,
    /// Avian (feature `avian`)
    Avian,
    /// Rapier with only the required methods, so that sweeps are rays (feature `rapier`)
    Rays,
}

type Replay = fn(&Scene) -> Result<Trace, SceneError>;

impl Backend {
    fn replay(self) -> Result<Replay, String> {
        match self {
            Self::Builtin => Ok(surefoot::conformance::replay::<surefoot::builtin::BuiltinWorld>),
            #[cfg(feature = "rapier")]
            Self::Rapier => Ok(surefoot::conformance::replay::<surefoot::rapier::RapierWorld>),
            #[cfg(feature = "rapier")]
            Self::Rays => Ok(surefoot::conformance::replay::<
                surefoot::conformance::RequiredOnly<surefoot::rapier::RapierWorld>,
            >),
            #[cfg(feature = "avian")]
            Self::Avian => Ok(surefoot::conformance::replay::<surefoot::avian::AvianWorld>),
            #[cfg(not(all(feature = "rapier", feature = "avian")))]
            missing => {
                let feature = if matches!(missing, Self::Avian) { "avian" } else { "rapier" };
                Err(format!("this backend is not built in: add `--features {feature}` to the cargo command"))
            }
        }
    }
}

fn read_trace(path: &Path, scene: &Scene) -> Result<Trace, Box<dyn std::error::Error>> {
    let text =
        if path == "-" { std::io::read_to_string(std::io::stdin()) } else { std::fs::read_to_string(path) };
    Ok(Trace::from_csv(&text?, scene)?)
}

fn run(args: &Args) -> Result<(), String> {
    let in_file = |error: SceneError| format!("{}: {error}", args.scene.display());
    let scene = Scene::load(&args.scene).map_err(in_file)?;
    let trace = match &args.trace {
        Some(path) => read_trace(path, &scene).map_err(|error| format!("{}: {error}", path.display()))?,
        None => args.backend.replay()?(&scene).map_err(in_file)?,
    };
    let mut out = std::io::BufWriter::new(std::io::stdout());
    match write!(out, "{trace}").and_then(|()| out.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            return Err(format!("cannot write the trace: {error}"));
        }
        _ => {}
    }
    let faults: Vec<_> = scene.faults(&trace).iter().map(ToString::to_string).collect();
    if args.check && !faults.is_empty() { Err(faults.join("\n")) } else { Ok(()) }
}

fn main() -> ExitCode {
    run(&Args::parse()).map_or_else(
        |message| {
            eprintln!("error: {message}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
