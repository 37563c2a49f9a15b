//! Works out what contacts did to the velocity, for a backend that cannot say.
//!
//! Contacts have no friction, so they push only along their normals. A contact can take away the speed
//! with which the body ran into it. To do more it must act during the step, and so move the body off its
//! course, which a later impulse has not done yet.

use arrayvec::ArrayVec;

use super::Context;
use super::observe::Observed;
use crate::sense::CONTACT_RANGE;
use crate::{ContactList, Hit, Result, Vector, math};

/// A solver that pushes in the last of this many substeps has had the least time to move the body.
const SUBSTEPS: f32 = 6.0;
/// A solver's normal at a seam or a passed edge is within 45° of that of something near.
const NEARBY_COS: f32 = 0.7;
/// Rounds in which the change is shared out among the contacts.
const ROUNDS: usize = 4;
/// The contacts at the start of the step, those at its end twice, and one on the way.
const MAX_PUSHERS: usize = 3 * ContactList::CAPACITY + 1;

/// The greatest change of velocity that can have moved the body by only `miss` in a step.
pub(super) fn most_push(miss: f32, dt: f32) -> f32 {
    SUBSTEPS * miss / dt
}

/// The contacts' part of `change`.
pub(super) fn contact_delta_v(
    context: &Context<'_>,
    observed: &Observed<'_>,
    change: Vector,
) -> Result<Vector> {
    let Context { last, ref sensor, .. } = *context;
    let m = sensor.metrics;
    let (contacts, travel) = (observed.contacts.unwrap_or_default(), last.commanded - last.velocity.platform);
    // A solver makes its contacts with the collider, where the step begins. What moves is not there any more.
    let (mut pushers, mut miss) = (ArrayVec::<_, MAX_PUSHERS>::new(), observed.miss);
    let at_start = sensor.contacts_above(m.skin, -travel * sensor.dt - miss, CONTACT_RANGE)?;
    let is_dynamic = |touch: &&Hit| touch.surface.is_dynamic();
    let touched =
        at_start.iter().filter(|touch| !is_dynamic(touch)).chain(contacts.iter().filter(is_dynamic));
    for &Hit { point, normal, surface, .. } in touched {
        let approach = (surface.velocity_at(point) - last.commanded).dot(&normal);
        pushers.push((normal, approach));
        miss -= normal * miss.dot(&normal).min(approach * sensor.dt).max(0.0);
    }
    let shown_by_miss = |normal: Vector| (normal, most_push(miss.dot(&normal), sensor.dt));
    pushers.extend(contacts.iter().map(|touch| shown_by_miss(touch.normal)));
    if let Some(off_course) = math::unit(miss) {
        // What pushed may be behind by now, or have bounced off. Deep in something, no normal can be trusted.
        let reach = m.near + travel.norm() * sensor.dt;
        let explains = |touch: &Hit| touch.normal.dot(&off_course) >= NEARBY_COS;
        if contacts.iter().any(|touch| touch.distance < -m.near) {
            pushers.clear();
            pushers
                .extend(math::unit(change).map(|way| (way, most_push(observed.miss.dot(&way), sensor.dt))));
        } else if contacts.iter().any(explains)
            || sensor.contacts(Vector::zeros(), reach)?.iter().any(explains)
        {
            pushers.push(shown_by_miss(off_course));
        }
    }
    let (mut pushes, mut total) = ([0.0; MAX_PUSHERS], Vector::zeros());
    for _ in 0..ROUNDS {
        for ((normal, most), push) in pushers.iter().zip(&mut pushes) {
            let new = (*push + (change - total).dot(normal)).min(*most).max(0.0);
            (total, *push) = (total + normal * (new - *push), new);
        }
    }
    Ok(total)
}
