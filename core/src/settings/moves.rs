//! The settings of the moves that are off until asked for.

use super::{CapsuleSize, settings};

/// The default crouching height, as a share of the standing one.
const CROUCH_SHARE: f32 = 0.6;

settings! {
    /// Running faster while [`Input::sprint`](crate::Input::sprint) is held. A jump keeps the pace
    /// that it took off with.
    SprintConfig in "sprint." listed by sprint_config_fields {
        /// The factor on the speed. Default: 1.6. Too high, and it outruns its animation.
        speed_factor: f32 = 1.6, NotNegative, with_speed_factor;
    }
}

settings! {
    /// Getting lower while [`Input::crouch`](crate::Input::crouch) is held, with the feet in place.
    /// It stands up again only where there is room.
    CrouchConfig in "crouch." listed by crouch_config_fields {
        /// The total height when crouched, in metres. Default (`None`): 60% of the standing height,
        /// and at least two radii. Too high, and it does not fit your tunnels.
        height: Option<f32> = None, Positive, with_height;
        /// The factor on the speed. Default: 0.5. Too low, and tunnels drag on.
        speed_factor: f32 = 0.5, NotNegative, with_speed_factor;
    }
    added {
        /// Whether a crouch in the air pulls the feet up, and leaves the head where it is. Default: false.
        /// If it does, a jump reaches ledges that are higher by the whole crouch.
        tucks_feet: bool = false, Any, with_tucks_feet;
    }
}

settings! {
    /// A burst along the input, or the way it faces, on a press of [`Input::dash`](crate::Input::dash).
    /// It follows the ground, and is level in the air. A jump ends it.
    DashConfig in "dash." listed by dash_config_fields {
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
    WallConfig in "wall." listed by wall_config_fields {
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
    MantleConfig in "mantle." listed by mantle_config_fields {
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
    LadderConfig in "ladder." listed by ladder_config_fields {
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
    SwimConfig in "swim." listed by swim_config_fields {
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

settings! {
    /// Stopping at a drop and sliding along its edge, as at a wall. It holds a walk, a dash, a slide and root motion,
    /// but not a jump or a hard knockback.
    LedgeGuardConfig in "ledge_guard." listed by ledge_guard_config_fields {
        /// The deepest drop that it still walks down, in metres. Default (`None`): the step height.
        /// Too low, and it stops at the top of stairs.
        max_drop: Option<f32> = None, NotNegative, with_max_drop;
        /// Whether it holds only in a crouch. Default: false. If it always holds, a player has to jump to get down.
        only_crouched: bool = false, Any, with_only_crouched;
    }
}

settings! {
    /// Flying while [`Input::fly`](crate::Input::fly) or [`Input::noclip`](crate::Input::noclip) is set. It follows the
    /// whole movement, with its vertical part; jump rises, and crouch sinks.
    FlyConfig in "fly." listed by fly_config_fields {
        /// How fast it flies, in m/s. Default: 8. Too high, and it cannot be placed.
        speed: f32 = 8.0, Positive, with_speed;
        /// The factor on that while [`Input::sprint`](crate::Input::sprint) is held. Default: 3.
        /// Too low, and a large level takes long to cross.
        sprint_factor: f32 = 3.0, Positive, with_sprint_factor;
        /// How fast it gathers and loses speed, in m/s². Default: 60. Too low, and it drifts past its aim.
        acceleration: f32 = 60.0, Positive, with_acceleration;
    }
}

settings! {
    /// The movement of Quake. Input only ever adds speed along itself, up to a limit, and nothing but the ground takes
    /// speed away. As there, what strafing gains in a second depends on the tick rate.
    QuakeConfig in "quake." listed by quake_config_fields {
        /// The share of its speed that the ground takes in a second. Default: 4. Too low, and every floor is ice.
        friction: f32 = 4.0, NotNegative, with_friction;
        /// Below this speed, in m/s, friction takes as much as at it. Default: 2.54. Too low, and it creeps to a halt.
        stop_speed: f32 = 2.54, NotNegative, with_stop_speed;
        /// How many times its full speed it gains in a second on the ground. Default: 10.
        /// Below the friction, it never reaches that speed.
        acceleration: f32 = 10.0, NotNegative, with_acceleration;
        /// The same in the air. Default: 10. Too low, and it slips down surf ramps.
        air_acceleration: f32 = 10.0, NotNegative, with_air_acceleration;
        /// The speed along the input up to which that adds in the air, in m/s. Default: 0.762.
        /// Too high, and strafing takes no skill.
        air_speed: f32 = 0.762, NotNegative, with_air_speed;
    }
}

impl CrouchConfig {
    /// [`height`](Self::height), or its default for `capsule`.
    pub fn resolved_height(&self, capsule: CapsuleSize) -> f32 {
        self.height.unwrap_or((CROUCH_SHARE * capsule.total_height()).max(2.0 * capsule.radius()))
    }
}
