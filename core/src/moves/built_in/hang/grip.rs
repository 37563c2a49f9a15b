//! Chooses the edge to hang from, and finds the body's place below it.

use super::super::nearby::{GAP, placed, room_before};
use super::super::{SAME_WALL_COS, SHEER_SINE, body_velocity, is_firm, is_sheer, pressure};
use super::edge::Edge;
use crate::{Feature, Result, Situation, Vector};

// In radii.
/// How much further than its own radius the body may be from the edge, apart from what a leaning face adds.
const ARM: f32 = 0.5;
/// How far above or below its hands it catches an edge.
const CATCH: f32 = 0.75;
/// How much higher or lower the next edge may be than the one that it holds.
const STEP: f32 = 0.4;
/// An edge within this of the height that it is looked for at is level with that.
const LEVEL: f32 = 0.1;
/// How far the panels of one wall may be out of line.
const FLUSH: f32 = 0.25;
/// How deep in something the place of a new hang may be.
const SQUEEZE: f32 = 0.1;

/// Of two edges that are about as near, it keeps to the one at its own height. This is what a difference counts for.
const CLIMB_COST: f32 = 0.1;
/// A face or a plane that is within 18° of an edge, seen from above, runs along it.
const ALIGNED_COS: f32 = 0.95;

/// An edge that is within reach, and how the character hangs from it.
#[derive(Clone, Copy)]
pub(super) struct Grip {
    pub edge: Edge,
    /// Where the feet belong.
    pub feet: Vector,
    /// How far it is from hanging right at the edge, or against the face below that.
    distance: f32,
    /// Whether something keeps the body further than an arm's length from the edge, as a face does that leans back.
    pub is_held_off: bool,
}

/// A character's arms.
#[derive(Clone, Copy)]
pub(super) struct Arms<'a, 'b> {
    pub now: &'a Situation<'b>,
    /// The height of the hands above the feet.
    pub hands: f32,
}

impl Grip {
    /// Where to look for it next, after a look at `last`. That keeps its height while the edge is about level with it,
    /// or each look would move the next.
    pub fn next_look(&self, now: &Situation<'_>, last: Vector) -> Vector {
        let rise = (self.edge.point - last).dot(&now.up);
        self.edge.point - now.up * if rise.abs() > LEVEL * now.radius { 0.0 } else { rise }
    }
}

impl Arms<'_, '_> {
    /// The nearest edge that it falls past while the input points at it.
    pub fn catch(self) -> Result<Option<Grip>> {
        let Self { now, hands } = self;
        let (fall, window) = (-now.velocity.dot(&now.up).min(0.0) * now.dt, CATCH * now.radius);
        let (axis, mut caught) = (now.feet + now.up * (hands + fall), None);
        Edge::for_each_near(now, axis, now.radius, self.range(), |edge| {
            let height = (edge.point - now.feet).dot(&now.up) + edge.rise - hands;
            let velocity =
                now.velocity - body_velocity(now, &edge.surface, edge.point) + edge.surface.catch_up;
            let is_passed = (-window..=window + fall).contains(&height) && velocity.dot(&now.up) <= 0.0;
            let Some(cos) = pressure(now, edge.normal).filter(|_| is_passed && caught.is_none()) else {
                return Ok(());
            };
            // The first look was not from the right height.
            let grip = self.nearest(edge.point, edge.normal)?;
            if let Some(grip) = grip.filter(|grip| grip.distance <= ARM * now.radius * cos) {
                caught = self.fits(grip.feet)?.then_some(grip);
            }
            Ok(())
        })?;
        Ok(caught)
    }

    /// The grip that it had at `point`. It takes more to lose one than to find one, since casts are not exact.
    pub fn keep(self, point: Vector, normal: Vector) -> Result<Option<Grip>> {
        if let Some(grip) = self.nearest(point, normal)? {
            return Ok(Some(grip));
        }
        let Self { now, hands } = self;
        let Some(surface) = Edge::surface_at(now, point, normal)? else { return Ok(None) };
        // It keeps its height, if that is about right.
        let most = STEP * now.radius;
        let rise = (hands - (point - now.feet).dot(&now.up)).clamp(-most, most);
        self.reach(Edge { point, rise, normal, surface }, now.feet, 2.0 * ARM)
    }

    /// The grip `step` metres along the edge from `point`. At an inner corner that is on the next edge.
    pub fn shimmy(self, point: Vector, normal: Vector, step: f32) -> Result<Option<Grip>> {
        let along = self.now.up.cross(&normal);
        // An edge that leads out of its plane would lead out of reach.
        if self.now.in_plane(along).norm() < ALIGNED_COS {
            return Ok(None);
        }
        let feet = self.now.feet + along * step;
        self.best(feet, point, |Grip { edge, distance, .. }| {
            let climb = (edge.point - point).dot(&self.now.up).abs();
            // It turns onto an edge that it comes to, and not back onto one that it leaves.
            let (cos, is_met) = (edge.normal.dot(&normal), edge.normal.dot(&along) * step < 0.0);
            let goes_on = cos >= SAME_WALL_COS || (edge.point - point).norm() <= step.abs();
            (goes_on || (is_met && cos > -SAME_WALL_COS)).then_some(distance + CLIMB_COST * climb)
        })
    }

