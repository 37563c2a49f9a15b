//! Components that are written back, as netcode libraries do it.

use bevy::ecs::entity::{EntityHashMap, MapEntities};
use serde::Serialize;
use serde::de::DeserializeOwned;
use surefoot_core::{BodyId, CharacterMove, ColliderId, FlyConfig, Input, RootMotion};

use super::*;

/// A runner with every move on a deck that turns and slides, which ends at a stair and a low roof.
fn playground() -> Game {
    let mut game = Game::new();
    let config = Config::platformer().with_every_move().with_fly(FlyConfig::new());
    game.insert((CharacterController::from(config), Transform::from_xyz(0.0, 1.3, 0.0)));
    game.spawn((STATIC, cuboid(2.0, 0.5, 30.0), Transform::from_xyz(7.0, 0.0, 0.0)));
    game.spawn((STATIC, cuboid(3.0, 0.2, 30.0), Transform::from_xyz(-7.0, 1.6, 0.0)));
    game.floor = game.spawn((BY_POSE, cuboid(8.0, 0.6, 8.0), Transform::default(), PlatformState::default()));
    game.run(1);
    game
}

fn play(game: &mut Game, ticks: std::ops::Range<u32>) {
    for tick in ticks {
        let (time, beat) = (tick as f32 * DT, tick % 200);
        let deck = Transform::from_xyz(time.sin(), 0.0, 0.0).with_rotation(Quat::from_rotation_y(0.4 * time));
        let mut input = CharacterInput::default();
        input.movement = Vec3::new((0.7 * time).cos(), 0.0, 0.5 * (2.0 * time).sin());
        (input.jump, input.dash) = ((20..40).contains(&beat), beat == 50);
        (input.crouch, input.noclip) = ((120..160).contains(&beat), (180..190).contains(&beat));
        game.entity(game.floor).insert(deck);
        game.insert(input);
        if beat == 100 {
            game.edit::<CharacterState>().knockback(Vec3::new(0.0, 2.0, 3.0)).unwrap();
        }
        game.run(1);
    }
}

type Saved = ((CharacterState, Motion), (PlatformState, Motion));

fn save(game: &Game) -> Saved {
    let world = game.app.world();
    let deck = (world.get::<PlatformState>(game.floor).unwrap().clone(), motion_of(world, game.floor));
    ((game.get::<CharacterState>().clone(), motion_of(world, game.hero)), deck)
}

fn load(game: &mut Game, (hero, deck): Saved) {
    game.insert(hero);
    game.entity(game.floor).insert(deck);
}

fn through_bytes<T: Serialize + DeserializeOwned>(value: &T) -> T {
    postcard::from_bytes(&postcard::to_stdvec(value).unwrap()).unwrap()
}

fn through_json<T: Serialize + DeserializeOwned>(value: &T) -> T {
    serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap()
}

/// The furthest that a replay of 7 ticks ends from the first playing, when each state is written back through `send`.
fn worst_replay(send: fn(&CharacterState) -> CharacterState) -> f32 {
    let mut game = playground();
    let error = |start: u32| {
        let ((state, motion), (deck, decks_motion)) = save(&game);
        play(&mut game, start..start + 7);
        let (end, state_at_end) = (game.position(), game.get::<CharacterState>().clone());
        load(&mut game, ((send(&state), motion), (through_bytes(&deck), decks_motion)));
        play(&mut game, start..start + 7);
        assert!(game.get::<CharacterState>().matches(&state_at_end, 0.01), "from tick {start}");
        game.position().distance(end)
    };
    (0..1400).step_by(7).map(error).fold(0.0, f32::max)
}

#[test]
fn writing_the_components_back_is_a_restore() {
    let compact = |state: &CharacterState| through_bytes(&CompactCharacterState(state.clone())).0;
    let worst = [CharacterState::clone, through_bytes, through_json, compact].map(worst_replay);
    assert!(worst.iter().all(|&error| error < 1e-3), "{worst:?}");
}

