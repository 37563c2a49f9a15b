//! The shapes of a set-up, and where a sweep meets them.

use crate::{Hit, Sweep, Vector, math};

/// A sweep has arrived when it is this near, in metres.
const TOUCHING: f32 = 1e-5;
/// Both searches close in on their answer, and stop after this many rounds at the latest.
const ROUNDS: usize = 32;

#[derive(Clone, Copy, Debug)]
pub(super) enum Solid {
    Plane { point: Vector, normal: Vector },
    Box { low: Vector, high: Vector },
}

impl Solid {
    pub fn shift(&mut self, by: Vector) {
        match self {
            Self::Plane { point, .. } => *point += by,
            Self::Box { low, high } => (*low, *high) = (*low + by, *high + by),
        }
    }

    pub fn meet(&self, sweep: &Sweep) -> Option<Hit> {
        match *self {
            Self::Plane { point, normal } => meet_plane(point, normal, sweep),
            Self::Box { low, high } => meet_box(low, high, sweep),
        }
    }
}

fn meet_plane(on_plane: Vector, normal: Vector, &Sweep { path, radius, half_axis }: &Sweep) -> Option<Hit> {
    let nearest_end = path.origin - half_axis * half_axis.dot(&normal).signum();
    let height = (nearest_end - on_plane).dot(&normal);
    let approach = -path.direction.dot(&normal);
    let distance = ((height - radius) / approach).max(0.0);
    let center = nearest_end + path.direction * distance;
    let point = center - normal * (center - on_plane).dot(&normal);
    (approach > 0.0 && distance <= path.length).then(|| Hit::new(distance, point, normal))
}

/// Goes on to the plane that parts the two shapes, again and again.
fn meet_box(low: Vector, high: Vector, &Sweep { path, radius, half_axis }: &Sweep) -> Option<Hit> {
    let (mut distance, mut normal) = (0.0, -path.direction);
    for _ in 0..ROUNDS {
        let center = path.point_at(distance);
        let (mut on_axis, mut point) = (center, center);
        for _ in 0..ROUNDS {
            point = on_axis.sup(&low).inf(&high);
            let along = (point - center).dot(&half_axis) / half_axis.norm_squared().max(f32::MIN_POSITIVE);
            on_axis = center + half_axis * along.clamp(-1.0, 1.0);
        }
        let apart = math::split(on_axis - point).filter(|&(_, length)| length > TOUCHING);
        normal = apart.map_or(normal, |(direction, _)| direction);
        let (gap, approach) =
            (apart.map_or(0.0, |(_, length)| length) - radius, -path.direction.dot(&normal));
        if approach > 0.0 && gap <= TOUCHING {
            return Some(Hit::new(distance, point, normal));
        }
        distance += gap / approach;
        if approach <= 0.0 || distance > path.length {
            break;
        }
    }
    None
}
