//! The conformance kit can fail, and says why.

#![cfg(feature = "rapier")]

use surefoot::conformance::*;
use surefoot::rapier::{RapierWorld, body_handle};
use surefoot::rapier3d::prelude::{CoefficientCombineRule, Collider, RigidBody, RigidBodyActivation};
use surefoot::*;

/// A good backend with one mistake in it.
struct Faulty<M>(RapierWorld, std::marker::PhantomData<M>);

trait Mistake {
    fn prop(_: &mut Prop) {}
    fn capsule(_: &mut CapsuleBody) {}
    fn body(_: &mut RigidBody, _: &mut Collider) {}
    fn ray(_: &mut Ray) {}
    fn hit(_: &RapierWorld, _: &Ray, _: &mut Hit) {}
    fn query(_: &mut ContactQuery) {}
    fn contacts(_: &mut Vec<CapsuleContact>) {}
    fn report(_: &mut StepReport) {}
    fn dt(dt: f32) -> f32 {
        dt
    }
    fn state(state: Result<BodyState>) -> Result<BodyState> {
        state
    }
}

impl<M: Mistake> PhysicsQuery for Faulty<M> {
    fn body_state(&self, body: BodyId) -> Result<BodyState> {
        M::state(self.0.body_state(body))
    }

    fn cast_ray(&self, ray: &Ray) -> Result<Option<Hit>> {
        let mut ray = *ray;
        M::ray(&mut ray);
        let mut hit = self.0.cast_ray(&ray)?;
        hit.iter_mut().for_each(|hit| M::hit(&self.0, &ray, hit));
        Ok(hit)
    }

    fn find_contacts(&self, query: &ContactQuery) -> Result<ContactList> {
        let mut query = *query;
        M::query(&mut query);
        let (mut found, mut contacts) = (self.0.find_contacts(&query)?.to_vec(), ContactList::new(&query));
        M::contacts(&mut found);
        found.into_iter().for_each(|contact| contacts.add(contact));
        Ok(contacts)
    }

    fn step_report(&self, body: BodyId) -> Result<StepReport> {
        let mut report = self.0.step_report(body)?;
        M::report(&mut report);
        Ok(report)
    }
}

impl<M: Mistake> PhysicsControl for Faulty<M> {
    fn set_linear_velocity(&mut self, body: BodyId, velocity: Vector) -> Result<()> {
        self.0.set_linear_velocity(body, velocity)
    }
}

impl<M: Mistake> PhysicsBackend for Faulty<M> {
    fn spawn_capsule(&mut self, capsule: &CapsuleBody) -> Result<BodyId> {
        let mut capsule = *capsule;
        M::capsule(&mut capsule);
        let id = self.0.spawn_capsule(&capsule)?;
        self.0.edit(|world| {
            let body = &mut world.bodies[body_handle(id)];
            M::body(body, &mut world.colliders[body.colliders()[0]]);
        });
        Ok(id)
    }

    fn despawn(&mut self, body: BodyId) -> Result<()> {
        self.0.despawn(body)
    }

    fn step(&mut self, dt: f32) -> Result<()> {
        self.0.step(M::dt(dt))
    }
}

impl<M: Mistake> Scenery for Faulty<M> {
    fn empty(gravity: Vector) -> Self {
        Self(RapierWorld::empty(gravity), std::marker::PhantomData)
    }

    fn add(&mut self, prop: &Prop) -> Result<BodyId> {
        let mut prop = prop.clone();
        M::prop(&mut prop);
        self.0.add(&prop)
    }

    fn set_motion(&mut self, body: BodyId, velocity: Vector, spin: Vector) -> Result<()> {
        self.0.set_motion(body, velocity, spin)
    }
}

/// Checks that `rule` is the first to catch the mistake, and that it names the cause.
fn assert_caught<M: Mistake>(rule: &str, cause: &str) {
    let failure = |rule: &Rule| match rule.check::<Faulty<M>>() {
        Verdict::Failed(message) => Some((rule.name(), message)),
        _ => None,
    };
    let (name, message) = Rule::ALL.iter().find_map(failure).expect("no rule caught it");
    assert_eq!(name, rule, "{message}");
    assert!([rule, "expected:", "seen:", cause].iter().all(|part| message.contains(part)), "{message}");
}

macro_rules! mistakes {
    ($($name:ident: $rule:literal, $cause:literal, $method:item)*) => {$(
        #[test]
        fn $name() {
            struct This;
            impl Mistake for This {
                $method
            }
            assert_caught::<This>($rule, $cause);
        }
    )*};
}

