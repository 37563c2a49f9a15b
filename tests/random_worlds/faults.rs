//! What no character should ever do, judged from its positions and the geometry.

use surefoot::Vector;

use crate::generate::{KICK_SPEED, REST_ENDS};
use crate::measure::{NEAR, way_to_slide};
use crate::play::Sample;

/// An impulse has worn off after this many seconds.
const KICK_LASTS: f64 = 2.0;
const JUMP_HEIGHT: f32 = 5.5 * 5.5 / (2.0 * 9.81);

/// The time at which a rule is first broken.
type Rule = fn(&[Sample]) -> Option<f64>;

pub const THROUGH: &str = "not finite, through something, or out of the world";

const RULES: [(&str, Rule); 10] = [
    (THROUGH, escaped),
    ("over 10 cm inside something", inside),
    ("over 7.5 m/s sideways on static ground", flung),
    ("a flight that rises over a jump + 0.4 m", launched),
    ("0.75 s airborne under 0.15 m/s", hanging),
    ("three ungrounded blips in 0.5 s", blips),
    ("six reversals running", buzzing),
    ("1 cm of jitter at rest", jitter),
    ("frozen although what it touches leaves a way to slide", frozen),
    ("an impulse was lost", impulse_lost),
];

/// The first fault of each kind.
pub fn find(samples: &[Sample]) -> Vec<String> {
    let rules = RULES.into_iter().chain([("trapped", trapped as Rule)]);
    rules.filter_map(|(name, rule)| Some(format!("{name} at {:.4} s", rule(samples)?))).collect()
}

fn velocity(pair: &[Sample]) -> Vector {
    (pair[1].feet - pair[0].feet) / (pair[1].time - pair[0].time) as f32
}

fn duration(run: &[Sample]) -> f64 {
    run[run.len() - 1].time - run[0].time
}

/// Each stretch in the air, with the tick before it.
fn flights(samples: &[Sample]) -> impl Iterator<Item = &[Sample]> {
    let take_offs = (1..samples.len()).filter(|&i| samples[i - 1].grounded && !samples[i].grounded);
    take_offs.map(|i| &samples[i - 1..i + samples[i..].iter().take_while(|sample| !sample.grounded).count()])
}

fn escaped(samples: &[Sample]) -> Option<f64> {
    let is_in = |feet: Vector| feet.x.abs() < 5.0 && feet.z.abs() < 5.0 && feet.y > -0.5;
    samples.iter().find(|sample| !is_in(sample.feet) || sample.is_pierced).map(|sample| sample.time)
}

fn inside(samples: &[Sample]) -> Option<f64> {
    samples.iter().find(|sample| sample.depth > 0.1).map(|sample| sample.time)
}

fn flung(samples: &[Sample]) -> Option<f64> {
    let is_on_scenery = |pair: &[Sample]| pair.iter().all(|sample| sample.grounded && !sample.is_near_mover);
    let most = |pair: &[Sample]| {
        7.5 + KICK_SPEED * kicks_between(samples, pair[1].time - KICK_LASTS, pair[1].time).count() as f32
    };
    let is_fast =
        |pair: &[Sample]| velocity(pair).xz().norm() > 7.5 && velocity(pair).xz().norm() > most(pair);
    samples.windows(2).find(|pair| is_on_scenery(pair) && is_fast(pair)).map(|pair| pair[1].time)
}

fn kicks_between(samples: &[Sample], from: f64, to: f64) -> impl Iterator<Item = Vector> {
    samples.iter().filter(move |sample| (from..=to).contains(&sample.time)).filter_map(|sample| sample.kick)
}

/// The speed of a jump and those of recent impulses, which a bank can turn upward, add up.
fn launched(samples: &[Sample]) -> Option<f64> {
    let is_high = |flight: &&[Sample]| {
        let kicks = kicks_between(samples, flight[0].time - KICK_LASTS, flight[flight.len() - 1].time);
        let height = JUMP_HEIGHT * (1.0 + kicks.map(|kick| kick.norm()).sum::<f32>() / 5.5).powi(2);
        flight.iter().any(|sample| sample.feet.y - flight[0].feet.y > height + 0.4)
    };
    flights(samples).find(is_high).map(|flight| flight[1].time)
}

