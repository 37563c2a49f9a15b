//! What no character should do, whichever moves it has.

use surefoot::conformance::Command;
use surefoot::{Config, Event, Mode, Vector};

use super::generate::{FASTEST_LIFT, YARD};
use super::watch::Seen;
use crate::measure::Nearest;
use crate::play::Sample;

/// A knockback or a launch has worn off after this many seconds, unless the character is still in the air.
const COMMAND_LASTS: f64 = 1.0;
/// The most speed that a ragdoll gets up with, in m/s.
const RAGDOLL_SPEED: f32 = 8.0;

/// The time at which a rule is first broken, in a stretch with no teleport and no ragdoll.
type Rule = fn(&[Sample], &Config) -> Option<f64>;

const RULES: [(&str, Rule); 7] = [
    ("out of the world, or over 20 cm inside scenery", inside),
    ("flickering between modes", flickering),
    ("a move that does not end", endless),
    ("a speed that no move gives", too_fast),
    ("a height that no move gives", too_high),
    ("falling through a one-way platform", fell_through),
    ("standing up into a ceiling", stood_into_ceiling),
];

/// The first fault of each kind. A ragdoll keeps to none of the rules.
pub fn find(samples: &[Sample], seen: &[Seen], config: &Config) -> Vec<String> {
    let upright: Vec<_> =
        samples.iter().zip(seen).filter(|(_, seen)| !seen.is_disabled).map(|pair| pair.0).collect();
    let (mut seen, mut stretches) = (seen, Vec::new());
    for mut visit in samples.chunk_by(|_, next| !is_teleport(next)) {
        for alike in seen.split_off(..visit.len()).unwrap().chunk_by(|a, b| a.is_disabled == b.is_disabled) {
            stretches.extend(visit.split_off(..alike.len()).filter(|_| !alike[0].is_disabled));
        }
    }
    let first = |rule: Rule| stretches.iter().find_map(|stretch| rule(stretch, config));
    let found = RULES.into_iter().map(|(name, rule)| (name, first(rule)));
    let found = found.chain([("events that do not pair up", unpaired(&upright))]);
    found.filter_map(|(name, time)| Some(format!("{name} at {:.4} s", time?))).collect()
}

pub fn is_teleport(sample: &Sample) -> bool {
    sample
        .commands
        .iter()
        .any(|call| matches!(call, Command::Teleport(_) | Command::Mount(..) | Command::Dismount))
}

pub fn velocity(pair: &[Sample]) -> Vector {
    (pair[1].feet - pair[0].feet) / (pair[1].time - pair[0].time) as f32
}

fn is_move(mode: Mode) -> bool {
    !matches!(mode, Mode::Ground | Mode::Air)
}

/// What the game has added to the speed, since a while before the character last stood.
fn given(samples: &[Sample]) -> f32 {
    let stood =
        samples[..samples.len() - 1].iter().rfind(|sample| sample.grounded).map_or(0.0, |sample| sample.time);
    let recent = samples.iter().rev().take_while(|sample| sample.time >= stood - COMMAND_LASTS);
    let speed = |call: &Command| match *call {
        Command::Knockback(velocity) | Command::Launch(velocity) => Vector::from(velocity).norm(),
        Command::Resume => RAGDOLL_SPEED,
        _ => 0.0,
    };
    recent.flat_map(|sample| &sample.commands).map(speed).sum()
}

/// Whether a lift, a deck or a prop can have given it speed since it last stood on scenery.
fn was_moved(samples: &[Sample]) -> bool {
    let since =
        samples[..samples.len() - 1].iter().rposition(|sample| sample.grounded && !sample.is_near_mover);
    samples[since.unwrap_or(0)..].iter().any(|sample| sample.is_near_mover)
}

fn inside(samples: &[Sample], _: &Config) -> Option<f64> {
    let is_in = |feet: Vector| feet.x.abs() < YARD && feet.z.abs() < YARD && feet.y > -0.3;
    let is_deep = |sample: &Sample| {
        !matches!(sample.mode, Mode::Noclip | Mode::Ride)
            && sample.near.iter().any(|piece| !piece.can_move && piece.gap < -0.2)
    };
    samples.iter().find(|sample| !is_in(sample.feet) || is_deep(sample)).map(|sample| sample.time)
}

