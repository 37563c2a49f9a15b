//! Rules for the contact query, which hold of the default too, and for the report on a step.

use surefoot_core::{BodyKind, CapsuleContact, ContactList, ContactQuery};

use super::*;
use crate::{Mesh, Prop, PropKind, Shape};

/// A capsule with a radius of 0.5 m that is 2 m tall, and a margin of 10 cm.
fn query(center: [f32; 3]) -> ContactQuery {
    ContactQuery::new(center, 0.5, [0.0, 0.5, 0.0], 0.1)
}

fn nearest(world: World<'_>, what: &str, center: [f32; 3], cause: &str) -> Checked<CapsuleContact> {
    let first = world.find_contacts(&query(center))?.first().copied();
    first.map_or_else(|| fail(what, "a contact", "none", cause), Ok)
}

fn counted(what: &str, expected: usize, contacts: &ContactList, cause: &str) -> Checked {
    if contacts.len() == expected {
        return Ok(());
    }
    fail(what, format_args!("{expected} contacts"), contacts.len(), cause)
}

pub(super) fn contact_with_faces(world: World<'_>) -> Checked {
    add_cube(world)?;
    let what = "a capsule 5 cm above a floor, with a margin of 10 cm";
    let contact = nearest(world, what, [0.3, 1.05, 0.2], "is `ContactQuery::margin` ignored?")?;
    near(what, 0.05, contact.gap, ROUGH, "is it a depth, or measured to the axis?")?;
    near_vector("its normal", UP, contact.normal, 0.05, "is it the capsule's normal, not the obstacle's?")?;
    let cause = "is it on the capsule, or in a local frame?";
    near_vector("its point", [0.3, 0.0, 0.2], contact.point, 2.0 * ROUGH, cause)?;
    let (what, cause) = ("that capsule, 5 mm into the floor", "are overlaps left out, or is their gap 0?");
    near(what, -0.005, nearest(world, what, [0.3, 0.995, 0.2], cause)?.gap, 0.003, cause)?;
    let far = world.find_contacts(&query([0.3, 1.15, 0.2]))?;
    counted("that capsule, 15 cm above the floor", 0, &far, "is the margin counted twice?")
}

pub(super) fn contact_with_edges(world: World<'_>) -> Checked {
    add_cube(world)?;
    let what = "a capsule whose lower end is 5 cm from an edge";
    let contact = nearest(world, what, [2.33, 0.94, 0.0], "is it only a ray?")?;
    near(what, 0.05, contact.gap, 2.0 * ROUGH, "does the engine round its boxes?")?;
    near_vector("its normal", [0.6, 0.8, 0.0], contact.normal, 0.08, "is it a face's normal?")
}

pub(super) fn contacts_in_a_corner(world: World<'_>) -> Checked {
    // A floor of four triangles that meet next to the foot, and a wall in the same mesh.
    let mut vertices = vec![[0.05, 0.0, 0.1], [0.53, 0.0, -3.0], [-3.0, 0.0, -3.0], [-3.0, 0.0, 3.0]];
    vertices.extend([[0.53, 0.0, 3.0], [0.53, 5.0, 0.0]]);
    let triangles = vec![[0, 1, 2], [0, 2, 3], [0, 3, 4], [0, 4, 1], [1, 4, 5]];
    world.add(&Prop::new(Shape::Mesh(Mesh { vertices, triangles }), [0.0; 3]))?;
    world.add(&Prop::cuboid([3.0, 3.0, 1.0], [0.0, 0.0, -1.55]))?;
    let contacts = world.find_contacts(&query([0.0, 1.01, 0.0]))?;
    let cause = "is only the nearest contact given, or only one for each collider?";
    counted("a capsule by a floor and two walls", 3, &contacts, cause)?;
    for (contact, normal) in contacts.iter().zip([UP, [-1.0, 0.0, 0.0], [0.0, 0.0, 1.0]]) {
        near_vector("their normals, nearest first", normal, contact.normal, 0.05, "is a seam among them?")?;
    }
    Ok(())
}

pub(super) fn contacts_skip_what_rays_skip(world: World<'_>) -> Checked {
    let query = query([0.0, 2.05, 0.0]).with_caster(spawn(world, [0.0; 3])?);
    let cause = "is `ContactQuery::caster` ignored?";
    counted("a query next to its caster", 0, &world.find_contacts(&query)?, cause)?;
    for kind in [PropKind::Sensor, PropKind::Filtered] {
        world.add(&Prop::cuboid([1.0; 3], [1.55, 2.0, 0.0]).with_kind(kind))?;
        let what = format!("a query next to a {kind:?} prop");
        counted(&what, 0, &world.find_contacts(&query)?, "do contact queries lack the rays' filter?")?;
    }
    Ok(())
}

pub(super) fn contact_surface(world: World<'_>) -> Checked {
    let block = world.add(&Prop { velocity: EAST, ..Prop::cuboid([1.0; 3], [0.0; 3]).with_mass(30.0) })?;
    let (what, cause) = ("a contact with a dynamic box", "is `CapsuleContact::with_surface` left out?");
    let CapsuleContact { point, surface, .. } = nearest(world, what, [0.0, 2.05, 0.0], cause)?;
    if (surface.body, surface.kind) != (Some(block), BodyKind::Dynamic) {
        let seen = format_args!("{:?} {:?}", surface.kind, surface.body);
        return fail(what, format_args!("Dynamic {:?}", Some(block)), seen, cause);
    }
    near("its mass", 30.0, surface.mass, 0.1, cause)?;
    near_vector("its velocity", EAST, surface.velocity_at(point), CLOSE, cause)
}

pub(super) fn step_report(world: World<'_>) -> Checked {
    world.add(&Prop::cuboid([1.0, 5.0, 5.0], [1.405, 0.0, 0.0]))?;
    let body = spawn(world, [0.0; 3])?;
    let cause = "is it not divided by the mass, of the wrong sign, of one substep only, or left from an earlier step?";
    for (what, velocity) in [
        ("the report on a step into a wall", [3.0, 0.0, 1.0]),
        ("the report on another such step", [1.0, 0.0, 0.0]),
        ("the report on a step away from it", [-6.0, 0.0, 0.0]),
        ("the report on a step in the open", [0.0, 1.0, 0.0]),
    ] {
        world.set_linear_velocity(body, velocity.into())?;
        run(world, 1)?;
        let change = world.body_state(body)?.velocity - Vector::from(velocity);
        // What the game does after the step is no part of it.
        world.set_linear_velocity(body, UP.into())?;
        near_vector(what, change, world.step_report(body)?.contact_delta_v, 0.01, cause)?;
    }
    if world.step_report(body)?.has_joint {
        fail("`has_joint`", false, true, "is it a constant?")
    } else {
        Ok(())
    }
}
