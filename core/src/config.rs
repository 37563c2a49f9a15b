//! The settings of a character.

use crate::error::{Result, check, check_direction, check_not_negative, check_positive};
use crate::metrics::Metrics;
use crate::{Capsule, CapsuleBody, JumpConfig, JumpStrength, Vector};

// Defaults that follow the capsule, as shares of its total height.
const STEP_SHARE: f32 = 0.175;
const MARGIN_SHARE: f32 = 0.075;
const EYE_SHARE: f32 = 0.3;
/// The default push force for each kilogram of the character: about its own weight.
const PUSH_PER_KILOGRAM: f32 = 10.0;

/// The settings of a character. They are checked when a character is given them.
///
/// ```
/// # use surefoot_core::{Capsule, Config};
/// let dwarf = Config::new().with_capsule(Capsule::from_total_height(0.3, 1.0)).with_speed(3.0);
/// assert_eq!(dwarf.resolved_step_height(), 0.175);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Config {
    /// The size. Default: radius 0.4 m, 2 m tall. Too wide, and it sticks in doors.
    pub capsule: Capsule,
    /// The mass in kg. Default: 70. Too low, and props knock it about.
    pub mass: f32,
    /// The direction from the feet to the head, of any length. Default: +Y.
    /// If it does not oppose gravity, jumps drift sideways.
    pub up: Vector,
    /// The horizontal speed at full input, in m/s. Default: 5.
    pub speed: f32,
    /// The steepest ground that it stands on, from 0 to 90 degrees. Default: 45.
    /// Too low, and it slides off ramps; too high, and it walks up cliffs.
    pub max_slope_degrees: f32,
    /// The highest step that it walks up or down, in metres. Default (`None`): 17.5% of the
    /// height, 0.35 m at 2 m. Too low, and stairs stop it; too high, and it walks over tables.
    pub step_height: Option<f32>,
    /// How far past the feet ground is reported, in metres. Default (`None`): 7.5% of the
    /// height, 0.15 m at 2 m. Too high, and [`Ground`](crate::Ground) is reported in mid-jump.
    pub ground_margin: Option<f32>,
    /// The hardest that it pushes a loose body, in newtons. Default (`None`): 10 for each kg of
    /// its mass. Too low, and crates are walls; too high, and it shoves cars.
    pub push_force: Option<f32>,
    /// How fast a shove wears off on the ground, in m/s². Default: 20.
    /// Too low, and it skates after a hit; too high, and hits do nothing.
    pub shove_braking: f32,
    /// How fast a shove wears off in the air, as a rate of decay in 1/s. Default: 0.5.
    /// Too high, and blasts do not carry it.
    pub shove_drag: f32,
    /// How it jumps.
    pub jump: JumpConfig,
    /// The height of the eye above the capsule's centre, in metres. Default (`None`): 30% of
    /// the height, 0.6 m at 2 m. Near the top of the head, the camera clips ceilings.
    pub eye_height: Option<f32>,
    /// How long the eye takes to catch up after a step, in seconds; 0 is at once. Default: 0.08.
    /// Too low, and stairs shake the view; too high, and the view trails.
    pub eye_smoothing: f32,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            capsule: Capsule::default(),
            mass: 70.0,
            up: Vector::new(0.0, 1.0, 0.0),
            speed: 5.0,
            max_slope_degrees: 45.0,
            step_height: None,
            ground_margin: None,
            push_force: None,
            shove_braking: 20.0,
            shove_drag: 0.5,
            jump: JumpConfig::default(),
            eye_height: None,
            eye_smoothing: 0.08,
        }
    }
}

macro_rules! setters {
    ($($name:ident($value:ident: $type:ty) => $($field:ident).+ = $new:expr;)*) => {$(
        #[doc = concat!("Returns the settings with `", stringify!($($field).+), "` changed.")]
        #[must_use]
        pub fn $name(mut self, $value: $type) -> Self {
            self.$($field).+ = $new;
            self
        }
    )*};
}

impl Config {
    /// The default settings.
    pub fn new() -> Self {
        Self::default()
    }

    setters! {
        with_capsule(capsule: Capsule) => capsule = capsule;
        with_mass(kilograms: f32) => mass = kilograms;
        with_up(up: impl Into<Vector>) => up = up.into();
        with_speed(speed: f32) => speed = speed;
        with_max_slope_degrees(degrees: f32) => max_slope_degrees = degrees;
        with_step_height(metres: f32) => step_height = Some(metres);
        with_ground_margin(metres: f32) => ground_margin = Some(metres);
        with_push_force(newtons: f32) => push_force = Some(newtons);
        with_shove_braking(deceleration: f32) => shove_braking = deceleration;
        with_shove_drag(rate: f32) => shove_drag = rate;
        with_jump_speed(speed: f32) => jump.strength = JumpStrength::Speed(speed);
        with_jump_height(metres: f32) => jump.strength = JumpStrength::Height(metres);
        with_coyote_time(seconds: f32) => jump.coyote_time = seconds;
        with_jump_buffer(seconds: f32) => jump.buffer_time = seconds;
        with_jump_repeat(repeat: bool) => jump.repeat = repeat;
        with_eye_height(metres: f32) => eye_height = Some(metres);
        with_eye_smoothing(seconds: f32) => eye_smoothing = seconds;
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
    pub fn resolved_eye_height(&self) -> f32 {
        self.eye_height.unwrap_or(EYE_SHARE * self.capsule.total_height())
    }

    /// [`push_force`](Self::push_force), or its default for this mass.
    pub fn resolved_push_force(&self) -> f32 {
        self.push_force.unwrap_or(PUSH_PER_KILOGRAM * self.mass)
    }

    /// The rigid body that a character with these settings needs, centred on `center`.
    ///
    /// # Errors
    /// As [`validate`](Self::validate), or if `center` is not finite.
    pub fn body(&self, center: impl Into<Vector>) -> Result<CapsuleBody> {
        let body = Metrics::new(self)?.body(center.into(), self.mass);
        body.validate().map(|()| body)
    }

    /// Checks every setting.
    ///
    /// # Errors
    /// [`Error::InvalidValue`](crate::Error::InvalidValue), naming the first bad one.
    pub fn validate(&self) -> Result<()> {
        self.capsule.validate()?;
        check_positive("mass", self.mass)?;
        check_direction("up", self.up)?;
        check_not_negative("speed", self.speed)?;
        check("max_slope_degrees", self.max_slope_degrees, 0.0..=90.0, "from 0 to 90")?;
        let heights = 0.0..=self.capsule.total_height();
        check("step_height", self.resolved_step_height(), heights, "from 0 to the capsule's total height")?;
        check_not_negative("ground_margin", self.resolved_ground_margin())?;
        check_not_negative("push_force", self.resolved_push_force())?;
        check_not_negative("shove_braking", self.shove_braking)?;
        check_not_negative("shove_drag", self.shove_drag)?;
        check("eye_height", self.resolved_eye_height(), .., "finite")?;
        check_not_negative("eye_smoothing", self.eye_smoothing)?;
        self.jump.validate()
    }
}
