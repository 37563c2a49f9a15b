//! Dashing. It is all displacement, so however it ends, the character has only the pace of the input.

use super::root_motion::in_charge;
use crate::stored::plain;
use crate::{
    CharacterMove, DashConfig, Intent, Mode, Modifiers, MoveData, MoveExit, MoveStatus, Priority, Result,
    Situation, Vector,
};

pub(crate) struct Dash(pub DashConfig);

plain! {
    pub(crate) struct State {
        pub direction: Vector,
        pub distance_left: f32,
        pub cooldown_left: f32,
        pub air_dashes_used: u8,
        pub held: bool,
        pub pressed: bool,
    }
}

impl CharacterMove for Dash {
    type State = State;
    type Input = ();
    type Event = ();

    fn priority(&self) -> Priority {
        Priority::DASH
    }

    fn mode(&self) -> Mode {
        Mode::Dash
    }

    fn update(&self, now: &Situation<'_>, data: &mut MoveData<Self>, _: &mut Modifiers) -> Result<()> {
        let state = &mut data.state;
        (state.pressed, state.held) = (now.input.dash && !state.held, now.input.dash);
        let is_teleported = now.interruption == Some(MoveExit::Teleported);
        state.cooldown_left = if is_teleported { 0.0 } else { (state.cooldown_left - now.dt).max(0.0) };
        if now.air_time == 0.0 {
            state.air_dashes_used = 0;
        }
        Ok(())
    }

    fn start(&self, now: &Situation<'_>, data: &mut MoveData<Self>) -> Result<bool> {
        let state = &mut data.state;
        let has_one = now.is_grounded() || state.air_dashes_used < self.0.air_dashes;
        let starts =
            state.pressed && has_one && state.cooldown_left < now.dt / 2.0 && in_charge(now).is_none();
        if starts {
            state.direction = now.direction(now.input.movement).unwrap_or(now.facing);
            state.distance_left = self.0.distance;
            state.air_dashes_used += u8::from(!now.is_grounded());
        }
        Ok(starts)
    }

    fn drive(
        &self,
        now: &Situation<'_>,
        data: &mut MoveData<Self>,
        intent: &mut Intent,
    ) -> Result<MoveStatus> {
        let state = &mut data.state;
        let Some(direction) = now.direction(state.direction).filter(|_| state.distance_left > 0.0) else {
            return Ok(MoveStatus::Finished);
        };
        // It goes its distance from what it rides, whatever else was carrying it along.
        if state.pressed && state.distance_left == self.0.distance {
            intent.momentum = now.ride();
        }
        let step = state.distance_left.min(self.0.speed * now.dt);
        // What rounding leaves over is not worth another tick.
        let left = state.distance_left - step;
        state.distance_left = if left > step * 1e-4 { left } else { 0.0 };
        (state.direction, state.cooldown_left) = (direction, self.0.cooldown + now.dt);
        intent.velocity = now.input.movement * now.speed;
        intent.displacement = direction * step - intent.velocity * now.dt;
        (intent.gravity_scale, intent.facing) = (0.0, Some(direction));
        if !now.is_grounded() {
            intent.momentum = now.horizontal(intent.momentum);
        }
        Ok(MoveStatus::Running)
    }

    fn exit(&self, now: &Situation<'_>, data: &mut MoveData<Self>, exit: MoveExit, intent: &mut Intent) {
        if exit == MoveExit::Jumped && self.0.jump_momentum > 0.0 {
            let lead = data.state.direction * self.0.speed - now.horizontal(intent.velocity);
            intent.velocity += lead * self.0.jump_momentum;
            intent.coast(now);
        }
    }
}
