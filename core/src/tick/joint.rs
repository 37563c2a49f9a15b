//! A joint that holds a character back. It stops the character's own move as a body that is being pushed
//! does, and only the rest of its pull is momentum. One that bears its weight makes it swing.

use super::observe::Observed;
use super::{Context, estimate};
use crate::{Intent, Situation, Vector, math};

/// A joint that bears this share of the character's weight is one that it hangs from.
const HANGING: f32 = 0.25;
/// How hard input drives a swing, as a share of gravity. Held, it leans the rope by 11°.
const PUMPING: f32 = 0.2;

/// A load that the character carries has up to this share of their joint mass. An anchor has all of it.
const HEAVIEST_LOAD: f32 = 0.75;

/// What a joint did to the character's own move in the last step.
#[derive(Clone, Copy)]
pub(super) struct JointPull {
    /// Horizontal, against the joint's pull.
    outward: Vector,
    /// The speed along that which it took away, and that which it left.
    taken: f32,
    left: f32,
}

impl JointPull {
    /// A joint acts during the step, so unlike an impulse it has moved the body off its course too.
    pub fn behind(context: &Context<'_>, observed: &Observed<'_>, kick: Vector) -> Option<Self> {
        let Context { last, ref sensor, .. } = *context;
        let (outward, pull) = math::split(-sensor.metrics.flat(kick))?;
        let most = estimate::most_push(observed.miss.norm().max(sensor.noise()), sensor.dt);
        let speed = last.velocity.own.dot(&outward);
        let taken = speed.min(pull).min(most);
        // A slanted rope turns some of the speed upward, which feet that stay on the ground lose too.
        let lift = if observed.footing().is_some() { sensor.metrics.rise(kick).max(0.0) / pull } else { 0.0 };
        let lost = taken * (1.0 + lift * lift);
        (taken > 0.0).then_some(Self { outward, taken, left: (speed - lost).max(0.0) })
    }

    /// What is left of `kick` without it. A slanted rope that stops a walk does not lift the feet.
    pub fn rest_of(&self, kick: Vector, is_on_foot: bool) -> Vector {
        self.outward * self.taken + if is_on_foot { self.outward * kick.dot(&self.outward) } else { kick }
    }

    /// What to take off the `own` velocity, so that it pulls on the joint with no more than its push force.
    pub fn excess(&self, context: &Context<'_>, own: Vector) -> Vector {
        let gain = context.request.config.resolved_push_force() * context.sensor.dt / context.sensor.mass;
        self.outward * (own.dot(&self.outward) - self.left - gain).max(0.0)
    }
}

/// `kick` without the lift that a carried load gives when the feet stop rising, as they do at the top of each stair. The load has
/// only had that speed from them, and the legs take it back.
pub(super) fn less_load(context: &Context<'_>, kick: Vector) -> Vector {
    let m = context.sensor.metrics;
    let is_loads = (0.0..=HEAVIEST_LOAD * -context.last.joint_lift).contains(&m.rise(kick));
    if is_loads { m.flat(kick) } else { kick }
}

/// Whether a character on a joint, whose velocity the last step has changed by `kick`, swings from it. It does from when
/// the joint bears its weight, also through the top of a swing, until something else does.
pub(super) fn is_swinging(context: &Context<'_>, observed: &Observed<'_>, kick: Vector) -> bool {
    let Context { last, ref sensor, .. } = *context;
    let (m, weight) = (sensor.metrics, context.pull() * sensor.dt);
    // More than that is an impulse, which has not moved the body yet.
    let most = estimate::most_push(m.rise(observed.miss).max(sensor.noise()), sensor.dt);
    let is_borne = weight > 0.0 && (HANGING * weight..=most).contains(&m.rise(kick));
    (last.is_swinging || is_borne) && observed.footing().is_none() && !last.jump.has_hold()
}

/// Lets steering change the velocity `before` by no more than one who has nothing to push against can. Air control that
/// gave back the speed which a rope turns upward would lift the character to the height of its hook.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(super) fn pump(now: &Situation<'_>, before: Vector, intent: &mut Intent) {
    let change = now.horizontal(intent.velocity - before);
    let most = PUMPING * now.gravity.norm() * now.input.movement.norm() * now.dt;
    intent.velocity -= math::shorten(change, most);
}
