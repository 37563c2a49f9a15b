//! The same yards, with the bodies and the moves of an action game.

use fastrand::Rng;
use rayon::prelude::*;
use serde_json::{Value, json};
use surefoot::{ClimbConfig, Config, LongBodyConfig, Mode, ProneConfig, SlopeSlideConfig, Vector};

use super::generate::{self, Kind, PLAY_ENDS};
use crate::generate::Dice;
use crate::play::{Engine, Sample};

/// Changes a yard's file and settings.
type Plan = fn(&mut Dice, &mut Value, &mut Config);
/// Whether a tick shows that the plan has had its effect.
type Sign = fn(&Sample) -> bool;

const PARTS: [(&str, Plan, Sign); 7] = [
    ("horse", horse, |sample| sample.near.iter().any(|piece| piece.gap < 0.02 && piece.normal.y < 0.9)),
    ("prone", prone, |sample| sample.mode == Mode::Prone),
    ("climb", climb, |sample| sample.mode == Mode::Climb),
    ("carry", carry, |sample| sample.is_holding),
    ("ride", ride, |sample| sample.mode == Mode::Ride),
    ("waves", waves, |sample| sample.mode == Mode::Swim),
    ("gravity", gravity, |sample| sample.grounded && sample.input.up.is_some()),
];

/// The rules that do not take Y for up.
const WITH_ANY_UP: [&str; 5] =
    ["going through", "staying over 15 cm", "an eye beyond", "a camera beyond", "events that"];

/// A line with the faults of one world, if it has any, and the name of its part, if that has had its effect.
pub fn play<W: Engine>(seed: u64) -> (Option<String>, Option<&'static str>) {
    let (name, plan, sign) = PARTS[seed as usize % PARTS.len()];
    let (mut file, config) =
        generate::scene(2 * seed, if (seed / 7).is_multiple_of(3) { Kind::Square } else { Kind::Rough });
    let mut config = config.with_slope_slide(SlopeSlideConfig::new()).with_follows_vehicles(true);
    plan(&mut Dice(Rng::with_seed(seed)), &mut file, &mut config);
    (file["name"], file["character"]["config"]) = (json!(format!("{name}-{seed}")), json!(config));
    let (mut faults, samples) = super::judge::<W>(&file, config);
    faults.retain(|fault| name != "gravity" || WITH_ANY_UP.iter().any(|rule| fault.starts_with(rule)));
    crate::save_if_faulty(&file, &faults);
    let line = (!faults.is_empty()).then(|| format!("{name} {seed}: {}", faults.join("; ")));
    (line, samples.iter().any(sign).then_some(name))
}

pub fn assert_faulty_at_most<W: Engine>(most: usize, count: u64) {
    let first = crate::first_world();
    let (faulty, shown): (Vec<_>, Vec<_>) = (first..first + count).into_par_iter().map(play::<W>).unzip();
    let faulty: Vec<_> = faulty.into_iter().flatten().collect();
    println!("{} of {count} worlds of an action game have a fault:\n{}", faulty.len(), faulty.join("\n"));
    for (name, ..) in PARTS {
        let times = shown.iter().filter(|&&part| part == Some(name)).count();
        assert!(2 * times * PARTS.len() >= count as usize, "only {times} worlds invite {name}");
    }
    assert!(faulty.len() <= most);
}

/// Those of the cues that are played, each with its time.
fn cues(file: &mut Value) -> impl Iterator<Item = (f64, &mut Value)> {
    let all = file["input"].as_array_mut().unwrap().iter_mut();
    all.map(|cue| (cue["from"].as_f64().unwrap(), cue)).filter(|&(from, _)| from < PLAY_ENDS)
}

/// The time and the place at which each visit begins.
fn visits(file: &Value) -> Vec<(f64, Vector)> {
    let visit = |order: &Value| {
        Some((order["at"].as_f64()?, serde_json::from_value(order["call"].get("teleport")?.clone()).ok()?))
    };
    file["commands"].as_array().unwrap().iter().filter_map(visit).collect()
}

fn order(file: &mut Value, at: f64, call: Value) {
    file["commands"].as_array_mut().unwrap().push(json!({"at": at, "call": call}));
}

fn horse(dice: &mut Dice, _: &mut Value, config: &mut Config) {
    let long = LongBodyConfig::new().with_front(dice.between(0.8, 1.3)).with_back(dice.between(0.7, 1.2));
    (config.long_body, config.crouch, config.slide) = (Some(long), None, None);
    (config.mantle, config.hang, config.ladder) = (None, None, None);
}

