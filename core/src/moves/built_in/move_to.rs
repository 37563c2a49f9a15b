//! A move that takes a set time to a set place.

use super::body_velocity;
use crate::stored::plain;
use crate::{
    BodyId, CharacterMove, Intent, Mode, Modifiers, MoveData, MoveExit, MoveStatus, MoveTo, OnJump, Priority,
    Result, Situation, Vector,
};

/// After an obstacle has held it back, it catches up at no more than this multiple of its pace.
const MOST_HASTE: f32 = 3.0;
/// In m/s. It holds after a teleport too, which can put the target any distance away.
const FASTEST: f32 = 1e4;
/// What is left of its time after the last tick is no more than this share of one.
const ROUNDING: f32 = 1e-3;
/// A target that is no more than this many radii above the feet is level with them.
const LEVEL: f32 = 0.01;

pub(crate) struct TimedMove;

plain! {
    pub(crate) struct State {
        /// In the world; or from the origin of `body`, once it has begun.
        pub target: Vector,
        pub body: Option<BodyId>,
        /// 0 with no move.
        pub seconds: f32,
        pub arc_height: f32,
        pub elapsed: f32,
        pub fastest: f32,
    }
}

impl From<MoveTo> for State {
    fn from(MoveTo { target, body, seconds, arc_height, .. }: MoveTo) -> Self {
        Self { target, body, seconds, arc_height, ..Self::default() }
    }
}

impl State {
    fn arc_at(&self, time: f32) -> f32 {
        4.0 * self.arc_height * (time / self.seconds) * (1.0 - time / self.seconds)
    }

    /// Where the target is and how it moves, unless its body is gone.
    fn track(&mut self, now: &Situation<'_>) -> Result<Option<[Vector; 2]>> {
        let target = self.target;
        if let Some(body) = self.body {
            let Some(body) = now.body_state(body)? else { return Ok(None) };
            if self.elapsed == 0.0 {
                self.target -= body.position;
            }
            return Ok(Some([body.position + self.target, body.velocity]));
        }
        let ground = now.ground_at(target, now.radius)?.contact;
        let velocity = ground.map_or(Vector::zeros(), |ground| body_velocity(now, &ground.surface, target));
        self.target += velocity * now.dt;
        Ok(Some([target, velocity]))
    }
}

impl TimedMove {
    pub fn of(state: &State) -> Option<Self> {
        (state.seconds > 0.0).then_some(Self)
    }
}

impl CharacterMove for TimedMove {
    type State = State;
    type Input = ();
    type Event = ();

    fn priority(&self) -> Priority {
        Priority::MOVE_TO
    }

    fn mode(&self) -> Mode {
        Mode::MoveTo
    }

    fn update(
        &self,
        now: &Situation<'_>,
        data: &mut MoveData<Self>,
        modifiers: &mut Modifiers,
    ) -> Result<()> {
        if now.is_crouching && data.state.seconds > 0.0 {
            modifiers.crouch_to(now.height);
        }
        Ok(())
    }

    fn start(&self, _: &Situation<'_>, data: &mut MoveData<Self>) -> Result<bool> {
        Ok(data.state.seconds > 0.0)
    }

    fn drive(
        &self,
        now: &Situation<'_>,
        data: &mut MoveData<Self>,
        intent: &mut Intent,
    ) -> Result<MoveStatus> {
        let state = &mut data.state;
        let left = state.seconds - state.elapsed;
        let tracked = if left > ROUNDING * now.dt || state.elapsed == 0.0 { state.track(now)? } else { None };
        let Some([target, velocity]) = tracked else {
            *state = State::default();
            return Ok(MoveStatus::Finished);
        };
        let way = target - now.feet + now.up * state.arc_at(state.elapsed);
        let (span, arc) = (now.dt.min(left), state.arc_at(state.elapsed));
        if state.elapsed == 0.0 {
            let pace = (way.norm() + now.radius + 4.0 * state.arc_height) / state.seconds;
            state.fastest = (MOST_HASTE * pace).min(FASTEST);
        }
        state.elapsed += span;
        intent.hold_on(velocity);
        intent.displacement = (way * (span / left)).cap_magnitude(state.fastest * now.dt)
            + now.up * (state.arc_at(state.elapsed) - arc);
        // Rounding does not lift it off the ground.
        if now.is_grounded() && state.arc_height == 0.0 && way.dot(&now.up) <= LEVEL * now.radius {
            intent.displacement = now.horizontal(intent.displacement);
        }
        intent.facing = Some(way).filter(|_| now.input.look.is_none());
        Ok(MoveStatus::Running)
    }

    /// An order that something of a higher priority keeps from starting does not wait.
    fn adjust(&self, _: &Situation<'_>, data: &mut MoveData<Self>, _: &mut Intent) -> Result<()> {
        if !data.is_active {
            data.state = State::default();
        }
        Ok(())
    }

    fn on_jump(&self, _: &Situation<'_>, _: &MoveData<Self>) -> OnJump {
        OnJump::Waits
    }

    fn exit(&self, _: &Situation<'_>, data: &mut MoveData<Self>, _: MoveExit, _: &mut Intent) {
        // An order that came after the knock or the teleport has yet to begin.
        if data.state.elapsed > 0.0 {
            data.state = State::default();
        }
    }

    fn shift_origin(&self, state: &mut State, offset: Vector) {
        if state.body.is_none() || state.elapsed == 0.0 {
            state.target += offset;
        }
    }
}
