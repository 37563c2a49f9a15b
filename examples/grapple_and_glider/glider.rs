//! A glider: it opens in a fall, sinks slowly along the input, and tires the character.

use surefoot::*;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Glider {
    /// In m/s.
    pub speed: f32,
    pub sink: f32,
    /// How fast it gets to those, in m/s².
    pub acceleration: f32,
    /// How long it can glide between two landings, in seconds.
    pub stamina: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GliderEvent {
    Opened,
    Closed(MoveExit),
}

impl CharacterMove for Glider {
    /// How long it has glided.
    type State = f32;
    /// Whether it is held open.
    type Input = bool;
    type Event = GliderEvent;

    /// Any other move takes over from it: the grapple, but also a ledge, a ladder or water.
    fn priority(&self) -> Priority {
        Priority::LOWEST
    }

    fn start(&self, now: &Situation<'_>, data: &mut MoveData<Self>) -> Result<bool> {
        let opens = data.input && now.state == JumpState::Falling && data.state < self.stamina;
        if opens {
            data.emit(GliderEvent::Opened);
        }
        Ok(opens)
    }

    fn drive(
        &self,
        now: &Situation<'_>,
        data: &mut MoveData<Self>,
        intent: &mut Intent,
    ) -> Result<MoveStatus> {
        if !data.input || now.is_grounded() || data.state >= self.stamina {
            return Ok(MoveStatus::Finished);
        }
        data.state += now.dt;
        let goal = now.direction(now.input.movement).unwrap_or(now.facing) * self.speed - now.up * self.sink;
        intent.set_world_velocity(intent.world_velocity());
        intent.accelerate(goal - intent.velocity, self.acceleration, now.dt);
        intent.gravity_scale = 0.0;
        Ok(MoveStatus::Running)
    }

    /// A gust does not fold it.
    fn survives(&self, _: MoveExit) -> bool {
        true
    }

    fn exit(&self, _: &Situation<'_>, data: &mut MoveData<Self>, exit: MoveExit, _: &mut Intent) {
        data.emit(GliderEvent::Closed(exit));
    }

    fn end_tick(&self, data: &mut MoveData<Self>, events: &Events) {
        if events.landed.is_some() {
            data.state = 0.0;
        }
    }
}
