//! Flying through everything, and then back to where there is room.

use super::fly;
use crate::stored::plain;
use crate::{
    CharacterMove, Config, FlyConfig, Intent, Mode, MoveData, MoveExit, MoveStatus, OnJump, Priority, Result,
    Situation, Vector,
};

pub(crate) struct Noclip(pub FlyConfig);

plain! {
    pub(crate) struct State {
        /// While it is active: the last place where it had room.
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
        let fits = now.fits(now.feet)?;
        let room = *data.state.room.insert(data.state.room.filter(|_| !fits).unwrap_or(now.feet));
        if is_asked_for(now) {
            fly::steer(&self.0, now, intent);
        } else if fits {
            return Ok(MoveStatus::Finished);
        } else {
            let is_within = |radii: f32, place: Vector| (place - now.feet).norm() <= radii * now.radius;
            let (has_arrived, nearest) = (is_within(1e-3, room), now.find_room()?);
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
