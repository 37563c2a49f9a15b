//! Sliding from a sprint.

use super::crouch::is_held_down;
use super::{grip, turned_towards};
use crate::stored::plain;
use crate::{
    CharacterMove, Intent, Mode, Modifiers, MoveData, MoveExit, MoveStatus, Priority, Result, Situation,
    SlideConfig, Vector,
};

/// It starts above this multiple of the walking speed.
const SPRINTING: f32 = 1.1;

pub(crate) struct Slide(pub SlideConfig);

plain! {
    pub(crate) struct State {
        /// Whether the button has been down since the character last walked or slid with it down.
        pub is_spent: bool,
        pub is_due: bool,
        /// How it moved along the ground in the last tick.
        pub motion: Vector,
        pub was_grounded: bool,
    }
}

/// The horizontal velocity along the ground.
fn pace(now: &Situation<'_>) -> Vector {
    let ground = now.ground.contact.map(|ground| ground.velocity + ground.surface.mark.conveyor);
    now.horizontal(now.velocity - ground.unwrap_or_default())
}

impl CharacterMove for Slide {
    type State = State;
    type Input = ();
    type Event = ();

    fn priority(&self) -> Priority {
        Priority::SLIDE
    }

    fn mode(&self) -> Mode {
        Mode::Slide
    }

    fn update(
        &self,
        now: &Situation<'_>,
        data: &mut MoveData<Self>,
        modifiers: &mut Modifiers,
    ) -> Result<()> {
        let is_pressed = now.input.crouch && !data.state.is_spent && now.mode == Mode::Ground;
        let is_due = is_pressed && pace(now).norm() > SPRINTING * now.config.speed;
        let is_spent = now.input.crouch && (data.state.is_spent || now.is_grounded());
        (data.state.is_spent, data.state.is_due) = (is_spent, is_due);
        if is_due || data.is_active {
            modifiers.crouch_to(now.config.crouch.unwrap_or_default().resolved_height(now.config.capsule));
        }
        Ok(())
    }

    fn start(&self, _: &Situation<'_>, data: &mut MoveData<Self>) -> Result<bool> {
        Ok(data.state.is_due)
    }

    fn drive(
        &self,
        now: &Situation<'_>,
        data: &mut MoveData<Self>,
        intent: &mut Intent,
    ) -> Result<MoveStatus> {
        let SlideConfig { start_speed, end_speed, max_speed, friction, turn_rate_degrees, .. } = self.0;
        let own = now.horizontal(intent.velocity);
        data.state.was_grounded = now.is_grounded();
        let (speed, direction) = if data.state.is_due {
            (own.norm().max(start_speed), now.direction(pace(now)))
        } else {
            (own.norm(), now.direction(own))
        };
        let is_wanted = now.input.crouch || is_held_down(now)?;
        let Some(direction) = direction.filter(|_| is_wanted && speed > end_speed) else {
            return Ok(MoveStatus::Finished);
        };
        let aim = now.direction(now.input.movement).unwrap_or(direction);
        let direction = turned_towards(now, direction, aim, turn_rate_degrees.to_radians() * now.dt);
        intent.velocity += direction * speed - own;
        intent.facing = Some(direction).filter(|_| now.input.look.is_none());
        if let Some(ground) = now.ground.contact.filter(|_| now.is_grounded()) {
            // The horizontal parts of the ground's push and of its friction.
            let cos = ground.normal.dot(&now.up);
            let push = now.horizontal(ground.normal) - direction * (friction * grip(now) * cos);
            let pull = -now.gravity.dot(&now.up);
            // Each tread of a stair is level, and only the motion tells its gradient.
            let stepped = data.state.motion.dot(&ground.normal) / cos;
            let velocity =
                direction * (speed - pull * stepped / speed).max(0.0) + push * (pull * cos * now.dt);
            let change = velocity.cap_magnitude(max_speed.max(speed)) - direction * speed;
            intent.accelerate(change, change.norm() / now.dt, now.dt);
        }
        Ok(MoveStatus::Running)
    }

    fn moved(&self, data: &mut MoveData<Self>, motion: Vector) {
        let is_on_foot = core::mem::take(&mut data.state.was_grounded);
        data.state.motion = if is_on_foot { motion } else { Vector::zeros() };
    }

    fn exit(&self, now: &Situation<'_>, _: &mut MoveData<Self>, exit: MoveExit, intent: &mut Intent) {
        if matches!(exit, MoveExit::Finished | MoveExit::Jumped) {
            intent.coast(now);
        }
    }
}
