//! The core's settings as types that Bevy can reflect. The core cannot derive that itself: it
//! would need one `bevy_reflect` for each release of Bevy.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use surefoot_core::*;

use super::components::*;
use super::smooth::Shown;
use super::teleport::Translation;
use super::watch::Watch;
use super::{CharacterInput, CharacterState};
use crate::ecs::{from_bevy, to_bevy};
use crate::engine::BodyParts;

/// A reflected type that stands for the core's `Core`.
trait Mirror<Core> {
    fn of(core: Core) -> Self;
    fn core(self) -> Core;
}

macro_rules! as_it_is {
    ($($type:ty),*) => {$(
        impl Mirror<$type> for $type {
            fn of(core: Self) -> Self {
                core
            }

            fn core(self) -> Self {
                self
            }
        }
    )*};
}

as_it_is!(f32, u8, bool);

impl<Core, T: Mirror<Core>> Mirror<Option<Core>> for Option<T> {
    fn of(core: Option<Core>) -> Self {
        core.map(T::of)
    }

    fn core(self) -> Option<Core> {
        self.map(T::core)
    }
}

impl Mirror<Vector> for Vec3 {
    fn of(core: Vector) -> Self {
        to_bevy(core)
    }

    fn core(self) -> Vector {
        from_bevy(self)
    }
}

