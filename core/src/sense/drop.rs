//! Traces the edge of a drop, as seen from above.
//!
//! The foot cannot tell where an edge runs: on a slope it touches uphill of the axis, and on stairs it rests on the corner of
//! a higher tread. So the ground is followed by rays from above, and the edge is the line through two points at which it ends.

use core::f32::consts::FRAC_PI_2;

use super::step::NARROWEST_TREAD;
use super::{Metrics, Sensor, Support};
use crate::{Hit, Result, Vector, math};

/// The widest gap that is no drop, in radii. The foot spans it with its contacts well underneath.
pub(crate) const WIDEST_GAP: f32 = 1.0;
/// How often a search for the end of the ground halves its range.
const HALVINGS: u8 = 9;
/// The directions in which a quarter of a circle is searched for ground.
const DIRECTIONS: u8 = 6;
/// How many treads' widths a steep bank is followed down for, at most.
const LONGEST_BANK: u8 = 64;

/// A place on the ground, relative to the feet.
#[derive(Clone, Copy, Default)]
pub(crate) struct Spot {
    pub point: Vector,
    /// See [`math::gradient`].
    gradient: Vector,
}

impl Spot {
    /// Where `support` touches the foot.
    pub fn of(m: &Metrics, support: &Support) -> Self {
        let gradient =
            if m.is_walkable(support.slope) { math::gradient(support.slope, m.up) } else { Vector::zeros() };
        Self { point: support.point, gradient }
    }

    /// The place above or below `at`, if the ground went on evenly.
    fn extended(&self, m: &Metrics, at: Vector) -> Self {
        let run = m.flat(at - self.point);
        Self { point: self.point + run + m.up * self.gradient.dot(&run), ..*self }
    }

    /// How far it lies above the plane of `other`.
    fn above(&self, m: &Metrics, other: &Self) -> f32 {
        m.rise(self.point - other.extended(m, self.point).point)
    }
}

/// A straight piece of the edge of a drop.
#[derive(Clone, Copy)]
pub(crate) struct DropEdge {
    pub point: Vector,
    /// Horizontal, of length 1, and square to the edge: the way back onto the ground.
    pub inward: Vector,
}

/// A direction along an edge.
#[derive(Clone, Copy)]
struct Along {
    direction: Vector,
    /// 1 if the ground is to the left of it, and −1 if to the right.
    side: f32,
}

impl Along {
    fn inward(self, m: &Metrics) -> Vector {
        m.up.cross(&self.direction) * self.side
    }
}

/// Follows the ground down steps of up to `max_drop`, and across gaps.
#[derive(Clone, Copy)]
pub(crate) struct DropFinder<'a> {
    pub sensor: &'a Sensor<'a>,
    pub max_drop: f32,
    /// The height of the feet where it looks.
    pub level: f32,
}