/// The same move begins three times within 0.4 s, under one input and with no jump.
fn flickering(samples: &[Sample], _: &Config) -> Option<f64> {
    let begins = |(index, sample): (usize, &Sample)| {
        let mode = sample.events.mode_began?;
        let soon = samples[index..].iter().take_while(|later| {
            later.time <= sample.time + 0.4 && later.input == sample.input && !later.events.jumped
        });
        (soon.filter(|later| later.events.mode_began == Some(mode)).count() >= 3).then_some(sample.time)
    };
    samples.iter().enumerate().find_map(begins)
}

/// A dash or a mantle outlasts what it can need, or it is still in either or on a wall after a rest.
fn endless(samples: &[Sample], _: &Config) -> Option<f64> {
    let is_long = |run: &&[Sample]| {
        let time = run[run.len() - 1].time - run[0].time;
        let is_idle =
            |sample: &Sample| sample.input.movement == Vector::zeros() && sample.input.destination.is_none();
        match run[0].mode {
            Mode::Dash => time > 0.25,
            Mode::Mantle => time > 2.0,
            Mode::WallSlide => run.iter().filter(|sample| is_idle(sample)).count() > 1,
            Mode::Air => time > 5.0 && !run.iter().any(|sample| sample.is_on_unwalkable),
            Mode::MoveTo | Mode::WallRun | Mode::Noclip => time > 2.1,
            _ => false,
        }
    };
    let starts_anew = |sample: &Sample| sample.commands.iter().any(|call| matches!(call, Command::MoveTo(_)));
    samples
        .chunk_by(|a, b| a.mode == b.mode && !(b.mode == Mode::MoveTo && starts_anew(b)))
        .find(is_long)
        .map(|run| run[0].time)
}

/// The most speed that the present move gives, or one that the character may still be coasting from.
fn fastest_since_standing(samples: &[Sample], config: &Config) -> f32 {
    let (now, pace) = (&samples[samples.len() - 1], 1.6 * config.speed);
    let stood =
        samples[..samples.len() - 1].iter().rfind(|sample| sample.grounded).map_or(0.0, |sample| sample.time);
    let recent = samples.iter().rev().take_while(|sample| sample.time >= stood - 0.3);
    let speed = |sample: &Sample| match sample.mode {
        Mode::Slide => pace.max(9.0) + 2.0,
        Mode::WallRun | Mode::SlopeSlide => pace + 5.0,
        _ => pace,
    };
    let added = now.input.root_motion.map_or(0.0, |_| 3.0) + config.quake.map_or(0.0, |_| 6.0);
    added
        + match now.mode {
            Mode::Dash => 20.0,
            Mode::Noclip => 24.0,
            Mode::MoveTo => 60.0,
            _ => recent.map(speed).fold(pace, f32::max),
        }
}

fn too_fast(samples: &[Sample], config: &Config) -> Option<f64> {
    let is_fast = |&end: &usize| {
        let (so_far, speed) = (&samples[..=end], velocity(&samples[end - 1..]).xz().norm());
        // A fall that a bank turns aside, or a current, adds a little to the pace.
        let own = 3.0 + fastest_since_standing(so_far, config);
        let is_sliding = || {
            let flight = so_far.iter().rev().skip(1).take_while(|sample| !sample.grounded);
            flight.flat_map(|sample| &sample.near).any(|piece| piece.gap < 0.02 && piece.normal.y > 0.1)
        };
        speed > own && speed > own + given(so_far) + if was_moved(so_far) || is_sliding() { 8.0 } else { 0.0 }
    };
    (1..samples.len()).find(is_fast).map(|end| samples[end].time)
}