/// Declares a struct that has the fields of the core's, with its defaults and conversions.
macro_rules! mirror {
    ({ $(#[$meta:meta])* $name:ident } $core:ident { $($(#[$doc:meta])* $field:ident: $type:ident $(<$inner:ident>)?,)* }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Reflect)]
        $(#[$meta])*
        #[doc = concat!("\n\nIt converts to and from [`", stringify!($core), "`], which documents the fields.")]
        #[non_exhaustive]
        pub struct $name {
            $(#[doc = concat!("See [`", stringify!($core), "::", stringify!($field), "`].")] pub $field: mirrored::$type $(<mirrored::$inner>)?,)*
        }

        impl Mirror<$core> for $name {
            fn of(core: $core) -> Self {
                Self { $($field: Mirror::of(core.$field)),* }
            }

            fn core(self) -> $core {
                let mut core = $core::default();
                $(core.$field = self.$field.core();)*
                core
            }
        }

        impl From<$core> for $name {
            fn from(core: $core) -> Self {
                Self::of(core)
            }
        }

        impl From<$name> for $core {
            fn from(settings: $name) -> Self {
                settings.core()
            }
        }

        impl Default for $name {
            fn default() -> Self {
                $core::default().into()
            }
        }
    };
}

/// Mirrors each group of settings, whose fields the core's macro of the given name lists.
macro_rules! mirror_all {
    ($($(#[$meta:meta])* $name:ident: $core:ident in $list:ident;)*) => {
        $(surefoot_core::$list!(mirror { $(#[$meta])* $name });)*

        /// What stands for each type that a setting can have.
        mod mirrored {
            pub use std::option::Option;
            pub use std::primitive::{bool, f32, u8};

            pub use bevy::math::Vec3 as Vector;

            #[allow(unused_imports, reason = "the outermost group is no field")]
            pub use super::{$($name as $core),*};
            pub use super::{CapsuleSettings as CapsuleSize, JumpStrengthSetting as JumpStrength, MomentumSetting as Momentum};
        }
    };
}

mirror_all! {
    /// Makes an entity a character, with these settings. Change them at any time.
    ///
    /// The entity's `Transform` is the centre of the capsule, and must not be scaled. Write it to
    /// teleport; turn it to face. The body, the collider and the other `Character…` components
    /// are added for you.
    #[derive(Component, Serialize, Deserialize)]
    #[component(on_remove = super::prepare::on_removed)]
    #[reflect(Component, Default)]
    #[require(Transform, CharacterInput, CharacterState, CharacterGround, CharacterPose, Shown, Translation, Watch, BodyParts)]
    #[serde(from = "Config", into = "Config")]
    CharacterController: Config in config_fields;
    /// The settings of a jump.
    JumpSettings: JumpConfig in jump_config_fields;
    /// How a character gathers and loses speed.
    FeelSettings: FeelConfig in feel_config_fields;
    /// What moving ground does to a character.
    PlatformSettings: PlatformConfig in platform_config_fields;
    /// Sprinting.
    SprintSettings: SprintConfig in sprint_config_fields;
    /// Dashing.
    DashSettings: DashConfig in dash_config_fields;
    /// Crouching.
    CrouchSettings: CrouchConfig in crouch_config_fields;
    /// Sliding down walls and jumping off them.
    WallSettings: WallConfig in wall_config_fields;
    /// Climbing onto ledges.
    MantleSettings: MantleConfig in mantle_config_fields;
    /// Climbing ladders.
    LadderSettings: LadderConfig in ladder_config_fields;
    /// Swimming.
    SwimSettings: SwimConfig in swim_config_fields;
    /// Ice, conveyors and one-way platforms.
    SurfaceSettings: SurfaceConfig in surface_config_fields;
    /// Keeping from walking off ledges.
    LedgeGuardSettings: LedgeGuardConfig in ledge_guard_config_fields;
    /// Flying, and noclip.
    FlySettings: FlyConfig in fly_config_fields;
    /// Sliding from a sprint.
    SlideSettings: SlideConfig in slide_config_fields;
    /// Hanging from ledges.
    HangSettings: HangConfig in hang_config_fields;
    /// Running along walls.
    WallRunSettings: WallRunConfig in wall_run_config_fields;
    /// Quake's friction and strafing.
    QuakeSettings: QuakeConfig in quake_config_fields;
    /// A trunk that turns with the facing.
    LongBodySettings: LongBodyConfig in long_body_config_fields;
    /// The neck and head of a long body.
    NeckSettings: NeckConfig in neck_config_fields;
    /// Lying down and crawling.
    ProneSettings: ProneConfig in prone_config_fields;
    /// Free climbing.
    ClimbSettings: ClimbConfig in climb_config_fields;
    /// Sliding down what is too steep.
    SlopeSlideSettings: SlopeSlideConfig in slope_slide_config_fields;
}

/// The size of a character: see [`CapsuleSize`].
#[derive(Clone, Copy, Debug, PartialEq, Reflect)]
pub struct CapsuleSettings {
    /// In metres.
    pub radius: f32,
    /// From the feet to the top of the head, in metres.
    pub total_height: f32,
}

impl Mirror<CapsuleSize> for CapsuleSettings {
    fn of(core: CapsuleSize) -> Self {
        Self { radius: core.radius(), total_height: core.total_height() }
    }

    fn core(self) -> CapsuleSize {
        CapsuleSize::from_total_height(self.radius, self.total_height)
    }
}

/// Declares enums that have the variants of the core's, with their conversions.
macro_rules! mirror_enum {
    ($($name:ident: $core:ident { $($variant:ident $(($value:ident))?),* })*) => {$(
        #[doc = concat!("See [`", stringify!($core), "`].")]
        #[derive(Clone, Copy, Debug, PartialEq, Reflect)]
        pub enum $name {
            $(#[doc = concat!("See [`", stringify!($core), "::", stringify!($variant), "`].")] $variant $(($value))?,)*
        }

        impl Mirror<$core> for $name {
            fn of(core: $core) -> Self {
                match core {
                    $($core::$variant $(($value))? => Self::$variant $(($value))?,)*
                }
            }

            fn core(self) -> $core {
                match self {
                    $(Self::$variant $(($value))? => $core::$variant $(($value))?,)*
                }
            }
        }
    )*};
}

mirror_enum! {
    JumpStrengthSetting: JumpStrength { Speed(f32), Height(f32) }
    MomentumSetting: Momentum { All, NotDownward, Horizontal, Nothing }
}