impl DropFinder<'_> {
    /// Takes `from` along the ground towards `to`, and returns the ledge that stops it, if one does.
    pub fn follow(&self, from: &mut Spot, to: Vector) -> Result<Option<DropEdge>> {
        let m = self.sensor.metrics;
        loop {
            if let Some(next) = self.step(from, to)? {
                *from = next;
                return Ok(None);
            }
            let Some(way) = math::unit(m.flat(to - from.point)) else { return Ok(None) };
            *from = self.last_ground(*from, to)?;
            let (landing, outward) = match self.past_crack(from, way)? {
                Some(ground) => (ground, way),
                None => {
                    let along = self.edge_direction(from, way, NARROWEST_TREAD * m.radius)?;
                    let outward = along.map_or(way, |along| -along.inward(m));
                    let aside = math::across(m.flat(to - from.point), outward);
                    let Some(landing) = self.landing(&from.extended(m, from.point + aside), outward)? else {
                        let inward =
                            self.past_cracks(from, way, along)?.map_or(-way, |along| along.inward(m));
                        return Ok(Some(DropEdge { point: from.point, inward }));
                    };
                    (landing, outward)
                }
            };
            // Each round gets a tread's width nearer, or ends.
            let left = |spot: &Spot| m.flat(to - spot.point).norm();
            if outward.dot(&(to - landing.point)) <= 0.0 || left(&landing) > left(from) - m.near {
                return Ok(None);
            }
            *from = landing;
        }
    }

    /// The ground straight on from `edge`, if it has only ended at a crack.
    fn past_crack(&self, edge: &Spot, way: Vector) -> Result<Option<Spot>> {
        let tread = way * (NARROWEST_TREAD * self.sensor.metrics.radius);
        match self.step(edge, edge.point + tread)? {
            None => self.step(edge, edge.point + tread * 2.0),
            ground => Ok(ground),
        }
    }

    /// The last ground on the way from `from` to `to`, which has none.
    fn last_ground(&self, mut from: Spot, mut to: Vector) -> Result<Spot> {
        for _ in 0..HALVINGS {
            let middle = (from.point + to) / 2.0;
            match self.step(&from, middle)? {
                Some(ground) => from = ground,
                None => to = middle,
            }
        }
        Ok(from)
    }

    /// The direction nearest to `way`, and at most square to it, in which there is ground at `reach` from `edge`.
    fn edge_direction(&self, edge: &Spot, way: Vector, reach: f32) -> Result<Option<Along>> {
        let (m, spacing) = (self.sensor.metrics, FRAC_PI_2 / f32::from(DIRECTIONS));
        let mut nearest = None::<Along>;
        for angle in (1..=DIRECTIONS).map(|index| f32::from(index) * spacing) {
            for side in [1.0, -1.0] {
                let ground = turned(m, way, side * angle);
                if self.step(edge, edge.point + ground * reach)?.is_some() {
                    let direction =
                        self.last_direction(edge, reach, ground, turned(m, way, side * (angle - spacing)))?;
                    let is_nearer = |other: &Along| other.direction.dot(&way) >= direction.dot(&way);
                    nearest = nearest.filter(is_nearer).or(Some(Along { direction, side }));
                }
            }
            if nearest.is_some() {
                break;
            }
        }
        Ok(nearest)
    }

    /// `along`, unless a crack that meets the edge has turned it in or hidden it, as between the planks of a bridge.
    fn past_cracks(&self, edge: &Spot, way: Vector, mut along: Option<Along>) -> Result<Option<Along>> {
        let m = self.sensor.metrics;
        for reach in [2.0 * NARROWEST_TREAD, NARROWEST_TREAD + WIDEST_GAP].map(|share| share * m.radius) {
            let Some(Along { direction, side }) = along else {
                along = self.edge_direction(edge, way, reach)?;
                continue;
            };
            let outer = turned(m, direction, -side * m.inset / reach);
            if outer.dot(&way) > direction.dot(&way) && self.step(edge, edge.point + outer * reach)?.is_some()
            {
                return Ok(Some(Along { direction: self.last_direction(edge, reach, outer, way)?, side }));
            }
        }
        Ok(along)
    }

    /// The last direction from `ground` round to `void` in which there is ground at `reach` from `edge`.
    fn last_direction(
        &self,
        edge: &Spot,
        reach: f32,
        mut ground: Vector,
        mut void: Vector,
    ) -> Result<Vector> {
        for _ in 0..HALVINGS {
            let middle = (ground + void).normalize();
            *if self.step(edge, edge.point + middle * reach)?.is_some() { &mut ground } else { &mut void } =
                middle;
        }
        Ok(ground)
    }

    /// The ground on the far side of a gap at `edge`, or at the foot of a low bank.
    fn landing(&self, edge: &Spot, outward: Vector) -> Result<Option<Spot>> {
        let m = self.sensor.metrics;
        for treads in (1..=LONGEST_BANK).map(|treads| f32::from(treads) * NARROWEST_TREAD) {
            let (run, top) = (outward * (treads * m.radius), m.rise(edge.point));
            let slope = NARROWEST_TREAD * m.radius * m.slope_tan;
            let hit = self.look_down(
                edge.point + run,
                top - self.max_drop - m.gap - slope.max(run.norm() * edge.gradient.norm()),
            )?;
            if let Some(ground) = hit.and_then(|hit| self.ground(&hit)) {
                // What the slopes on both sides lose on the way is no drop.
                let lost = (-ground.gradient.dot(&outward) * NARROWEST_TREAD * m.radius).max(0.0);
                let shared = (-edge.gradient.dot(&run)).min(-ground.gradient.dot(&run));
                let drop = top - m.rise(ground.point) - lost.max(shared);
                if (-m.step - m.gap..=self.max_drop + m.gap).contains(&drop) {
                    return Ok(Some(ground));
                }
            }
            let is_on_bank =
                hit.is_some_and(|hit| !m.is_walkable(hit.normal) && hit.normal.dot(&outward) > 0.0);
            if treads >= WIDEST_GAP && !is_on_bank {
                break;
            }
        }
        Ok(None)
    }

    /// The ground at `to`, if it is reached from `from` with no drop that is too deep.
    fn step(&self, from: &Spot, to: Vector) -> Result<Option<Spot>> {
        let m = self.sensor.metrics;
        let (run, tread) = (m.flat(to - from.point).norm(), NARROWEST_TREAD * m.radius);
        let deepest = (1.0 + libm::floorf(run / tread)) * self.max_drop + run * m.slope_tan + m.gap;
        let Some(hit) = self.look_down(to, m.rise(from.point) - deepest)? else { return Ok(None) };
        let Some(next) = self.ground(&hit) else {
            // A bank or a rock that stands up from the ground is no drop.
            let under = from.extended(m, to);
            return Ok((m.rise(hit.point - under.point) > m.gap).then_some(under));
        };
        // Where in between one plane gives way to the other is not known, so the drop is between these two.
        let drops = [from.above(m, &next), -next.above(m, from)].map(|drop| drop <= self.max_drop + m.gap);
        match drops {
            [true, true] => Ok(Some(next)),
            [false, false] if run <= tread => Ok(None),
            _ if run <= m.inset + self.sensor.noise() => Ok(Some(next)),
            _ => self.step(from, (from.point + to) / 2.0)?.map_or(Ok(None), |middle| self.step(&middle, to)),
        }
    }

    fn look_down(&self, at: Vector, lowest: f32) -> Result<Option<Hit>> {
        let m = self.sensor.metrics;
        let top = self.level + m.height / 2.0;
        let hit = self.sensor.ray(m.flat(at) + m.up * top, -m.up, (top - lowest).max(0.0))?;
        // Far from the origin, the point of a hit is rounded off the ray.
        Ok(hit.map(|hit| Hit { point: m.flat(at) + m.up * (top - hit.distance), ..hit }))
    }

    fn ground(&self, hit: &Hit) -> Option<Spot> {
        let m = self.sensor.metrics;
        m.is_ground(hit.normal, &hit.surface)
            .then(|| Spot { point: hit.point, gradient: math::gradient(hit.normal, m.up) })
    }
}

/// The horizontal `direction`, turned left by `angle`.
fn turned(m: &Metrics, direction: Vector, angle: f32) -> Vector {
    let (sin, cos) = libm::sincosf(angle);
    direction * cos + m.up.cross(&direction) * sin
}
