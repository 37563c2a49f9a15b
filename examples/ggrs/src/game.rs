//! A walled yard with stairs, a low roof, a ferry and a carousel, and two players who press buttons at random.

use std::collections::BTreeMap;

use bevy::prelude::*;
use bevy_ggrs::prelude::*;
use bevy_ggrs::{LocalInputs, LocalPlayers, RollbackFrameCount};
use serde::{Deserialize, Serialize};
use surefoot::avian3d::prelude::*;
use surefoot::prelude::*;

use crate::Args;

pub const PLAYERS: usize = 2;

pub type Peers = GgrsConfig<Pad>;

/// What a player sends for a frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pad {
    stick: [i8; 2],
    jump: bool,
    dash: bool,
    crouch: bool,
    boost: bool,
}

/// A move of the game's own: half as fast again, for as long as a tank lasts that refills slowly.
#[derive(Clone, Debug, PartialEq)]
pub struct Boost;

impl CharacterMove for Boost {
    /// The seconds of it that are used up.
    type State = f32;
    type Input = bool;
    /// The tank has run dry.
    type Event = ();

    fn update(
        &self,
        now: &Situation,
        data: &mut MoveData<Self>,
        modifiers: &mut Modifiers,
    ) -> surefoot::Result<()> {
        if !data.input {
            data.state = (data.state - now.dt / 2.0).max(0.0);
        } else if data.state < 0.5 {
            (data.state, modifiers.speed) = (data.state + now.dt, modifiers.speed * 1.5);
            if data.state >= 0.5 {
                data.emit(());
            }
        }
        Ok(())
    }
}

#[derive(Component)]
struct Player(usize);

/// Moves by its velocity.
#[derive(Component)]
struct Ferry;

/// Moves by its pose. That is its `Position` and its `Rotation`: after a rollback, they win over its `Transform`.
#[derive(Component)]
struct Carousel;

/// A score. It is rolled back, and so it counts every event, repeats too.
#[derive(Resource, Clone, Copy, Default)]
pub struct Jumps(u32);

/// What would be sounds. They cannot be taken back, and so they leave out repeats.
#[derive(Resource, Clone, Debug, Default)]
pub struct Heard {
    pub news: BTreeMap<String, u32>,
    pub repeats: u32,
    pub jumps_in_the_game: u32,
}

impl Heard {
    fn hear(&mut self, news: impl Into<String>, is_repeat: bool) {
        *if is_repeat { &mut self.repeats } else { self.news.entry(news.into()).or_default() } += 1;
    }
}

pub fn plugin(app: &mut App) {
    // A body that falls asleep loses components that no rollback gives back.
    let physics = PhysicsPlugins::new(GgrsSchedule).build().disable::<IslandSleepingPlugin>();
    app.add_plugins((physics, CharacterPlugin::new(GgrsSchedule), CharacterMovesPlugin::<Boost>::default()))
        .init_resource::<Heard>()
        .init_resource::<Jumps>()
        .add_systems(Startup, (build_yard, step_once).chain())
        .add_systems(ReadInputs, press_buttons)
        .add_systems(GgrsSchedule, (steer, move_platforms).chain().before(PhysicsSystems::First))
        .add_systems(Last, |jumps: Res<Jumps>, mut heard: ResMut<Heard>| heard.jumps_in_the_game = jumps.0)
        .add_observer(hear_event)
        .add_observer(hear_touch)
        .add_observer(|on: On<CharacterMovesEvent<Boost>>, mut heard: ResMut<Heard>| {
            heard.hear("Boost", on.is_repeat)
        });
}

