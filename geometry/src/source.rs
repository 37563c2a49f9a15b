//! What a world says about its shapes.

use surefoot_core::{BodyId, ColliderId, MarkKind, Result, Surface, Vector};

use crate::{Aabb, Isometry, Shape};

/// A world that can list its shapes. Everything is in world space.
pub trait ShapeSource {
    /// Calls `found` with each piece that may lie in `bounds`. More of them only cost time.
    ///
    /// - It leaves out the caster's own colliders, and what the caster would neither collide with nor set off as a sensor.
    /// - It sees colliders that were added since the last step.
    /// - It lists the same pieces in the same order, whatever the bounds, or a rollback can break a tie another way.
    ///
    /// # Errors
    /// [`Error::UnknownBody`](surefoot_core::Error::UnknownBody) if the caster was removed.
    fn gather<'a>(&'a self, bounds: &Aabb, filter: &Filter, found: &mut dyn FnMut(&Piece<'a>)) -> Result<()>;

    /// What `collider` is at `point`, and how it will move in the coming step.
    ///
    /// # Errors
    /// Whatever goes wrong in the engine.
    fn surface(&self, collider: ColliderId, point: Vector, filter: &Filter) -> Result<Surface>;

    /// Calls `visit` with the shape of a piece that was gathered as [`Piece::lent`]. That suits a shape which has to be
    /// wrapped, as an engine's own mesh has.
    fn lend(&self, collider: ColliderId, filter: &Filter, visit: &mut dyn FnMut(Shape<'_>)) {
        let _ = (collider, filter, visit);
    }
}

/// The pieces of a source whose bodies it `keeps`.
pub(crate) struct Filtered<'s> {
    pub source: &'s dyn ShapeSource,
    pub keeps: &'s dyn Fn(Option<BodyId>) -> bool,
}

impl ShapeSource for Filtered<'_> {
    fn gather<'a>(&'a self, bounds: &Aabb, filter: &Filter, found: &mut dyn FnMut(&Piece<'a>)) -> Result<()> {
        self.source.gather(bounds, filter, &mut |piece| {
            if (self.keeps)(piece.body) {
                found(piece);
            }
        })
    }

    fn surface(&self, collider: ColliderId, point: Vector, filter: &Filter) -> Result<Surface> {
        self.source.surface(collider, point, filter)
    }

    fn lend(&self, collider: ColliderId, filter: &Filter, visit: &mut dyn FnMut(Shape<'_>)) {
        self.source.lend(collider, filter, visit);
    }
}

/// Who asks about a world.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Filter {
    /// As [`Ray::caster`](surefoot_core::Ray::caster).
    pub caster: Option<BodyId>,
    /// As [`Ray::dt`](surefoot_core::Ray::dt).
    pub dt: Option<f32>,
}

/// A collider, or a part of one, in its place.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Piece<'a> {
    /// The collider. Several pieces can share one.
    pub collider: ColliderId,
    /// Its shape, unless [`ShapeSource::lend`] has that.
    pub shape: Option<Shape<'a>>,
    /// Where the shape is. Default: at the origin.
    pub pose: Isometry,
    /// How much the shape is grown on every side, in metres. Default: 0.
    pub margin: f32,
    /// A box that holds it, which only saves time. Default: everywhere.
    pub bounds: Aabb,
    /// The kind of its mark. Default: solid.
    pub mark: MarkKind,
    /// Whether it stops nothing, so that only a search for its mark or for overlaps finds it. Default: false.
    pub is_sensor: bool,
    /// Its body if it has one, for [`is_scenery`](Self::is_scenery) and for replays.
    pub body: Option<BodyId>,
    /// Whether it stands still and has no mark, which saves the call of [`ShapeSource::surface`]. Default: false.
    pub is_scenery: bool,
}

impl<'a> Piece<'a> {
    /// A solid piece at the origin.
    #[inline]
    pub fn new(collider: ColliderId, shape: Shape<'a>) -> Self {
        Self { shape: Some(shape), ..Self::lent(collider) }
    }

    /// The same, with a shape that [`ShapeSource::lend`] gives when a cast needs it.
    #[inline]
    pub fn lent(collider: ColliderId) -> Self {
        Self {
            collider,
            shape: None,
            pose: Isometry::identity(),
            margin: 0.0,
            bounds: Aabb::EVERYWHERE,
            mark: MarkKind::Solid,
            is_sensor: false,
            body: None,
            is_scenery: false,
        }
    }

    /// Returns the piece with [`pose`](Self::pose) changed.
    #[inline]
    #[must_use]
    pub fn with_pose(self, pose: Isometry) -> Self {
        Self { pose, ..self }
    }

    /// Returns the piece with [`margin`](Self::margin) changed.
    #[inline]
    #[must_use]
    pub fn with_margin(self, margin: f32) -> Self {
        Self { margin, ..self }
    }

    /// Returns the piece with [`mark`](Self::mark) changed. Water becomes a sensor.
    #[inline]
    #[must_use]
    pub fn with_mark(self, mark: MarkKind) -> Self {
        Self { mark, is_sensor: self.is_sensor || mark == MarkKind::Water, ..self }
    }

    /// Whether it is in the way of a cast.
    #[inline]
    pub(crate) fn stops(&self, skips_one_way: bool) -> bool {
        !(self.is_sensor || (skips_one_way && self.mark == MarkKind::OneWay))
    }
}