/// For 0.25 s it makes under 5% of its speed, while all that is within 3 cm leaves it half.
fn frozen(samples: &[Sample]) -> Option<f64> {
    let is_frozen = |run: &&[Sample]| {
        let (first, last, wish) = (&run[0], &run[run.len() - 1], run[0].input.movement * 5.0);
        let is_steady =
            |sample: &Sample| sample.input == first.input && sample.grounded && !sample.is_near_mover;
        (last.feet - first.feet).norm() < 0.05 * wish.norm() * duration(run) as f32
            && wish.norm() > 0.05
            && !first.input.jump
            && run.iter().all(is_steady)
            && kicks_between(samples, first.time - KICK_LASTS, last.time).next().is_none()
            && [first, last].iter().all(|end| way_to_slide(&end.near, 0.03, wish).norm() >= wish.norm() / 2.0)
    };
    samples
        .windows(samples.partition_point(|sample| sample.time <= 0.25) + 1)
        .find(is_frozen)
        .map(|run| run[0].time)
}

/// In the tick of an impulse, it gains under half of the speed that all that is near leaves it.
fn impulse_lost(samples: &[Sample]) -> Option<f64> {
    let is_lost = |three: &&[Sample]| {
        let Some(kick) = three[2].kick else { return false };
        let (left, before) =
            (way_to_slide(&three[1].near, NEAR, Vector::new(kick.x, 0.0, kick.z)), velocity(three));
        let gain = velocity(&three[1..]) - before;
        before.norm() < 0.5 && left.norm() > 2.0 && gain.xz().dot(&kick.xz()) < left.norm_squared() / 2.0
    };
    samples.windows(3).find(is_lost).map(|three| three[2].time)
}

fn hanging(samples: &[Sample]) -> Option<f64> {
    let hangs = |pair: &[Sample]| !pair[1].grounded && velocity(pair).norm() < 0.15;
    let mut since = 0.0;
    let late = samples.windows(2).find(|pair| {
        since = if hangs(pair) { since } else { pair[1].time };
        pair[1].time - since >= 0.75
    });
    late.map(|pair| pair[1].time)
}

/// A blip is 50 ms or less in the air, with no jump asked for.
fn blips(samples: &[Sample]) -> Option<f64> {
    let blips: Vec<_> =
        flights(samples).filter(|flight| duration(flight) < 0.051 && !flight[1].input.jump).collect();
    blips.windows(3).find(|three| three[2][1].time - three[0][1].time <= 0.5).map(|three| three[0][1].time)
}

/// A reversal is a move of over 1 mm against the last one. Hops under a low ceiling do not count.
fn buzzing(samples: &[Sample]) -> Option<f64> {
    let step = |pair: &[Sample]| {
        (pair[1].feet - pair[0].feet).component_mul(&Vector::new(1.0, f32::from(!pair[1].input.jump), 1.0))
    };
    let reverses = |three: &[Sample]| {
        let (first, second) = (step(&three[..2]), step(&three[1..]));
        first.dot(&second) < 0.0 && first.norm().min(second.norm()) > 1e-3
    };
    samples.windows(8).find(|run| run.windows(3).all(reverses)).map(|run| run[0].time)
}

/// In the last half second of the rest, the path that it takes beyond the straight one.
fn jitter(samples: &[Sample]) -> Option<f64> {
    let rest = &samples[samples.partition_point(|s| s.time < REST_ENDS - 0.5)
        ..samples.partition_point(|s| s.time < REST_ENDS)];
    let path: f32 = rest.windows(2).map(|pair| (pair[1].feet - pair[0].feet).norm()).sum();
    let is_at_rest = rest.iter().all(|sample| sample.grounded && !sample.is_near_mover);
    (is_at_rest && path - (rest[rest.len() - 1].feet - rest[0].feet).norm() > 0.01).then_some(rest[0].time)
}

fn trapped(samples: &[Sample]) -> Option<f64> {
    let tries = &samples[samples.partition_point(|sample| sample.time < REST_ENDS)..];
    tries.iter().all(|sample| (sample.feet - tries[0].feet).norm() < 0.5).then_some(REST_ENDS)
}
