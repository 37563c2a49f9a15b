//! What a game asks of a character.

use bevy::ecs::entity::MapEntities;
use bevy::prelude::*;
use bevy::reflect::reflect_remote;
use serde::{Deserialize, Serialize};
use surefoot_core::{Input, RootMotion, Water};

use crate::ecs::{from_bevy, to_bevy};

/// What a character is asked to do. It holds until you change it. Write it in any schedule: a
/// press that lasts one frame reaches exactly one tick.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Reflect, MapEntities, Serialize, Deserialize)]
#[reflect(Component, Default)]
#[serde(from = "Input", into = "Input")]
#[non_exhaustive]
pub struct CharacterInput {
    /// Where to go, in world axes. Length 1 is full speed, and more is clamped.
    pub movement: Vec3,
    /// See [`Input::jump`].
    pub jump: bool,
    /// See [`Input::sprint`].
    pub sprint: bool,
    /// See [`Input::dash`].
    pub dash: bool,
    /// See [`Input::crouch`].
    pub crouch: bool,
    /// See [`Input::drop_down`].
    pub drop_down: bool,
    /// See [`Input::action`].
    pub action: bool,
    /// See [`Input::up`].
    pub up: Option<Vec3>,
    /// See [`Input::gravity`].
    pub gravity: Option<Vec3>,
    /// See [`Input::look`].
    pub look: Option<Vec3>,
    /// See [`Input::vertical`].
    pub vertical: f32,
    /// See [`Input::fly`].
    pub fly: bool,
    /// See [`Input::noclip`].
    pub noclip: bool,
    /// See [`Input::destination`].
    pub destination: Option<Vec3>,
    /// See [`Input::root_motion`]. Written in a fixed schedule, it is that of each tick until you change it. Written in any other,
    /// it is that of each frame, and the ticks share it out.
    #[reflect(remote = ReflectedRootMotion)]
    pub root_motion: Option<RootMotion>,
    /// See [`Input::prone`].
    pub prone: bool,
    /// See [`Input::climb`].
    pub climb: bool,
    /// See [`Input::water`].
    #[reflect(remote = ReflectedWater)]
    pub water: Option<Water>,
}

#[reflect_remote(Option<Water>)]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[reflect(opaque, Clone, Debug, PartialEq, Serialize, Deserialize)]
struct ReflectedWater;

#[reflect_remote(Option<RootMotion>)]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[reflect(opaque, Clone, Debug, PartialEq, Serialize, Deserialize)]
struct ReflectedRootMotion;

/// Converts between the two inputs: the fields that are the same in both, and the optional vectors.
macro_rules! convert {
    ($($same:ident)*; $($vector:ident)*) => {
        impl From<Input> for CharacterInput {
            fn from(input: Input) -> Self {
                Self { movement: to_bevy(input.movement), $($same: input.$same,)* $($vector: input.$vector.map(to_bevy),)* }
            }
        }

        impl From<CharacterInput> for Input {
            fn from(held: CharacterInput) -> Self {
                let mut input = Self::new().with_movement(from_bevy(held.movement));
                $(input.$same = held.$same;)*
                $(input.$vector = held.$vector.map(from_bevy);)*
                input
            }
        }
    };
}

convert!(jump sprint dash crouch drop_down action vertical fly noclip root_motion prone climb water; up gravity look destination);
