//! Convex shapes that are known by their furthest point in each direction.

use surefoot_core::Vector;

#[derive(Clone, Copy)]
pub enum Convex<'a> {
    Hull(&'a [Vector]),
    /// These two stand along Y. A cone's tip is at the top.
    Cylinder {
        radius: f32,
        half_height: f32,
    },
    Cone {
        radius: f32,
        half_height: f32,
    },
}

impl Convex<'_> {
    pub fn support(&self, way: Vector) -> Vector {
        let rim = |radius: f32, height: f32| {
            Vector::new(way.x, 0.0, way.z).try_normalize(0.0).unwrap_or_default() * radius
                + Vector::y() * height
        };
        let further = |a: Vector, b: Vector| if b.dot(&way) > a.dot(&way) { b } else { a };
        match *self {
            Self::Hull(points) => points.iter().copied().reduce(further).unwrap_or_default(),
            Self::Cylinder { radius, half_height } => rim(radius, half_height.copysign(way.y)),
            Self::Cone { radius, half_height } => {
                further(rim(radius, -half_height), Vector::y() * half_height)
            }
        }
    }

    /// A place on its surface and the normal there, for an axis that is inside it: the shortest way out of 26.
    pub fn way_out(&self, center: Vector, half_axis: Vector) -> Option<(Vector, Vector)> {
        let ways = (0..27u8).filter_map(|index| {
            Vector::from([index % 3, index / 3 % 3, index / 9].map(|part| f32::from(part) - 1.0))
                .try_normalize(0.0)
        });
        let depths = ways.map(|way| ((self.support(way) - center).dot(&way), way));
        let whole = |&(depth, way): &(f32, Vector)| depth + half_axis.dot(&way).abs();
        let (depth, way) = depths.reduce(|a, b| if whole(&b) < whole(&a) { b } else { a })?;
        Some((center + way * depth, way))
    }
}
