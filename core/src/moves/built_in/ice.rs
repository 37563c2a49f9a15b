//! Slippery slopes. A mark's grip is the coefficient of friction of the soles.

use super::{grip, traction};
use crate::{Intent, Situation, Vector};

/// The horizontal acceleration with which the character slips, if its ground is too steep for its grip.
pub(crate) fn pull(now: &Situation<'_>) -> Option<Vector> {
    let ground = now.ground.contact.filter(|_| now.is_grounded() && grip(now) < 1.0)?;
    let (cos, sin) = (ground.normal.dot(&now.up), now.horizontal(ground.normal).norm());
    let pull = -now.gravity.dot(&now.up) * cos * (sin - grip(now) * cos);
    now.direction(ground.normal).filter(|_| pull > 0.0).map(|downhill| downhill * pull)
}

/// Steers on ground that slips at `pull`. The soles brake no slide there: only input that leads uphill works against it.
pub(crate) fn steer(now: &Situation<'_>, pull: Vector, intent: &mut Intent) {
    let (feel, movement, uphill) = (&now.config.feel, now.input.movement, -pull.normalize());
    let rate = traction(now, if movement == Vector::zeros() { feel.braking } else { feel.acceleration });
    let most = rate.unwrap_or_default() * now.dt;
    let change = (movement * now.speed - now.horizontal(intent.velocity)).cap_magnitude(most);
    let braking = (change.dot(&uphill) - most * movement.dot(&uphill).max(0.0)).max(0.0);
    let change = change - uphill * braking + pull * now.dt;
    intent.accelerate(change, change.norm() / now.dt, now.dt);
}
