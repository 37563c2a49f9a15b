//! The settings of a character.

use super::bodies::*;
use super::moves::*;
use super::parkour::*;
use crate::error::{Result, check};
use crate::settings::{Limit, Setting, settings};
use crate::{CapsuleSize, FeelConfig, JumpConfig, JumpStrength, PlatformConfig, SurfaceConfig, Vector};

// Defaults that follow the capsule, as shares of its total height.
const STEP_SHARE: f32 = 0.175;
const MARGIN_SHARE: f32 = 0.075;
const EYE_SHARE: f32 = 0.3;
/// The default push force for each kilogram of the character: about its own weight.
pub(crate) const PUSH_PER_KILOGRAM: f32 = 10.0;
/// A clearance of up to so many metres is allowed on any capsule, so that settings can be shared between sizes.
const ANY_CLEARANCE: f32 = 0.3;

settings! {
    /// The settings of a character. They are checked when a character is given them.
    /// A move that is `None` is off, and costs nothing.
    ///
    /// ```
    /// # use surefoot_core::{CapsuleSize, Config, DashConfig};
    /// let dwarf = Config::new()
    ///     .with_capsule(CapsuleSize::from_total_height(0.3, 1.0))
    ///     .with_dash(DashConfig::new().with_distance(2.0));
    /// assert_eq!(dwarf.resolved_step_height(), 0.175);
    /// ```
    Config in "" listed by config_fields checked by check_together {
        /// The size. Default: radius 0.4 m, 2 m tall. Too wide, and it sticks in doors.
        capsule: CapsuleSize = CapsuleSize::default(), Any, with_capsule;
        /// The mass in kg. Default: 70. Too low, and props push it about.
        mass: f32 = 70.0, Positive, with_mass;
        /// The direction from the feet to the head, of any length, unless the input gives one.
        /// Default: +Y. If it does not oppose gravity, jumps drift sideways.
        up: Vector = Vector::y(), Direction, with_up;
        /// The horizontal speed at full input, in m/s. Default: 5. Past a radius a tick, it cuts
        /// corners on stairs.
        speed: f32 = 5.0, NotNegative, with_speed;
        /// The steepest ground that it stands on, from 0 to 90 degrees. Default: 45.
        /// Too low, and it slides off ramps; too high, and it walks up cliffs.
        max_slope_degrees: f32 = 45.0, Any, with_max_slope_degrees;
        /// The highest step that it walks up or down, in metres. Default (`None`): 17.5% of the
        /// height, 0.35 m at 2 m. Too low, and stairs stop it; too high, and it walks over tables.
        step_height: Option<f32> = None, NotNegative, with_step_height;
        /// How far past the feet ground is reported, in metres. Default (`None`): 7.5% of the
        /// height, 0.15 m at 2 m. Too high, and [`Ground`](crate::Ground) is reported in mid-jump.
        ground_margin: Option<f32> = None, NotNegative, with_ground_margin;
        /// How far the collider's bottom is raised above the feet, in metres and at most by a radius. Default (`None`): 6%
        /// of the radius, and more on a small capsule. Too low, and seams trip it; too high, and
        /// it cannot push low props, though the engine has less to do.
        clearance: Option<f32> = None, Positive, with_clearance;
        /// How far it may go on the strength of one sweep that found nothing, in metres. Default: 0,
        /// a sweep in every tick. While it runs, it does not feel for the ground in between either.
        /// Too far, and it bumps into moving things before it sees them, and overshoots crests.
        sweep_interval: f32 = 0.0, NotNegative, with_sweep_interval;
        /// The hardest that it pushes a dynamic body or another character, in newtons. Default (`None`): 10 for each kg of
        /// its mass. Too low, and crates are walls; too high, and it pushes cars.
        push_force: Option<f32> = None, NotNegative, with_push_force;
        /// How fast a shove (speed from a knockback, an impulse or a collision) wears off on the ground, in m/s². Default: 20.
        /// Too low, and it skates after a hit; too high, and hits do nothing.
        shove_braking: f32 = 20.0, NotNegative, with_shove_braking;
        /// How fast a shove wears off in the air, as a rate of decay in 1/s. Default: 0.5.
        /// Too high, and blasts do not carry it.
        shove_drag: f32 = 0.5, NotNegative, with_shove_drag;
        /// The height of the eye above the capsule's centre, in metres. Default (`None`): 30% of
        /// the height, 0.6 m at 2 m. Near the top of the head, the camera clips ceilings.
        eye_height: Option<f32> = None, Any, with_eye_height;
        /// How long the eye takes to catch up after a step or a crouch, in seconds; 0 is at once.
        /// Default: 0.08. Too low, and stairs shake the view; too high, and the view trails.
        eye_smoothing: f32 = 0.08, NotNegative, with_eye_smoothing;
        /// How fast it turns to face the way it goes, in degrees a second. Default: 720.
        /// Too low, and a model walks sideways. Movement does not wait for it.
        turn_rate_degrees: f32 = 720.0, NotNegative, with_turn_rate_degrees;
        /// How it jumps.
        jump: JumpConfig = JumpConfig::new(), Any, with_jump;
        /// How it gathers and loses speed. Default: at once.
        feel: FeelConfig = FeelConfig::new(), Any, with_feel;
        /// What moving ground does to it.
        platforms: PlatformConfig = PlatformConfig::new(), Any, with_platforms;
        /// Sprinting. Default: off.
        sprint: Option<SprintConfig> = None, Any, with_sprint;
        /// Dashing. Default: off.
        dash: Option<DashConfig> = None, Any, with_dash;
        /// Crouching, which needs [`set_capsule`](crate::PhysicsControl::set_capsule). Default: off.
        crouch: Option<CrouchConfig> = None, Any, with_crouch;
        /// Sliding down walls and jumping off them. Default: off.
        wall: Option<WallConfig> = None, Any, with_wall;
        /// Climbing onto ledges. Default: off.
        mantle: Option<MantleConfig> = None, Any, with_mantle;
        /// Climbing ladders, which needs [`cast_marked`](crate::PhysicsQuery::cast_marked). Default: off.
        ladder: Option<LadderConfig> = None, Any, with_ladder;
        /// Swimming, which needs [`cast_marked`](crate::PhysicsQuery::cast_marked). Default: off.
        swim: Option<SwimConfig> = None, Any, with_swim;
        /// Ice, conveyors and one-way platforms, which need
        /// [`cast_marked`](crate::PhysicsQuery::cast_marked). Default: off.
        surfaces: Option<SurfaceConfig> = None, Any, with_surfaces;
    }
    added {
        /// How far below the feet it keeps to the ground while it walks, in metres. Default (`None`): the step height.
        /// Too low, and it hops down stairs; too high, and it is sucked down off ledges.
        snap_distance: Option<f32> = None, NotNegative, with_snap_distance;
        /// The speed above which it flies off a crest or a ramp, in m/s. Default (`None`): it never does.
        /// At or below the walking speed, it hops over every bump.
        crest_speed: Option<f32> = None, NotNegative, with_crest_speed;
        /// Whether it stands level on a ledge for as long as any of its foot is over that. Default: false, and its
        /// round foot sinks over the edge. If true, a thin model seems to stand on air there.
        flat_foot: bool = false, Any, with_flat_foot;
        /// Keeping from walking off ledges. Default: off.
        ledge_guard: Option<LedgeGuardConfig> = None, Any, with_ledge_guard;
        /// Flying, and noclip. Default: off.
        fly: Option<FlyConfig> = None, Any, with_fly;
        /// Sliding from a sprint, which needs [`set_capsule`](crate::PhysicsControl::set_capsule). Default: off.
        slide: Option<SlideConfig> = None, Any, with_slide;
        /// Hanging from ledges. Default: off.
        hang: Option<HangConfig> = None, Any, with_hang;
        /// Running along walls. Default: off.
        wall_run: Option<WallRunConfig> = None, Any, with_wall_run;
        /// Quake's friction and strafing, in place of the acceleration, braking and air control of
        /// [`feel`](Self::feel). Default: off.
        quake: Option<QuakeConfig> = None, Any, with_quake;
        /// A trunk that turns with the facing, as that of a horse does. Default: none.
        long_body: Option<LongBodyConfig> = None, Any, with_long_body;
        /// Lying down and crawling, which needs [`set_capsule`](crate::PhysicsControl::set_capsule). Default: off.
        prone: Option<ProneConfig> = None, Any, with_prone;
        /// Free climbing. Default: off.
        climb: Option<ClimbConfig> = None, Any, with_climb;
        /// Sliding down what is too steep, as a mode of its own. Default: off, and that is a fall.
        slope_slide: Option<SlopeSlideConfig> = None, Any, with_slope_slide;
        /// How long it takes to turn to a new up that is at a right angle to the old one, in seconds. Default: 0, which is at
        /// once. Too long, and it lags behind the curve of a small planet.
        up_turn_time: f32 = 0.0, NotNegative, with_up_turn_time;
        /// Whether it turns, speeds up and brakes with a vehicle for as long as it is in the air above that. Default: false,
        /// and a jump on a bend flies straight on, as a thrown body does.
        follows_vehicles: bool = false, Any, with_follows_vehicles;
    }
}

