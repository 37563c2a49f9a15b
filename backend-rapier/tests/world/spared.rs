//! A step that skips contacts and lets characters sleep, against one that does neither.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::channel;

use surefoot_rapier::rapier3d::parry::shape::SharedShape;

use super::*;

/// Counts the pairs that the game is asked about.
#[derive(Default)]
struct Asked(AtomicUsize);

impl PhysicsHooks for Asked {
    fn filter_contact_pair(&self, _: &PairFilterContext<'_>) -> Option<SolverFlags> {
        self.0.fetch_add(1, Ordering::Relaxed);
        Some(SolverFlags::COMPUTE_RIGID_IMPULSES)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Step {
    Plain,
    Backend,
    Bracketed,
}

#[derive(Debug, Default, PartialEq)]
struct Record {
    feet: Vec<Vector>,
    /// The tick of each collision event, and whether it was a start.
    events: Vec<(usize, bool)>,
    asked: usize,
}

/// What the game does in each tick, between the update and the step.
type Meddling<'a> = &'a dyn Fn(&mut Game, usize);

fn grid(height: impl Fn(f32, f32) -> f32) -> SharedShape {
    let vertex = |i: u32| [(i % 21) as f32 - 10.0, (i / 21) as f32 - 10.0];
    let vertices = (0..21 * 21).map(vertex).map(|[x, z]| Vector::new(x, height(x, z), z));
    let cells = (0..21 * 20).filter(|i| i % 21 != 20);
    let triangles = cells.flat_map(|i| [[i, i + 21, i + 1], [i + 1, i + 21, i + 22]]);
    SharedShape::trimesh(vertices.collect(), triangles.collect()).unwrap()
}

fn hills() -> SharedShape {
    grid(|x, z| 0.3 * (0.7 * x).sin() * (0.5 * z).cos())
}

/// The ground is the first collider, and a thin wall at x = 4 the second.
fn level(ground: SharedShape) -> Game {
    let mut game = Game::default();
    game.world.insert_collider(ColliderBuilder::new(ground), None);
    game.world.insert_collider(ColliderBuilder::cuboid(0.02, 9.0, 9.0).translation(Vector::X * 4.02), None);
    game.spawn([0.0, 0.05, 0.0]);
    game.hero_collider().set_active_events(ActiveEvents::COLLISION_EVENTS);
    game
}

fn nth(game: &mut Game, index: u32) -> &mut Collider {
    game.world.colliders.get_unknown_gen_mut(index).unwrap().0
}

/// A look that is no change, which would wake it.
fn heros_hooks(game: &Game) -> ActiveHooks {
    game.world.colliders[game.world.bodies[body_handle(game.heroes[0].body())].colliders()[0]].active_hooks()
}

fn play(game: &mut Game, step: Step, input: impl Fn(usize) -> Input, meddle: Meddling<'_>) -> Record {
    let (mut record, asked, (send, collisions)) = (Record::default(), Asked::default(), channel());
    let events = ChannelEventCollector::new(send, channel().0, channel().0);
    for tick in 0..240 {
        game.update(input(tick));
        meddle(game, tick);
        let hooks = heros_hooks(game);
        match step {
            Step::Plain => game.world.step_with_events(&asked, &events),
            Step::Backend => game.backend().with_events(&asked, &events).step(DT).unwrap(),
            Step::Bracketed => {
                game.adapter.begin_step(&mut game.world);
                game.world.step_with_events(&game.adapter.hooks(&asked), &events);
                game.adapter.end_step(&mut game.world);
            }
        }
        let body = &game.world.bodies[body_handle(game.heroes[0].body())];
        assert_eq!(heros_hooks(game), hooks);
        record.feet.push(body.translation() - Vector::Y);
        record.events.extend(collisions.try_iter().map(|event| (tick, event.started())));
    }
    Record { asked: asked.0.into_inner(), ..record }
}

/// Returns the record that all ways of stepping agree on.
#[track_caller]
fn agreed(ground: &SharedShape, input: impl Fn(usize) -> Input, meddle: Meddling<'_>) -> Record {
    let [plain, backend, bracketed] = [Step::Plain, Step::Backend, Step::Bracketed]
        .map(|step| play(&mut level(ground.clone()), step, &input, meddle));
    assert_eq!(backend, bracketed);
    for (tick, (plain, spared)) in plain.feet.iter().zip(&backend.feet).enumerate() {
        assert!(plain.distance(*spared) < 1e-4, "tick {tick}: {plain} has become {spared}");
    }
    assert_eq!(plain.events, backend.events);
    backend
}

fn circling(tick: usize) -> Input {
    let (sin, cos) = (tick as f32 * DT * 4.0).sin_cos();
    Input::new().with_movement([cos, 0.0, sin]).with_jump(tick % 100 == 50)
}

#[test]
fn a_run_into_a_wall_has_the_same_path_and_events() {
    let record = agreed(&hills(), |tick| if tick < 120 { circling(tick) } else { east() }, &|_, _| ());
    assert!((record.feet[239].x - 3.6).abs() < 0.01 && !record.events.is_empty(), "{record:?}");
    assert_eq!(record.asked, 0);
}

#[test]
fn a_blast_between_the_update_and_the_step_goes_through_nothing() {
    for velocity in [[20.0, 0.0, 0.0], [300.0, 0.0, 0.0], [0.0, -300.0, 0.0], [100.0, -100.0, 0.0]] {
        let blast = |game: &mut Game, tick| {
            if tick == 90 {
                game.hero_body().set_linvel(velocity.into(), false);
            }
        };
        for input in [circling, |_| Input::new()] {
            let record = agreed(&hills(), input, &blast);
            assert!(record.feet[91..120].iter().all(|feet| feet.x < 4.0 && feet.y > -1.0), "{velocity:?}");
        }
    }
}

#[test]
fn the_game_is_still_asked_about_its_own_pairs() {
    let ask = |game: &mut Game, _| nth(game, 0).set_active_hooks(ActiveHooks::FILTER_CONTACT_PAIRS);
    let [plain, spared] =
        [Step::Plain, Step::Backend].map(|step| play(&mut level(hills()), step, circling, &ask).asked);
    assert!(plain > 100 && spared == plain, "{spared} times in place of {plain}");
}

#[test]
fn the_floor_of_a_runner_has_no_manifolds_and_an_idle_character_sleeps() {
    let manifolds = |step| {
        let mut game = level(hills());
        play(&mut game, step, circling, &|_, _| ());
        game.world.narrow_phase.contact_pairs().map(|pair| pair.manifolds().len()).sum::<usize>()
    };
    assert!(manifolds(Step::Plain) > 0 && manifolds(Step::Backend) == 0);
    let mut game = level(hills());
    play(&mut game, Step::Backend, |_| Input::new(), &|_, _| ());
    assert!(game.hero_body().is_sleeping());
}

#[test]
fn a_sleeper_wakes_for_all_that_would_have_moved_it() {
    fn ball(game: &mut Game, body: RigidBodyBuilder) {
        let body = body.translation(Vector::new(-1.5, 1.0, 0.0)).linvel(Vector::X * 3.0).gravity_scale(0.0);
        game.world.insert(body, ColliderBuilder::ball(0.5).mass(200.0));
    }
    type Cause = fn(&mut Game);
    let causes: [(&str, Cause); 15] = [
        ("an impulse", |game| game.hero_body().apply_impulse(Vector::Z * 300.0, false)),
        ("a force", |game| game.hero_body().add_force(Vector::X * 3000.0, false)),
        ("a teleport", |game| game.hero_body().set_translation(Vector::new(1.0, 3.0, 0.0), false)),
        ("a teleport into the floor", |game| {
            game.hero_body().set_translation(Vector::new(1.0, 0.8, 0.0), false)
        }),
        ("a gravity of its own", |game| game.hero_body().set_gravity_scale(-3.0, false)),
        ("a shape of the game's", |game| game.hero_collider().set_shape(SharedShape::ball(1.3))),
        ("a shield", |game| {
            let shield = ColliderBuilder::ball(0.5).translation(Vector::X * 3.7).density(0.0);
            game.world.insert_collider(shield, Some(body_handle(game.heroes[0].body())));
        }),
        ("a loose ball", |game| ball(game, RigidBodyBuilder::dynamic())),
        ("a driven ball", |game| ball(game, RigidBodyBuilder::kinematic_velocity_based())),
        ("a moved wall", |game| nth(game, 1).set_translation(Vector::X * 0.3)),
        ("a new post", |game| {
            let post = ColliderBuilder::cuboid(0.2, 3.0, 0.2).translation(Vector::Z * 0.5);
            game.world.insert_collider(post, None);
        }),
        ("a floor that is gone", |game| nth(game, 0).set_enabled(false)),
        ("a floor that sinks", |game| nth(game, 0).set_translation(Vector::Y * -0.2)),
        ("a new floor", |game| nth(game, 0).set_shape(grid(|_, _| 0.15))),
        ("a floor that is edited", |game| {
            let mesh = nth(game, 0).shape_mut().as_trimesh_mut().unwrap();
            mesh.transform_vertices(&Pose::from_translation(Vector::Y * -0.2));
        }),
    ];
    for (name, cause) in causes {
        println!("{name}");
        let meddle = |game: &mut Game, tick| {
            if tick == 120 {
                cause(game)
            }
        };
        let record = agreed(&grid(|_, _| 0.0), |_| Input::new(), &meddle);
        assert!(record.feet[239].distance(record.feet[119]) > 0.05, "{name} did not move it");
    }
}

#[test]
fn a_mesh_that_is_edited_under_a_runner_is_seen_at_once() {
    let lower = |game: &mut Game, tick| {
        if tick == 100 {
            let mesh = nth(game, 0).shape_mut().as_trimesh_mut().unwrap();
            mesh.transform_vertices(&Pose::from_translation(Vector::Y * -0.2));
        }
    };
    let record =
        play(&mut level(grid(|_, _| 0.0)), Step::Backend, |_| east().with_movement([0.1, 0.0, 0.0]), &lower);
    assert!(record.feet[100].y.abs() < 1e-3 && (record.feet[115].y + 0.2).abs() < 1e-3, "{record:?}");
}

#[test]
fn a_sleeper_is_hit_in_the_same_step_as_one_that_is_awake() {
    let kinds = [RigidBodyBuilder::kinematic_velocity_based, RigidBodyBuilder::dynamic];
    for (kind, speed, start) in kinds
        .into_iter()
        .flat_map(|kind| [(kind, 1.0, 3.59), (kind, 8.0, 3.59), (kind, 8.0, 0.0), (kind, 25.0, 0.0)])
    {
        let ram = |game: &mut Game, tick| {
            if tick == 0 {
                game.hero_body().set_translation(Vector::new(start, 1.0, 0.0), true);
            } else if tick == 120 {
                let body = kind().translation(Vector::new(start - 2.0, 1.0, 0.3)).linvel(Vector::X * speed);
                game.world.insert(body.gravity_scale(0.0), ColliderBuilder::ball(0.5).mass(200.0));
            }
        };
        let record = agreed(&grid(|_, _| 0.0), |_| Input::new(), &ram);
        assert!(record.feet[239].distance(record.feet[119]) > 0.01, "at {speed} m/s from x = {start}");
    }
}

#[test]
fn a_body_that_is_taken_back_between_the_update_and_the_step_can_sleep_as_any_other() {
    let mut game = level(grid(|_, _| 0.0));
    game.update(east());
    game.heroes[0].disable(&mut game.adapter.backend(&mut game.world)).unwrap();
    game.backend().step(DT).unwrap();
    assert_eq!(
        game.hero_body().activation().time_until_sleep,
        RigidBodyActivation::active().time_until_sleep
    );
    assert!(game.hero_body().activation().normalized_linear_threshold > 0.0);
}

#[test]
fn it_stays_awake_on_a_joint_and_where_the_games_hooks_are_asked() {
    type Cause = fn(&mut Game);
    let causes: [(&str, Cause); 4] = [
        ("a slack rope", |game| {
            let hook = game.world.bodies.insert(RigidBodyBuilder::fixed().translation(Vector::Y * 4.0));
            game.world.impulse_joints.insert(
                hook,
                body_handle(game.heroes[0].body()),
                RopeJointBuilder::new(9.0),
                false,
            );
        }),
        ("a hook on the floor", |game| nth(game, 0).set_active_hooks(ActiveHooks::FILTER_CONTACT_PAIRS)),
        ("a hook of its own", |game| {
            let hooks = heros_hooks(game) | ActiveHooks::MODIFY_SOLVER_CONTACTS;
            game.hero_collider().set_active_hooks(hooks);
        }),
        ("a zone with a hook", |game| {
            let zone =
                ColliderBuilder::ball(3.0).sensor(true).active_hooks(ActiveHooks::FILTER_INTERSECTION_PAIR);
            game.world.insert_collider(zone, None);
        }),
    ];
    for (name, cause) in causes {
        let meddle = |game: &mut Game, tick| {
            let is_asleep = game.world.bodies[body_handle(game.heroes[0].body())].is_sleeping();
            assert!(if tick == 120 { is_asleep } else { tick < 120 || !is_asleep }, "{name}, in tick {tick}");
            if tick == 120 {
                cause(game);
            }
        };
        play(&mut level(hills()), Step::Backend, |_| Input::new(), &meddle);
    }
}

#[test]
fn a_sleepers_snapshots_are_the_same_after_a_restore_whatever_gravity_does() {
    let mut game = level(grid(|_, _| 0.0));
    play(&mut game, Step::Backend, |_| Input::new(), &|_, _| ());
    let mut restored = game.heroes[0].clone();
    let snapshot = restored.snapshot(&game.backend()).unwrap();
    restored.restore(&mut game.backend(), &snapshot).unwrap();
    game.world.gravity = Vector::Y * 9.0;
    let [straight, restored] = [game.heroes[0].clone(), restored].map(|mut hero| {
        hero.update(&mut game.backend(), &Input::new(), DT).unwrap();
        hero.snapshot(&game.backend()).unwrap()
    });
    assert_eq!(straight, restored);
}