mistakes! {
    half_extents_taken_for_full: "box_size", "half and full extents",
    fn prop(prop: &mut Prop) {
        if let Shape::Box(half_extents) = &mut prop.shape {
            *half_extents = half_extents.map(|half| half / 2.0);
        }
    }

    flipped_normal: "ray_normal", "flipped",
    fn hit(_: &RapierWorld, _: &Ray, hit: &mut Hit) { hit.normal = -hit.normal }

    fraction_for_distance: "ray_distance", "fraction",
    fn hit(_: &RapierWorld, ray: &Ray, hit: &mut Hit) { hit.distance /= ray.length }

    endless_ray: "ray_distance", "`Ray::length` ignored",
    fn ray(ray: &mut Ray) { ray.length = 1e3 }

    hits_itself: "ray_skips_caster", "its own body",
    fn ray(ray: &mut Ray) { ray.caster = None }

    hits_sensors: "ray_skips_sensors", "hits sensors",
    fn prop(prop: &mut Prop) { if prop.kind == PropKind::Sensor { prop.kind = PropKind::Static } }

    ignores_filters: "ray_skips_filtered", "collision filter",
    fn prop(prop: &mut Prop) { if prop.kind == PropKind::Filtered { prop.kind = PropKind::Static } }

    first_hit_for_nearest: "ray_finds_nearest", "first hit",
    fn hit(world: &RapierWorld, ray: &Ray, hit: &mut Hit) {
        let line = rapier3d::prelude::Ray::new(<[f32; 3]>::from(ray.origin).into(), <[f32; 3]>::from(ray.direction).into());
        let mut colliders = world.world().colliders.iter();
        let first = colliders.find_map(|(_, collider)| collider.shape().cast_ray(collider.position(), &line, ray.length, true));
        hit.distance = first.unwrap_or(hit.distance);
        hit.point = ray.point_at(hit.distance);
    }

    no_spin_in_the_surface: "surface_velocity", "spin left out",
    fn hit(_: &RapierWorld, _: &Ray, hit: &mut Hit) { hit.surface.angular_velocity = Vector::zeros() }

    total_height_for_the_cylinder: "capsule_size", "the capsule is 0.8 m too tall: is your engine's height the cylinder's?",
    fn capsule(capsule: &mut CapsuleBody) { capsule.cylinder_height += 2.0 * capsule.radius }

    no_offset: "capsule_size", "`CapsuleBody::offset` ignored",
    fn capsule(capsule: &mut CapsuleBody) { capsule.offset = 0.0 }

    mass_from_density: "capsule_mass", "density",
    fn body(_: &mut RigidBody, collider: &mut Collider) { collider.set_density(1.0) }

    engine_gravity: "no_engine_gravity", "gravity scale",
    fn body(body: &mut RigidBody, _: &mut Collider) { body.set_gravity_scale(1.0, true) }

    free_rotation: "no_rotation", "lock its rotation",
    fn body(body: &mut RigidBody, _: &mut Collider) { body.lock_rotations(false, true) }

    averaged_friction: "no_friction", "averaged",
    fn body(_: &mut RigidBody, collider: &mut Collider) { collider.set_friction_combine_rule(CoefficientCombineRule::Average) }

    averaged_bounce: "no_bounce", "averaged",
    fn body(_: &mut RigidBody, collider: &mut Collider) { collider.set_restitution_combine_rule(CoefficientCombineRule::Average) }

    sleeps: "no_sleep", "asleep",
    fn body(body: &mut RigidBody, _: &mut Collider) { *body.activation_mut() = RigidBodyActivation::active() }

    own_dt: "step_length", "dt of its own",
    fn dt(_: f32) -> f32 { 1.0 / 60.0 }

    overlaps_only: "contact_with_faces", "`ContactQuery::margin` ignored",
    fn query(query: &mut ContactQuery) { query.margin = 0.0 }

    depth_for_gap: "contact_with_faces", "depth",
    fn contacts(all: &mut Vec<CapsuleContact>) { all.iter_mut().for_each(|contact| contact.gap *= -1.0) }

    the_capsules_normal: "contact_with_faces", "the capsule's normal",
    fn contacts(all: &mut Vec<CapsuleContact>) { all.iter_mut().for_each(|contact| contact.normal *= -1.0) }

    one_contact_only: "contacts_in_a_corner", "only the nearest",
    fn contacts(all: &mut Vec<CapsuleContact>) { all.truncate(1) }

    touches_itself: "contacts_skip_what_rays_skip", "`ContactQuery::caster` ignored",
    fn query(query: &mut ContactQuery) { query.caster = None }

    contacts_with_no_surface: "contact_surface", "with_surface",
    fn contacts(all: &mut Vec<CapsuleContact>) { all.iter_mut().for_each(|contact| contact.surface = Surface::default()) }

    impulse_for_velocity: "step_report", "not divided by the mass",
    fn report(report: &mut StepReport) { report.contact_delta_v *= 70.0 }

    answers_for_removed_bodies: "stale_ids", "generation",
    fn state(state: Result<BodyState>) -> Result<BodyState> { Ok(state.unwrap_or_default()) }
}

