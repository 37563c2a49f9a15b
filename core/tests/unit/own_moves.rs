//! What a game's own move or policy can read and do.

use super::*;

/// A move that is active while its input is true, and drives with a function.
struct Simple<F>(F, OnJump);

impl<F: Fn(&Situation<'_>, &mut Intent)> CharacterMove for Simple<F> {
    type State = ();
    type Input = bool;
    type Event = ();

    fn start(&self, _: &Situation<'_>, data: &mut MoveData<Self>) -> Result<bool> {
        Ok(data.input)
    }

    fn drive(
        &self,
        now: &Situation<'_>,
        data: &mut MoveData<Self>,
        intent: &mut Intent,
    ) -> Result<MoveStatus> {
        if !data.input {
            return Ok(MoveStatus::Finished);
        }
        self.0(now, intent);
        Ok(MoveStatus::Running)
    }

    fn on_jump(&self, _: &Situation<'_>, _: &MoveData<Self>) -> OnJump {
        self.1
    }
}

impl Rig {
    fn steer(
        &mut self,
        ticks: usize,
        input: Input,
        policy: impl Fn(&Situation<'_>, &mut Intent),
    ) -> Vec<Event> {
        let mut tick = |_| {
            let events = self.hero.update_with(&mut self.physics, &policy, &input, DT).unwrap();
            self.physics.step(DT).unwrap();
            events
        };
        (0..ticks).flat_map(&mut tick).collect()
    }

    fn drive<M: MoveSet>(&mut self, ticks: usize, input: Input, moves: M, its_input: M::Input) -> Vec<Event> {
        let (mut hero, mut events) = (self.hero.clone().with_moves(moves), Vec::new());
        for _ in 0..ticks {
            events.extend(hero.update(&mut self.physics, &input, its_input, DT).unwrap().0);
            self.physics.step(DT).unwrap();
        }
        self.hero = hero.into_parts().0;
        events
    }
}

const EAST: [f32; 3] = [1.0, 0.0, 0.0];

#[test]
fn a_velocity_that_is_set_after_the_default_policy_holds_for_the_whole_tick() {
    for (speed, ticks, distance) in [(0.0, 120, 0.0), (10.0, 12, 2.0)] {
        let mut rig = Rig::on_floor(Config::shooter());
        rig.steer(ticks, walk(EAST), |now, intent| {
            DirectPolicy.steer(now, intent).unwrap();
            intent.velocity = Vector::x() * speed;
        });
        assert_near(rig.hero.feet(), [distance, 0.0, 0.0]);
    }
}

#[test]
fn a_policy_that_sets_only_the_vertical_part_gathers_speed_as_ever() {
    let [mut plain, mut sinking] = [0; 2].map(|_| Rig::new(Setup::free_fall(), Config::shooter(), [0.0; 3]));
    plain.run(60, walk(EAST));
    sinking.steer(60, walk(EAST), |now, intent| {
        DirectPolicy.steer(now, intent).unwrap();
        (intent.velocity, intent.gravity_scale) = (now.horizontal(intent.velocity) - now.up, 0.0);
    });
    assert_near(sinking.hero.feet(), [plain.hero.feet().x, -1.0, 0.0]);
}

#[test]
fn reads_and_owns_the_whole_velocity() {
    let mut rig = Rig::on_floor(Config::new());
    rig.hero.launch([15.0, 10.0, 0.0]).unwrap();
    rig.hero.knockback([0.0, 0.0, 4.0]).unwrap();
    rig.steer(1, Input::new(), |now, intent| {
        assert_near(now.velocity, [15.0, 10.0, 4.0]);
        assert_near(intent.world_velocity(), [15.0, 10.0, 4.0]);
        intent.set_world_velocity([0.0; 3]);
    });
    rig.run(60, Input::new());
    assert_near(rig.hero.feet(), [0.0; 3]);
}

#[test]
fn hangs_on_a_fixed_ledge_after_a_jump_off_a_moving_platform() {
    let setup = Setup::moving_platform([0.0, 0.0, 3.0]).with_box(
        [1.0, 1.0, -90.0],
        [9.0, 3.0, 90.0],
        Surface::default(),
    );
    let mut rig = Rig::new(setup, Config::new(), [0.0; 3]);
    rig.run(25, jump().with_movement(EAST));
    let hang = |now: &Situation<'_>, intent: &mut Intent| {
        let ledge = now.find_ledge(Vector::x(), 1.0..=2.0).unwrap().unwrap();
        assert_about(ledge.feet.y, 3.0, 1e-3);
        intent.hold_on(ledge.surface.carry(now.feet, now.dt));
    };
    let grabbed_at = rig.hero.feet();
    assert_eq!(
        rig.drive(120, Input::new(), Simple(hang, OnJump::Ends), true),
        [Event::ModeBegan(Mode::Custom)]
    );
    assert_near(rig.hero.feet(), grabbed_at.into());
    assert_eq!(rig.hero.air_time(), 0.0);
}

