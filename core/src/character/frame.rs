//! Runs fixed ticks from frames of any length.

use crate::error::{Result, check, check_not_negative, check_positive};
use crate::{Character, Event, Input, PhysicsBackend};

/// A frame that is short of a whole tick by less than this share of one still runs it. Without
/// that, rounding would now and then give a 60 Hz display no tick in one frame and two in the next.
const TICK_SLACK: f32 = 1e-4;

/// Turns frame times into fixed ticks: by default of 1/60 s, and at most 10 in a frame.
///
/// [`run`](Self::run) is a whole frame. A game that has more to do in each tick, such as moving
/// platforms, loops over [`advance`](Self::advance) itself. Either way, draw each character at
/// [`Character::pose`] of [`alpha`](Self::alpha).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FixedStep {
    dt: f32,
    max_steps: u32,
    /// Time that has passed but has not been simulated, in ticks.
    behind: f32,
}

impl Default for FixedStep {
    fn default() -> Self {
        Self { dt: 1.0 / 60.0, max_steps: 10, behind: 0.0 }
    }
}

impl FixedStep {
    /// Ticks of `dt` seconds, at most `max_steps` in a frame. Time beyond that is dropped, so
    /// that a slow frame does not make the next one slower.
    ///
    /// # Errors
    /// [`Error::InvalidValue`](crate::Error::InvalidValue) unless both are above 0.
    pub fn new(dt: f32, max_steps: u32) -> Result<Self> {
        check_positive("dt", dt)?;
        check("max_steps", max_steps as f32, 1.0.., "at least 1")?;
        Ok(Self { dt, max_steps, behind: 0.0 })
    }

    /// The length of a tick in seconds.
    pub fn dt(&self) -> f32 {
        self.dt
    }

    /// How far the present lies between the start (0) and the end (1) of the latest tick.
    pub fn alpha(&self) -> f32 {
        self.behind.max(0.0)
    }

    /// Lets `elapsed` seconds pass, and returns how many ticks are now due.
    ///
    /// # Errors
    /// [`Error::InvalidValue`](crate::Error::InvalidValue) if `elapsed` is negative or not finite.
    pub fn advance(&mut self, elapsed: f32) -> Result<u32> {
        check_not_negative("elapsed time", elapsed)?;
        let behind = (self.behind + elapsed / self.dt).min(f32::MAX);
        let due = libm::floorf(behind + TICK_SLACK);
        self.behind = behind - due;
        Ok((due as u32).min(self.max_steps))
    }

    /// Runs the ticks that are due after `elapsed` seconds, and returns how many there were.
    ///
    /// In each tick every character is updated with `input` of its index, the world is stepped
    /// once, and the poses are read back. Events go to `on_event` with the same index.
    ///
    /// # Errors
    /// A bad `elapsed` or a failed step ends the frame. A character that fails is left as it was
    /// and does not hold up the others; the first such error is returned at the end.
    pub fn run<B: PhysicsBackend + ?Sized>(
        &mut self,
        physics: &mut B,
        characters: &mut [Character],
        elapsed: f32,
        mut input: impl FnMut(usize) -> Input,
        mut on_event: impl FnMut(usize, Event),
    ) -> Result<u32> {
        let ticks = self.advance(elapsed)?;
        let mut result = Ok(());
        for _ in 0..ticks {
            for (index, character) in characters.iter_mut().enumerate() {
                let events = character.update(physics, &input(index), self.dt);
                result =
                    result.and(events.map(|events| events.iter().for_each(|event| on_event(index, event))));
            }
            physics.step(self.dt)?;
            for character in characters.iter_mut() {
                result = result.and(character.sync(physics));
            }
            for rider in 0..characters.len() {
                let mount = characters[rider]
                    .riding()
                    .and_then(|body| characters.iter().position(|it| it.body() == body));
                if let Some(Ok([rider, mount])) =
                    mount.map(|mount| characters.get_disjoint_mut([rider, mount]))
                {
                    rider.follow_mount(mount);
                }
            }
        }
        result.map(|()| ticks)
    }
}
