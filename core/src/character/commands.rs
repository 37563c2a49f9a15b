//! What a game does to a character besides steering it.

use super::Character;
use super::pose::Trail;
use crate::error::{check, check_direction};
use crate::moves::facing;
use crate::tick::{State, Velocity};
use crate::{Error, MoveExit, MoveTo, PhysicsControl, Result, Vector};

/// In m/s. Anything faster is a mistake, and would leave the character unable to plan.
const FASTEST_COMMAND: f32 = 1e4;

impl Character {
    /// Puts the character at rest with its feet at `feet`. It keeps no ground, speed or move, and is
    /// not drawn on the way.
    ///
    /// # Errors
    /// A position that is not finite, a removed body, or a backend without
    /// [`PhysicsControl::set_position`].
    pub fn teleport<C: PhysicsControl + ?Sized>(
        &mut self,
        physics: &mut C,
        feet: impl Into<Vector>,
    ) -> Result<()> {
        let position = feet.into() + self.state.metrics(&self.config).to_origin();
        Error::check_vector("position", position)?;
        physics.set_position(self.body, position)?;
        physics.set_linear_velocity(self.body, Vector::zeros())?;
        self.set_load(physics, None)?;
        self.restart_at(position)
    }

    /// [`teleport`](Self::teleport) for a body whose origin you have already put at `position`.
    /// Whatever velocity the body has counts as an impulse, but input that is held along it does not add to it.
    ///
    /// # Errors
    /// [`Error::InvalidValue`] if the position is not finite.
    #[doc(hidden)]
    pub fn restart_at(&mut self, position: impl Into<Vector>) -> Result<()> {
        let position = position.into();
        Error::check_vector("position", position)?;
        let feet = position - self.state.metrics(&self.config).to_origin();
        self.change(self.state.placed_at(feet), Trail::at_rest(position));
        Ok(())
    }

    /// Adds `velocity` in the next tick, and ends a dash, mantle or climb. Its horizontal part wears
    /// off by [`shove_braking`](crate::Config::shove_braking) and [`shove_drag`](crate::Config::shove_drag).
    ///
    /// # Errors
    /// [`Error::InvalidValue`] if it is not finite.
    pub fn knockback(&mut self, velocity: impl Into<Vector>) -> Result<()> {
        let (velocity, mut state) = (checked(velocity.into())?, self.state);
        let rise = velocity.dot(&state.up);
        state.velocity.kick(state.up, velocity, if state.is_grounded() { rise.max(0.0) } else { rise });
        self.interrupt(state, MoveExit::KnockedBack);
        Ok(())
    }

    /// Takes on `state`, and ends its move in the next tick.
    fn interrupt(&mut self, mut state: State, exit: MoveExit) {
        state.moves.interrupt(exit);
        self.change(state, self.trail);
    }

    /// Replaces the velocity in the next tick, as a jump pad does. If it points upward, its
    /// horizontal part lasts until the landing or a dash; input adds to it.
    ///
    /// # Errors
    /// [`Error::InvalidValue`] if it is not finite.
    pub fn launch(&mut self, velocity: impl Into<Vector>) -> Result<()> {
        let (velocity, up) = (checked(velocity.into())?, self.state.up);
        let mut state = State { velocity: Velocity::launched(up, velocity), ..self.state };
        (state.clock, state.broken_fall) = (state.clock.riding(Vector::zeros()), 0.0);
        if velocity.dot(&up) > 0.0 {
            state.started = true;
            state.jump.lose_ground();
        } else if state.is_grounded() {
            state.velocity.own = Vector::zeros();
        }
        self.interrupt(state, MoveExit::Launched);
        Ok(())
    }

    /// Starts a timed move in the next tick, in place of any that is under way. It ends with
    /// [`ModeEnded`](crate::Event::ModeEnded), at its target unless something was in the way.
    ///
    /// # Errors
    /// [`Error::InvalidValue`], naming the first bad field.
    pub fn move_to(&mut self, order: MoveTo) -> Result<()> {
        order.validate()?;
        let length = (order.target - self.feet()).norm() + 4.0 * order.arc_height;
        check("the move's speed", length / order.seconds, ..=FASTEST_COMMAND, "at most 1e4 m/s")?;
        let mut state = self.state;
        state.move_states.move_to = order.into();
        self.change(state, self.trail);
        Ok(())
    }

    /// Turns it at once to face along `direction`.
    ///
    /// # Errors
    /// [`Error::InvalidValue`] if that is zero or not finite.
    pub fn set_facing(&mut self, direction: impl Into<Vector>) -> Result<()> {
        let facing = facing::level(check_direction("facing", direction.into())?, self.state.up);
        self.change(State { facing, ..self.state }, self.trail.without_turn());
        Ok(())
    }
}

pub(super) fn checked(velocity: Vector) -> Result<Vector> {
    Error::check_vector("velocity", velocity)?;
    check("the speed", velocity.norm(), ..=FASTEST_COMMAND, "at most 1e4 m/s").map(|()| velocity)
}
