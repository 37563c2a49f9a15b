//! Flying through everything, and then back to where there is room.

use super::fly;
use crate::stored::plain;
use crate::{
    CharacterMove, Config, FlyConfig, Intent, MarkKind, Mode, MoveData, MoveExit, MoveStatus, OnJump,
    Priority, Ray, Result, Situation, Vector,
};

/// With nothing within this many radii below it, it is outside the level.
const DEEPEST_FALL: f32 = 1e4;

pub(crate) struct Noclip(pub FlyConfig);

plain! {
    pub(crate) struct State {
        /// While it is active: the last place where it had room, over ground if it has been over any.
        pub room: Option<Vector>,
    }
}

impl Noclip {
    /// It outlasts its settings for the way back.
    pub fn of(config: &Config, state: &State) -> Option<Self> {
        config.fly.or(state.room.map(|_| FlyConfig::new())).map(Self)
    }
}

fn is_asked_for(now: &Situation<'_>) -> bool {
    now.input.noclip && now.config.fly.is_some()
}

/// Whether a fall from `feet` ends on something, or in water that it can swim in.
fn is_over_ground(now: &Situation<'_>, feet: Vector) -> Result<bool> {
    let down = Ray::new(feet + now.up * now.radius, -now.up, DEEPEST_FALL * now.radius);
    Ok(now.cast_ray(down)?.is_some()
        || (now.config.swim.is_some() && now.cast_marked(down, MarkKind::Water)?.is_some()))
}

/// Whether it would fall out of the level from `feet`, as it would not from `room`.
fn is_void(now: &Situation<'_>, feet: Vector, room: Vector) -> Result<bool> {
    let falls = !now.input.fly && now.gravity.dot(&now.up) < 0.0;
    Ok(falls && !is_over_ground(now, feet)? && is_over_ground(now, room)?)
}

impl CharacterMove for Noclip {
    type State = State;
    type Input = ();
    type Event = ();

    fn priority(&self) -> Priority {
        Priority::NOCLIP
    }

    fn mode(&self) -> Mode {
        Mode::Noclip
    }

    fn start(&self, now: &Situation<'_>, _: &mut MoveData<Self>) -> Result<bool> {
        Ok(is_asked_for(now))
    }

    fn drive(
        &self,
        now: &Situation<'_>,
        data: &mut MoveData<Self>,
        intent: &mut Intent,
    ) -> Result<MoveStatus> {
        let (fits, mut room) = (now.fits(now.feet)?, data.state.room.unwrap_or(now.feet));
        if fits && (is_over_ground(now, now.feet)? || !is_over_ground(now, room)?) {
            room = now.feet;
        }
        data.state.room = Some(room);
        if is_asked_for(now) {
            fly::steer(&self.0, now, intent);
        } else if fits && !is_void(now, now.feet, room)? {
            return Ok(MoveStatus::Finished);
        } else {
            let is_within = |radii: f32, place: Vector| (place - now.feet).norm() <= radii * now.radius;
            let has_arrived = is_within(1e-3, room);
            let nearest = match now.find_room()? {
                Some(nearest) if !is_void(now, nearest, room)? => Some(nearest),
                _ => None,
            };
            // A lift would stay a tick ahead of it for good. So slight an overlap is left to the solver.
            if has_arrived && nearest.is_some_and(|nearest| is_within(0.5, nearest)) {
                return Ok(MoveStatus::Finished);
            }
            intent.hold_on(Vector::zeros());
            // If something has taken its place since, there is open air above most things.
            let way = nearest
                .or((!has_arrived).then_some(room))
                .map_or(now.up * now.radius, |room| room - now.feet);
            intent.displacement = way.cap_magnitude(self.0.speed * self.0.sprint_factor * now.dt);
            data.state.room = Some(now.feet + way);
            intent.facing = Some(Vector::zeros());
        }
        intent.collides = false;
        Ok(MoveStatus::Running)
    }

    fn on_jump(&self, _: &Situation<'_>, _: &MoveData<Self>) -> OnJump {
        OnJump::Taken
    }

    fn survives(&self, _: MoveExit) -> bool {
        true
    }

    fn exit(&self, _: &Situation<'_>, data: &mut MoveData<Self>, _: MoveExit, _: &mut Intent) {
        data.state = State::default();
    }

    fn shift_origin(&self, state: &mut State, offset: Vector) {
        state.room = state.room.map(|room| room + offset);
    }
}
