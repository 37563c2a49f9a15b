//! The contract of a source of shapes. What is made of its pieces is checked by the rules for casts.

use surefoot_core::{BodyId, ColliderId, Error};
use surefoot_geometry::{Aabb, Filter, ShapeSource};

use super::*;
use crate::{Prop, PropKind};

/// Checks what the casts of a backend do not show of its [`ShapeSource`]: the order of its pieces, its sensors and its errors.
pub fn check_shape_source<W: Scenery + ShapeSource>() -> Verdict {
    check(&mut W::empty(GRAVITY)).err().unwrap_or(Verdict::Passed)
}

/// The collider of each piece that is gathered, and whether it is a sensor.
fn gather(
    source: &dyn ShapeSource,
    bounds: Aabb,
    caster: Option<BodyId>,
) -> Result<Vec<(ColliderId, bool)>, Error> {
    let (mut filter, mut pieces) = (Filter::default(), Vec::new());
    filter.caster = caster;
    source.gather(&bounds, &filter, &mut |piece| pieces.push((piece.collider, piece.is_sensor)))?;
    Ok(pieces)
}

fn check<W: Scenery + ShapeSource>(world: &mut W) -> Checked {
    let around = |x: f32, reach: f32| Aabb::around(Vector::x() * x, Vector::repeat(reach));
    let caster = spawn(world, [0.0, 0.0, 3.0])?;
    for x in [3.0, -6.0, 0.0, 9.0, -3.0, 6.0, -9.0] {
        world.add(&Prop::cuboid([1.0; 3], [x, 0.0, 0.0]))?;
    }
    let all = gather(world, around(0.0, 20.0), Some(caster))?;
    if all.len() != 7 || all.iter().any(|&(_, is_sensor)| is_sensor) {
        let cause = "is the caster's own collider listed, or are new ones left out?";
        return fail("the pieces among 7 boxes", "7 solid ones", format_args!("{all:?}"), cause);
    }
    for x in [-4.5, 1.5, 7.5] {
        let (some, mut rest) = (gather(world, around(x, 0.6), Some(caster))?, all.iter());
        if some.len() < 2 || !some.iter().all(|piece| rest.any(|other| other == piece)) {
            let (what, cause) =
                (format!("the pieces between two boxes at x = {x}"), "does the order depend on the bounds?");
            return fail(
                &what,
                format_args!("two or more of {all:?}, in that order"),
                format_args!("{some:?}"),
                cause,
            );
        }
    }
    world.add(&Prop::cuboid([1.0; 3], [40.0, 0.0, 0.0]).with_kind(PropKind::Sensor))?;
    if !gather(world, around(40.0, 0.5), Some(caster))?.iter().any(|&(_, is_sensor)| is_sensor) {
        return fail(
            "the pieces in a sensor",
            "one that is a sensor",
            "none",
            "are sensors left out? Flat triggers are then missed",
        );
    }
    world.despawn(caster)?;
    match gather(world, around(0.0, 1.0), Some(caster)) {
        Err(Error::UnknownBody(_)) => Ok(()),
        seen => fail(
            "gathering for a removed body",
            "`UnknownBody`",
            format_args!("{seen:?}"),
            "is the caster looked up?",
        ),
    }
}
