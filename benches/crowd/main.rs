//! What a crowd costs, against other controllers in the same world. docs/performance.md has the method.

mod level;
mod measure;
#[cfg(feature = "avian")]
mod on_avian;
mod on_rapier;
mod threads;

use std::collections::BTreeMap;

use clap::Parser;
use level::{Kind, Level};
use measure::{Contender, Score};
use on_rapier::{Kinematic, Surefoot};
use surefoot::Config;

/// What a crowd costs, in CPU milliseconds for a whole tick.
#[derive(Parser)]
struct Args {
    /// End with one line of JSON: the times of the 1,000 on the hills, and of one among many colliders
    #[arg(long)]
    json: bool,
    /// Run only the cases and contenders whose "case/contender" contains this; $ is its end
    filter: Option<String>,
    #[arg(long, hide = true)]
    bench: bool,
    #[cfg(feature = "avian")]
    #[arg(long, hide = true)]
    bevy_threads: Option<usize>,
}

const ALL: &[&str] = &["rapier", "rapier_crowd", "rapier_kcc", "avian", "avian_crowd", "avian_bare"];
/// The first is the one that `--json` reports. The larger and the idle crowd share its race, so
/// that they can be compared with it.
const RACES: &[&[(&str, Level, &[&str])]] = &[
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
        &["rapier", "rapier_crowd", "avian", "avian_bare"],
    )],
    &[
        ("among_100", Level { kind: Kind::Among(100), count: 1 }, &["rapier"]),
        ("among_100000", Level { kind: Kind::Among(100_000), count: 1 }, &["rapier"]),
    ],
];

fn contender(name: &str, level: Level) -> Option<Box<dyn Contender>> {
    let config = if name.ends_with("_crowd") { Config::crowd() } else { Config::new() };
    Some(match name {
        "rapier" | "rapier_crowd" => Box::new(Surefoot::new(level, config)),
        "rapier_kcc" => Box::new(Kinematic::new(level)),
        #[cfg(feature = "avian")]
        _ => Box::new(on_avian::Avian::new(level, (name != "avian_bare").then_some(config))),
        #[cfg(not(feature = "avian"))]
        _ => return None,
    })
}

fn print_ratios(scores: &BTreeMap<String, Score>) {
    let whole: fn(&Score) -> Option<f64> = |score| Some(score.whole_ms());
    let ratios = [
        ("rapier_kcc / rapier", "hills/rapier_kcc", "hills/rapier", whole),
        ("rapier_kcc / rapier_crowd", "hills/rapier_kcc", "hills/rapier_crowd", whole),
        ("avian / avian_bare", "hills/avian", "hills/avian_bare", whole),
        ("avian_crowd / avian_bare", "hills/avian_crowd", "hills/avian_bare", whole),
        ("one among 100,000 / among 100", "among_100000/rapier", "among_100/rapier", whole),
        ("idle / running, controllers only", "idle/rapier", "hills/rapier", Score::controllers_ms),
    ];
    let ratio = |above: &str, below: &str, time: fn(&Score) -> Option<f64>| {
        Some(time(scores.get(above)?)? / time(scores.get(below)?)?)
    };
    for (name, above, below, time) in ratios {
        ratio(above, below, time).inspect(|ratio| println!("{name:<40}{ratio:.2}"));
    }
    ratio("10000/rapier", "hills/rapier", whole)
        .inspect(|ratio| println!("{:<40}{:.2}", "each of 10,000 / each of 1,000", ratio / 10.0));
}

fn print_threads() {
    let speed_up = threads::rayon_speed_up(Surefoot::new(RACES[0][0].1, Config::new()));
    println!("{:<40}{speed_up:.2}", "planning, 1 thread / 2, on rayon");
    #[cfg(feature = "avian")]
    if let Some(speed_up) = threads::bevy::speed_up() {
        println!("{:<40}{speed_up:.2}", "planning, 1 thread / 2, in Bevy");
    }
}

fn main() {
    let args = Args::parse();
    #[cfg(feature = "avian")]
    if let Some(count) = args.bevy_threads {
        return threads::bevy::child(RACES[0][0].1, count);
    }
    let is_wanted =
        |name: &str| args.filter.as_ref().is_none_or(|filter| format!("{name}$").contains(filter));
    let mut scores = BTreeMap::new();
    println!(
        "{:<22}{:>10}{:>16}{:>10}{:>10}",
        "case/contender", "tick, ms", "controllers, ms", "walked, m", "grounded"
    );
    for cases in RACES {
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
    if is_wanted("threads") {
        print_threads();
    }
    if args.json {
        let times = scores.iter().filter_map(|(title, score)| {
            let among = title.strip_suffix("/rapier").filter(|case| case.starts_with("among_"));
            Some((title.strip_prefix("hills/").or(among)?, score.whole_ms()))
        });
        println!("{}", serde_json::json!(times.collect::<BTreeMap<_, _>>()));
    }
}
