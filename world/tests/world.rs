//! What the built-in world does besides carrying characters over the course.

use surefoot_core::*;
use surefoot_world::{BuiltinWorld, Collider, Layers};

const DT: f32 = 1.0 / 60.0;
const UNTURNED: [f32; 4] = [0.0, 0.0, 0.0, 1.0];

struct Game {
    world: BuiltinWorld,
    floor: BodyId,
    hero: Character,
}

impl Game {
    fn new() -> Self {
        let mut world = BuiltinWorld::new();
        let floor = world.add(Collider::cuboid([50.0, 0.5, 50.0]).at([0.0, -0.5, 0.0])).unwrap();
        Self { hero: Character::spawn(&mut world, Config::new(), [0.0; 3]).unwrap(), world, floor }
    }

    /// Returns the triggers that were entered or left.
    fn walk(&mut self, stick: f32, ticks: usize) -> Vec<(BodyId, bool)> {
        let mut events = Vec::new();
        for _ in 0..ticks {
            self.hero.update(&mut self.world, &Input::new().with_movement([stick, 0.0, 0.0]), DT).unwrap();
            self.world.step(DT).unwrap();
            events.extend(self.world.trigger_events().iter().map(|event| (event.trigger, event.has_entered)));
        }
        events
    }
}

#[test]
fn a_trigger_fires_once_each_way_however_thin_it_is() {
    let mut game = Game::new();
    let flush = game.world.add(Collider::cuboid([1.0, 0.0, 1.0]).at([3.0, 0.0, 0.0]).trigger()).unwrap();
    let sheet = game.world.add(Collider::cuboid([0.0, 2.0, 2.0]).at([8.0, 0.0, 0.0]).trigger()).unwrap();
    assert_eq!(game.walk(1.0, 120), [(flush, true), (flush, false), (sheet, true), (sheet, false)]);
    game.hero.set_config(&mut game.world, Config::new().with_speed(100.0)).unwrap();
    assert_eq!(game.walk(-1.0, 2), [(sheet, true), (sheet, false)]);

    let room = game.world.add(Collider::ball(20.0).trigger()).unwrap();
    assert_eq!(game.walk(0.0, 5), [(room, true)]);
    assert_eq!(game.world.triggers_around(game.hero.body()), [room]);
    game.world.despawn(room).unwrap();
    assert_eq!(game.walk(0.0, 5), [(room, false)]);
}

#[test]
fn layers_and_removals_count_at_once() {
    let mut game = Game::new();
    let wall = Collider::cuboid([0.5, 2.0, 5.0]).with_layers(Layers { member: 2, ..Layers::ALL });
    game.world.add(wall.clone().at([3.0, 0.0, 0.0])).unwrap();
    let door = game.world.add(wall.with_layers(Layers::ALL).at([6.0, 0.0, 0.0])).unwrap();
    game.walk(1.0, 60);
    assert!((game.hero.feet().x - 2.1).abs() < 0.01);
    game.world.set_layers(game.hero.body(), Layers { mask: !2, ..Layers::ALL }).unwrap();
    game.walk(1.0, 60);
    assert!((game.hero.feet().x - 5.1).abs() < 0.01);
    game.world.despawn(door).unwrap();
    game.walk(1.0, 60);
    assert!(game.hero.feet().x > 10.0);
    game.walk(0.0, 60);
    game.world.despawn(game.floor).unwrap();
    game.walk(0.0, 30);
    assert!(game.hero.feet().y < -1.0);
    // A new collider does not answer to an old id.
    game.world.add(Collider::ball(1.0)).unwrap();
    assert_eq!(game.world.set_pose(game.floor, [0.0; 3], UNTURNED), Err(Error::UnknownBody(game.floor)));
}

#[test]
fn a_platform_that_is_moved_by_its_pose_carries_its_rider() {
    let mut game = Game::new();
    game.walk(0.0, 60);
    for tick in 1..=120u8 {
        let way = f32::from(tick) * DT;
        game.world.set_pose(game.floor, [3.0 * way, way - 0.5, 0.0], UNTURNED).unwrap();
        game.walk(0.0, 1);
    }
    assert!((game.hero.feet() - Vector::new(6.0, 2.0, 0.0)).norm() < 0.01, "{}", game.hero.feet());
}

