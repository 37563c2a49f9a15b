//! The settings of the moves that are off until asked for.

use super::{CapsuleSize, settings};

/// The default crouching height, as a share of the standing one.
const CROUCH_SHARE: f32 = 0.6;

settings! {
    /// Running faster while [`Input::sprint`](crate::Input::sprint) is held. A jump keeps the pace
    /// that it took off with.
    SprintConfig in "sprint." {
        /// The factor on the speed. Default: 1.6. Too high, and it outruns its animation.
        speed_factor: f32 = 1.6, NotNegative, with_speed_factor;
    }
}

settings! {
    /// Getting lower while [`Input::crouch`](crate::Input::crouch) is held, with the feet in place.
    /// It stands up again only where there is room.
    CrouchConfig in "crouch." {
        /// The total height when crouched, in metres. Default (`None`): 60% of the standing height,
        /// and at least two radii. Too high, and it does not fit your tunnels.
        height: Option<f32> = None, Positive, with_height;
        /// The factor on the speed. Default: 0.5. Too low, and tunnels drag on.
        speed_factor: f32 = 0.5, NotNegative, with_speed_factor;
    }
}

settings! {
    /// A burst along the input, or the way it faces, on a press of [`Input::dash`](crate::Input::dash).
    /// It follows the ground, and is level in the air. A jump ends it.
    DashConfig in "dash." {
        /// How far it goes, measured horizontally, in metres. Default: 4. Too far, and it skips the level.
        distance: f32 = 4.0, Positive, with_distance;
        /// How fast it goes, in m/s. Default: 20. Too low, and it glides.
        speed: f32 = 20.0, Positive, with_speed;
        /// The wait from the end of one to the next, in seconds. Default: 0.5.
        /// Too short, and dashing replaces walking.
        cooldown: f32 = 0.5, NotNegative, with_cooldown;
        /// How many it can start before it lands again. Default: 1. Too many, and it flies.
        air_dashes: u8 = 1, Any, with_air_dashes;
    }
    added {
        /// The share of its speed that a jump out of it keeps until the landing. Default: 0.
        /// At 1, a dash and a jump together cross any gap.
        jump_momentum: f32 = 0.0, Share, with_jump_momentum;
    }
}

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

settings! {
    /// Climbing onto a ledge that the character presses on while in the air, if there is room on it.
    MantleConfig in "mantle." {
        /// The highest ledge above the feet, as a share of the character's height. Default: 0.9.
        /// Too high, and it grabs what its hands could not reach.
        reach: f32 = 0.9, Positive, with_reach;
        /// How fast it climbs, in m/s. Default: 4. Too low, and it feels stuck.
        speed: f32 = 4.0, Positive, with_speed;
    }
}

settings! {
    /// Climbing what is marked as a ladder. Input towards it takes hold and climbs, input away from
    /// it descends, and a jump lets go. Walking off an edge where one hangs takes hold too.
    LadderConfig in "ladder." {
        /// How fast it climbs, in m/s. Default: 3. Too high, and the climb is a lift.
        speed: f32 = 3.0, Positive, with_speed;
        /// The speed away from the ladder with which a jump leaves it, in m/s. Default: 4.
        /// Too low, and it takes hold again at once.
        push_speed: f32 = 4.0, NotNegative, with_push_speed;
    }
}

settings! {
    /// Swimming in what is marked as water. It floats, dives while [`Input::crouch`](crate::Input::crouch)
    /// is held, rises faster while jump is, and climbs out at an edge that it presses on.
    SwimConfig in "swim." {
        /// How fast it swims, in m/s. Default: 3. Below a current's speed, it cannot swim upstream.
        speed: f32 = 3.0, Positive, with_speed;
        /// How fast it gathers and loses speed, in m/s². Default: 15.
        /// Too low, and a fall takes it to the bottom.
        acceleration: f32 = 15.0, Positive, with_acceleration;
        /// The share of its height that is under water when it floats; shallower water is waded.
        /// Default: 0.7. Above 0.8, the default eye is under water.
        depth: f32 = 0.7, Share, with_depth;
    }
}

impl CrouchConfig {
    /// [`height`](Self::height), or its default for `capsule`.
    pub fn resolved_height(&self, capsule: CapsuleSize) -> f32 {
        self.height.unwrap_or((CROUCH_SHARE * capsule.total_height()).max(2.0 * capsule.radius()))
    }
}
