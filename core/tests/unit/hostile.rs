//! Whatever a call is given, it does not panic or write a velocity that is not finite.

use std::cell::{Cell, RefCell};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

const ODD_NUMBERS: [f32; 12] =
    [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, f32::MIN, 1e20, 1e7, 1e-4, 1e-40, 0.0, -1.0, 3.0];

/// A small room that now and then fails or talks nonsense.
struct Unreliable {
    room: Setup,
    random: RefCell<fastrand::Rng>,
    is_sick: Cell<bool>,
}

impl Unreliable {
    fn new(seed: u64) -> Self {
        let room = Setup::flat_floor().with_plane(
            [1.0, 0.0, 0.0],
            [-1.0, 0.2, 0.0],
            Surface::dynamic(BodyId(9), 50.0),
        );
        Self { room, random: fastrand::Rng::with_seed(seed).into(), is_sick: Cell::new(true) }
    }

    fn strikes(&self, one_in: u8) -> bool {
        self.is_sick.get() && self.random.borrow_mut().u8(..one_in) == 0
    }

    fn spoil(&self, number: &mut f32) {
        if self.strikes(30) {
            *number = ODD_NUMBERS[self.random.borrow_mut().usize(..ODD_NUMBERS.len())];
        }
    }

    fn spoilt(&self, mut vector: Vector) -> Vector {
        vector.iter_mut().for_each(|part| self.spoil(part));
        if self.strikes(40) { Vector::zeros() } else { vector }
    }

    fn check(&self) -> Result<()> {
        if self.strikes(40) { Err(Error::Backend("sick")) } else { Ok(()) }
    }

    fn answer(&self, hit: Result<Option<Hit>>) -> Result<Option<Hit>> {
        self.check()?;
        Ok(hit?.map(|mut hit| {
            (hit.point, hit.normal) = (self.spoilt(hit.point), self.spoilt(hit.normal));
            let motion = [0; 3].map(|_| self.spoilt(Vector::zeros()));
            hit.surface = hit.surface.with_motion(motion[0], motion[1], motion[2]);
            [&mut hit.distance, &mut hit.surface.mass, &mut hit.surface.mark.grip]
                .into_iter()
                .for_each(|number| self.spoil(number));
            hit
        }))
    }
}

impl PhysicsQuery for Unreliable {
    fn body_state(&self, body: BodyId) -> Result<BodyState> {
        let state = self.check().and(self.room.body_state(body))?;
        Ok(BodyState::new(self.spoilt(state.position), self.spoilt(state.velocity)))
    }

    fn cast_ray(&self, ray: &Ray) -> Result<Option<Hit>> {
        self.answer(self.room.cast_ray(ray))
    }

    fn cast_shape(&self, sweep: &Sweep) -> Result<Option<Hit>> {
        if self.strikes(8) {
            sweep.cast_with_rays(|ray| self.cast_ray(ray))
        } else {
            self.answer(self.room.cast_shape(sweep))
        }
    }

    fn cast_marked(&self, ray: &Ray, _: MarkKind) -> Result<Option<Hit>> {
        if self.strikes(4) { self.cast_ray(ray) } else { Ok(None) }
    }

    fn gravity(&self) -> Option<Vector> {
        Some(self.spoilt(Vector::y() * -9.81))
    }
}

impl PhysicsControl for Unreliable {
    fn set_linear_velocity(&mut self, body: BodyId, velocity: Vector) -> Result<()> {
        assert!(velocity.norm().is_finite(), "it wrote {velocity:?}");
        self.check().and_then(|()| self.room.set_linear_velocity(body, velocity))
    }

    fn set_load(&mut self, _: BodyId, load: Option<Load>) -> Result<()> {
        load.map_or(Ok(()), |load| load.validate()).and(self.check())
    }

    fn set_capsule(&mut self, _: BodyId, capsule: &CapsuleBody) -> Result<()> {
        capsule.validate().and(self.check())
    }
}