impl Config {
    /// A first-person feel: quick on the ground, little say in the air, with a sprint.
    pub fn shooter() -> Self {
        let feel = FeelConfig::new().with_acceleration(60.0).with_braking(50.0).with_air_control(10.0);
        let config = Self::new().with_feel(feel.with_terminal_speed(55.0)).with_sprint(SprintConfig::new());
        config.with_jump(JumpConfig::new().with_strength(JumpStrength::Height(1.1)).with_repeat(false))
    }

    /// A platformer's feel: a high jump that a tap keeps low, a fast fall, and a second jump.
    pub fn platformer() -> Self {
        let feel = FeelConfig::new().with_acceleration(50.0).with_braking(60.0).with_air_control(35.0);
        let jump =
            JumpConfig::new().with_strength(JumpStrength::Height(2.2)).with_repeat(false).with_air_jumps(1);
        let config =
            Self::new().with_speed(7.0).with_feel(feel.with_air_damping(4.0).with_terminal_speed(25.0));
        config.with_jump(jump.with_release_gravity(3.5).with_fall_gravity(2.2))
    }

    /// Quake's movement, at 2.54 cm to its unit: air strafing, bunny hops, rocket jumps and surfing. For its quick
    /// jumps too, give it a gravity of 20.3 m/s².
    pub fn quake() -> Self {
        let config = Self::new().with_speed(8.128).with_jump_height(1.157).with_step_height(0.457);
        config.with_quake(QuakeConfig::new()).with_flat_foot(true)
    }

