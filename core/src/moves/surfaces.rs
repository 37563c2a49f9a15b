//! Marked surfaces: ice, conveyors and one-way platforms.

use crate::MarkKind;
use crate::sense::Metrics;
use crate::sense::Support;
use crate::settings::settings;

/// How far it falls through a one-way platform before such platforms hold it again, in radii.
const DROP: f32 = 0.25;

settings! {
    /// Heeding the [`Mark`](crate::Mark) of the ground: its grip, its conveyor velocity, and whether
    /// it is one-way or unwalkable. [`Input::drop_down`](crate::Input::drop_down) drops through a one-way platform.
    SurfaceConfig in "surfaces." listed by surface_config_fields {
        /// The acceleration that a grip below 1 is a share of, in m/s², where the feel is instant.
        /// Default: 40. Too high, and ice is not slippery.
        traction: f32 = 40.0, Positive, with_traction;
    }
}

/// How far the character now has to fall before one-way platforms hold it, if it drops off `support`.
pub(crate) fn drop_from(m: &Metrics, support: &Support) -> Option<f32> {
    (support.surface.mark.kind == MarkKind::OneWay).then_some(DROP * m.radius)
}
