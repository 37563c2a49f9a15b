//! [mockall] mocks of a physics backend, for testing game code with no engine.
//!
//! A [`Setup`] makes a mock act as a small world. Expectations that you add before it come first.
//!
//! ```
//! use surefoot_mock::{MockPhysics, Setup};
//! use surefoot_core::{Character, Config, Input, PhysicsBackend};
//!
//! let mut physics = MockPhysics::new().with_setup(Setup::flat_floor());
//! let mut hero = Character::spawn(&mut physics, Config::new(), [0.0, 0.0, 0.0])?;
//! let events = hero.update(&mut physics, &Input::new().with_jump(true), 1.0 / 60.0)?;
//! physics.step(1.0 / 60.0)?;
//! assert!(events.jumped && hero.feet().y > 0.0);
//! # Ok::<(), surefoot_core::Error>(())
//! ```

mod queries;
mod setup;

use std::sync::{Arc, Mutex, PoisonError};

pub use mockall;
pub use setup::Setup;

use surefoot_core::{
    BodyId, BodyOrCollider, BodyState, CapsuleBody, ContactList, ContactQuery, Hit, Load, MarkKind, Overlap,
    PhysicsBackend, PhysicsControl, PhysicsQuery, Ray, Result, StepReport, Sweep, Vector,
};

mockall::mock! {
    /// A mock of the required methods. The provided ones keep their defaults, so sweeps arrive as rays.
    pub Physics {}

    impl PhysicsQuery for Physics {
        fn body_state(&self, body: BodyId) -> Result<BodyState>;
        fn cast_ray(&self, ray: &Ray) -> Result<Option<Hit>>;
    }

    impl PhysicsControl for Physics {
        fn set_linear_velocity(&mut self, body: BodyId, velocity: Vector) -> Result<()>;
    }

    impl PhysicsBackend for Physics {
        fn spawn_capsule(&mut self, capsule: &CapsuleBody) -> Result<BodyId>;
        fn despawn(&mut self, body: BodyId) -> Result<()>;
        fn step(&mut self, dt: f32) -> Result<()>;
    }
}

mockall::mock! {
    /// A mock of every method, the provided ones too.
    ///
    /// The expectations of `with_cache` and `with_filter` take no argument: their work is always done, on the mock itself.
    /// That of `find_overlaps` returns them as a list.
    pub FullPhysics {}

    impl queries::Queries for FullPhysics {
        fn body_state(&self, body: BodyId) -> Result<BodyState>;
        fn cast_ray(&self, ray: &Ray) -> Result<Option<Hit>>;
        fn cast_shape(&self, sweep: &Sweep) -> Result<Option<Hit>>;
        fn cast_marked(&self, ray: &Ray, kind: MarkKind) -> Result<Option<Hit>>;
        fn find_contacts(&self, query: &ContactQuery) -> Result<ContactList>;
        fn step_report(&self, body: BodyId) -> Result<StepReport>;
        fn gravity(&self) -> Option<Vector>;
        fn find_overlaps(&self, query: &ContactQuery) -> Result<Vec<Overlap>>;
        fn contact_range(&self) -> f32;
        fn with_cache(&self);
        fn with_filter(&self);
    }

    impl PhysicsControl for FullPhysics {
        fn set_linear_velocity(&mut self, body: BodyId, velocity: Vector) -> Result<()>;
        fn set_angular_velocity(&mut self, body: BodyId, spin: Vector) -> Result<()>;
        fn set_load(&mut self, character: BodyId, load: Option<Load>) -> Result<()>;
        fn set_capsule(&mut self, body: BodyId, capsule: &CapsuleBody) -> Result<()>;
        fn set_position(&mut self, body: BodyId, position: Vector) -> Result<()>;
        fn release_capsule(&mut self, body: BodyId) -> Result<()>;
        fn set_passes_one_way(&mut self, body: BodyId, passes: bool) -> Result<()>;
        fn set_upright(&mut self, body: BodyId, up: Vector) -> Result<()>;
        fn set_ignored(&mut self, character: BodyId, other: BodyOrCollider, is_ignored: bool) -> Result<()>;
        fn set_solid(&mut self, body: BodyId, is_solid: bool) -> Result<()>;
        fn note_move(&mut self, body: BodyId, is_clear: bool);
    }

    impl PhysicsBackend for FullPhysics {
        fn spawn_capsule(&mut self, capsule: &CapsuleBody) -> Result<BodyId>;
        fn despawn(&mut self, body: BodyId) -> Result<()>;
        fn step(&mut self, dt: f32) -> Result<()>;
    }
}

/// Makes `$mock` answer each method from the shared [`Setup`]'s method of the same name.
macro_rules! answer {
    ($mock:ident, $world:ident: $($expect:ident => $method:ident($($argument:ident),*);)*) => {$(
        let world = Arc::clone(&$world);
        $mock.$expect().returning(move |$($argument),*| {
            world.lock().unwrap_or_else(PoisonError::into_inner).$method($($argument),*)
        });
    )*};
}

macro_rules! answer_required {
    ($mock:ident, $world:ident) => {
        answer! { $mock, $world:
            expect_body_state => body_state(body);
            expect_cast_ray => cast_ray(ray);
            expect_set_linear_velocity => set_linear_velocity(body, velocity);
            expect_spawn_capsule => spawn_capsule(capsule);
            expect_despawn => despawn(body);
            expect_step => step(dt);
        }
    };
}

impl MockPhysics {
    /// Returns the mock with `setup` answering every call that no earlier expectation takes.
    #[must_use]
    pub fn with_setup(mut self, setup: Setup) -> Self {
        let world = Arc::new(Mutex::new(setup));
        answer_required!(self, world);
        self
    }
}

impl MockFullPhysics {
    /// Returns the mock with `setup` answering every call that no earlier expectation takes.
    #[must_use]
    pub fn with_setup(mut self, setup: Setup) -> Self {
        let world = Arc::new(Mutex::new(setup));
        answer_required!(self, world);
        answer! { self, world:
            expect_cast_shape => cast_shape(sweep);
            expect_cast_marked => cast_marked(ray, kind);
            expect_find_contacts => find_contacts(query);
            expect_step_report => step_report(body);
            expect_gravity => gravity();
            expect_contact_range => contact_range();
            expect_set_load => set_load(character, load);
            expect_set_capsule => set_capsule(body, capsule);
            expect_set_position => set_position(body, position);
            expect_release_capsule => release_capsule(body);
            expect_set_passes_one_way => set_passes_one_way(body, passes);
            expect_set_upright => set_upright(body, up);
            expect_set_ignored => set_ignored(character, other, is_ignored);
            expect_set_solid => set_solid(body, is_solid);
            expect_note_move => note_move(body, is_clear);
        }
        self.expect_find_overlaps().returning(|_| Ok(Vec::new()));
        self.expect_set_angular_velocity().returning(|_, _| Ok(()));
        self.expect_with_cache().return_const(());
        self.expect_with_filter().return_const(());
        self
    }
}
