//! What a character finds out about the world: what it touches, and what it can stand on.

mod crease;
mod dismount;
mod drop;
mod ground;
mod headroom;
mod ledge;
mod metrics;
mod one_way;
mod passage;
mod probe;
mod room;
mod sensor;
mod step;
mod support;

pub(crate) use crease::{crease_normal, support_in_contacts, support_in_contacts_within};
pub(crate) use dismount::way_off;
pub(crate) use drop::{DropEdge, DropFinder, Spot, WIDEST_GAP};
pub use ground::{Footing, Ground, GroundContact, GroundDetector};
pub(crate) use headroom::{ceiling_below, grown, legroom};
pub(crate) use ledge::{find_ledge, ground_near};
pub(crate) use metrics::{CONTACT_RANGE, Fit, Metrics};
pub(crate) use one_way::{first_from_above, overtaking};
pub(crate) use probe::{
    Probed, has_ground_below, has_ground_within, is_still_there, probe, probe_in_flight, probe_near,
};
pub(crate) use room::{find_room, fits, is_pinched, room_about, way_out};
pub(crate) use sensor::{NearbyHits, Sensor};
pub(crate) use step::{StepBase, tread};
pub(crate) use support::{Support, SupportKind};
