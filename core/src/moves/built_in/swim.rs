//! Swimming.

use crate::stored::plain;
use crate::{
    CharacterMove, Intent, MarkKind, Mode, Modifiers, MoveData, MoveExit, MoveStatus, OnJump, Priority, Ray,
    Result, Situation, SwimConfig, Vector,
};

/// How long it takes to settle at the surface, in seconds. It closes in and never overshoots.
const SETTLE_TIME: f32 = 0.25;
/// It floats up at this share of its swimming speed.
const FLOAT_SHARE: f32 = 0.5;
/// A swimmer with ground underfoot walks again at this share of the floating depth, and one
/// without falls at the second. The gap to 1 keeps it from changing its mind on every ripple.
const WADING: f32 = 0.95;
const STRANDED: f32 = 0.5;

/// Over this share of its height, water takes all but 1/e of the speed at which it sinks faster than it could swim.
const PLUNGE: f32 = 0.5;

pub(crate) struct Swim(pub SwimConfig);

plain! {
    /// The water at the feet.
    pub(crate) struct State {
        /// How deep they are in it, as far as that matters; `None` if it is shallow or there is none.
        pub depth: Option<f32>,
        pub current: Vector,
    }
}

impl Swim {
    fn floating_depth(&self, now: &Situation<'_>) -> f32 {
        self.0.depth * now.config.capsule.total_height()
    }

    fn water_at(&self, now: &Situation<'_>, feet: Vector) -> Result<State> {
        let floating = self.floating_depth(now);
        let most = floating + self.0.speed * SETTLE_TIME;
        if let Some(water) = now.input.water {
            let depth = Some((water.surface - feet).dot(&now.up).min(most))
                .filter(|&depth| depth >= STRANDED * floating);
            return Ok(State { depth, current: water.flow });
        }
        let hit = now.cast_marked(
            Ray::new(feet + now.up * most, -now.up, most - STRANDED * floating),
            MarkKind::Water,
        )?;
        let water = |hit: crate::Hit| State {
            depth: Some(most - hit.distance),
            current: hit.surface.carry(hit.point, now.dt),
        };
        Ok(hit.map(water).unwrap_or_default())
    }

    /// How fast a wave of the game's lifts a swimmer who was `before` deep in the last tick, and is `depth` deep now.
    fn swell(&self, now: &Situation<'_>, before: Option<f32>, depth: Option<f32>) -> f32 {
        let is_near = |&depth: &f32| depth < self.floating_depth(now) + self.0.speed * SETTLE_TIME;
        let depths = before.filter(is_near).zip(depth.filter(is_near)).filter(|_| now.input.water.is_some());
        let rise =
            depths.map_or(0.0, |(before, depth)| (depth - before) / now.dt + now.last_velocity.dot(&now.up));
        // A surface that is suddenly somewhere else is no wave.
        if rise.abs() * now.dt <= now.radius { rise } else { 0.0 }
    }

    /// Whether a character with its feet at `feet` would swim.
    pub(super) fn is_deep_at(&self, now: &Situation<'_>, feet: Vector) -> Result<bool> {
        Ok(self.water_at(now, feet)?.depth >= Some(self.floating_depth(now)))
    }

    /// The depth of the feet, if that is enough to start swimming or to go on with it.
    fn depth(&self, now: &Situation<'_>, data: &MoveData<Self>) -> Option<f32> {
        let least = match (data.is_active, now.is_grounded()) {
            (true, true) => WADING,
            (true, false) => STRANDED,
            (false, _) => 1.0,
        };
        data.state.depth.filter(|&depth| depth >= least * self.floating_depth(now))
    }
}

impl CharacterMove for Swim {
    type State = State;
    type Input = ();
    type Event = ();

    fn priority(&self) -> Priority {
        Priority::SWIM
    }

    fn mode(&self) -> Mode {
        Mode::Swim
    }

    fn update(
        &self,
        now: &Situation<'_>,
        data: &mut MoveData<Self>,
        modifiers: &mut Modifiers,
    ) -> Result<()> {
        let before = core::mem::replace(&mut data.state, self.water_at(now, now.feet)?).depth;
        let before = before.filter(|_| now.interruption != Some(MoveExit::Teleported));
        data.state.current += now.up * self.swell(now, before, data.state.depth);
        // Under water the button means "rise", in a dash too.
        modifiers.can_jump &= now.mode != Mode::Dash || self.depth(now, data).is_none();
        Ok(())
    }

    fn start(&self, now: &Situation<'_>, data: &mut MoveData<Self>) -> Result<bool> {
        Ok(self.depth(now, data).is_some())
    }

    fn drive(
        &self,
        now: &Situation<'_>,
        data: &mut MoveData<Self>,
        intent: &mut Intent,
    ) -> Result<MoveStatus> {
        let Some(depth) = self.depth(now, data) else { return Ok(MoveStatus::Finished) };
        let SwimConfig { speed, acceleration, .. } = self.0;
        let vertical = if now.input.crouch {
            -1.0
        } else {
            now.input.vertical.max(f32::from(now.input.jump) * 2.0 - 1.0)
        };
        let fastest_rise = speed * (FLOAT_SHARE + (1.0 - FLOAT_SHARE) * vertical.max(0.0));
        let to_surface =
            ((depth - self.floating_depth(now)) / SETTLE_TIME.max(now.dt)).clamp(-speed, fastest_rise);
        let goal =
            now.input.movement * speed + now.up * if vertical < 0.0 { speed * vertical } else { to_surface };
        // Water takes over whatever carried the character, and slows it as its own.
        let relative = intent.world_velocity() - data.state.current;
        intent.hold_on(data.state.current);
        // The drag on a plunge grows with the square of its speed.
        let (excess, length) =
            ((-relative.dot(&now.up) - speed).max(0.0), PLUNGE * now.config.capsule.total_height());
        let slowing = excess * now.dt / length;
        let left = excess / (1.0 + slowing);
        intent.velocity = relative + now.up * (excess - left);
        intent.displacement = now.up * (left * now.dt - length * libm::log1pf(slowing));
        intent.accelerate(goal - intent.velocity, acceleration, now.dt);
        Ok(MoveStatus::Running)
    }

    fn on_jump(&self, _: &Situation<'_>, _: &MoveData<Self>) -> OnJump {
        OnJump::Taken
    }

    fn survives(&self, _: MoveExit) -> bool {
        true
    }

    fn exit(&self, now: &Situation<'_>, _: &mut MoveData<Self>, exit: MoveExit, intent: &mut Intent) {
        if exit == MoveExit::Finished {
            intent.coast(now);
        }
    }
}