#[test]
fn a_failed_scene_says_what_was_expected_and_seen() {
    struct Blind;
    impl Mistake for Blind {
        fn ray(ray: &mut Ray) {
            ray.length = 0.0;
        }
    }
    let Verdict::Failed(message) = check_scene::<Faulty<Blind>>(&scene("jump").unwrap()) else {
        panic!("it passed")
    };
    assert!(
        message.contains("scene `jump`")
            && message.contains("but must be")
            && message.contains("SUREFOOT_TRACES"),
        "{message}"
    );
}

#[test]
fn with_only_the_required_methods_one_scene_is_skipped_and_the_rest_pass() {
    let verdicts =
        course().map(|name| (name, check_scene::<RequiredOnly<RapierWorld>>(&scene(name).unwrap())));
    let skip = Verdict::Skipped("it needs `set_load`, which the backend lacks".to_owned());
    assert_eq!(
        verdicts.filter(|(_, verdict)| *verdict != Verdict::Passed).collect::<Vec<_>>(),
        [("weight", skip)]
    );
    let weight = scene("weight").unwrap();
    assert!(!weight.faults(&replay::<RequiredOnly<RapierWorld>>(&weight).unwrap()).is_empty());
}

#[test]
fn a_list_of_skips_fails_any_other_skip_and_a_listed_test_that_passes() {
    let outcome = |skips, name| {
        let verdict = check_scene::<RequiredOnly<RapierWorld>>(&scene(name).unwrap());
        match Skips(skips).judge("course", name, verdict) {
            Verdict::Passed => "passed".to_owned(),
            Verdict::Skipped(_) => "skipped".to_owned(),
            Verdict::Failed(message) => message,
        }
    };
    assert_eq!(outcome(None, "weight"), "skipped");
    assert_eq!(outcome(Some(&["weight"]), "weight"), "skipped");
    assert_eq!(outcome(Some(&["course::weight"]), "weight"), "skipped");
    assert_eq!(outcome(Some(&["weight"]), "stairs-up"), "passed");
    assert!(outcome(Some(&[]), "weight").contains("not listed in `skips`: it needs `set_load`"));
    assert!(outcome(Some(&["at_30_hz::weight"]), "weight").contains("not listed"));
    assert!(outcome(Some(&["stairs_up"]), "stairs-up").contains("take it off the list"));
}

#[test]
fn a_backend_that_builds_no_shape_does_not_pass() {
    let refuse = |_: &Scene| Err(Error::Unsupported("this shape").into());
    let walk = Skips(None).judge("course", "walk", check_variant("walk", Variant::AS_IS, refuse));
    assert!(matches!(walk, Verdict::Failed(message) if message.contains("every backend must pass it")));
    let cylinders = check_geometry(Geometry::Cylinders, refuse);
    assert!(matches!(cylinders, Verdict::Skipped(reason) if reason.starts_with("61 of its 61 scenes")));
}

#[test]
fn the_engine_can_be_picked_at_run_time() {
    let engines: [Box<dyn PhysicsBackend>; 2] =
        [Box::new(RapierWorld::new()), Box::new(RequiredOnly(RapierWorld::new()))];
    for mut physics in engines {
        let mut hero = Character::spawn(&mut *physics, Config::new(), [0.0; 3]).unwrap();
        hero.update(&mut *physics, &Input::new(), 1.0).unwrap();
        physics.step(1.0).unwrap();
        assert!((physics.body_state(hero.body()).unwrap().position.y - (1.0 - 9.81 / 2.0)).abs() < 1e-3);
    }
}
