//! The core's settings as types that Bevy can reflect. The core cannot derive that itself: it
//! would need one `bevy_reflect` for each release of Bevy.

use avian3d::prelude::*;
use bevy::prelude::*;
use surefoot_core::*;

use super::CharacterInput;
use super::components::*;
use super::smooth::Shown;
use crate::adapter::{from_bevy, to_bevy};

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
    #[component(on_remove = super::prepare::on_removed)]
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
        clearance: Option<f32>,
        sweep_interval: f32,
        push_force: Option<f32>,
        shove_braking: f32,
        shove_drag: f32,
        eye_height: Option<f32>,
        eye_smoothing: f32,
        turn_rate_degrees: f32,
        jump: JumpSettings,
        feel: FeelSettings,
        platforms: PlatformSettings,
        sprint: Option<SprintSettings>,
        dash: Option<DashSettings>,
        crouch: Option<CrouchSettings>,
        wall: Option<WallSettings>,
        mantle: Option<MantleSettings>,
        ladder: Option<LadderSettings>,
        swim: Option<SwimSettings>,
        surfaces: Option<SurfaceSettings>,
        snap_distance: Option<f32>,
        crest_speed: Option<f32>,
        flat_foot: bool,
        ledge_guard: Option<LedgeGuardSettings>,
        fly: Option<FlySettings>,
        slide: Option<SlideSettings>,
        hang: Option<HangSettings>,
        wall_run: Option<WallRunSettings>,
        quake: Option<QuakeSettings>,
    }

    /// The settings of a jump.
    JumpSettings: JumpConfig {
        strength: JumpStrengthSetting,
        coyote_time: f32,
        buffer_time: f32,
        repeat: bool,
        release_gravity: f32,
        fall_gravity: f32,
        air_jumps: u8,
    }

    /// How a character gathers and loses speed.
    FeelSettings: FeelConfig {
        acceleration: Option<f32>,
        braking: Option<f32>,
        air_control: Option<f32>,
        air_damping: f32,
        terminal_speed: Option<f32>,
    }

    /// What moving ground does to a character.
    PlatformSettings: PlatformConfig { momentum: MomentumSetting, sticks_to_lifts: bool, turns_facing: bool }
    /// Sprinting.
    SprintSettings: SprintConfig { speed_factor: f32 }
    /// Dashing.
    DashSettings: DashConfig { distance: f32, speed: f32, cooldown: f32, air_dashes: u8, jump_momentum: f32 }
    /// Crouching.
    CrouchSettings: CrouchConfig { height: Option<f32>, speed_factor: f32, tucks_feet: bool }
    /// Sliding down walls and jumping off them.
    WallSettings: WallConfig { slide_speed: f32, push_speed: f32, same_wall_again: bool }
    /// Climbing onto ledges.
    MantleSettings: MantleConfig { reach: f32, speed: f32 }
    /// Climbing ladders.
    LadderSettings: LadderConfig { speed: f32, push_speed: f32 }
    /// Swimming.
    SwimSettings: SwimConfig { speed: f32, acceleration: f32, depth: f32 }
    /// Ice, conveyors and one-way platforms.
    SurfaceSettings: SurfaceConfig { traction: f32 }
    /// Keeping from walking off ledges.
    LedgeGuardSettings: LedgeGuardConfig { max_drop: Option<f32>, only_crouched: bool }
    /// Flying, and noclip.
    FlySettings: FlyConfig { speed: f32, sprint_factor: f32, acceleration: f32 }
    /// Sliding from a sprint.
    SlideSettings: SlideConfig { start_speed: f32, end_speed: f32, max_speed: f32, friction: f32, turn_rate_degrees: f32 }
    /// Hanging from ledges.
    HangSettings: HangConfig { reach: f32, shimmy_speed: f32, climb_speed: f32, push_speed: f32 }
    /// Running along walls.
    WallRunSettings: WallRunConfig { min_speed: f32, duration: f32, gravity_scale: f32, push_speed: f32 }
    /// Quake's friction and strafing.
    QuakeSettings: QuakeConfig { friction: f32, stop_speed: f32, acceleration: f32, air_acceleration: f32, air_speed: f32 }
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
