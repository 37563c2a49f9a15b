//! Turns an intent into the parts of the velocity.

use super::joint::JointPull;
use super::{Context, Velocity};
use crate::{Intent, Vector, math};

/// What the one who steers asks of the tick.
pub(super) struct Motor {
    pub velocity: Velocity,
    /// The velocity with which it leaves the ground, if the intent says what that keeps.
    pub off_ground: Option<Velocity>,
    /// The mean of its own velocity over the tick, less that at the end.
    pub lag: Vector,
    pub gravity_scale: f32,
    pub fastest_fall: f32,
    pub holds_on: bool,
    pub keeps_to_ground: bool,
    pub collides: bool,
    pub is_inertial: bool,
    /// Whether it is to go a set distance, and not at a speed.
    pub is_exact: bool,
}

impl Motor {
    /// What a valid `intent` makes of `before`.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn new(context: &Context<'_>, before: Velocity, intent: &Intent, is_on_foot: bool) -> Self {
        let (m, Intent { gravity_scale, fastest_fall, holds_on, .. }) = (context.sensor.metrics, *intent);
        let (mut velocity, carried) = (Velocity { own: intent.velocity, ..before }, before.carried());
        let change = intent.momentum - carried;
        let is_owned = holds_on || !math::is_rounding(change, carried);
        if holds_on || !math::is_rounding(m.flat(change), carried) {
            velocity.hold_on(intent.momentum);
        } else if is_owned {
            velocity.platform += m.up * m.rise(change);
        }
        if gravity_scale == 0.0 && (is_owned || !is_on_foot) {
            velocity.descent = 0.0;
        }
        let Intent { keeps_to_ground, collides, is_inertial, .. } = *intent;
        if is_inertial {
            let ride = if is_on_foot || is_owned {
                velocity.platform
            } else {
                context.last.clock.ridden(velocity.platform)
            };
            velocity.make_own(ride);
        }
        let off_ground = (is_owned && is_on_foot).then_some(velocity);
        if off_ground.is_some() {
            velocity.change_frame(before.platform);
        }
        let lag = intent.lag() + intent.displacement / context.sensor.dt;
        let is_exact = m.flat(intent.displacement) != Vector::zeros();
        Self {
            is_exact,
            velocity,
            off_ground,
            lag,
            gravity_scale,
            fastest_fall,
            holds_on,
            keeps_to_ground,
            collides,
            is_inertial,
        }
    }

    /// Pulls on a joint with no more than the push force.
    #[inline]
    pub fn limit_by(&mut self, context: &Context<'_>, joint_pull: &JointPull) {
        self.velocity.own -= joint_pull.excess(context, self.velocity.own);
        self.lag -= joint_pull.excess(context, self.velocity.own + self.lag);
    }
}