#[test]
fn a_state_goes_on_in_another_world() {
    for start in [30, 55, 130, 185] {
        let (mut server, mut client) = (playground(), playground());
        let settings = *client.get::<CharacterController>();
        client.entity(client.hero).despawn();
        client.hero = client.spawn(settings);
        play(&mut server, 0..start);
        let ((state, motion), deck) = save(&server);
        load(&mut client, ((through_bytes(&state), motion), deck));
        play(&mut server, start..start + 30);
        play(&mut client, start..start + 30);
        assert!(client.position().distance(server.position()) < 1e-3, "from tick {start}");
        assert_eq!(client.get::<CharacterState>().ticks(), server.get::<CharacterState>().ticks());
    }
}

#[test]
fn a_platform_that_is_rewound_carries_nobody_back() {
    let mut game = Game::new();
    game.entity(game.floor).insert((BY_VELOCITY, velocity(Vec3::X * 3.0)));
    game.run(10);
    let saved = (game.get::<CharacterState>().clone(), motion_of(game.app.world(), game.hero));
    let deck = motion_of(game.app.world(), game.floor);
    game.run(8);
    let end = game.position();
    game.insert(saved);
    game.entity(game.floor).insert(deck);
    game.run(8);
    assert!(game.position().distance(end) < 1e-4, "{} is not {end}", game.position());
}

#[test]
fn a_state_from_before_or_after_a_ragdoll_brings_its_body_along() {
    let mut game = Game::new();
    game.walk(Vec3::X, 8);
    let standing = (game.get::<CharacterState>().clone(), motion_of(game.app.world(), game.hero));
    game.insert(CharacterRagdoll);
    game.run(1);
    game.insert(spin(Vec3::Z * 3.0));
    game.run(200);
    game.entity(game.hero).remove::<CharacterRagdoll>().insert(standing);
    game.run(56);
    game.assert_feet([5.0, 0.0, 0.0]);
}

#[test]
fn a_blow_in_the_first_tick_of_a_replay_spins_the_ragdoll_again() {
    let mut game = Game::new();
    game.run(8);
    let standing = (game.get::<CharacterState>().clone(), motion_of(game.app.world(), game.hero));
    let tilts = [(); 2].map(|()| {
        game.insert(standing.clone());
        game.insert((CharacterRagdoll, spin(Vec3::Z * 5.0)));
        game.run(10);
        (pose_of(game.app.world(), game.hero).rotation * Vec3::Y).y
    });
    assert!(tilts[0] < 0.9 && (tilts[0] - tilts[1]).abs() < 0.01, "{tilts:?}");
}

#[derive(Resource, Default)]
struct Heard(Vec<(String, bool)>);

#[test]
fn what_a_replayed_tick_has_told_before_is_a_repeat() {
    let mut game = Game::with(|app| {
        app.init_resource::<Heard>()
            .add_observer(|on: On<CharacterEvent>, mut heard: ResMut<Heard>| {
                heard.0.push((format!("{:?}", on.kind), on.is_repeat))
            })
            .add_observer(|on: On<CharacterTouchEvent>, mut heard: ResMut<Heard>| {
                heard.0.push((if on.began().is_some() { "Began" } else { "Ended" }.into(), on.is_repeat));
            });
    });
    game.run(4);
    let (state, motion) = (game.get::<CharacterState>().clone(), motion_of(game.app.world(), game.hero));
    let mut jump_after = |ticks: usize| {
        game.insert((through_bytes(&CompactCharacterState(state.clone())).0, motion));
        game.app.insert_resource(Heard::default());
        for tick in 0..10 {
            game.edit::<CharacterInput>().jump = tick == ticks;
            game.run(1);
        }
        let heard = game.app.world_mut().remove_resource::<Heard>().unwrap().0;
        [false, true].map(|wanted| {
            heard.iter().filter(|told| told.1 == wanted).map(|told| &*told.0).collect::<Vec<_>>().join(" ")
        })
    };
    assert_eq!(jump_after(2), ["Began Jumped LeftGround Ended", ""]);
    assert_eq!(jump_after(2), ["", "Began Jumped LeftGround Ended"]);
    assert_eq!(jump_after(1), ["Jumped LeftGround Ended", "Began"]);
}