#[test]
fn a_clone_goes_on_with_the_same_bits() {
    let mut game = Game::new();
    game.world.set_velocity(game.floor, [1.0, 0.2, 0.0], [0.0, 0.4, 0.0]).unwrap();
    game.walk(1.0, 30);
    let saved = (game.world.clone(), game.hero.clone());
    game.walk(-0.7, 90);
    let first = game.hero.snapshot(&game.world).unwrap();
    (game.world, game.hero) = saved;
    game.walk(-0.7, 90);
    assert_eq!(format!("{:?}", game.hero.snapshot(&game.world).unwrap()), format!("{first:?}"));
}

#[test]
fn a_bad_collider_is_refused_by_name_and_nothing_changes() {
    let (mut game, good) = (Game::new(), [[0.0; 3], [1.0, 0.0, 0.0], [0.0, 0.0, 1.0]]);
    let before = format!("{:?}", game.world);
    for (collider, words) in [
        (Collider::mesh(&good, &[[0, 1, 3]]), "an index of the mesh is 3"),
        (Collider::mesh(&[good[0], good[1], [f32::NAN; 3]], &[[0, 1, 2]]), "a vertex of the mesh is NaN"),
        (Collider::mesh(&good, &[]), "triangles is 0"),
        (Collider::hull(&[[f32::INFINITY; 3]]), "a point of the hull is inf"),
        (Collider::ball(-1.0), "the radius is -1"),
        (Collider::ball(1.0).at([f32::NAN; 3]), "the position is NaN"),
        (Collider::compound([Collider::ball(1.0).with_rotation([0.0; 4])]), "the rotation is 0"),
    ] {
        let message = game.world.add(collider).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
    assert_eq!(format!("{:?}", game.world), before);
}

#[test]
fn rays_find_the_nearest_of_many_balls_that_come_go_and_move() {
    let (mut game, mut dice, mut balls) = (Game::new(), fastrand::Rng::with_seed(7), Vec::new());
    let mut point = || Vector::from([(); 3].map(|()| 5.0 + 30.0 * dice.f32()));
    for round in 0..2000 {
        let center = point();
        balls.push((game.world.add(Collider::ball(0.8).at(center)).unwrap(), center));
        if round % 3 == 2 {
            game.world.despawn(balls.swap_remove(round % balls.len()).0).unwrap();
        }
        let (moved, center) = (round * 7 % balls.len(), point());
        game.world.set_pose(balls[moved].0, center, UNTURNED).unwrap();
        balls[moved].1 = center;
        game.world.step(DT).unwrap();

        let ray = Ray::new([0.0, 4.0, 0.0], point(), 90.0);
        let entry = |(_, center): &(BodyId, Vector)| {
            let along = (center - ray.origin).dot(&ray.direction);
            along - (0.64 - (center - ray.origin - ray.direction * along).norm_squared()).sqrt()
        };
        let expected = balls.iter().map(entry).fold(f32::MAX, f32::min);
        let found = game.world.cast_ray(&ray).unwrap().map_or(f32::MAX, |hit| hit.distance);
        assert!((found - expected).abs() < 0.02, "{found} and {expected} in round {round}");
    }
}

#[test]
fn ticks_a_crowd_replays_and_looks_ahead_allocate_nothing() {
    let Game { mut world, hero, floor } = Game::new();
    world.set_velocity(floor, [0.0; 3], [0.0, 0.1, 0.0]).unwrap();
    let mut both = [Character::spawn(&mut world, Config::new(), [1.0, 0.0, 0.0]).unwrap(), hero];
    let mut crowd = Crowd::new(Meeting::Separate);
    let mut lap = || {
        for tick in 0..120u8 {
            let (sin, cos) = (f32::from(tick) * std::f32::consts::TAU / 60.0).sin_cos();
            let (input, from) =
                (Input::new().with_movement([cos, 0.0, sin]), both[1].snapshot(&world).unwrap());
            crowd.update(&mut world, &mut both).unwrap();
            both[0].update(&mut world, &Input::new(), DT).unwrap();
            both[1].update(&mut world, &input, DT).unwrap();
            world.step(DT).unwrap();
            both[1]
                .replay(&mut world, &from, 1, DT, |hero, solo, _| hero.update(solo, &input, DT).map(drop))
                .unwrap();
            assert!(
                both[1]
                    .look_ahead(&world, DT)
                    .unwrap()
                    .landing(&input.with_jump(true), 2.0)
                    .unwrap()
                    .is_some()
            );
        }
    };
    lap();
    assert_eq!(allocation_counter::measure(lap).count_total, 0);
}
