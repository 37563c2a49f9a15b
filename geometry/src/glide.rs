//! The motion of a collider that the game moves by its pose. An engine puts it there at once and gives it no velocity.
//! Casts show it where the last step left it, on its way to that pose, so that riders arrive with it.

use surefoot_core::step::turn_between;
use surefoot_core::{Surface, Vector};

use crate::Isometry;

/// How much of the game's time the poses that a tick sees stand for. The default is that of a game with no frames.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Timing {
    /// Whether the tick is one of a fixed loop that runs between frames.
    pub is_in_fixed_loop: bool,
    /// In the first tick of a frame: the seconds that the frames since the last tick stand for.
    pub frame_span: Option<f32>,
    /// For an engine that has a fixed clock of its own: the seconds of the frames since its last tick.
    pub since_tick: Option<f32>,
}

/// One change of pose.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Stride {
    /// The pose before.
    pub from: Isometry,
    /// The pose after.
    pub to: Isometry,
    /// The seconds that it stands for.
    pub span: f32,
}

pub(crate) fn placed(pose: &Isometry, local: Vector) -> Vector {
    pose.rotation * local + pose.translation.vector
}

fn within(pose: &Isometry, point: Vector) -> Vector {
    pose.inverse_transform_point(&point.into()).coords
}

impl Stride {
    fn velocity_at(&self, local: Vector) -> Vector {
        if self.from == self.to {
            Vector::zeros()
        } else {
            (placed(&self.to, local) - placed(&self.from, local)) / self.span
        }
    }
}

/// A collider on its way to the pose that the game has given it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Glide {
    /// Its pose at the start of the coming step, which is where casts should see it.
    pub from: Isometry,
    /// Its pose at the end.
    pub to: Isometry,
    /// The point that it turns about.
    pub pivot: Vector,
    /// Whether the game last moved it in a frame, and not in a tick. It then stands still in all ticks but a frame's first.
    pub is_by_frame: bool,
    /// The last two strides before the coming step, the later one first.
    pub past: [Stride; 2],
}

impl Glide {
    /// The last two strides, with that of a coming step of `dt`.
    fn strides(&self, timing: &Timing, dt: f32) -> [Stride; 2] {
        let span = if self.is_by_frame && timing.is_in_fixed_loop {
            timing.frame_span
        } else {
            timing.since_tick.filter(|&span| span > 0.0).or(Some(dt))
        };
        span.map_or(self.past, |span| [Stride { from: self.from, to: self.to, span }, self.past[0]])
    }

    /// How far it would go in the frames that the coming step stands for, at the speed that it had.
    pub(crate) fn expected(&self, timing: &Timing) -> f32 {
        let speed = self.past[0].velocity_at(within(&self.from, self.pivot)).norm();
        timing.frame_span.filter(|_| self.is_by_frame).map_or(0.0, |span| speed * span)
    }

    /// By how much a coming step of `dt` changes its velocity, in m/s. Where it is not known whether the game moves it by the
    /// frame or by the tick, the one for which this stays less is right.
    pub fn unevenness(&self, timing: &Timing, dt: f32) -> f32 {
        let [latest, earlier] = self.strides(timing, dt);
        let change = |local| (latest.velocity_at(local) - earlier.velocity_at(local)).norm();
        change(Vector::x()).max(change(Vector::z()))
    }

    /// Notes a step of `dt`, and returns whether the collider is still under way.
    pub fn step(&mut self, timing: &Timing, dt: f32) -> bool {
        self.past = self.strides(timing, dt);
        (self.pivot, self.from) = (placed(&self.to, within(&self.from, self.pivot)), self.to);
        self.past.iter().any(|stride| stride.from != stride.to)
    }

    /// `surface`, which was hit at `point`, with this motion added for a step of `dt`. A snap carries a rider, but is
    /// no speed that a jump keeps.
    pub fn add_to(&self, surface: Surface, point: Vector, timing: &Timing, dt: f32) -> Surface {
        let (local, own) = (within(&self.from, point), surface.velocity_at(point));
        let mut moving =
            surface.with_motion(self.pivot, surface.velocity_at(self.pivot), surface.angular_velocity);
        if self.from != self.to {
            let (turn, pivot) =
                (turn_between(self.from.rotation, self.to.rotation), within(&self.from, self.pivot));
            let linear = (placed(&self.to, pivot) - placed(&self.from, pivot)) / dt;
            let angular = surface.angular_velocity + turn / dt;
            moving = surface.with_motion(self.pivot, surface.velocity_at(self.pivot) + linear, angular);
        }
        let strides = self.strides(timing, dt);
        moving.with_last_moves(point, strides.map(|stride| own + stride.velocity_at(local)), strides[0].span)
    }
}
