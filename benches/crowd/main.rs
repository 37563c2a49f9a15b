//! What a crowd costs, against other controllers in the same world. docs/performance.md has the method.

mod file;
mod ignoring;
mod level;
mod measure;
#[cfg(feature = "avian")]
mod on_avian;
mod on_builtin;
mod on_rapier;
mod replay;
mod threads;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use file::LevelFile;
use level::{Kind, Level};
use measure::{Contender, Score};
use on_rapier::{Kinematic, Surefoot};
use surefoot::Config;

/// What a crowd costs, in CPU milliseconds for a whole tick.
#[derive(Parser)]
struct Args {
    /// End with one line of JSON: the times on the hills, on boxes, idle, among many colliders, and in the level
    #[arg(long)]
    json: bool,
    /// Run only this OBJ level, which is in metres with Y up
    #[arg(long)]
    level: Option<PathBuf>,
    /// Run only the cases and contenders whose "case/contender" contains this; $ is its end
    filter: Option<String>,
    #[arg(long, hide = true)]
    bench: bool,
    #[cfg(feature = "avian")]
    #[arg(long, hide = true)]
    bevy_threads: Option<usize>,
}

const ALL: &[&str] =
    &["builtin", "rapier", "rapier_crowd", "rapier_kcc", "avian", "avian_crowd", "avian_bare"];
const IN_A_FILE: &[&str] = &["builtin", "rapier", "rapier_crowd", "rapier_kcc"];
/// The keys of `--json` that are not a contender on the hills, and the "case/contender" of each.
const KEYS: [(&str, &str); 8] = [
    ("builtin_boxes", "boxes/builtin"),
    ("among_100", "among_100/rapier"),
    ("among_100000", "among_100000/rapier"),
    ("rapier_idle", "idle/rapier"),
    ("rapier_boxes", "boxes/rapier"),
    ("rapier_kcc_boxes", "boxes/rapier_kcc"),
    ("rapier_level", "level/rapier"),
    ("rapier_kcc_level", "level/rapier_kcc"),
];

