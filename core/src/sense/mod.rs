//! What a character finds out about the world: what it touches, and what it can stand on.

mod ground;
mod metrics;
mod probe;
mod sensor;
mod support;
mod tread;
mod wedge;

pub use ground::{Footing, Ground, GroundContact, GroundDetector};
pub(crate) use metrics::Metrics;
pub(crate) use probe::{has_ground_below, is_still_there, probe, probe_in_flight, probe_near};
pub(crate) use sensor::{Sensor, Touch};
pub(crate) use support::{StepBase, Support, SupportKind};
pub(crate) use tread::tread;
