//! Sliding down walls and jumping off them. The walls are those that the last move ran into, so
//! this needs no cast.

use crate::settings::settings;
use crate::stored::plain;
use crate::{Intent, JumpState, Mode, Situation, Vector, math};

/// Input presses on a wall if it points into it by at least this cosine.
const PRESS_COS: f32 = 0.3;
/// A face that leans by more than this sine is a slope or an overhang.
const SHEER_SINE: f32 = 0.35;
/// Walls whose normals are within 45° are one wall.
const SAME_WALL_COS: f32 = 0.7;

settings! {
    /// Sliding down a wall that the input presses on, and jumping off it.
    WallConfig in "wall." {
        /// The fastest fall along it, in m/s. Default: 2. Too low, and it hangs on every wall.
        slide_speed: f32 = 2.0, NotNegative, with_slide_speed;
        /// The speed along the wall's normal with which a jump leaves it, in m/s; 0 turns wall jumps
        /// off. Default: 5. Too low, and the far wall of a shaft is out of reach.
        push_speed: f32 = 5.0, NotNegative, with_push_speed;
        /// Whether it can jump off the same wall twice running. Default: false.
        /// If it can, it climbs any wall.
        same_wall_again: bool = false, Any, with_same_wall_again;
    }
}

plain! {
    pub(crate) struct Wall {
        /// The normal of the last wall that it ran into, or zero; and the time since.
        pub touched: Vector,
        pub since_touch: f32,
        /// The normal of the wall that it last jumped off since it left the ground, or zero.
        pub jumped_off: Vector,
    }
}

impl Wall {
    /// Ends a tick whose move ran into a wall with this `normal`, or into none.
    pub fn note(&mut self, normal: Option<Vector>, is_grounded: bool, dt: f32) {
        *self =
            if is_grounded { Self::default() } else { Self { since_touch: self.since_touch + dt, ..*self } };
        if let Some(normal) = normal {
            (self.touched, self.since_touch) = (normal, 0.0);
        }
    }

    /// The horizontal direction into the wall that it touches, if the input presses on that.
    pub fn pressed(&self, now: &Situation<'_>) -> Option<Vector> {
        let inward = math::unit(-now.horizontal(self.touched)).filter(|_| self.since_touch == 0.0)?;
        (math::unit(now.input.movement)?.dot(&inward) >= PRESS_COS).then_some(inward)
    }

    /// The horizontal normal of a sheer wall that was touched within the coyote time.
    fn sheer(&self, now: &Situation<'_>) -> Option<Vector> {
        let is_recent = now.state != JumpState::Grounded && self.since_touch <= now.config.jump.coyote_time;
        math::unit(now.horizontal(self.touched))
            .filter(|_| is_recent && self.touched.dot(&now.up).abs() <= SHEER_SINE)
    }

    pub(super) fn offers_jump(&self, now: &Situation<'_>) -> bool {
        let config = now.config.wall.filter(|config| config.push_speed > 0.0);
        config.zip(self.sheer(now)).is_some_and(|(config, normal)| {
            config.same_wall_again || self.jumped_off.dot(&normal) < SAME_WALL_COS
        })
    }

    pub(super) fn push_off(&mut self, now: &Situation<'_>) -> Vector {
        (self.jumped_off, self.touched) = (self.sheer(now).unwrap_or_default(), Vector::zeros());
        self.jumped_off * now.config.wall.map_or(0.0, |config| config.push_speed)
    }

    /// Slows the fall if it presses on a wall, and returns whether it does.
    pub(super) fn slide(&self, now: &Situation<'_>, intent: &mut Intent) -> bool {
        let is_falling = intent.velocity.dot(&now.up) <= 0.0 && now.mode != Mode::Ground;
        let config = now
            .config
            .wall
            .filter(|_| is_falling && self.sheer(now).is_some() && self.pressed(now).is_some());
        config.inspect(|config| intent.fastest_fall = intent.fastest_fall.min(config.slide_speed)).is_some()
    }
}
