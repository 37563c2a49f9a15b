//! Sliding down walls and jumping off them. The walls are among the tick's contacts, so a flight needs no cast for it.

use super::{SAME_WALL_COS, SHEER_SINE, body_velocity, is_sheer, pressure};
use crate::stored::plain;
use crate::{
    CapsuleContact, CharacterMove, Events, Foothold, Footing, Intent, Mode, Modifiers, MoveData, MoveExit,
    MoveStatus, Priority, Result, Situation, Vector, WallConfig,
};

/// A character that closes in on a wall or goes up it at less than this many radii a second is only beside it.
const LEAST_SPEED: f32 = 0.05;
/// A slide goes on over a seam or a dent that it passes in this many seconds.
const LONGEST_GAP: f32 = 0.1;
/// It also goes on where a bump has thrown it off the wall by no more than this many radii.
const FURTHEST_BOUNCE: f32 = 0.75;

pub(crate) struct Wall(pub WallConfig);

plain! {
    pub(crate) struct State {
        /// The horizontal normal of the last wall that it ran into, or zero; its velocity; and the time since.
        pub touched: Vector,
        pub velocity: Vector,
        pub since_touch: f32,
        /// The normal of the wall that it last jumped off since it left the ground, or zero.
        pub jumped_off: Vector,
    }
}

impl State {
    /// How fast it goes up the wall.
    fn rise(&self, now: &Situation<'_>) -> f32 {
        (now.velocity - self.velocity).dot(&now.up)
    }

    /// The part of `momentum` that would bounce it off a wall that leans, and has turned a fall outward. A slide at
    /// `speed` needs some of that to follow the wall. More than a fall can give is a push from outside.
    fn rebound(&self, now: &Situation<'_>, momentum: Vector, speed: f32) -> Result<Vector> {
        let outward = (momentum - self.velocity).dot(&self.touched);
        if self.since_touch > 0.0 || outward > SHEER_SINE * (now.last_velocity - self.velocity).norm() {
            return Ok(Vector::zeros());
        }
        let walls = now.contacts()?.filter(|wall| wall.normal.dot(&self.touched) >= SAME_WALL_COS);
        let lean =
            walls.map(|wall| wall.normal.dot(&now.up) / wall.normal.dot(&self.touched)).fold(0.0, f32::max);
        Ok(self.touched * (outward - lean * speed).max(0.0))
    }
}

impl CharacterMove for Wall {
    type State = State;
    type Input = ();
    type Event = ();

    fn priority(&self) -> Priority {
        Priority::WALL_SLIDE
    }

    fn mode(&self) -> Mode {
        Mode::WallSlide
    }

    fn update(
        &self,
        now: &Situation<'_>,
        data: &mut MoveData<Self>,
        modifiers: &mut Modifiers,
    ) -> Result<()> {
        let state = &mut data.state;
        if now.is_grounded() || now.interruption == Some(MoveExit::Teleported) {
            *state = State::default();
            return Ok(());
        }
        state.since_touch += now.dt;
        let velocity = |wall: &CapsuleContact| body_velocity(now, &wall.surface, wall.point);
        let approach = |wall: &CapsuleContact| {
            let moved = now.horizontal(now.last_velocity - velocity(wall));
            -(now.input.movement * now.speed).dot(&wall.normal).min(moved.dot(&wall.normal))
        };
        let walls = now.contacts()?.filter(|wall| is_sheer(now, wall.normal, &wall.surface));
        let walls = walls.filter(|wall| approach(wall) > LEAST_SPEED * now.radius);
        if let Some(wall) = walls.max_by(|a, b| approach(a).total_cmp(&approach(b))) {
            let touched = now.direction(wall.normal).unwrap_or_default();
            *state = State {
                touched,
                velocity: velocity(&wall) - wall.surface.catch_up,
                since_touch: 0.0,
                ..*state
            };
        }
        let is_at_hand = state.touched != Vector::zeros() && state.since_touch <= now.config.jump.coyote_time;
        let is_fresh = self.0.same_wall_again || state.jumped_off.dot(&state.touched) < SAME_WALL_COS;
        if is_at_hand && is_fresh && self.0.push_speed > 0.0 {
            let push = state.touched * self.0.push_speed;
            modifiers.foothold.get_or_insert(Foothold::new(push, state.velocity));
        }
        Ok(())
    }

    fn start(&self, now: &Situation<'_>, data: &mut MoveData<Self>) -> Result<bool> {
        // One that is about to land would be over at once.
        Ok(now.can_grab
            && data.state.since_touch == 0.0
            && data.state.rise(now) <= 0.0
            && pressure(now, data.state.touched).is_some()
            && now.ground_at(now.feet, self.0.slide_speed * LONGEST_GAP.max(now.dt))?.footing
                != Footing::Grounded)
    }

    fn drive(
        &self,
        now: &Situation<'_>,
        data: &mut MoveData<Self>,
        intent: &mut Intent,
    ) -> Result<MoveStatus> {
        // In a corner it touches the walls by turns, and the input need only press on one of them.
        let is_pressed = |wall: CapsuleContact| {
            is_sheer(now, wall.normal, &wall.surface) && pressure(now, wall.normal).is_some()
        };
        let presses = (data.state.since_touch <= LONGEST_GAP && pressure(now, data.state.touched).is_some())
            || now.find_contacts(FURTHEST_BOUNCE * now.radius)?.any(is_pressed);
        if !presses || now.is_grounded() || data.state.rise(now) > LEAST_SPEED * now.radius {
            return Ok(MoveStatus::Finished);
        }
        now.steer(intent)?;
        if !intent.is_custom {
            intent.fastest_fall =
                intent.fastest_fall.min(self.0.slide_speed) - data.state.velocity.dot(&now.up);
            intent.momentum -= data.state.rebound(now, intent.momentum, self.0.slide_speed)?;
        }
        Ok(MoveStatus::Running)
    }

    fn end_tick(&self, data: &mut MoveData<Self>, events: &Events) {
        if events.wall_jumped {
            data.state = State { jumped_off: data.state.touched, ..State::default() };
        }
    }
}
