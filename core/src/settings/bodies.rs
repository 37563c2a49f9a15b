//! The settings of bodies that are longer than they are wide.

use super::{CapsuleSize, settings};

/// The default height of a character that lies down, as a share of the standing one.
const PRONE_SHARE: f32 = 0.22;

settings! {
    /// A trunk that lies along the facing, as that of a horse does. It keeps out of walls, and pitches with the ground. The
    /// upright capsule is still what stands, and what the engine and other characters know.
    LongBodyConfig in "long_body." listed by long_body_config_fields {
        /// How far it reaches ahead of the upright capsule's axis, in metres. Default: 1.1. Too long, and it cannot turn indoors.
        front: f32 = 1.1, NotNegative, with_front;
        /// How far it reaches behind that, in metres. Default: 1.1. Too short, and the tail swings through walls.
        back: f32 = 1.1, NotNegative, with_back;
        /// The height of its axis above the feet, in metres. Default (`None`): half the character's height.
        /// Too high, and it passes over fences.
        height: Option<f32> = None, Positive, with_height;
        /// Its radius in metres. Default (`None`): the upright capsule's. Too wide, and it sticks in doors.
        radius: Option<f32> = None, Positive, with_radius;
        /// A second capsule, from the front of the trunk to the head. Default: none.
        neck: Option<NeckConfig> = None, Any, with_neck;
    }
}

settings! {
    /// The neck and head of a [long body](LongBodyConfig).
    NeckConfig in "long_body.neck." listed by neck_config_fields {
        /// How far the nose is ahead of the upright capsule's axis, in metres. Default: 1.6. Too short, and it goes into walls.
        front: f32 = 1.6, NotNegative, with_front;
        /// The height of the head's centre above the feet, in metres. Default: 1.7. Too high, and doors stop it.
        height: f32 = 1.7, Positive, with_height;
        /// Its radius in metres. Default: 0.2. Too thin, and the head pokes between bars.
        radius: f32 = 0.2, Positive, with_radius;
    }
}

settings! {
    /// Lying down and crawling while [`Input::prone`](crate::Input::prone) is held. It is then as long as it was tall. It lies
    /// down and gets up only where there is room.
    ProneConfig in "prone." listed by prone_config_fields {
        /// Its height and width when it lies, in metres. Default (`None`): 22% of the standing height, and at most two radii.
        /// Too high, and it does not fit your vents.
        height: Option<f32> = None, Positive, with_height;
        /// The factor on the speed. Default: 0.25. Too high, and it outruns its animation.
        speed_factor: f32 = 0.25, NotNegative, with_speed_factor;
        /// How fast it turns, in degrees a second. Default: 180. Too high, and the eye whips round.
        turn_rate_degrees: f32 = 180.0, NotNegative, with_turn_rate_degrees;
    }
}

impl ProneConfig {
    /// [`height`](Self::height), or its default for `capsule`.
    pub fn resolved_height(&self, capsule: CapsuleSize) -> f32 {
        self.height.unwrap_or((PRONE_SHARE * capsule.total_height()).min(2.0 * capsule.radius()))
    }
}
