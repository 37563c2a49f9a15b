//! The core's settings as types that Bevy can reflect. The core cannot derive that itself: it
//! would need one `bevy_reflect` for each release of Bevy.

use avian3d::prelude::*;
use bevy::prelude::*;
use surefoot_core::{Capsule, Config, JumpConfig, JumpStrength, Vector};

use super::components::*;
use super::smooth::Shown;
use crate::adapter::{from_bevy, to_bevy};

/// A reflected type that stands for the core's `Core`.
trait Mirror<Core> {
    fn of(core: Core) -> Self;
    fn core(self) -> Core;
}

impl<T> Mirror<T> for T {
    fn of(core: T) -> Self {
        core
    }

    fn core(self) -> T {
        self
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

/// Declares structs that have the fields of the core's, with their defaults and conversions.
macro_rules! mirror {
    ($($(#[$meta:meta])* $name:ident: $core:ident { $($field:ident: $type:ty),* $(,)? })*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Reflect)]
        $(#[$meta])*
        #[doc = concat!("\n\nIt converts to and from [`", stringify!($core), "`], which documents the fields.")]
        #[non_exhaustive]
        pub struct $name {
            $(#[doc = concat!("See [`", stringify!($core), "::", stringify!($field), "`].")] pub $field: $type,)*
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
    )*};
}

mirror! {
    /// Makes an entity a character, with these settings. Change them at any time.
    ///
    /// The entity's `Transform` is the centre of the capsule, and must not be scaled. Write it to
    /// teleport; turn it to face. The body, the collider and the other `Character…` components
    /// are added for you.
    #[derive(Component)]
    #[reflect(Component, Default)]
    #[require(Transform, CharacterInput, CharacterState, CharacterGround, CharacterPose, Shown, NoTranslationEasing)]
    #[require(RigidBody::Dynamic, Mass(Config::default().mass), GravityScale(0.0), LockedAxes::ROTATION_LOCKED)]
    CharacterController: Config {
        capsule: CapsuleSettings,
        mass: f32,
        up: Vec3,
        speed: f32,
        max_slope_degrees: f32,
        step_height: Option<f32>,
        ground_margin: Option<f32>,
        push_force: Option<f32>,
        shove_braking: f32,
        shove_drag: f32,
        jump: JumpSettings,
        eye_height: Option<f32>,
        eye_smoothing: f32,
    }

    /// The settings of a jump.
    JumpSettings: JumpConfig { strength: JumpStrengthSetting, coyote_time: f32, buffer_time: f32, repeat: bool }
}

/// The size of a character: see [`Capsule`].
#[derive(Clone, Copy, Debug, PartialEq, Reflect)]
pub struct CapsuleSettings {
    /// In metres.
    pub radius: f32,
    /// From the feet to the top of the head, in metres.
    pub total_height: f32,
}

impl Mirror<Capsule> for CapsuleSettings {
    fn of(core: Capsule) -> Self {
        Self { radius: core.radius(), total_height: core.total_height() }
    }

    fn core(self) -> Capsule {
        Capsule::from_total_height(self.radius, self.total_height)
    }
}

/// How strong a jump is: see [`JumpStrength`].
#[derive(Clone, Copy, Debug, PartialEq, Reflect)]
pub enum JumpStrengthSetting {
    /// The take-off speed in m/s.
    Speed(f32),
    /// The height in metres.
    Height(f32),
}

impl Mirror<JumpStrength> for JumpStrengthSetting {
    fn of(core: JumpStrength) -> Self {
        match core {
            JumpStrength::Speed(speed) => Self::Speed(speed),
            JumpStrength::Height(height) => Self::Height(height),
        }
    }

    fn core(self) -> JumpStrength {
        match self {
            Self::Speed(speed) => JumpStrength::Speed(speed),
            Self::Height(height) => JumpStrength::Height(height),
        }
    }
}
