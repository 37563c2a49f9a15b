//! What the server and the client have in common. This is the part to copy into a game.

use bevy::ecs::entity::MapEntities;
use bevy::prelude::*;
use lightyear::avian3d::plugin::LightyearAvianPlugin;
use lightyear::prelude::input::native::{ActionState, InputPlugin};
use lightyear::prelude::*;
use serde::{Deserialize, Serialize};
use surefoot::avian::CompactCharacterState;
use surefoot::avian3d::prelude::*;
use surefoot::prelude::*;

/// What a player sends for a tick. `CharacterInput` would do too, and is larger.
#[derive(Clone, Copy, Debug, Default, PartialEq, Reflect, MapEntities, Serialize, Deserialize)]
pub struct Pad {
    pub stick: [i8; 2],
    pub jump: bool,
}

/// Tells a client to make this entity a character.
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hero;

pub fn hero() -> CharacterController {
    Config::platformer().into()
}

/// Add it after lightyear's own plugins.
pub fn plugin(app: &mut App) {
    // lightyear takes `Position` as the truth, and smooths it into `Transform` itself.
    let physics = PhysicsPlugins::default()
        .build()
        .disable::<PhysicsTransformPlugin>()
        .disable::<PhysicsInterpolationPlugin>();
    app.add_plugins((InputPlugin::<Pad>::default(), LightyearAvianPlugin::default(), physics))
        .add_plugins(CharacterPlugin::default().without_smoothing())
        .add_systems(Startup, build_level)
        .add_systems(FixedUpdate, steer);
    app.component::<Hero>().replicate_once();
    app.component::<CharacterState>()
        .replicate_as::<CompactCharacterState>()
        .predict()
        .with_rollback_condition(|confirmed, predicted| !confirmed.matches(predicted, 0.01));
}

/// A floor, and a flight of ten steps up to a landing and down again.
fn build_level(mut commands: Commands) {
    commands.spawn((
        RigidBody::Static,
        Collider::cuboid(200.0, 1.0, 200.0),
        Position::from_xyz(0.0, -0.5, 0.0),
    ));
    for step in (1..=10u8).map(f32::from) {
        let slab = Collider::cuboid(9.0 - 0.7 * step, 0.36 * step, 40.0);
        commands.spawn((RigidBody::Static, slab, Position::from_xyz(8.0, 0.0, 0.0)));
    }
}

fn steer(mut heroes: Query<(&ActionState<Pad>, &mut CharacterInput)>) {
    for (ActionState(Pad { stick: [x, z], jump }), mut input) in &mut heroes {
        (input.movement, input.jump) = (Vec3::new((*x).into(), 0.0, (*z).into()) / 100.0, *jump);
    }
}
