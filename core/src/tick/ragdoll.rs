//! One-way platforms and a body that is the game's. They are solid to it, or it would fall through. But one that is halfway
//! through a platform would be wedged, so that goes on through until it is clear.

use super::State;
use crate::stored::Plain;
use crate::{BodyId, Config, ContactQuery, MarkKind, PhysicsQuery, Result, Vector};

/// The solver lifts a capsule whose bottom is in a platform by up to this many radii.
const LIFTED_OUT: f32 = 0.5;

/// What one-way platforms are to a disabled character's body.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub(crate) enum OneWays {
    #[default]
    Solid,
    /// It has only just been handed over, and is still upright.
    Undecided,
    Passed,
}

impl Plain for OneWays {}

/// What they are in the step after `last`, for the body `id` at `position`.
pub(crate) fn one_ways(
    world: &dyn PhysicsQuery,
    id: BodyId,
    position: Vector,
    config: &Config,
    last: &State,
) -> Result<OneWays> {
    let query = match last.one_ways {
        _ if config.surfaces.is_none() => return Ok(OneWays::Solid),
        OneWays::Solid => return Ok(OneWays::Solid),
        OneWays::Undecided => {
            let capsule = last.body(config, position);
            let [low, high] = capsule.segment();
            let low = low + last.up * capsule.cylinder_height.min(LIFTED_OUT * capsule.radius);
            ContactQuery::new(position + (low + high) / 2.0, capsule.radius, (high - low) / 2.0, 0.0)
        }
        // However it has turned, it is within this ball.
        OneWays::Passed => {
            ContactQuery::new(position, config.capsule.total_height() / 2.0, Vector::zeros(), 0.0)
        }
    };
    let contacts = world.find_contacts(&query.with_caster(id))?;
    let is_in_one =
        contacts.iter().any(|contact| contact.gap < 0.0 && contact.surface.mark.kind == MarkKind::OneWay);
    Ok(if is_in_one { OneWays::Passed } else { OneWays::Solid })
}
