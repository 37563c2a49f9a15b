//! Works out what contacts did to the velocity, for a backend that cannot say.
//!
//! Two facts bound it. Contacts have no friction, so they push only along their normals. And they
//! act during the step, so they move the body off its course, which a later impulse has not done yet.

use arrayvec::ArrayVec;

use super::Context;
use super::observe::Observed;
use crate::{ContactList, Result, Vector, math};

/// A solver that pushes in the last of this many substeps has had the least time to move the body.
const SUBSTEPS: f32 = 6.0;
/// A solver's normal at a seam or a passed edge is within 45° of that of something near.
const NEARBY_COS: f32 = 0.7;
/// Rounds in which the change is shared out among the contacts.
const ROUNDS: usize = 4;

/// The greatest change of velocity that can have moved the body by only `miss` in a step.
pub(super) fn most_push(miss: f32, dt: f32) -> f32 {
    SUBSTEPS * miss / dt
}

/// The contacts' part of `change`.
pub(super) fn contact_delta_v(context: &Context<'_>, observed: &Observed, change: Vector) -> Result<Vector> {
    let Context { last, ref sensor, .. } = *context;
    let Some(off_course) = math::unit(observed.miss) else { return Ok(Vector::zeros()) };
    let explains = |normal: &Vector| normal.dot(&off_course) >= NEARBY_COS;
    let mut normals: ArrayVec<_, { ContactList::CAPACITY + 1 }> =
        observed.contacts.iter().flatten().map(|touch| touch.normal).collect();
    // What pushed may be behind by now, or have bounced off.
    let reach = sensor.metrics.near + (last.commanded - last.velocity.platform).norm() * sensor.dt;
    if normals.iter().any(explains)
        || sensor.contacts(Vector::zeros(), reach)?.iter().any(|touch| explains(&touch.normal))
    {
        normals.push(off_course);
    }
    let (mut pushes, mut total) = ([0.0; ContactList::CAPACITY + 1], Vector::zeros());
    for _ in 0..ROUNDS {
        for (normal, push) in normals.iter().zip(&mut pushes) {
            let most = most_push(observed.miss.dot(normal), sensor.dt);
            let new = (*push + (change - total).dot(normal)).min(most).max(0.0);
            (total, *push) = (total + normal * (new - *push), new);
        }
    }
    Ok(total)
}
