//! Shapes that a world owns. Large ones are shared between its clones.

use alloc::sync::Arc;

use surefoot_core::Vector;
use surefoot_geometry::{Aabb, Isometry, Mesh, Shape, Solid, Voxels};

#[derive(Clone)]
pub(crate) enum Owned {
    Box(Vector),
    Capsule {
        half_height: f32,
        radius: f32,
    },
    Cylinder {
        half_height: f32,
        radius: f32,
    },
    Hull(Arc<[Vector]>),
    Mesh(Arc<dyn Mesh + Send + Sync>),
    Voxels(Arc<Voxels>, Aabb),
    /// Each part with its pose, its margin and its bounds in the whole.
    Compound(Arc<[(Owned, Isometry, f32, Aabb)]>),
}

impl core::fmt::Debug for Owned {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Shape").field("bounds", &self.bounds()).finish_non_exhaustive()
    }
}

impl Owned {
    /// The shape, unless it has to be [lent](Self::lend).
    #[inline]
    pub fn plain(&self) -> Option<Shape<'_>> {
        match *self {
            Self::Box(half_extents) => Some(Shape::cuboid(half_extents)),
            Self::Capsule { half_height, radius } => {
                Some(Shape::Capsule { ends: [-half_height, half_height].map(|y| Vector::y() * y), radius })
            }
            Self::Cylinder { half_height, radius } => Some(Shape::Cylinder { radius, half_height }),
            Self::Hull(ref points) => Some(Shape::Hull(points)),
            Self::Mesh(_) | Self::Voxels(..) | Self::Compound(_) => None,
        }
    }

    pub fn lend(&self, visit: &mut dyn FnMut(Shape<'_>)) {
        match self {
            Self::Mesh(mesh) => visit(Shape::Mesh(&**mesh)),
            Self::Voxels(voxels, _) => {
                visit(Shape::Compound(&|region, found| voxels.for_each(region, found)))
            }
            Self::Compound(parts) => visit(Shape::Compound(&|region, found| {
                for (part, pose, margin, _) in parts.iter().filter(|part| region.touches(&part.3)) {
                    part.lend(&mut |shape| found(Solid { shape: &shape, pose, margin: *margin }));
                }
            })),
            _ => self.plain().into_iter().for_each(visit),
        }
    }

    fn bounds(&self) -> Aabb {
        let around = |half_extents| Aabb::around(Vector::zeros(), half_extents);
        match *self {
            Self::Box(half_extents) => around(half_extents),
            Self::Capsule { half_height, radius } => around(Vector::y() * half_height).grown(radius),
            Self::Cylinder { half_height, radius } => around(Vector::new(radius, half_height, radius)),
            Self::Hull(ref points) => {
                points.iter().map(|&point| Aabb::new(point, point)).reduce(Aabb::joined).unwrap_or_default()
            }
            Self::Mesh(ref mesh) => mesh.bounds(),
            Self::Voxels(_, bounds) => bounds,
            Self::Compound(ref parts) => {
                parts.iter().map(|part| part.3).reduce(Aabb::joined).unwrap_or_default()
            }
        }
    }

    /// A box that holds it at `pose`, whatever the rounding.
    pub fn bounds_at(&self, pose: &Isometry, margin: f32) -> Aabb {
        self.bounds().placed(pose, margin)
    }
}
