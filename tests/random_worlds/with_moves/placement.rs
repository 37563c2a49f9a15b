//! Where no character should be, and how none should get there.

use surefoot::conformance::Command;
use surefoot::{Config, Mode, Vector};

use super::faults::{is_teleport, velocity};
use super::watch::Seen;
use crate::play::Sample;

/// A stretch with no teleport.
struct Visit<'a> {
    samples: &'a [Sample],
    seen: &'a [Seen],
    config: &'a Config,
}

/// Whether a rule is broken in the tick with this index, which is not the first.
type Rule = fn(&Visit<'_>, usize) -> bool;

/// Each is a fault if it holds for that many seconds on end.
const RULES: [(&str, f64, Rule); 14] = [
    ("going through scenery", 0.0, |visit, tick| visit.is_solid(tick) && visit.seen[tick].has_gone_through),
    ("staying over 15 cm inside scenery", 0.05, is_deep),
    ("a trunk in scenery", 0.2, |visit, tick| visit.is_upright(tick) && visit.seen[tick].is_trunk_deep),
    ("popping up", 0.0, pops),
    ("hovering", 0.6, hovers),
    ("shaking", 0.12, shakes),
    ("hanging from nothing", 0.4, is_handless),
    ("crouching with room to stand", 0.3, is_needlessly_crouched),
    ("falling with the ledge guard on", 0.0, has_fallen),
    ("leaving its plane", 0.0, is_off_plane),
    ("an eye beyond scenery", 0.0, |visit, tick| visit.is_upright(tick) && visit.seen[tick].is_eye_beyond),
    ("a camera beyond scenery", 0.0, |visit, tick| {
        visit.is_upright(tick) && visit.seen[tick].is_camera_beyond
    }),
    ("a ragdoll that finds no room", 0.0, finds_no_room),
    ("a ragdoll that gets up far from where it lay", 0.0, gets_up_elsewhere),
];

/// The first fault of each kind.
pub fn find(samples: &[Sample], seen: &[Seen], config: &Config) -> Vec<String> {
    let mut rest = seen;
    let visits = samples.chunk_by(|_, next| !is_teleport(next));
    let visits: Vec<_> = visits
        .map(|samples| Visit { samples, seen: rest.split_off(..samples.len()).unwrap(), config })
        .collect();
    let fault = |(name, seconds, rule): (&str, f64, Rule)| {
        let time = visits.iter().find_map(|visit| visit.first(seconds, rule))?;
        Some(format!("{name} at {time:.4} s"))
    };
    RULES.into_iter().filter_map(fault).collect()
}

impl Visit<'_> {
    /// When `rule` first begins to hold for `seconds`.
    fn first(&self, seconds: f64, rule: Rule) -> Option<f64> {
        let mut since = None;
        (1..self.samples.len()).find_map(|tick| {
            let time = self.samples[tick].time;
            since = rule(self, tick).then(|| since.unwrap_or(time));
            since.filter(|since| time - since >= seconds)
        })
    }

    fn is_solid(&self, tick: usize) -> bool {
        self.samples[tick - 1..=tick].iter().all(|sample| !matches!(sample.mode, Mode::Noclip | Mode::Ride))
    }

    /// Whether it is solid, and no ragdoll.
    fn is_upright(&self, tick: usize) -> bool {
        self.is_solid(tick) && self.seen[tick - 1..=tick].iter().all(|seen| !seen.is_disabled)
    }

    fn velocity(&self, tick: usize) -> Vector {
        velocity(&self.samples[tick - 1..])
    }

    /// Whether only its own legs and scenery have moved it, in the second up to `tick`.
    fn is_left_alone(&self, tick: usize) -> bool {
        let since = self.samples[tick].time - 1.0;
        let is_own = |sample: &Sample| {
            let is_carried =
                matches!(sample.mode, Mode::MoveTo | Mode::Fly | Mode::Noclip | Mode::Swim | Mode::Ride);
            let is_ordered = sample
                .commands
                .iter()
                .any(|call| !matches!(call, Command::Teleport(_) | Command::LockToPlane(_)));
            !is_carried && !is_ordered && !sample.is_near_mover && sample.input.root_motion.is_none()
        };
        self.is_upright(tick)
            && self.samples[..=tick].iter().rev().take_while(|sample| sample.time >= since).all(is_own)
    }
}

