//! Climbing ladders.

mod rung;

pub(super) use rung::Rung;

use crate::stored::plain;
use crate::{
    CharacterMove, Intent, JumpState, LadderConfig, Mode, Modifiers, MoveData, MoveStatus, OnJump, Priority,
    Result, Situation, Vector,
};

/// Input that is within 30° of straight up or down a ladder does not lead sideways. This is the tangent.
const STRAIGHT: f32 = 0.577;
/// How long after it has walked off an edge it still takes hold of a ladder there, in seconds.
const LATEST_CATCH: f32 = 0.1;

pub(crate) struct Ladder(pub LadderConfig);

plain! {
    pub(crate) struct State {
        /// Out of the ladder that it is on, or has been on since it last walked; or else zero.
        pub normal: Vector,
    }
}

impl Ladder {
    /// The move along the rungs, for input that points into the ladder by `climb` and along it by `aside`.
    /// Only input that is mostly sideways takes the character off it.
    fn shuffle(&self, now: &Situation<'_>, rung: &Rung, climb: f32, aside: Vector) -> Result<Vector> {
        let step = (aside - aside.cap_magnitude(STRAIGHT * climb.abs())) * (self.0.speed * now.dt);
        let is_leaving = STRAIGHT * aside.norm() > climb.abs();
        let can_go = is_leaving || step == Vector::zeros() || rung.is_wide_enough(now, step)?;
        Ok(if can_go { step } else { Vector::zeros() })
    }
}

impl CharacterMove for Ladder {
    type State = State;
    type Input = ();
    type Event = ();

    fn priority(&self) -> Priority {
        Priority::LADDER
    }

    fn mode(&self) -> Mode {
        Mode::Ladder
    }

    fn update(&self, now: &Situation<'_>, data: &mut MoveData<Self>, _: &mut Modifiers) -> Result<()> {
        if now.mode == Mode::Ground {
            data.state = State::default();
        }
        Ok(())
    }

    fn start(&self, now: &Situation<'_>, data: &mut MoveData<Self>) -> Result<bool> {
        // After an animation it takes hold again with no input.
        let back =
            now.direction(-data.state.normal).filter(|_| now.mode == Mode::RootMotion && !now.is_grounded());
        let Some(way) = back.or(now.direction(now.input.movement)).filter(|_| now.can_grab) else {
            return Ok(false);
        };
        let walks_off = matches!(now.mode, Mode::Ground | Mode::Air)
            && now.state != JumpState::Jumping
            && data.state.normal == Vector::zeros();
        let mut rung = if walks_off && !now.input.drop_down && now.air_time <= LATEST_CATCH {
            Rung::below_edge(now, way)?
        } else {
            None
        };
        if rung.is_none() {
            rung = Rung::in_front(now, way)?;
        }
        Ok(rung.inspect(|rung| data.state.normal = rung.normal).is_some())
    }

    fn drive(
        &self,
        now: &Situation<'_>,
        data: &mut MoveData<Self>,
        intent: &mut Intent,
    ) -> Result<MoveStatus> {
        let rung = Rung::held(now, data.state.normal)?;
        let Some((rung, inward)) = rung.and_then(|rung| Some((rung, now.direction(-rung.normal)?))) else {
            return Ok(MoveStatus::Finished);
        };
        let forward = now.input.movement.dot(&inward);
        let climb = (forward + now.input.vertical).clamp(-1.0, 1.0);
        let step = climb * self.0.speed * now.dt;
        // Where there is no ledge to get off onto, it stops at the top.
        let is_at_top = climb > 0.0 && !rung.goes_on(now, step)?;
        if now.is_grounded() && (is_at_top || (climb < 0.0 && !rung::is_over_drop(now)?)) {
            return Ok(MoveStatus::Finished);
        }
        // On the way down it backs out over the edge that it stood on.
        let outward = (now.radius - rung.distance).min(-step).max(0.0);
        intent.hold_on(rung.velocity);
        intent.displacement = rung.upward(now) * if is_at_top { 0.0 } else { step } - inward * outward
            + rung.catch_up * now.dt
            + self.shuffle(now, &rung, climb, now.input.movement - inward * forward)?;
        (intent.facing, data.state.normal) = (Some(inward), rung.normal);
        Ok(MoveStatus::Running)
    }

    fn on_jump(&self, now: &Situation<'_>, data: &MoveData<Self>) -> OnJump {
        OnJump::PushesOff(now.direction(data.state.normal).unwrap_or_default() * self.0.push_speed)
    }
}
