//! The settings of the slides, the hang, the wall run and free climbing.

use super::settings;

settings! {
    /// Sliding on a press of [`Input::crouch`](crate::Input::crouch) at more than the walking speed, at the height of
    /// a crouch. It lasts while the button is held or a roof is overhead, until it is too slow.
    SlideConfig in "slide." listed by slide_config_fields {
        /// The least speed that it starts with, in m/s. Default: 9. Too high, and sliding replaces sprinting.
        start_speed: f32 = 9.0, NotNegative, with_start_speed;
        /// The speed at which it ends, in m/s. Default: 2.5, the pace of a crouch. Too low, and its end drags on.
        end_speed: f32 = 2.5, Positive, with_end_speed;
        /// The fastest that a slope makes it, in m/s. Default: 20. Too high, and hills become cannons.
        max_speed: f32 = 20.0, Positive, with_max_speed;
        /// The coefficient of friction: it gains speed on slopes with a steeper gradient. Default: 0.35, which is 19°.
        /// Too high, and it stops short of the far side of a gap.
        friction: f32 = 0.35, NotNegative, with_friction;
        /// How fast input turns it, in degrees a second. Default: 45. Too high, and it corners on rails.
        turn_rate_degrees: f32 = 45.0, NotNegative, with_turn_rate_degrees;
    }
}

settings! {
    /// Catching a ledge that the character falls past while the input points at it. Sideways input shimmies, also
    /// round corners. A press of jump climbs up, or jumps off if the input points away. Crouch lets go.
    HangConfig in "hang." listed by hang_config_fields {
        /// The height of its hands above its feet, as a share of its height. Default: 1.05.
        /// Below the reach of the mantle, that takes the ledge first.
        reach: f32 = 1.05, Positive, with_reach;
        /// How fast it moves along the ledge, in m/s. Default: 1.5. Too high, and its hands slide.
        shimmy_speed: f32 = 1.5, NotNegative, with_shimmy_speed;
        /// How fast it climbs up, in m/s. Default: 3. Too low, and it feels stuck.
        climb_speed: f32 = 3.0, Positive, with_climb_speed;
        /// The speed away from the wall with which a jump leaves it, in m/s. Default: 4.
        /// Too low, and a ledge opposite is out of reach.
        push_speed: f32 = 4.0, NotNegative, with_push_speed;
    }
}

settings! {
    /// Running along a wall that the character meets in the air, for as long as the input points along it.
    /// One wall gives one run until it lands.
    WallRunConfig in "wall_run." listed by wall_run_config_fields {
        /// The least speed along the wall, in m/s. Default: 4. Too low, and it runs on every wall that it brushes.
        min_speed: f32 = 4.0, Positive, with_min_speed;
        /// The longest run, in seconds. Default: 1.5. Too long, and no gap beside a wall stops it.
        duration: f32 = 1.5, Positive, with_duration;
        /// The factor on gravity once it has stopped rising. Default: 0.15. Too high, and the run is a fall.
        gravity_scale: f32 = 0.15, NotNegative, with_gravity_scale;
        /// The speed along the wall's normal with which a jump leaves it, in m/s. Default: 5.
        /// Too low, and the wall opposite is out of reach.
        push_speed: f32 = 5.0, NotNegative, with_push_speed;
    }
}

settings! {
    /// Climbing walls while [`Input::climb`](crate::Input::climb) is held. Input towards the wall climbs, input away from it
    /// descends, and a jump pushes off. At the top it mantles.
    ClimbConfig in "climb." listed by climb_config_fields {
        /// How fast it climbs, in m/s. Default: 2. Too high, and its hands slide.
        speed: f32 = 2.0, Positive, with_speed;
        /// The speed away from the wall with which a jump leaves it, in m/s. Default: 4.
        /// Too low, and it takes hold again at once.
        push_speed: f32 = 4.0, NotNegative, with_push_speed;
        /// How far past upright a wall may lean over it, from 0 to 80 degrees. Default: 50. Too low, and every bulge stops it.
        max_overhang_degrees: f32 = 50.0, Any, with_max_overhang_degrees;
        /// Whether it climbs only what is marked as [`Climbable`](crate::MarkKind::Climbable). Default: false, and it climbs all
        /// that is not marked as unwalkable.
        only_marked: bool = false, Any, with_only_marked;
    }
}

settings! {
    /// Sliding down ground that is too steep to stand on, and running out at its foot.
    SlopeSlideConfig in "slope_slide." listed by slope_slide_config_fields {
        /// The coefficient of friction. It never holds the character still. Default: 0.3. Too high, and every slide is a crawl.
        friction: f32 = 0.3, NotNegative, with_friction;
        /// How fast input moves it across the slope, in m/s². Default: 8. Too high, and it crosses cliffs.
        steering: f32 = 8.0, NotNegative, with_steering;
        /// The fastest that it slides, in m/s. Default: 25. Too high, and long slopes become cannons.
        max_speed: f32 = 25.0, Positive, with_max_speed;
        /// How fast it slows down on the ground at the bottom, in m/s². Default: 15. Too low, and it skates on.
        braking: f32 = 15.0, Positive, with_braking;
    }
}