/// Remembers a body.
#[derive(Clone, Debug, PartialEq, Reflect, Serialize, serde::Deserialize)]
struct Tether(f32);

impl CharacterMove for Tether {
    type State = u64;
    type Input = bool;
    type Event = ();

    fn map_ids(
        &self,
        state: &mut u64,
        body: &mut dyn FnMut(BodyId) -> BodyId,
        _: &mut dyn FnMut(ColliderId) -> ColliderId,
    ) {
        *state = body(BodyId(*state)).0;
    }
}

#[test]
fn entities_are_mapped() {
    let mut game = Game::new();
    game.run(2);
    let (old, new) = (game.floor, game.spawn(()));
    let mut map = EntityHashMap::from_iter([(old, new)]);
    let (mut state, mut moves) = (game.get::<CharacterState>().clone(), CharacterMoves::new(Tether(1.0)));
    let mut ignores = CharacterIgnores { bodies: vec![old], colliders: vec![old] };
    moves.state = body_id(old).0;
    Component::map_entities(&mut state, &mut map);
    Component::map_entities(&mut moves, &mut map);
    MapEntities::map_entities(&mut ignores, &mut map);
    let ground = state.character().unwrap().ground().contact.unwrap();
    assert_eq!(
        (ground.surface.body, state.contacts()[0].collider),
        (Some(body_id(new)), Some(collider_id(new)))
    );
    assert_eq!((moves.state, ignores.bodies[0], ignores.colliders[0]), (body_id(new).0, new, new));
}

#[test]
fn each_component_is_cloned_compared_reflected_and_serialised() {
    fn check<
        C: Component + Clone + PartialEq + std::fmt::Debug + FromReflect + Serialize + DeserializeOwned,
    >(
        value: &C,
    ) {
        let reflected = C::from_reflect(&*value.reflect_clone().unwrap());
        assert_eq!(
            [reflected.unwrap(), through_bytes(value), through_json(value)],
            [(); 3].map(|()| value.clone())
        );
    }
    let mut game = playground();
    play(&mut game, 0..130);
    let ((state, _), (deck, _)) = save(&game);
    let mut input = Input::new().with_movement([0.0, 0.0, 1.0]);
    input.root_motion = Some(RootMotion::new([0.1, 0.0, 0.0]));
    check(&state);
    check(&deck);
    check(game.get::<CharacterController>());
    check(&CharacterInput::from(input));
    check(&CharacterMoves::new(Tether(2.0)));
    check(&CharacterIgnores { bodies: vec![game.floor], colliders: vec![game.hero] });
    check(&CharacterPlane(Vec3::Z));
    check(&CharacterDisabled);
    check(&CharacterRagdoll);
    play(&mut game, 130..131);
    assert_ne!(game.get::<CharacterState>(), &state);
}

#[test]
fn a_spoilt_state_is_refused_by_name() {
    let mut game = Game::new();
    game.run(2);
    let text = serde_json::to_string(game.get::<CharacterState>())
        .unwrap()
        .replace(r#""air_time":0.0"#, r#""air_time":1e30"#);
    let error = serde_json::from_str::<CharacterState>(&text).unwrap_err().to_string();
    assert!(error.contains("air_time"), "{error}");
}

#[test]
fn without_smoothing_the_pose_follows_the_transform() {
    let nudge = |mut hero: Single<&mut Transform, With<CharacterInput>>| hero.translation.z += 0.1;
    let plugins = (physics(), CharacterPlugin::default().without_smoothing());
    let mut game = Game::with_plugins(plugins, |app| _ = app.add_systems(Update, nudge));
    game.set_frame_time(DT * 0.4);
    for _ in 0..20 {
        game.walk(Vec3::X, 1);
        let shown = game.get::<Transform>().translation;
        assert!(game.get::<CharacterPose>().center.distance(shown) < 1e-5 && shown.x == game.position().x);
    }
}
