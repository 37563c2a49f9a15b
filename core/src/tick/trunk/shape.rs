//! The capsules of a long body, or of one that lies down.

use arrayvec::ArrayVec;

use super::Trunk;
use crate::sense::Metrics;
use crate::{Config, Vector};

/// The way that they point.
#[derive(Clone, Copy)]
pub(super) struct Posture {
    pub facing: Vector,
    pub trunk: Trunk,
}

/// A capsule, with each end as how far it is ahead of the feet and above them.
#[derive(Clone, Copy)]
pub(super) struct Part {
    pub ends: [[f32; 2]; 2],
    pub radius: f32,
}

pub(super) struct Shape {
    /// The trunk comes first.
    pub parts: ArrayVec<Part, 2>,
}

impl Shape {
    /// That of a character with these settings.
    pub fn of(config: &Config) -> Self {
        let (size, mut parts) = (config.capsule, ArrayVec::new());
        let trunk = |[back, front]: [f32; 2], height: f32, radius: f32| Part {
            ends: [[-(back - radius).max(0.0), height], [(front - radius).max(0.0), height]],
            radius,
        };
        if let Some(long) = config.long_body {
            let height = long.height.unwrap_or(size.total_height() / 2.0);
            let trunk = trunk([long.back, long.front], height, long.radius.unwrap_or(size.radius()));
            let neck = long.neck.map(|neck| Part {
                ends: [trunk.ends[1], [(neck.front - neck.radius).max(0.0), neck.height]],
                radius: neck.radius,
            });
            parts.extend([trunk].into_iter().chain(neck));
        } else {
            let radius = config.least_height() / 2.0;
            parts.push(trunk([size.total_height() / 2.0; 2], radius, radius));
        }
        Self { parts }
    }

    /// How far it reaches behind the feet and ahead of them.
    pub fn reach(&self) -> [f32; 2] {
        let furthest = |end: usize| {
            self.parts.iter().map(|part| part.ends[end][0].abs() + part.radius).fold(0.0, f32::max)
        };
        [self.parts[0].radius - self.parts[0].ends[0][0], furthest(1)]
    }

    /// The furthest that an end of a capsule is from the feet, and the least radius.
    pub fn span(&self) -> [f32; 2] {
        let ends =
            self.parts.iter().flat_map(|part| part.ends).map(|[ahead, above]| libm::hypotf(ahead, above));
        [ends.fold(0.0, f32::max), self.parts.iter().map(|part| part.radius).fold(f32::MAX, f32::min)]
    }
}

impl Part {
    /// Its ends from the feet, and its radius. It pitches about the ground under the upright capsule, and grows out of that capsule.
    pub fn placed(&self, m: &Metrics, Posture { facing, trunk }: Posture) -> ([Vector; 2], f32) {
        let (sin, cos) = libm::sincosf(trunk.pitch);
        let (along, above) = (facing * cos + m.up * sin, m.up * cos - facing * sin);
        let (middle, ground) = (m.up * (m.height / 2.0), m.up * (m.radius - m.radius / cos));
        let ends = self
            .ends
            .map(|[ahead, height]| middle.lerp(&(ground + along * ahead + above * height), trunk.stretch));
        (ends, self.radius - (self.radius - m.radius).max(0.0) * (1.0 - trunk.stretch))
    }
}
