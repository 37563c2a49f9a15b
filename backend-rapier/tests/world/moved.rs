//! Platforms that the game moves by writing a pose, which Rapier gives no velocity.

use super::*;

/// What the game writes to put a platform at a place.
#[derive(Clone, Copy, Debug)]
enum Way {
    ChildOfKinematic,
    ChildOfFixed,
    FixedBody,
    KinematicBody,
    NextPose,
    LoneCollider,
}

const WAYS: [Way; 6] = [
    Way::ChildOfKinematic,
    Way::ChildOfFixed,
    Way::FixedBody,
    Way::KinematicBody,
    Way::NextPose,
    Way::LoneCollider,
];

struct Deck(Way, ColliderHandle);

impl Deck {
    /// A deck whose top is at y = 0, with two riders that have come to rest.
    fn new(way: Way) -> (Game, Self) {
        let (mut game, shape) = (Game::default(), ColliderBuilder::cuboid(3.0, 0.25, 3.0));
        let body = match way {
            Way::LoneCollider => None,
            Way::ChildOfFixed | Way::FixedBody => Some(RigidBodyBuilder::fixed()),
            Way::KinematicBody => Some(RigidBodyBuilder::kinematic_velocity_based()),
            Way::ChildOfKinematic | Way::NextPose => Some(RigidBodyBuilder::kinematic_position_based()),
        };
        let body = body.map(|body| game.world.bodies.insert(body));
        let deck = Self(way, game.world.insert_collider(shape, body));
        game.spawn([0.0, 0.25, 1.0]);
        game.spawn([0.0, 0.25, -1.0]);
        game.run(30, Input::new());
        (game, deck)
    }

    fn put(&self, world: &mut PhysicsWorld, pose: Pose) {
        let collider = &mut world.colliders[self.1];
        match (self.0, collider.parent()) {
            (Way::ChildOfKinematic | Way::ChildOfFixed, _) => collider.set_position_wrt_parent(pose),
            (Way::NextPose, Some(body)) => world.bodies[body].set_next_kinematic_position(pose),
            (_, Some(body)) => world.bodies[body].set_position(pose, true),
            (_, None) => collider.set_position(pose),
        }
    }
}

#[test]
fn riders_keep_their_places_however_the_pose_is_written_and_whoever_steps() {
    for (way, lends_once) in WAYS.into_iter().flat_map(|way| [(way, true), (way, false)]) {
        let (mut game, deck) = Deck::new(way);
        let mut pose = Pose::IDENTITY;
        for tick in 1..=150 {
            // It stops after 1.5 s, and its pose is still written.
            let time = tick.min(90) as f32 * DT;
            pose = Pose::new(Vector::new(2.0, 1.5, 0.0) * time, Vector::Y * time);
            deck.put(&mut game.world, pose);
            if lends_once {
                game.update(Input::new());
                game.backend().step(DT).unwrap();
            } else {
                for hero in &mut game.heroes {
                    hero.update(&mut game.adapter.backend(&mut game.world), &Input::new(), DT).unwrap();
                }
                game.world.step();
            }
        }
        for (hero, z) in game.heroes.iter().zip([1.0, -1.0]) {
            let off = Vector::from(hero.feet()).distance(pose * Vector::new(0.0, 0.25, z));
            assert!(off < 0.01, "{way:?}, lent once: {lends_once}: {off} m from its place");
        }
    }
}

#[test]
fn a_jump_keeps_the_speed_of_a_deck_that_is_moved_once_a_frame() {
    for (way, rate) in WAYS.into_iter().flat_map(|way| [24.0, 45.0, 144.0].map(|rate| (way, rate))) {
        let ((mut game, deck), mut clock) = (Deck::new(way), surefoot_core::FixedStep::default());
        let mut x = 0.0;
        for time in (1..=(3.0 * rate) as u16).map(|frame| f32::from(frame) / rate) {
            x = 4.0 * time;
            deck.put(&mut game.world, Pose::from_translation(Vector::X * x));
            game.adapter.note_frame(&mut game.world, rate.recip()).unwrap();
            for _ in 0..clock.advance(rate.recip()).unwrap() {
                game.run(1, Input::new().with_jump((1.0..1.5).contains(&time)));
            }
        }
        let off = game.feet().x - x;
        assert!(
            off.abs() < 0.25 && game.heroes[0].is_grounded(),
            "{way:?} at {rate} fps: {off} m from its place"
        );
    }
}

#[test]
fn a_snap_carries_a_rider_but_does_not_throw_a_jump_and_a_teleport_leaves_it() {
    for way in WAYS {
        let (mut game, deck) = Deck::new(way);
        let jump = |game: &mut Game| {
            game.run(30, Input::new().with_jump(true));
            assert!(game.feet().y > 1.5);
            game.run(90, Input::new());
        };
        deck.put(&mut game.world, Pose::from_translation(Vector::X * 0.5));
        game.run(1, Input::new());
        jump(&mut game);
        assert_near(game.feet(), [0.5, 0.25, 1.0], 0.01);
        deck.put(&mut game.world, Pose::from_translation(Vector::X));
        jump(&mut game);
        assert_near(game.feet(), [1.0, 0.25, 1.0], 0.01);
        deck.put(&mut game.world, Pose::from_translation(Vector::X * 3.2));
        game.run(5, Input::new());
        assert_near(game.feet(), [1.0, 0.25, 1.0], 0.01);
    }
}

#[test]
fn a_jump_in_the_tick_of_a_high_snap_lands_on_the_lift() {
    for (way, height) in WAYS.into_iter().flat_map(|way| [0.5, 1.2, 1.5, 1.9].map(|height| (way, height))) {
        let (mut game, deck) = Deck::new(way);
        deck.put(&mut game.world, Pose::from_translation(Vector::Y * height));
        game.run(30, Input::new().with_jump(true));
        assert!(game.feet().y > height + 1.5, "{way:?}, {height} m: {:?}", game.feet());
        game.run(90, Input::new());
        assert_near(game.feet(), [0.0, height + 0.25, 1.0], 0.01);
    }
}