    /// For background characters: most casts are skipped, and the collider keeps 8 cm clear of the ground, which spares
    /// the engine much of its work. They cannot push props that are lower than that.
    pub fn crowd() -> Self {
        Self::new().with_clearance(0.08).with_sweep_interval(0.35)
    }

    /// Returns the settings with the sprint, dash, crouch, wall, mantle, ladder, swim and surfaces turned on. Those
    /// that were off get their defaults. [`with_parkour`](Self::with_parkour) turns on more.
    #[must_use]
    pub fn with_every_move(mut self) -> Self {
        self.sprint.get_or_insert_default();
        self.dash.get_or_insert_default();
        self.crouch.get_or_insert_default();
        self.wall.get_or_insert_default();
        self.mantle.get_or_insert_default();
        self.ladder.get_or_insert_default();
        self.swim.get_or_insert_default();
        self.surfaces.get_or_insert_default();
        self
    }

    /// Returns the settings with the sprint, slide, crouch-jump, mantle, hang and wall run turned on, likewise.
    #[must_use]
    pub fn with_parkour(mut self) -> Self {
        self.sprint.get_or_insert_default();
        self.slide.get_or_insert_default();
        self.crouch.get_or_insert_default().tucks_feet = true;
        self.mantle.get_or_insert_default();
        self.hang.get_or_insert_default();
        self.wall_run.get_or_insert_default();
        self
    }

