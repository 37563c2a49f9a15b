//! How a body that the game moves by its transform will move in the coming step.
//!
//! An `AnimatableBody3D` hands its new transform to the server and then takes its old one back, so nobody can read where it is
//! going. It is taken to go on as it has, and a rider is put right after the step.

use surefoot_boundary::Rotation;
use surefoot_core::Vector;
use surefoot_core::step::turn_between;
use surefoot_geometry::{Isometry, MotionTracker};

/// A platform that gathers speed faster than this, in m/s², may only have been put somewhere else.
const SNAP: f32 = 30.0;
const REMEMBERED: usize = 8;

/// A linear and an angular part.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Twist(pub Vector, pub Vector);

impl Twist {
    pub fn between(from: &Isometry, to: &Isometry) -> Self {
        let shift = to.translation.vector - from.translation.vector;
        if from == to || shift.norm() > MotionTracker::LONGEST_GLIDE {
            return Self::default();
        }
        Self(shift, turn_between(from.rotation, to.rotation))
    }

    pub fn times(self, factor: f32) -> Self {
        Self(self.0 * factor, self.1 * factor)
    }

    pub fn less(self, other: Self) -> Self {
        Self(self.0 - other.0, self.1 - other.1)
    }

    /// `pose` after this move.
    pub fn applied(self, pose: &Isometry) -> Isometry {
        if self == Self::default() {
            return *pose;
        }
        Isometry::from_parts((pose.translation.vector + self.0).into(), Rotation::new(self.1) * pose.rotation)
    }

    fn size(self) -> f32 {
        self.0.norm() + self.1.norm()
    }
}

/// A body's latest moves, the latest first. Each has the seconds that it stands for if the game moves the body in ticks, and if
/// it does so in frames, as an `AnimationPlayer` does by default.
#[derive(Default)]
pub struct History(Vec<(Twist, [f32; 2])>);

impl History {
    pub fn note(&mut self, moved: Twist, spans: [f32; 2]) {
        self.0.insert(0, (moved, spans));
        self.0.truncate(REMEMBERED);
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// The velocities by one of the two clocks. A tick that has had no frame before it tells nothing.
    fn velocities(&self, clock: usize) -> impl Iterator<Item = Twist> + Clone {
        let told =
            self.0.iter().filter(move |(moved, spans)| spans[clock] > 0.0 || *moved != Twist::default());
        told.map(move |(moved, spans)| moved.times(spans[clock].max(1e-9).recip()))
    }

    /// The velocity that lasts, by the clock that makes it steadier. If the latest move `is_past`, a steady change goes on for a tick.
    pub fn velocity(&self, dt: f32, is_past: bool) -> Twist {
        if self.0.iter().all(|(moved, _)| *moved == Twist::default()) {
            return Twist::default();
        }
        let unevenness = |clock| {
            self.velocities(clock)
                .zip(self.velocities(clock).skip(1))
                .map(|(a, b)| a.less(b).size())
                .sum::<f32>()
        };
        let mut velocities = self.velocities(usize::from(unevenness(1) < unevenness(0)));
        let latest = velocities.next().unwrap_or_default();
        match (velocities.next(), velocities.next()) {
            (Some(earlier), _) if latest.size() - earlier.size() > SNAP * dt => earlier,
            (Some(earlier), Some(first)) if is_past => {
                let change = latest.less(earlier);
                if change.less(earlier.less(first)).size() < change.size() / 2.0 {
                    latest.less(change.times(-1.0))
                } else {
                    latest
                }
            }
            _ => latest,
        }
    }
}
