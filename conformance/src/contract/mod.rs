//! The contract of the backend traits, as rules that can be checked one by one.

mod body;
mod contacts;
mod control;
mod optional;
mod rays;
mod shapes;
mod source;

pub use source::check_shape_source;

use surefoot_core::{BodyId, CapsuleBody, CapsuleSize, Hit, Ray, Vector};

use crate::{Scenery, Verdict};

const DT: f32 = 1.0 / 60.0;
/// Not Earth's, so that a backend cannot be right by luck.
const GRAVITY: Vector = Vector::new(0.0, -7.0, 0.0);
/// How far off a length may be, in metres.
const CLOSE: f32 = 0.005;
/// Sweeps iterate, and may stop this far off.
const ROUGH: f32 = 0.01;
const DOWN: [f32; 3] = [0.0, -1.0, 0.0];
const UP: [f32; 3] = [0.0, 1.0, 0.0];
const EAST: [f32; 3] = [1.0, 0.0, 0.0];

type World<'a> = &'a mut dyn Scenery;
/// `Err` is any verdict but a pass.
type Checked<T = ()> = Result<T, Verdict>;

/// One rule of the backend traits' contract.
#[derive(Clone, Copy, Debug)]
pub struct Rule {
    name: &'static str,
    statement: &'static str,
    run: fn(World<'_>) -> Checked,
}

impl Rule {
    /// The rule called `name`.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|rule| rule.name == name)
    }

    /// Its name, which is also its test's.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Checks it on a new world of type `W`.
    pub fn check<W: Scenery>(&self) -> Verdict {
        match (self.run)(&mut W::empty(GRAVITY)) {
            Ok(()) => Verdict::Passed,
            Err(Verdict::Failed(how)) => {
                Verdict::Failed(format!("rule `{}`: {}\n{how}", self.name, self.statement))
            }
            Err(verdict) => verdict,
        }
    }
}

macro_rules! rules {
    ($dollar:tt $($module:ident::$name:ident: $statement:literal,)*) => {
        impl Rule {
            /// Every rule. A broken one often breaks those after it.
            pub const ALL: &[Self] = &[$(Self { name: stringify!($name), statement: $statement, run: $module::$name }),*];
        }

        #[doc(hidden)]
        #[macro_export]
        macro_rules! rule_tests {
            ($dollar test:expr) => {$(
                #[test]
                fn $name() {
                    ($dollar test)(stringify!($name))
                }
            )*};
        }
    };
}

rules! { $
    rays::ray_sees_new_colliders: "A cast sees what was added since the last step.",
    rays::ray_distance: "A hit's distance is in metres, its point lies there, and a ray ends at its length.",
    rays::box_size: "A box is given by its half extents, and a rotation as [x, y, z, w].",
    rays::ray_normal: "A hit's normal has length 1, is in world space and faces the ray's origin.",
    rays::ray_hits_meshes: "A ray hits a mesh from either side.",
    rays::ray_finds_nearest: "A cast returns the nearest hit.",
    rays::ray_skips_caster: "A cast never hits the body that it is cast for.",
    rays::ray_skips_sensors: "A cast skips sensors.",
    rays::ray_skips_filtered: "A cast skips what its caster would not collide with.",
    rays::ray_from_inside: "A ray that starts inside a solid hits it at distance 0 or does not see it.",
    rays::surface_body: "A hit names the body, its kind and its mass.",
    rays::surface_velocity: "A hit gives the velocity that the body will have there in the coming step.",
    body::capsule_size: "A capsule has the radius, the cylinder height and the offset that were asked for.",
    body::capsule_axis: "A capsule stands along its `up`.",
    body::no_engine_gravity: "The engine's gravity does not act on a capsule.",
    body::step_length: "A step of dt moves a capsule by its velocity × dt.",
    body::step_refuses_bad_dt: "A dt of 0 does nothing, and a negative or NaN one is an error.",
    body::capsule_mass: "A capsule has the mass that was asked for.",
    body::no_rotation: "A capsule cannot rotate.",
    body::no_friction: "A capsule has no friction against any surface.",
    body::no_bounce: "A capsule does not bounce off any surface.",
    body::no_sleep: "A capsule does not fall asleep by itself.",
    body::stale_ids: "A removed body's id is an error, even after its slot was reused.",
    optional::sweep_hits_faces: "A sweep stops where its shape first touches.",
    optional::sweep_hits_edges: "At an edge, a sweep's normal points from the edge to the shape.",
    optional::sweep_from_overlap: "An overlap at the start is a hit at 0 only if the move leads deeper.",
    optional::sweep_skips_what_rays_skip: "A sweep skips its caster, sensors and filtered colliders.",
    contacts::contact_with_faces: "A contact gives the nearest point, the way out and the gap, within the margin.",
    contacts::contact_with_edges: "At an edge, a contact's normal points from the edge to the capsule's axis.",
    contacts::contacts_in_a_corner: "Each thing that is near gives a contact, and the seams of a flat mesh give none.",
    contacts::contacts_skip_what_rays_skip: "A contact query skips its caster, sensors and filtered colliders.",
    contacts::contact_surface: "A contact describes its body as a hit does.",
    contacts::step_report: "`step_report` gives what contacts did to the velocity in the latest step, and nothing else.",
    shapes::every_shape_is_exact: "Casts are exact on a wide floor of any shape that the engine has.",
    shapes::margins: "Casts see a collider grown by its margin, as the solver does.",
    shapes::one_sided_meshes: "Casts pass through the side of a mesh that the solver lets bodies through.",
    optional::with_cache: "`with_cache` calls its work once, with a view that gives the same answers near and far.",
    optional::gravity: "`gravity` gives the world's.",
    optional::loads: "Loads act during the next step, add up, and replace the same character's last.",
    optional::marks: "A backend with `cast_marked` finds, reports and heeds marks.",
    optional::set_position: "`set_position` moves a body at once, for casts too.",
    optional::set_position_when_new: "`set_position` also holds for a body that has not had a step yet.",
    optional::set_capsule: "`set_capsule` rebuilds a body in place and keeps its velocity.",
    control::hits_name_colliders: "Rays, sweeps and contacts give one collider the same id, and another a different one.",
    control::set_ignored: "A character's casts and its solver skip what it ignores, and nobody else's do.",
    control::set_solid: "A body that is not solid passes through everything unseen, also after `set_capsule`.",
    control::release_capsule: "A released capsule falls, and `set_capsule` takes it back.",
}

