//! The motion of a collider that the game moves by its pose. An engine puts it there at once and gives it no velocity.
//! Casts show it where the last step left it, on its way to that pose, so that riders arrive with it.

use bevy::prelude::*;
use surefoot_core::Surface;

use super::frames::Frames;
use super::{from_bevy, to_bevy};

/// One change of pose, and the seconds that it stands for.
#[derive(Clone, Copy, Default)]
pub(super) struct Stride {
    pub from: Isometry3d,
    pub to: Isometry3d,
    pub span: f32,
}

impl Stride {
    fn velocity_at(&self, local: Vec3) -> Vec3 {
        if self.from == self.to { Vec3::ZERO } else { (self.to * local - self.from * local) / self.span }
    }
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Glide {
    /// The collider's pose at the start and at the end of the coming step.
    pub from: Isometry3d,
    pub to: Isometry3d,
    /// The point that it turns about.
    pub pivot: Vec3,
    /// Whether the game last moved it from a frame's schedule. It then stands still in all ticks but a frame's first.
    pub is_by_frame: bool,
    /// The last two strides before the coming step, the later one first.
    pub(super) past: [Stride; 2],
}

impl Glide {
    /// The last two strides, with that of a coming step of `dt`.
    fn strides(&self, frames: &Frames, dt: f32) -> [Stride; 2] {
        let span = if self.is_by_frame && frames.is_in_fixed_loop {
            frames.span
        } else {
            frames.since_tick.filter(|&span| span > 0.0).or(Some(dt))
        };
        span.map_or(self.past, |span| [Stride { from: self.from, to: self.to, span }, self.past[0]])
    }

    /// How far it would go in the frames that the coming step stands for, at the speed that it had.
    pub(super) fn expected(&self, frames: &Frames) -> f32 {
        let speed = self.past[0].velocity_at(self.from.inverse() * self.pivot).length();
        frames.span.filter(|_| self.is_by_frame).map_or(0.0, |span| speed * span)
    }

    /// Notes a step of `dt`, and returns whether the collider is still under way.
    pub(super) fn step(&mut self, frames: &Frames, dt: f32) -> bool {
        self.past = self.strides(frames, dt);
        self.from = self.to;
        self.past.iter().any(|stride| stride.from != stride.to)
    }

    /// Adds it to the motion of `surface`, which was hit at `point`.
    pub fn add_to(&self, surface: Surface, point: Vec3, frames: &Frames, dt: f32) -> Surface {
        let (local, own) = (self.from.inverse() * point, surface.velocity_at(from_bevy(point)));
        let (turn, pivot) =
            (self.to.rotation * self.from.rotation.inverse(), self.from.inverse() * self.pivot);
        let mut moving = surface;
        if self.from != self.to {
            let linear = from_bevy((self.to * pivot - self.from * pivot) / dt);
            moving = surface.with_motion(
                from_bevy(self.pivot),
                surface.velocity_at(from_bevy(self.pivot)) + linear,
                to_bevy(surface.angular_velocity) + (turn * turn.w.signum()).to_scaled_axis() / dt,
            );
        }
        let strides = self.strides(frames, dt);
        let velocities = strides.map(|stride| own + from_bevy(stride.velocity_at(local)));
        moving.with_last_moves(from_bevy(point), velocities, strides[0].span)
    }
}
