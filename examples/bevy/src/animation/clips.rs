//! The parts that clips play, and how a model's clips are cast for them.

use bevy::prelude::*;
use clap::ValueEnum;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Role {
    Idle,
    Walk,
    Run,
    Jump,
    Fall,
    Land,
    Dodge,
}

impl Role {
    pub const ALL: [Self; 7] =
        [Self::Idle, Self::Walk, Self::Run, Self::Jump, Self::Fall, Self::Land, Self::Dodge];

    /// What the name of its clip has in it, the best first.
    fn words(self) -> &'static [&'static str] {
        match self {
            Self::Idle => &["idle", "stand"],
            Self::Walk => &["walk"],
            Self::Run => &["run", "jog", "sprint"],
            Self::Jump => &["jumpstart", "jumpup", "jump"],
            Self::Fall => &["fall", "jumpidle", "jumploop"],
            Self::Land => &["land"],
            Self::Dodge => &["dodgeforward", "dodge", "roll", "attack", "punch"],
        }
    }

    /// The role whose clip is shown if this one has none.
    pub fn understudy(self) -> Option<Self> {
        match self {
            Self::Idle => None,
            Self::Run => Some(Self::Walk),
            Self::Fall => Some(Self::Jump),
            _ => Some(Self::Idle),
        }
    }

    /// Of the names that have its best word in them, the shortest: `Walking_A`, and not `Walking_Backwards`.
    pub fn pick<'a>(self, names: &[&'a str]) -> Option<&'a str> {
        let letters = |name: &str| name.to_lowercase().replace(|letter: char| !letter.is_alphabetic(), "");
        let with = |word| {
            names.iter().copied().filter(|name| letters(name).contains(word)).min_by_key(|name| name.len())
        };
        self.words().iter().copied().find_map(with)
    }
}

/// The clips of a model, for its child with the `AnimationPlayer` to play.
#[derive(Component, Clone)]
pub struct Clips {
    /// By role.
    pub handles: [Option<Handle<AnimationClip>>; Role::ALL.len()],
    /// The speeds at which the feet of the walk and of the run do not slide, in m/s.
    pub walk_speed: f32,
    pub run_speed: f32,
    /// How far a dodge goes, in metres, if not as far as its clip does.
    pub dodge_distance: Option<f32>,
}

#[test]
fn clips_are_found_by_their_names() {
    let names =
        ["Jump_Idle", "Jump_Land", "Jump_Start", "Walking_Backwards", "Walking_A", "rig|IDLE", "Roll"];
    let expected = ["rig|IDLE", "Walking_A", "", "Jump_Start", "Jump_Idle", "Jump_Land", "Roll"];
    assert_eq!(Role::ALL.map(|role| role.pick(&names).unwrap_or_default()), expected);
}