fn build_yard(mut commands: Commands, args: Res<Args>) {
    let block = |body, [x, y, z]: [f32; 3], at: [f32; 3]| {
        (body, Collider::cuboid(x, y, z), Transform::from_translation(at.into()), Rollback)
    };
    commands.spawn(block(RigidBody::Static, [20.0, 1.0, 20.0], [0.0, -0.5, 0.0]));
    commands.spawn(block(RigidBody::Static, [3.0, 0.3, 3.0], [-6.0, 1.6, 6.0]));
    for side in [-8.0, 8.0] {
        commands.spawn(block(RigidBody::Static, [1.0, 40.0, 17.0], [side, 0.0, 0.0]));
        commands.spawn(block(RigidBody::Static, [17.0, 40.0, 1.0], [0.0, 0.0, side]));
    }
    for step in [1.0, 2.0, 3.0, 4.0, 5.0] {
        commands.spawn(block(RigidBody::Static, [0.6, 0.4 * step, 4.0], [4.5 + 0.6 * step, 0.0, 5.5]));
    }
    commands.spawn((
        block(RigidBody::Kinematic, [4.0, 0.4, 3.0], [0.0, 0.1, -5.0]),
        Ferry,
        Name::new("on the ferry"),
    ));
    let carousel = (Carousel, PlatformState::default(), Name::new("on the carousel"));
    commands.spawn((block(RigidBody::Kinematic, [4.0, 0.4, 4.0], [0.0, 0.1, 0.0]), carousel));
    for player in 0..PLAYERS {
        let place = Transform::from_xyz(2.0 * player as f32 - 1.0, 1.3, 0.0);
        let settings = CharacterController::from(Config::platformer().with_every_move());
        commands.spawn((settings, CharacterMoves::new(Boost), place, Player(player), Rollback));
    }
    for index in (0..8).filter(|_| args.props) {
        let shape = if index % 3 == 0 { Collider::sphere(0.35) } else { Collider::cuboid(0.7, 0.7, 0.7) };
        let place = Transform::from_xyz(2.0 * (index % 4) as f32 - 4.0, 0.4 + 0.8 * (index / 4) as f32, 3.5);
        commands.spawn((RigidBody::Dynamic, shape, Mass(10.0), place, Name::new("at a prop"), Rollback));
    }
}

/// Avian and the plugin set new bodies up in their first step. That must come before the first frame is saved.
fn step_once(world: &mut World) {
    world.resource_mut::<Time<Physics>>().advance_by(crate::headless::TICK);
    world.run_schedule(PhysicsSchedule);
}

/// Each player holds a random input for a third of a second.
fn press_buttons(
    mut commands: Commands,
    players: Res<LocalPlayers>,
    frame: Res<RollbackFrameCount>,
    args: Res<Args>,
) {
    let pad = |player: usize| {
        let mut random =
            fastrand::Rng::with_seed(args.seed << 32 ^ (frame.0 as u64 / 20) << 1 ^ player as u64);
        let [jump, dash, crouch, boost] = [0.3, 0.15, 0.2, 0.5].map(|chance| random.f32() < chance);
        Pad { stick: [random.i8(..), random.i8(..)], jump, dash, crouch, boost }
    };
    commands.insert_resource(LocalInputs::<Peers>(
        players.0.iter().map(|&player| (player, pad(player))).collect(),
    ));
}

fn steer(
    mut players: Query<(&Player, &mut CharacterInput, &mut CharacterMoves<Boost>)>,
    pads: Res<PlayerInputs<Peers>>,
) {
    for (player, mut input, mut moves) in &mut players {
        let (Pad { stick: [x, z], jump, dash, crouch, boost }, _) = pads[player.0];
        input.movement = Vec3::new(x.into(), 0.0, z.into()) / 100.0;
        (input.jump, input.dash, input.crouch, moves.input) = (jump, dash, crouch, boost);
    }
}

fn move_platforms(
    mut ferry: Single<&mut LinearVelocity, With<Ferry>>,
    mut carousel: Single<&mut Rotation, With<Carousel>>,
    frame: Res<RollbackFrameCount>,
) {
    let time = frame.0 as f32 / 60.0;
    ferry.x = 3.0 * ops::cos(time);
    carousel.0 = Quat::from_rotation_y(0.8 * time);
}

fn hear_event(on: On<CharacterEvent>, mut heard: ResMut<Heard>, mut jumps: ResMut<Jumps>) {
    match on.kind {
        surefoot::Event::Jumped => {
            jumps.0 += 1;
            heard.hear("Jumped", on.is_repeat);
        }
        surefoot::Event::ModeBegan(mode) => heard.hear(format!("{mode:?}"), on.is_repeat),
        _ => {}
    }
}

fn hear_touch(on: On<CharacterTouchEvent>, names: Query<&Name>, mut heard: ResMut<Heard>) {
    if let Some(name) = on.began().and_then(|touched| names.get(touched).ok()) {
        heard.hear(name.as_str(), on.is_repeat);
    }
}