fn is_deep(visit: &Visit<'_>, tick: usize) -> bool {
    visit.is_upright(tick)
        && visit.samples[tick].near.iter().any(|piece| !piece.can_move && piece.gap < -0.15)
}

/// In one tick it rises by more than a step, beyond its speed, a slope and a change of height.
fn pops(visit: &Visit<'_>, tick: usize) -> bool {
    let (last, now) = (&visit.samples[tick - 1], &visit.samples[tick]);
    let (dt, before) =
        ((now.time - last.time) as f32, if tick > 1 { visit.velocity(tick - 1).y } else { 0.0 });
    let gain = visit.velocity(tick).y - before.max(0.0) - visit.velocity(tick).xz().norm();
    gain * dt - (now.height - last.height).abs() > 0.5 && visit.is_left_alone(tick)
}

fn hovers(visit: &Visit<'_>, tick: usize) -> bool {
    let now = &visit.samples[tick];
    matches!(now.mode, Mode::Air | Mode::WallSlide | Mode::WallRun | Mode::Slide | Mode::Mantle)
        && !now.is_on_unwalkable
        && visit.velocity(tick).norm() < 0.15
        && visit.is_left_alone(tick)
}

/// It turns back, by over 4 mm, under the same input.
fn shakes(visit: &Visit<'_>, tick: usize) -> bool {
    let (last, now) = (&visit.samples[tick - 1], &visit.samples[tick]);
    tick > 1
        && last.input == now.input
        && (now.feet - last.feet).norm() > 0.004
        && visit.velocity(tick).dot(&visit.velocity(tick - 1)) < 0.0
        && visit.is_left_alone(tick)
}

/// A wall that leans back keeps the body further from its edge.
fn is_handless(visit: &Visit<'_>, tick: usize) -> bool {
    let now = &visit.samples[tick];
    let leans = now.near.iter().any(|piece| piece.gap < 0.03 && (0.05..0.36).contains(&piece.normal.y));
    now.mode == Mode::Hang && !now.is_near_mover && !visit.seen[tick].has_hold[usize::from(leans)]
}

fn is_needlessly_crouched(visit: &Visit<'_>, tick: usize) -> bool {
    let now = &visit.samples[tick];
    now.mode == Mode::Ground && !now.input.crouch && visit.seen[tick].can_stand && visit.is_left_alone(tick)
}

/// It is 1.5 m below where it last stood, and has not jumped or let itself down.
fn has_fallen(visit: &Visit<'_>, tick: usize) -> bool {
    let is_guarded = visit.config.ledge_guard.is_some_and(|guard| !guard.only_crouched);
    let Some(stood) = visit.samples[..tick].iter().rposition(|sample| sample.grounded).filter(|_| is_guarded)
    else {
        return false;
    };
    let (from, is_meant) = (&visit.samples[stood], |sample: &Sample| {
        sample.events.jumped || sample.input.drop_down || matches!(sample.mode, Mode::Ladder | Mode::Mantle)
    });
    // A jump can come down on the very edge, too fast to stay there.
    let mut lately = visit.samples[..=stood].iter().rev().take_while(|sample| sample.time >= from.time - 0.2);
    from.feet.y - visit.samples[tick].feet.y > 1.5
        && stood > 0
        && lately.all(|sample| sample.grounded)
        && !visit.samples[stood..=tick].iter().any(is_meant)
        && (stood..=tick).all(|tick| visit.is_left_alone(tick))
}

fn is_off_plane(visit: &Visit<'_>, tick: usize) -> bool {
    let first = &visit.samples[0];
    first.commands.iter().any(|call| match *call {
        Command::LockToPlane(normal) => {
            (visit.samples[tick].feet - first.feet).dot(&Vector::from(normal)).abs() > 0.05
                && visit.is_left_alone(tick)
        }
        _ => false,
    })
}

/// The game has asked it to get up twice, and it still lies there.
fn finds_no_room(visit: &Visit<'_>, tick: usize) -> bool {
    let asks = |sample: &&Sample| sample.commands.iter().any(|call| matches!(call, Command::Resume));
    visit.seen[tick].is_disabled && visit.samples[..=tick].iter().filter(asks).count() > 1
}

fn gets_up_elsewhere(visit: &Visit<'_>, tick: usize) -> bool {
    let gets_up = visit.seen[tick - 1].is_disabled && !visit.seen[tick].is_disabled;
    gets_up && (visit.samples[tick].feet - visit.samples[tick - 1].feet).norm() > 2.5
}
