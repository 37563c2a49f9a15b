//! Moving as an animation says.

use super::is_on_foot;
use super::swim::Swim;
use crate::stored::plain;
use crate::{
    CharacterMove, Input, Intent, Mode, Modifiers, MoveData, MoveExit, MoveStatus, OnJump, Priority, Result,
    RootMotion, Situation, Vector,
};

pub(crate) struct Animation;

plain! {
    pub(crate) struct State {
        pub is_playing: bool,
        /// This tick's displacement, all else that the character means to move by, and the part of the first that it makes.
        pub asked: Vector,
        pub walked: Vector,
        pub made: Vector,
        /// The direction in which the ground or gravity decides, or zero.
        pub ignored: Vector,
    }
}

impl Animation {
    pub fn of(input: &Input, state: &State) -> Option<Self> {
        (input.root_motion.is_some() || state.is_playing).then_some(Self)
    }
}

/// The animation, if it takes the place of the input.
pub(super) fn in_charge(now: &Situation<'_>) -> Option<RootMotion> {
    now.input.root_motion.filter(|motion| !motion.is_additive)
}

/// Whether the move that is in this `mode` keeps the character from falling.
fn holds_up(mode: Mode) -> bool {
    matches!(mode, Mode::Swim | Mode::Ladder | Mode::Hang | Mode::Climb | Mode::Mantle | Mode::Fly)
}

/// The animation, if it is to be the active move. One that leaves the height to gravity leaves it to water, a ladder or
/// a ledge too: that move goes on, and the animation only steers.
fn as_a_move(now: &Situation<'_>) -> Result<Option<RootMotion>> {
    let Some(motion) = in_charge(now) else { return Ok(None) };
    let is_afloat = || now.config.swim.map_or(Ok(false), |swim| Swim(swim).is_deep_at(now, now.feet));
    Ok((motion.ignores_gravity || !(holds_up(now.mode) || is_afloat()?)).then_some(motion))
}

/// Takes the input's steering out of `intent`.
fn stop_steering(now: &Situation<'_>, intent: &mut Intent) {
    intent.velocity -= now.horizontal(intent.velocity);
    intent.facing = intent.facing.or(Some(Vector::zeros()).filter(|_| now.input.look.is_none()));
}

fn displacement(now: &Situation<'_>, motion: &RootMotion) -> Vector {
    if motion.ignores_gravity { motion.displacement } else { now.horizontal(motion.displacement) }
}

fn play(now: &Situation<'_>, motion: &RootMotion, state: &mut State, intent: &mut Intent) {
    if motion.ignores_gravity {
        (intent.velocity, intent.gravity_scale) = (now.horizontal(intent.velocity), 0.0);
    }
    (state.asked, state.walked) = (displacement(now, motion), now.horizontal(intent.motion(now.dt)));
    state.ignored = if motion.ignores_gravity { Vector::zeros() } else { now.up };
    intent.displacement += state.asked;
    intent.turn += motion.turn;
}

impl CharacterMove for Animation {
    type State = State;
    type Input = ();
    type Event = ();

    fn priority(&self) -> Priority {
        Priority::ROOT_MOTION
    }

    fn mode(&self) -> Mode {
        Mode::RootMotion
    }

    fn update(
        &self,
        now: &Situation<'_>,
        data: &mut MoveData<Self>,
        modifiers: &mut Modifiers,
    ) -> Result<()> {
        if in_charge(now).is_some() && holds_up(now.mode) {
            modifiers.movement = Some(Vector::zeros());
        }
        // The body of one that hangs goes nowhere without its hands, so it shimmies.
        if let (Mode::Hang, Some(motion), Some(hang)) = (now.mode, now.input.root_motion, now.config.hang) {
            let stride = (hang.shimmy_speed * now.dt).max(f32::EPSILON);
            let along = now.up.cross(&now.facing);
            let shimmy = along * (motion.displacement.dot(&along) / stride).clamp(-1.0, 1.0);
            modifiers.movement = Some(modifiers.movement.unwrap_or(now.input.movement) + shimmy);
        }
        data.state = State { is_playing: now.input.root_motion.is_some(), ..State::default() };
        Ok(())
    }

    fn start(&self, now: &Situation<'_>, _: &mut MoveData<Self>) -> Result<bool> {
        Ok(as_a_move(now)?.is_some())
    }

    fn drive(
        &self,
        now: &Situation<'_>,
        data: &mut MoveData<Self>,
        intent: &mut Intent,
    ) -> Result<MoveStatus> {
        let Some(motion) = as_a_move(now)? else { return Ok(MoveStatus::Finished) };
        stop_steering(now, intent);
        play(now, &motion, &mut data.state, intent);
        // On the ground it ends with the animation. A flight goes on at the pace that it had, up to that of a run.
        if !is_on_foot(now, intent) {
            let level = now.horizontal(data.state.asked).cap_magnitude(now.speed * now.dt);
            (intent.velocity, intent.displacement) =
                (intent.velocity + level / now.dt, intent.displacement - level);
        }
        Ok(MoveStatus::Running)
    }

    fn adjust(&self, now: &Situation<'_>, data: &mut MoveData<Self>, intent: &mut Intent) -> Result<()> {
        let Some(motion) = now.input.root_motion.filter(|_| !data.is_active) else { return Ok(()) };
        // In the tick in which a hold ends, it is too late for it to start.
        let steers =
            !motion.is_additive && (holds_up(now.mode) || matches!(now.mode, Mode::Ground | Mode::Air));
        if steers {
            stop_steering(now, intent);
        }
        if now.mode == Mode::Hang || (now.mode == Mode::Mantle && !motion.is_additive) {
            (data.state.asked, data.state.ignored) = (now.horizontal(motion.displacement), now.up);
        } else if steers || motion.is_additive {
            play(now, &motion, &mut data.state, intent);
        }
        Ok(())
    }

    fn moved(&self, data: &mut MoveData<Self>, motion: Vector) {
        let State { asked, walked, ignored, .. } = data.state;
        let motion = motion - ignored * motion.dot(&ignored);
        // What a wall takes from both, it takes from the animation first.
        let share = || ((motion - walked).dot(&asked) / asked.norm_squared()).clamp(0.0, 1.0);
        data.state.made = match () {
            () if asked.norm_squared() == 0.0 => Vector::zeros(),
            () if data.is_active => motion,
            () => asked * share(),
        };
    }

    fn on_jump(&self, now: &Situation<'_>, _: &MoveData<Self>) -> OnJump {
        if in_charge(now).is_some_and(|motion| motion.ignores_gravity) {
            OnJump::Taken
        } else {
            OnJump::Continues
        }
    }

    fn survives(&self, _: MoveExit) -> bool {
        true
    }
}
