//! What a character remembers from one tick to the next.

use crate::ground::{Level, Support};
use crate::{JumpMachine, Vector};

/// Everything that a character remembers between ticks, as plain data. It holds no config, no
/// clock and no id of the character's own body.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct State {
    pub(crate) jump: JumpMachine,
    /// Whether a tick has run since the character was placed.
    pub(crate) started: bool,
    /// Where the last plan put the feet, and the velocity that it wrote to get there.
    pub(crate) feet: Vector,
    pub(crate) commanded: Vector,
    /// The velocity has three sources, which last for different times. `own` is the policy's,
    /// with jumps and gravity in it. `carry` is the ground's, kept in the air until the next
    /// landing. `shove` is horizontal, comes from outside and wears off.
    pub(crate) own: Vector,
    pub(crate) carry: Vector,
    pub(crate) shove: Vector,
    /// The ground within reach, relative to `feet`.
    pub(crate) support: Option<Support>,
    pub(crate) level: Level,
    /// How fast it was walking downhill, which a fall starts from.
    pub(crate) sink: f32,
    /// The vertical speed that it would have if loose ground could only hold it up, not pull it down.
    pub(crate) bearing_speed: f32,
    /// The direction of something that was touching it.
    pub(crate) pressed_from: Option<Vector>,
    /// Whether the last move passed close to anything.
    pub(crate) crowded: bool,
    pub(crate) stall: Stall,
}

/// Notices a fall that goes nowhere: the character is caught on something that it cannot sense
/// as ground, and must still be able to jump out.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Stall {
    time: f32,
    drop: f32,
}

impl Stall {
    /// How many times further a free fall would have gone before a fall counts as stalled.
    const SHORTFALL: f32 = 9.0;

    /// Adds a tick that dropped by `drop`. A total of `progress` starts the count again.
    pub fn after(self, drop: f32, progress: f32, dt: f32) -> Self {
        let drop = self.drop + drop;
        if drop.abs() > progress { Self::default() } else { Self { time: self.time + dt, drop } }
    }

    pub fn is_stuck(&self, gravity: f32, progress: f32) -> bool {
        gravity * self.time * self.time / 2.0 > Self::SHORTFALL * progress
    }
}