/// It gets higher above where it last stood, held on or jumped than that jump can take it.
fn too_high(samples: &[Sample], config: &Config) -> Option<f64> {
    let (mut base, mut lowest) = (0, 2.0);
    (1..samples.len()).find_map(|end| {
        let (sample, so_far) = (&samples[end], &samples[..=end]);
        if sample.grounded
            || sample.events.jumped
            || !sample.commands.is_empty()
            || sample.input.root_motion.is_some()
            || (is_move(sample.mode) && sample.mode != Mode::WallSlide)
        {
            base = end;
        }
        let height = |speed: f32| speed * speed / (2.0 * 9.81) + 0.4;
        // Legs that stretch onto a deck keep what pulling them up has gained.
        lowest = if base == end { sample.height } else { sample.height.min(lowest) };
        let tuck = config.crouch.filter(|crouch| crouch.tucks_feet).map_or(0.0, |_| 2.0 - lowest);
        let (risen, jump) = (sample.feet.y - tuck - samples[base].feet.y, config.jump.strength.speed(9.81));
        // A jump outruns the slope that it sprints up.
        let most = || {
            jump.max(
                1.7 * config.speed
                    * f32::from(samples[base.saturating_sub(1)..=base].iter().any(is_on_slope)),
            )
        };
        let mut flight = samples[..=base].iter().rev().take_while(|sample| !sample.grounded);
        let flown =
            if flight.any(|sample| matches!(sample.mode, Mode::Fly | Mode::Noclip)) { 8.0 } else { 0.0 };
        let added = || flown + given(so_far) + if was_moved(so_far) { FASTEST_LIFT } else { 0.0 };
        // With Quake's movement a steep face turns the speed upward.
        let turned = || {
            let pairs = samples[base.saturating_sub(1)..=end].windows(2);
            let is_steep =
                |piece: &Nearest| piece.gap < 0.02 && piece.normal.y > 0.0 && piece.normal.y < 0.72;
            let surfs = config.quake.is_some() && pairs.clone().any(|pair| pair[1].near.iter().any(is_steep));
            pairs.filter(|_| surfs).map(|pair| velocity(pair).xz().norm()).fold(0.0, f32::max)
        };
        (risen > height(jump) && risen > height((most() + added()).hypot(turned()))).then_some(sample.time)
    })
}

fn is_on_slope(sample: &Sample) -> bool {
    sample.grounded
        && sample.near.iter().any(|piece| piece.gap < 0.02 && (0.7..0.99).contains(&piece.normal.y))
}

/// Its feet were on or above a one-way platform, and are 20 cm below it, with no drop asked for.
fn fell_through(samples: &[Sample], _: &Config) -> Option<f64> {
    let mut is_above = vec![false; samples[0].one_ways.len()];
    samples.iter().find_map(|sample| {
        let mut has_fallen = false;
        for (height, is_above) in sample.one_ways.iter().zip(&mut is_above) {
            has_fallen |=
                *is_above && !sample.events.dropped_down && height.is_some_and(|height| height < -0.2);
            // A drop lasts for 10 cm of rise or fall, however long that takes.
            let is_held = |height: f32| {
                (*is_above && !sample.events.dropped_down && sample.mode != Mode::Noclip)
                    || (sample.grounded && height > -0.01)
            };
            *is_above =
                height.is_some_and(|height| (height > 0.1 && sample.mode != Mode::Noclip) || is_held(height));
        }
        has_fallen.then_some(sample.time)
    })
}

fn stood_into_ceiling(samples: &[Sample], _: &Config) -> Option<f64> {
    let has_ceiling_in_it = |sample: &Sample| {
        sample.near.iter().any(|piece| !piece.can_move && piece.gap < -0.03 && piece.point.y > 0.0)
    };
    let is_stuck = |pair: &&[Sample]| {
        pair[1].height > pair[0].height
            && pair[1].mode != Mode::Noclip
            && (has_ceiling_in_it(&pair[1]) || pair[1].events.crushed)
    };
    samples.windows(2).find(is_stuck).map(|pair| pair[1].time)
}

/// The events so far do not add up to its mode and its footing, or a jump from the ground does not rise.
fn unpaired(samples: &[&Sample]) -> Option<f64> {
    let (mut mode, mut grounded) = (None, samples[0].grounded || samples[0].events.left_ground);
    let is_wrong = |(index, sample): &(usize, &&Sample)| {
        let follows = sample.events.iter().all(|event| match event {
            Event::ModeBegan(began) => mode.replace(began).is_none(),
            Event::ModeEnded(ended) => mode.take() == Some(ended),
            Event::LeftGround => std::mem::replace(&mut grounded, false),
            Event::Landed { .. } => !std::mem::replace(&mut grounded, true) || *index == 0,
            Event::Jumped => !sample.grounded || sample.events.wall_jumped,
            _ => true,
        });
        !follows || (mode, grounded) != (Some(sample.mode).filter(|&mode| is_move(mode)), sample.grounded)
    };
    samples.iter().enumerate().find(is_wrong).map(|(_, sample)| sample.time)
}