fn prone(dice: &mut Dice, file: &mut Value, config: &mut Config) {
    config.prone = Some(ProneConfig::new().with_speed_factor(0.5));
    let mut lies = false;
    for (_, cue) in cues(file) {
        lies ^= dice.0.u8(..3) == 0;
        cue["prone"] = json!(lies);
    }
}

fn climb(dice: &mut Dice, file: &mut Value, config: &mut Config) {
    config.climb = Some(ClimbConfig::new());
    cues(file).for_each(|(_, cue)| cue["climb"] = json!(dice.0.u8(..6) > 0));
}

/// In each visit it picks up a crate that lies beside it, and throws that.
fn carry(dice: &mut Dice, file: &mut Value, _: &mut Config) {
    for (place, (time, feet)) in visits(file).into_iter().enumerate() {
        let (half, at) = (dice.between(0.1, 0.3), feet + Vector::y() * 2.6);
        let prop = json!({"box": [half, half, half], "at": at + at.cross(&Vector::y()).normalize() * 0.9, "kind": "dynamic", "mass": dice.between(1.0, 30.0)});
        file["bodies"].as_array_mut().unwrap().insert(place, prop);
        let offset = [dice.within(0.3), dice.between(0.6, 1.6), -dice.between(0.8, 1.2)];
        order(file, time + 0.1, json!({"hold": [place, {"offset": offset, "reach": 30}]}));
        order(
            file,
            time + f64::from(dice.between(2.0, 4.9)),
            json!({"throw": [dice.within(8.0), 3, dice.within(8.0)]}),
        );
    }
}

/// A cart goes to and fro between the plots, and spins. In each visit it sits on that for a while.
fn ride(dice: &mut Dice, file: &mut Value, _: &mut Config) {
    let leg = |turn: u8| json!({"from": 4 * turn, "velocity": [if turn.is_multiple_of(2) { 2.5 } else { -2.5 }, 0, 0], "spin": [0, 1, 0]});
    let cart = json!({"box": [0.5, 0.3, 0.5], "at": [-5, 4.6, 0], "kind": "kinematic", "motion": (0..7).map(leg).collect::<Value>()});
    file["bodies"].as_array_mut().unwrap().insert(0, cart);
    for (time, _) in visits(file) {
        let at = time + f64::from(dice.between(0.3, 2.0));
        order(file, at, json!({"mount": [0, {"offset": [dice.within(0.4), 0.3, 0], "facing": [1, 0, 0]}]}));
        order(file, at + f64::from(dice.between(0.2, 1.5)), json!("dismount"));
    }
}

fn waves(dice: &mut Dice, file: &mut Value, _: &mut Config) {
    let (mean, height, rate) = (dice.between(1.2, 3.0), dice.between(0.1, 0.8), dice.between(0.8, 2.0));
    let (flow, hz) = ([dice.within(1.5), 0.0, dice.within(1.5)], file["hz"].as_f64().unwrap());
    let old: Vec<_> = cues(file).map(|(from, cue)| (from, cue.clone())).collect();
    let cue = |tick: u32| {
        let time = f64::from(tick) / hz;
        let mut cue = old.iter().rfind(|(from, _)| *from <= time).unwrap().1.clone();
        let surface = [0.0, mean + height * (rate * time as f32).sin(), 0.0];
        (cue["from"], cue["water"]) = (json!(time), json!({"surface": surface, "flow": flow}));
        cue
    };
    file["input"] = (0..(PLAY_ENDS * hz) as u32).map(cue).chain([json!({"from": PLAY_ENDS})]).collect();
}

/// Now and then, gravity turns to a wall of the yard or back. Each visit starts upright.
fn gravity(dice: &mut Dice, file: &mut Value, config: &mut Config) {
    config.up_turn_time = if dice.0.bool() { 0.0 } else { 0.4 };
    let mut up = Vector::y();
    for (from, cue) in cues(file) {
        if dice.0.u8(..3) == 0 {
            up = [Vector::x(), -Vector::x(), Vector::z(), -Vector::z(), Vector::y()][dice.0.usize(..5)];
        }
        if (0.5..3.5).contains(&(from % 5.0)) {
            (cue["up"], cue["gravity"]) = (json!(up), json!(up * -9.81));
        }
    }
}