fn fail<T>(
    what: &str,
    expected: impl std::fmt::Display,
    seen: impl std::fmt::Display,
    cause: &str,
) -> Checked<T> {
    Err(Verdict::Failed(format!(
        "  {what}\n  expected: {expected}\n  seen:     {seen}\n  likely cause: {cause}"
    )))
}

fn near(what: &str, expected: f32, seen: f32, tolerance: f32, cause: &str) -> Checked {
    if (seen - expected).abs() <= tolerance {
        Ok(())
    } else {
        fail(what, format_args!("{expected:.3} ± {tolerance}"), format_args!("{seen:.3}"), cause)
    }
}

fn near_vector(
    what: &str,
    expected: impl Into<Vector>,
    seen: Vector,
    tolerance: f32,
    cause: &str,
) -> Checked {
    let (expected, show) = (expected.into(), |vector: Vector| format!("{:.3?}", <[f32; 3]>::from(vector)));
    if (seen - expected).norm() <= tolerance {
        Ok(())
    } else {
        fail(what, format_args!("{} ± {tolerance}", show(expected)), show(seen), cause)
    }
}

fn found(what: &str, hit: Option<Hit>, cause: &str) -> Checked<Hit> {
    hit.map_or_else(|| fail(what, "a hit", "none", cause), Ok)
}

fn missed(what: &str, hit: Option<Hit>, cause: &str) -> Checked {
    hit.map_or(Ok(()), |hit| fail(what, "no hit", format_args!("a hit at {:.3} m", hit.distance), cause))
}

/// What a ray of 10 m meets, which must be something.
fn look(world: World<'_>, from: [f32; 3], direction: [f32; 3]) -> Checked<Hit> {
    let hit = world.cast_ray(&Ray::new(from, direction, 10.0))?;
    found(
        &format!("a ray from {from:?} along {direction:?}"),
        hit,
        "see `ray_sees_new_colliders` and `box_size`",
    )
}

/// A capsule of 70 kg, with a radius of 0.4 m and 2 m tall.
fn spawn(world: World<'_>, center: [f32; 3]) -> Checked<BodyId> {
    Ok(world.spawn_capsule(&CapsuleBody::new(CapsuleSize::default(), center))?)
}

/// A cube of 4 m, with the middle of its top at the origin.
fn add_cube(world: World<'_>) -> Checked<BodyId> {
    Ok(world.add(&crate::Prop::cuboid([2.0; 3], [0.0, -2.0, 0.0]))?)
}

fn run(world: World<'_>, steps: u32) -> Checked {
    Ok((0..steps).try_for_each(|_| world.step(DT))?)
}