/// A name, a world, and who runs in it.
type Case = (&'static str, Level, &'static [&'static str]);

/// The larger and the idle crowd share the first race, so that they can be compared with the hills.
const RACES: &[&[Case]] = &[
    &[
        ("hills", Level { kind: Kind::Hills, count: 1000 }, ALL),
        ("10000", Level { kind: Kind::Hills, count: 10_000 }, &["rapier"]),
        ("idle", Level { kind: Kind::Idle, count: 1000 }, &["rapier", "avian"]),
    ],
    &[("100", Level { kind: Kind::Hills, count: 100 }, ALL)],
    &[("boxes", Level { kind: Kind::Boxes, count: 1000 }, ALL)],
    &[(
        "dense",
        Level { kind: Kind::Dense, count: 1000 },
        &["builtin", "rapier", "rapier_crowd", "avian", "avian_bare"],
    )],
    &[
        ("among_100", Level { kind: Kind::Among(100), count: 1 }, &["rapier"]),
        ("among_100000", Level { kind: Kind::Among(100_000), count: 1 }, &["rapier"]),
    ],
];

fn contender(name: &str, level: Level) -> Option<Box<dyn Contender>> {
    let config = if name.ends_with("_crowd") { Config::crowd() } else { Config::new() };
    Some(match name {
        "builtin" => Box::new(on_builtin::Builtin::new(level)),
        "rapier" | "rapier_crowd" => Box::new(Surefoot::new(level, config)),
        "rapier_kcc" => Box::new(Kinematic::new(level)),
        #[cfg(feature = "avian")]
        _ => Box::new(on_avian::Avian::new(level, (name != "avian_bare").then_some(config))),
        #[cfg(not(feature = "avian"))]
        _ => return None,
    })
}

fn print_ratios(scores: &BTreeMap<String, Score>) {
    let ratios = [
        ("rapier_kcc / rapier, hills", "hills/rapier_kcc", "hills/rapier", 1.0),
        ("rapier_kcc / rapier_crowd, hills", "hills/rapier_kcc", "hills/rapier_crowd", 1.0),
        ("rapier_kcc / rapier, boxes", "boxes/rapier_kcc", "boxes/rapier", 1.0),
        ("rapier_kcc / rapier, level", "level/rapier_kcc", "level/rapier", 1.0),
        ("rapier_kcc / rapier_crowd, level", "level/rapier_kcc", "level/rapier_crowd", 1.0),
        ("avian_bare / avian, hills", "hills/avian_bare", "hills/avian", 1.0),
        ("avian_bare / avian_crowd, hills", "hills/avian_bare", "hills/avian_crowd", 1.0),
        ("avian_bare / avian, boxes", "boxes/avian_bare", "boxes/avian", 1.0),
        ("rapier / builtin, hills", "hills/rapier", "hills/builtin", 1.0),
        ("rapier / builtin, boxes", "boxes/rapier", "boxes/builtin", 1.0),
        ("running / idle, on Rapier", "hills/rapier", "idle/rapier", 1.0),
        ("running / idle, on Avian", "hills/avian", "idle/avian", 1.0),
        ("each of 10,000 / each of 1,000", "10000/rapier", "hills/rapier", 0.1),
        ("one among 100,000 / among 100", "among_100000/rapier", "among_100/rapier", 1.0),
    ];
    for (name, above, below, factor) in ratios {
        if let Some((above, below)) = scores.get(above).zip(scores.get(below)) {
            println!("{name:<40}{:.2}", factor * above.whole_ms() / below.whole_ms());
        }
    }
}

fn print_threads() {
    let speed_up = threads::rayon_speed_up(Surefoot::new(RACES[0][0].1, Config::new()));
    println!("{:<40}{speed_up:.2}", "planning, 1 thread / 2, on rayon");
    #[cfg(feature = "avian")]
    if let Some(speed_up) = threads::bevy::speed_up() {
        println!("{:<40}{speed_up:.2}", "planning, 1 thread / 2, in Bevy");
    }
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

fn run(args: &Args) -> Result<(), Box<dyn std::error::Error>> {
    #[cfg(feature = "avian")]
    if let Some(count) = args.bevy_threads {
        threads::bevy::child(RACES[0][0].1, count);
        return Ok(());
    }
    let mut races: Vec<_> = RACES.iter().map(|cases| cases.to_vec()).collect();
    if let Some(path) = &args.level {
        let file = &*Box::leak(Box::new(LevelFile::load(path)?));
        println!("{} characters in {}", file.starts.len(), path.display());
        races = vec![vec![("level", Level { kind: Kind::File(file), count: file.starts.len() }, IN_A_FILE)]];
    }
    let is_wanted =
        |name: &str| args.filter.as_ref().is_none_or(|filter| format!("{name}$").contains(filter));
    let mut scores = BTreeMap::new();
    println!(
        "{:<22}{:>10}{:>16}{:>10}{:>10}",
        "case/contender", "tick, ms", "controllers, ms", "walked, m", "grounded"
    );
    for cases in races {
        let entries = cases.iter().flat_map(|&(case, level, names)| {
            names.iter().map(move |name| (format!("{case}/{name}"), name, level))
        });
        let entries = entries
            .filter(|(title, ..)| is_wanted(title))
            .filter_map(|(title, name, level)| Some((title, contender(name, level)?)));
        let (titles, mut contenders): (Vec<_>, Vec<_>) = entries.unzip();
        for (title, score) in titles.into_iter().zip(measure::race(cases[0].0, &mut contenders)) {
            let controllers = score.controllers_ms().map_or_else(String::new, |ms| format!("{ms:.2}"));
            let work = score
                .work()
                .map_or_else(String::new, |(metres, share)| format!("{metres:>10.1}{share:>10.2}"));
            println!("{title:<22}{:>10.3}{controllers:>16}{work}", score.whole_ms());
            scores.insert(title, score);
        }
    }
    println!();
    print_ratios(&scores);
    if is_wanted("threads") && args.level.is_none() {
        print_threads();
    }
    if is_wanted("replay") && args.level.is_none() {
        replay::print();
    }
    if is_wanted("ignoring") && args.level.is_none() {
        ignoring::print();
    }
    if is_wanted("loading") && args.level.is_none() {
        on_builtin::print_loading();
    }
    if args.json {
        let times = scores.iter().filter_map(|(title, score)| {
            let key = KEYS.into_iter().find(|&(_, named)| named == title).map(|(key, _)| key);
            Some((title.strip_prefix("hills/").or(key)?, score.whole_ms()))
        });
        println!("{}", serde_json::json!(times.collect::<BTreeMap<_, _>>()));
    }
    Ok(())
}