    /// Whether a built-in move changes the capsule's height.
    pub(crate) fn can_crouch(&self) -> bool {
        self.crouch.is_some() || self.slide.is_some() || self.prone.is_some()
    }

    /// The least total height that a move can ask for.
    #[inline]
    pub(crate) fn least_height(&self) -> f32 {
        let ball = 2.0 * self.capsule.radius();
        self.prone.map_or(ball, |prone| prone.resolved_height(self.capsule))
    }

    /// Returns the settings with a jump that takes off at `speed` m/s.
    #[must_use]
    pub fn with_jump_speed(self, speed: f32) -> Self {
        self.with_jump(self.jump.with_strength(JumpStrength::Speed(speed)))
    }

    /// Returns the settings with a jump that is `metres` high.
    #[must_use]
    pub fn with_jump_height(self, metres: f32) -> Self {
        self.with_jump(self.jump.with_strength(JumpStrength::Height(metres)))
    }

    /// [`step_height`](Self::step_height), or its default for this capsule.
    pub fn resolved_step_height(&self) -> f32 {
        self.step_height.unwrap_or(STEP_SHARE * self.capsule.total_height())
    }

    /// [`ground_margin`](Self::ground_margin), or its default for this capsule.
    pub fn resolved_ground_margin(&self) -> f32 {
        self.ground_margin.unwrap_or(MARGIN_SHARE * self.capsule.total_height())
    }

    /// [`eye_height`](Self::eye_height), or its default for this capsule.
    #[doc(hidden)]
    pub fn resolved_eye_height(&self) -> f32 {
        self.eye_height.unwrap_or(EYE_SHARE * self.capsule.total_height())
    }

    /// [`push_force`](Self::push_force), or its default for this mass.
    pub fn resolved_push_force(&self) -> f32 {
        self.push_force.unwrap_or(PUSH_PER_KILOGRAM * self.mass)
    }

    /// Checks every setting.
    ///
    /// # Errors
    /// [`Error::InvalidValue`](crate::Error::InvalidValue), naming the first bad one.
    pub fn validate(&self) -> Result<()> {
        self.check("", Limit::Any)
    }

    /// The limits that depend on another setting.
    fn check_together(&self) -> Result<()> {
        let (radius, height) = (self.capsule.radius(), self.capsule.total_height());
        check("max_slope_degrees", self.max_slope_degrees, 0.0..=90.0, "from 0 to 90")?;
        check(
            "step_height",
            self.resolved_step_height(),
            0.0..=height,
            "from 0 to the capsule's total height",
        )?;
        check(
            "clearance",
            self.clearance.unwrap_or(0.0),
            ..=radius.max(ANY_CLEARANCE),
            "at most the capsule's radius, or 0.3",
        )?;
        check("prone.height", self.least_height(), ..=2.0 * radius, "at most 2 × radius")?;
        let shapes = u8::from(self.prone.is_some()) + u8::from(self.long_body.is_some());
        check("the number of `prone` and `long_body` that are on", shapes.into(), ..=1.0, "at most 1")?;
        let overhang = self.climb.map_or(0.0, |climb| climb.max_overhang_degrees);
        check("climb.max_overhang_degrees", overhang, 0.0..=80.0, "from 0 to 80")?;
        let crouched = self.crouch.and_then(|crouch| crouch.height).unwrap_or(height);
        check(
            "crouch.height",
            crouched,
            2.0 * radius..=height,
            "from 2 × radius to the capsule's total height",
        )
    }
}
