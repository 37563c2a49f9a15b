//! Flying.

use crate::stored::plain;
use crate::{
    CharacterMove, FlyConfig, Intent, Mode, MoveData, MoveExit, MoveStatus, OnJump, Priority, Result,
    Situation, Vector,
};

pub(crate) struct Fly(pub FlyConfig);

plain! {
    pub(crate) struct State {}
}

pub(super) fn steer(config: &FlyConfig, now: &Situation<'_>, intent: &mut Intent) {
    let (input, velocity) = (&now.input, intent.world_velocity());
    let pitch = now.raw_movement.cap_magnitude(1.0);
    let rise = pitch.dot(&now.up) + input.vertical + f32::from(input.jump) - f32::from(input.crouch);
    let wish = (input.movement + now.up * rise).cap_magnitude(1.0);
    let factor = if input.sprint { config.sprint_factor } else { 1.0 };
    intent.hold_on(Vector::zeros());
    (intent.velocity, intent.keeps_to_ground) = (velocity, false);
    intent.accelerate(
        wish * (config.speed * factor) - velocity,
        config.acceleration * factor.max(1.0),
        now.dt,
    );
}

impl CharacterMove for Fly {
    type State = State;
    type Input = ();
    type Event = ();

    fn priority(&self) -> Priority {
        Priority::FLY
    }

    fn mode(&self) -> Mode {
        Mode::Fly
    }

    fn start(&self, now: &Situation<'_>, _: &mut MoveData<Self>) -> Result<bool> {
        Ok(now.input.fly)
    }

    fn drive(&self, now: &Situation<'_>, _: &mut MoveData<Self>, intent: &mut Intent) -> Result<MoveStatus> {
        if !now.input.fly {
            return Ok(MoveStatus::Finished);
        }
        steer(&self.0, now, intent);
        Ok(MoveStatus::Running)
    }

    fn on_jump(&self, _: &Situation<'_>, _: &MoveData<Self>) -> OnJump {
        OnJump::Taken
    }

    fn survives(&self, _: MoveExit) -> bool {
        true
    }
}