fn spoilt_config(world: &Unreliable) -> Config {
    let mut config = Config::platformer().with_every_move();
    let (mut radius, mut height, mut jump) = (0.4, 2.0, 5.5);
    let Config {
        mass,
        speed,
        max_slope_degrees,
        shove_braking,
        shove_drag,
        eye_smoothing,
        sweep_interval,
        feel,
        dash,
        swim,
        ..
    } = &mut config;
    let (dash, swim) = (dash.as_mut().unwrap(), swim.as_mut().unwrap());
    let numbers = [
        mass,
        speed,
        max_slope_degrees,
        shove_braking,
        shove_drag,
        eye_smoothing,
        sweep_interval,
        &mut feel.air_damping,
    ];
    let more = [&mut dash.speed, &mut dash.distance, &mut swim.depth, &mut radius, &mut height, &mut jump];
    numbers.into_iter().chain(more).for_each(|number| world.spoil(number));
    config.with_capsule(CapsuleSize::from_total_height(radius, height)).with_jump_speed(jump)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn nonsense_gives_an_error_or_a_finite_move_and_the_next_good_tick_works(seed: u64) {
        let mut world = Unreliable::new(seed);
        let mut hero = Character::spawn(&mut world.room, Config::new(), [0.0; 3]).unwrap();
        for _ in 0..40 {
            if world.strikes(10) {
                let config = spoilt_config(&world);
                let _ = (hero.set_config(&mut world, config), hero.knockback(world.spoilt(Vector::x())), hero.launch(world.spoilt(Vector::y())));
            }
            let mut input = walk(world.spoilt(Vector::x()).into()).with_jump(world.strikes(5)).with_dash(world.strikes(9)).with_crouch(world.strikes(3));
            input.up = world.strikes(9).then(|| world.spoilt(Vector::y()));
            let (before, mut dt) = (hero.clone(), DT);
            world.spoil(&mut dt);
            match hero.update(&mut world, &input, dt) {
                Ok(_) => world.room.step(DT).unwrap(),
                Err(_) => prop_assert_eq!(&hero, &before),
            }
            prop_assert!(hero.pose(dt).eye.iter().all(|part| part.is_finite()));
        }
        world.is_sick.set(false);
        hero.set_config(&mut world, Config::new()).unwrap();
        prop_assert_eq!(hero.update(&mut world, &Input::new(), DT).err(), None);
    }
}

#[test]
fn a_character_that_is_removed_between_plan_and_commit_is_named() {
    let mut rig = Rig::on_floor(Config::new());
    let plan = rig.hero.plan(&rig.physics, &jump(), DT).unwrap();
    rig.physics.despawn(rig.hero.body()).unwrap();
    assert_eq!(rig.hero.commit(&mut rig.physics, plan), Err(Error::UnknownBody(rig.hero.body())));
}

#[test]
fn a_plan_from_before_a_command_or_of_another_character_is_stale() {
    let mut rig = Rig::on_floor(Config::new());
    let mut other = Character::spawn(&mut rig.physics, Config::new(), [5.0, 0.0, 0.0]).unwrap();
    let plan = rig.hero.plan(&rig.physics, &jump(), DT).unwrap();
    assert_eq!(other.commit(&mut rig.physics, plan), Err(Error::StalePlan));
    rig.hero.knockback([1.0, 0.0, 0.0]).unwrap();
    assert_eq!(rig.hero.commit(&mut rig.physics, plan), Err(Error::StalePlan));
}

#[test]
fn a_hitch_of_ten_seconds_ends_on_the_floor() {
    let mut rig = Rig::new(Setup::flat_floor(), Config::new(), [0.0, 3.0, 0.0]);
    rig.hero.update(&mut rig.physics, &walk([1.0, 0.0, 0.0]), 10.0).unwrap();
    assert_near(rig.hero.feet(), [50.0, 0.0, 0.0]);
}
