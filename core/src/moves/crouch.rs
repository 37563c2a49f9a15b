//! Crouching. The body's origin stays where it is, and only the collider's top comes down.

use crate::sense::Sensor;
use crate::settings::settings;
use crate::{CapsuleSize, Config, Result, Vector};

/// The default crouching height, as a share of the standing one.
const HEIGHT_SHARE: f32 = 0.6;
/// A surface that faces down by more than this cosine is over the head, not beside it.
const OVERHEAD_COS: f32 = 0.1;

settings! {
    /// Getting lower while [`Input::crouch`](crate::Input::crouch) is held, with the feet in place.
    /// It stands up again only where there is room.
    CrouchConfig in "crouch." {
        /// The total height when crouched, in metres. Default (`None`): 60% of the standing height,
        /// and at least two radii. Too high, and it does not fit your tunnels.
        height: Option<f32> = None, Positive, with_height;
        /// The factor on the speed. Default: 0.5. Too low, and tunnels drag on.
        speed_factor: f32 = 0.5, NotNegative, with_speed_factor;
    }
}

/// The character's total height.
pub(crate) fn height(config: &Config, is_crouching: bool) -> f32 {
    let (standing, least) = (config.capsule.total_height(), 2.0 * config.capsule.radius());
    let crouch = config.crouch.filter(|_| is_crouching);
    crouch.map_or(standing, |crouch| crouch.height.unwrap_or((HEIGHT_SHARE * standing).max(least)))
}

/// The character's size, unless something presses on it.
pub(crate) fn size(config: &Config, is_crouching: bool) -> CapsuleSize {
    CapsuleSize::from_total_height(config.capsule.radius(), height(config, is_crouching))
}

/// Whether the character crouches in this tick. `sensor` has its height from the last.
pub(crate) fn is_crouching(sensor: &Sensor<'_>, config: &Config, is_asked: bool) -> Result<bool> {
    let (m, growth) = (sensor.metrics, config.capsule.total_height() - sensor.metrics.height);
    if is_asked || growth <= 0.0 {
        return Ok(is_asked && config.crouch.is_some());
    }
    let ceiling = sensor.body(Vector::zeros(), m.up, growth + m.inset)?;
    Ok(ceiling.is_some_and(|ceiling| m.rise(ceiling.normal) < -OVERHEAD_COS))
}