    /// The grip that is nearest to `point`, on the edge that faces along `normal` there.
    fn nearest(self, point: Vector, normal: Vector) -> Result<Option<Grip>> {
        self.best(self.now.feet, point, |Grip { edge, .. }| {
            (edge.normal.dot(&normal) >= SAME_WALL_COS).then(|| (edge.point - point).norm())
        })
    }

    /// The grip with the least `cost` for feet at `feet`, of those that are about level with `point`. What is seen
    /// depends on the height that it is seen from, so at a new height it looks again. Two edges that each showed the
    /// other would take turns.
    fn best(self, feet: Vector, point: Vector, cost: impl Fn(&Grip) -> Option<f32>) -> Result<Option<Grip>> {
        let now = self.now;
        let is_level =
            |grip: &Grip, with: Vector| (grip.edge.point - with).dot(&now.up).abs() <= LEVEL * now.radius;
        match self.best_from(feet, point, &cost)? {
            Some(first) if !is_level(&first, point) => {
                let second = self.best_from(feet, first.edge.point, &cost)?;
                Ok(second.filter(|second| is_level(second, first.edge.point) || is_level(second, point)))
            }
            grip => Ok(grip),
        }
    }

    fn best_from(
        self,
        feet: Vector,
        point: Vector,
        cost: &dyn Fn(&Grip) -> Option<f32>,
    ) -> Result<Option<Grip>> {
        let now = self.now;
        let (axis, step) = (feet + now.up * (point - feet).dot(&now.up), (feet - now.feet).norm());
        let mut best = None::<(f32, Grip)>;
        Edge::for_each_near(
            now,
            axis,
            now.horizontal(point - now.feet).norm(),
            self.range() + step,
            |edge| {
                if (edge.point - point).dot(&now.up).abs() <= STEP * now.radius + step
                    && let Some(grip) = self.reach(edge, feet, ARM)?
                    && let Some(cost) = cost(&grip).filter(|&cost| best.is_none_or(|best| cost < best.0))
                    && grip.distance <= ARM * now.radius + step
                {
                    best = Some((cost, grip));
                }
                Ok(())
            },
        )?;
        Ok(best.map(|(_, grip)| grip))
    }

    /// How it hangs from `edge` when it comes from `feet`, unless something holds the body off by over `arm` radii.
    fn reach(self, edge: Edge, feet: Vector, arm: f32) -> Result<Option<Grip>> {
        let Self { now, hands } = self;
        let feet = feet + now.up * ((edge.point - feet).dot(&now.up) + edge.rise - hands);
        let apart = (feet - edge.point).dot(&edge.normal) - (1.0 + GAP) * now.radius;
        let (mut pull, mut lean) = (apart, 0.0f32);
        for wall in placed(now, feet).find_contacts(apart.max(0.0) + GAP * now.radius)? {
            pull = pull.min(room_before(now, &wall, edge.normal).unwrap_or(pull));
            let cos = wall.normal.dot(&edge.normal);
            let is_below = cos >= ALIGNED_COS * now.horizontal(wall.normal).norm();
            // At a crack or a seam the body meets an edge, but one that lies in a face up to the ledge.
            let leads_up = (edge.point - wall.point).dot(&wall.normal).abs() <= FLUSH * now.radius;
            if is_below
                && (wall.feature == Feature::Face || leads_up)
                && is_sheer(now, wall.normal, &wall.surface)
            {
                lean = lean.max((edge.point - wall.point).dot(&now.up) * wall.normal.dot(&now.up) / cos);
            }
        }
        let is_held_off = apart - pull > ARM * now.radius;
        let grip = Grip { edge, feet: feet - edge.normal * pull, distance: apart - lean, is_held_off };
        Ok((grip.distance - pull <= arm * now.radius).then_some(grip))
    }

    /// Whether the body has room at `feet`.
    fn fits(self, feet: Vector) -> Result<bool> {
        let now = self.now;
        Ok(!placed(now, feet)
            .find_contacts(0.0)?
            .any(|touch| touch.gap < -SQUEEZE * now.radius && is_firm(now, &touch.surface)))
    }

    /// The furthest that an edge can be from the axis.
    fn range(self) -> f32 {
        (1.0 + GAP + ARM) * self.now.radius + SHEER_SINE * self.hands
    }
}
