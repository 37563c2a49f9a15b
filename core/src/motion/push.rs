//! How far a move may go into a dynamic body. The solver does the pushing, so they have to touch.

use super::RECOVERY_RATE;
use crate::sense::Sensor;
use crate::settings::PUSH_PER_KILOGRAM;
use crate::{BodyId, BodyKind, Config, Hit, Vector};

/// How far into a dynamic body a run may end, and from what depth pushing stops, in radii.
const DEEPEST_RAM: f32 = 0.11;
const DEEPEST_PUSH: f32 = 0.12;
/// The overlap with a body that is being pushed along, in radii.
const RESTING_OVERLAP: f32 = 0.02;
/// A fall onto a face that is tilted up by more than this cosine presses it into the ground.
const PINNING_COS: f32 = 0.3;
/// A character that is driven backward at its full speed presses with this multiple of its push force.
const MOST_HELD_BACK: f32 = 2.0;

/// A character that is stuck in a crowd puts all its push into one of this many turns, of this many seconds each.
const JOSTLE_TURNS: u32 = 10;
const JOSTLE_TIME: f32 = 0.1;

/// What a character pushes with. Velocities are relative to what carries it.
#[derive(Clone, Copy)]
pub(crate) struct Push<'a> {
    pub config: &'a Config,
    /// The body's velocity before this tick.
    pub velocity: Vector,
    /// The velocity that it would like.
    pub wish: Vector,
    /// The change of velocity that contacts made in the last step.
    pub resistance: Vector,
    /// The floor that it has jumped from. With no feet on that, it cannot push it.
    pub jumped_from: Option<BodyId>,
    /// The prop in its hands. That follows it, and so does not drive it on.
    pub held: Option<BodyId>,
    /// How long it has been stuck in a crowd.
    pub jam_time: f32,
    /// The strength of gravity, which is about the most that friction slows a prop by.
    pub gravity: f32,
}

impl Push<'_> {
    /// The least velocity and the least displacement along the normal of `touch`, which itself moves
    /// along it at `yielding`.
    pub(super) fn limits(&self, sensor: &Sensor<'_>, touch: &Hit, yielding: f32) -> [f32; 2] {
        let Sensor { metrics: m, dt, .. } = *sensor;
        let is_held = self.held.is_some() && touch.surface.body == self.held;
        let yielding = if is_held { yielding.min(0.0) } else { yielding };
        let (speed, gap) = (self.speed(sensor, touch, yielding), m.collider_gap(touch.point, touch.normal));
        if sensor.is_blocked_by(&touch.surface) && gap >= -m.radius {
            // The other can be closing the same gap.
            return [yielding.min(0.0), -(gap - m.gap).max(0.0) / 2.0];
        }
        let mut least = speed * dt - gap.max(0.0);
        // The solver lets a move go into a body that it has no contact with yet, or that is light
        // and cannot give way: one that is pressed into the ground, or is already deep in.
        let is_pinned = m.rise(touch.normal) > PINNING_COS && m.rise(self.velocity) < 0.0;
        if gap > m.inset || is_pinned || gap < -DEEPEST_PUSH * m.radius {
            let closing =
                if touch.surface.kind == BodyKind::Character { yielding.min(0.0) } else { yielding };
            least = least.max((closing * dt - (gap + DEEPEST_RAM * m.radius)).min(0.0));
        }
        if touch.surface.kind == BodyKind::Character && gap < -m.radius {
            // So deep in each other, a solver would stack them.
            least = RECOVERY_RATE * m.radius * dt;
        }
        let is_prop = touch.surface.kind == BodyKind::Dynamic;
        if is_prop && gap < -RESTING_OVERLAP * m.radius && yielding < speed / 2.0 {
            // It goes along, so the overlap can be undone before it meets something and stops. It is not pushed
            // meanwhile, and slows down. On a solver that allows the overlap, that would never be undone otherwise.
            let undone = self.gravity * dt * dt - gap / 2.0;
            least = least.max((yielding * dt + undone).min(0.0));
        }
        // It can keep pace with one that it is too weak to push along.
        let is_weak = self.config.resolved_push_force() < PUSH_PER_KILOGRAM * self.config.mass;
        [
            if is_weak && touch.surface.kind == BodyKind::Character { speed.min(yielding) } else { speed },
            least,
        ]
    }

    /// The factor on its push against other characters. A crowd that presses evenly builds an arch over a door, so
    /// each one that is stuck rests and shoves by turns.
    /// The one that has the other on its left is half a round behind.
    fn effort(&self, sensor: &Sensor<'_>, touch: &Hit) -> f32 {
        let turn = (self.jam_time / JOSTLE_TIME) as u32;
        let is_on_left = sensor.metrics.rise(touch.normal.cross(&self.wish)) > 0.0;
        match turn % JOSTLE_TURNS {
            _ if turn < 2 => 1.0,
            own if own == u32::from(is_on_left) * JOSTLE_TURNS / 2 => JOSTLE_TURNS as f32,
            _ => 0.0,
        }
    }

    /// The character may run into the body with the momentum that it has, and press on with its push force.
    fn speed(&self, sensor: &Sensor<'_>, touch: &Hit, yielding: f32) -> f32 {
        let can_push = self.jumped_from.is_none() || touch.surface.body != self.jumped_from;
        let impulse = if can_push { self.config.resolved_push_force() * sensor.dt } else { 0.0 };
        let own = self.velocity.dot(&touch.normal);
        if touch.surface.kind == BodyKind::Character {
            // The other's velocity may already be its next, so it is not read. Each presses as hard
            // as it is held back, and the two settle on the mean of their wishes, weighted by mass.
            let held_back = (own - self.wish.dot(&touch.normal)) / self.config.speed.max(f32::MIN_POSITIVE);
            let press = |impulse: f32| {
                held_back.clamp(0.0, MOST_HELD_BACK) * self.effort(sensor, touch) * impulse / sensor.mass
            };
            let usual = PUSH_PER_KILOGRAM * self.config.mass * sensor.dt;
            if sensor.jostles(&touch.surface) {
                return own - press(impulse.max(usual));
            }
            if impulse >= usual || !can_push {
                return own - press(impulse);
            }
            // A weak one stands its ground as well as any, but holds back from a ram as it does from a push.
            let hardest_ram = self.config.speed * impulse / (usual - impulse);
            return (own - press(impulse)).min((own - press(usual)).max(0.0)).max(-hardest_ram);
        }
        // What is left of the force after the last step's resistance would speed the body up by this
        // much, were it free. One that is light but backed by a wall uses all of the force up.
        let resisted = self.resistance.dot(&touch.normal).max(0.0) * sensor.mass;
        // So does one that it is pressed into, also if the last step has only left them so.
        let m = sensor.metrics;
        let is_pressed = m.collider_gap(touch.point, touch.normal) < -RESTING_OVERLAP * m.radius;
        let left = if is_pressed { 0.0 } else { (impulse - 2.0 * resisted).max(0.0) };
        let gain = left / touch.surface.mass.max(f32::MIN_POSITIVE);
        (yielding - gain).min(own) - impulse / sensor.mass
    }
}