#[test]
fn a_displacement_is_exact_and_leaves_no_speed() {
    let mut rig = Rig::new(Setup::moving_platform([0.0, 0.0, 3.0]), Config::shooter(), [0.0; 3]);
    rig.drive(
        12,
        Input::new(),
        Simple(|_: &Situation<'_>, intent: &mut Intent| intent.displacement.x = 2.0 / 12.0, OnJump::Ends),
        true,
    );
    rig.run(48, Input::new());
    assert_near(rig.hero.feet(), [2.0, 0.0, 3.0]);
}

#[test]
fn its_casts_meet_a_one_way_platform_only_from_above() {
    let one_way = Surface::default().with_mark(Mark::new(MarkKind::OneWay));
    let world = Setup::flat_floor().with_plane([0.0, 9.0, 0.0], [0.0, -1.0, 0.0], Surface::default());
    let world = world.with_box([-5.0, 2.9, -5.0], [5.0, 3.0, 5.0], one_way).with_box(
        [-5.0, 3.9, -5.0],
        [5.0, 4.0, 5.0],
        one_way,
    );
    let config = Config::new().with_surfaces(SurfaceConfig::new());
    let now = Situation::new(&config, &Input::new(), DT).with_world(&world);
    for (from, direction, height) in [(1.0, 1.0, 9.0), (8.0, -1.0, 4.0), (3.95, -1.0, 3.0), (2.0, -1.0, 0.0)]
    {
        let ray = Ray::new([0.0, from, 0.0], [0.0, direction, 0.0], 20.0);
        assert_near(now.cast_ray(ray).unwrap().unwrap().point, [0.0, height, 0.0]);
        assert_near(now.cast_shape(Sweep::sphere(ray, 0.02)).unwrap().unwrap().point, [0.0, height, 0.0]);
    }
}

#[test]
fn a_jump_that_does_not_rise_is_neither_told_nor_spent() {
    let config = Config::new().with_jump(JumpConfig::new().with_air_jumps(1));
    for height in [0.0, 50.0] {
        let mut rig = Rig::new(Setup::flat_floor(), config, [0.0, height, 0.0]);
        assert_eq!(rig.steer(3, jump(), |_, intent| intent.velocity.y = 0.0), []);
        rig.tick(Input::new());
        assert!(rig.tick(jump()).jumped);
    }
    let low_room = Setup::flat_floor().with_plane([0.0, 2.0, 0.0], [0.0, -1.0, 0.0], Surface::default());
    assert!(!Rig::new(low_room, config, [0.0; 3]).run(30, jump()).contains(&Event::Jumped));
}

#[test]
fn a_move_that_takes_the_jump_button_spends_no_jump() {
    let mut rig =
        Rig::new(Setup::free_fall(), Config::new().with_jump(JumpConfig::new().with_air_jumps(1)), [0.0; 3]);
    let idle = || Simple(|_: &Situation<'_>, _: &mut Intent| (), OnJump::Taken);
    assert_eq!(rig.drive(2, jump(), idle(), true), [Event::ModeBegan(Mode::Custom)]);
    assert_eq!(rig.drive(9, jump(), idle(), false), [Event::ModeEnded(Mode::Custom)]);
    rig.tick(Input::new());
    assert!(rig.tick(jump()).air_jumped);
}

#[test]
fn a_launch_and_a_teleport_have_their_events() {
    let mut rig = Rig::on_floor(Config::new().with_every_move());
    rig.run(2, Input::new());
    rig.hero.launch([0.0, 9.0, 0.0]).unwrap();
    assert_eq!(rig.run(2, Input::new()), [Event::LeftGround]);
    assert_eq!(rig.run(2, Input::new().with_dash(true)), [Event::ModeBegan(Mode::Dash)]);
    rig.hero.teleport(&mut rig.physics, [9.0, 0.0, 0.0]).unwrap();
    assert_eq!(rig.run(2, Input::new()), [Event::ModeEnded(Mode::Dash), Event::Landed { impact_speed: 0.0 }]);
}

#[test]
fn a_jump_keeps_the_share_of_a_dash_that_its_setting_says() {
    for (share, speed) in [(0.0, 5.0), (0.5, 12.5), (1.0, 20.0)] {
        let mut rig = Rig::on_floor(Config::new().with_dash(DashConfig::new().with_jump_momentum(share)));
        rig.run(3, walk(EAST).with_dash(true));
        rig.run(30, walk(EAST).with_jump(true));
        assert_about(rig.hero.velocity().x, speed, 1e-3);
        rig.run(60, walk(EAST));
        assert_near(rig.hero.velocity(), [5.0, 0.0, 0.0]);
    }
}

/// Emits as many events as its input says, and counts its ticks.
struct Chatty;

impl CharacterMove for Chatty {
    type State = u32;
    type Input = u8;
    type Event = u8;

    fn update(&self, _: &Situation<'_>, data: &mut MoveData<Self>, _: &mut Modifiers) -> Result<()> {
        data.state += 1;
        (0..data.input).for_each(|event| data.emit(event));
        Ok(())
    }
}

#[test]
fn a_move_is_updated_while_a_built_in_one_runs() {
    let Rig { mut physics, hero } = Rig::on_floor(Config::new().with_every_move());
    let mut hero = hero.with_moves(Chatty);
    for _ in 0..5 {
        assert!(hero.update(&mut physics, &Input::new().with_dash(true), 8, DT).unwrap().1.iter().eq(0..8));
    }
    assert_eq!((hero.mode(), *hero.state()), (Mode::Dash, 5));
}

#[test]
fn what_a_move_gets_wrong_is_refused_by_name_and_changes_nothing() {
    let Rig { mut physics, hero: plain } = Rig::on_floor(Config::new());
    let mut hero = plain.clone().with_moves(Chatty);
    assert!(
        hero.update(&mut physics, &Input::new(), 9, DT)
            .unwrap_err()
            .to_string()
            .contains("events in one tick is 9")
    );
    assert_eq!((&*hero, *hero.state()), (&plain, 0));

    let plan = hero.plan(&physics, &Input::new(), 0, DT).unwrap();
    *hero.state_mut() = 7;
    assert_eq!(hero.commit(&mut physics, plan), Err(Error::StalePlan));

    type Mistake = fn(&Situation<'_>, &mut Intent);
    let mistakes: [(&str, Mistake); 4] = [
        ("momentum", |_, intent| intent.hold_on([f32::NAN; 3])),
        ("displacement", |_, intent| intent.displacement.x = f32::INFINITY),
        ("fastest_fall", |_, intent| intent.fastest_fall = f32::NAN),
        ("facing", |_, intent| intent.facing = Some([f32::NAN; 3].into())),
    ];
    for (name, mistake) in mistakes {
        let refused = plain.clone().with_moves(Simple(mistake, OnJump::Ends)).update(
            &mut physics,
            &Input::new(),
            true,
            DT,
        );
        assert!(refused.unwrap_err().to_string().contains(name));
    }
}
