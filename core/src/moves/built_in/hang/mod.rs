//! Hanging from a ledge, and moving along it. The mantle climbs up from here.

mod edge;
mod grip;

use grip::{Arms, Grip};

use super::nearby::GAP;
use super::{SAME_WALL_COS, body_velocity};
use crate::stored::plain;
use crate::{
    CharacterMove, Footing, HangConfig, Intent, Mode, Modifiers, MoveData, MoveExit, MoveStatus, OnJump,
    Priority, Result, Situation, Vector,
};

/// How fast it settles into its place, in radii a second.
const SETTLING: f32 = 10.0;
/// Input that is within 60° of straight out of the wall points away from it.
const AWAY_COS: f32 = 0.5;
/// A motion within 37° of straight back has turned round. No corner that a shimmy takes is so sharp.
const BACK_COS: f32 = 0.8;
/// How long after letting go it takes hold of no ledge, in seconds.
pub(super) const LETTING_GO: f32 = 0.4;

pub(crate) struct Hang(pub HangConfig);

plain! {
    pub(crate) struct State {
        /// Where its hands are, which moves with the ledge, and the way out from the edge there.
        pub point: Vector,
        pub normal: Vector,
        /// The input with which the shimmy began, and which way that leads: 1 along `up × normal`, or −1.
        pub stick: Vector,
        pub side: f32,
        pub wait: f32,
        /// The height to which it has pulled up its feet, to get near an edge from which something holds them off.
        pub braced: Option<f32>,
        /// Its last motion in this shimmy, and whether one has gone back on the one before.
        pub motion: Vector,
        pub is_at_end: bool,
    }
}

/// The height of the hands above the feet.
pub(super) fn hands(now: &Situation<'_>, reach: f32) -> f32 {
    reach * now.height
}

pub(super) fn leans_away(now: &Situation<'_>, outward: Vector) -> bool {
    now.direction(now.input.movement).is_some_and(|way| way.dot(&outward) >= AWAY_COS)
}

fn lets_go(now: &Situation<'_>) -> bool {
    now.input.crouch || now.input.drop_down || now.input.vertical < 0.0
}

/// The height to hang at from `grip`, after `last`. If it can pull up its feet it does so as far as it must: to its
/// crouch, or else right up.
fn braced(now: &Situation<'_>, grip: &Grip, last: Option<f32>) -> Option<f32> {
    let crouch = now.config.crouch.filter(|crouch| crouch.tucks_feet)?;
    let crouched = crouch.resolved_height(now.config.capsule);
    let lower = if now.height > crouched { crouched } else { 2.0 * now.radius };
    if grip.is_held_off { Some(lower) } else { last }
}

impl State {
    /// The share of its shimmy speed that the input asks for. A stick that is held keeps its meaning round corners.
    fn shimmy(&mut self, now: &Situation<'_>) -> f32 {
        let way = now.direction(now.input.movement).unwrap_or_default();
        if self.side == 0.0 || way.dot(&self.stick) < SAME_WALL_COS {
            let along = way.dot(&now.up.cross(&self.normal));
            (self.stick, self.side) = (way, if along.abs() > AWAY_COS { along.signum() } else { 0.0 });
            (self.motion, self.is_at_end) = (Vector::zeros(), false);
        }
        if self.is_at_end { 0.0 } else { self.side * now.input.movement.norm() }
    }
}

impl Hang {
    fn arms<'a, 'b>(&self, now: &'a Situation<'b>) -> Arms<'a, 'b> {
        Arms { now, hands: hands(now, self.0.reach) }
    }
}

impl CharacterMove for Hang {
    type State = State;
    type Input = ();
    type Event = ();

    fn priority(&self) -> Priority {
        Priority::HANG
    }

    fn mode(&self) -> Mode {
        Mode::Hang
    }

    fn update(
        &self,
        now: &Situation<'_>,
        data: &mut MoveData<Self>,
        modifiers: &mut Modifiers,
    ) -> Result<()> {
        // The hands stay where they are, so it is the feet that a change of height moves.
        modifiers.tucks_feet |= data.is_active && (now.is_crouching || data.state.braced.is_some());
        if let Some(height) = data.state.braced.filter(|_| data.is_active) {
            modifiers.crouch_to(height);
        }
        let is_teleported = now.interruption == Some(MoveExit::Teleported);
        data.state.wait = if is_teleported { 0.0 } else { (data.state.wait - now.dt).max(0.0) };
        Ok(())
    }

    fn start(&self, now: &Situation<'_>, data: &mut MoveData<Self>) -> Result<bool> {
        let (arms, normal) = (self.arms(now), data.state.normal);
        let grip = match now.mode {
            _ if !now.can_grab || data.state.wait > 0.0 || lets_go(now) => None,
            Mode::Air | Mode::WallSlide if now.direction(now.input.movement).is_some() => arms.catch()?,
            // After an animation it takes hold again with no input.
            Mode::RootMotion if normal != Vector::zeros() => {
                arms.keep(now.feet + now.up * arms.hands - normal * now.radius, normal)?
            }
            _ => None,
        };
        let Some(Grip { edge, feet, .. }) = grip else { return Ok(false) };
        data.state = State { point: edge.point, normal: edge.normal, ..State::default() };
        // With ground that near, it stands.
        let sag = (now.feet - feet).dot(&now.up).max(0.0);
        Ok(now.ground_at(feet + now.up * sag, sag + GAP * now.radius)?.footing != Footing::Grounded)
    }

    fn drive(
        &self,
        now: &Situation<'_>,
        data: &mut MoveData<Self>,
        intent: &mut Intent,
    ) -> Result<MoveStatus> {
        let (state, arms, most) = (&mut data.state, self.arms(now), self.0.shimmy_speed * now.dt);
        let step = state.shimmy(now) * most;
        let next = if step == 0.0 { None } else { arms.shimmy(state.point, state.normal, step)? };
        let grip = if next.is_some() { next } else { arms.keep(state.point, state.normal)? };
        let Some(grip @ Grip { edge, feet, .. }) = grip.filter(|_| !lets_go(now) && !now.is_grounded())
        else {
            *state = State { wait: LETTING_GO, ..State::default() };
            return Ok(MoveStatus::Finished);
        };
        let (way, settling) = (feet - now.feet, most.max(SETTLING * now.radius * now.dt));
        let across = now.horizontal(way).cap_magnitude(if next.is_some() { most } else { settling });
        intent.hold_on(body_velocity(now, &edge.surface, feet) - edge.surface.catch_up);
        intent.displacement =
            (across + now.up * way.dot(&now.up)).cap_magnitude(settling) + edge.surface.catch_up * now.dt;
        if edge.surface.catch_up != Vector::zeros() {
            // The motion has that in it, which goes to and fro.
            state.motion = Vector::zeros();
        }
        intent.facing = Some(-edge.normal);
        state.point =
            grip.next_look(now, state.point) + body_velocity(now, &edge.surface, edge.point) * now.dt;
        (state.normal, state.braced) = (edge.normal, braced(now, &grip, state.braced));
        Ok(MoveStatus::Running)
    }

    /// An edge that leads to a place from which the next look leads back has come to its end.
    fn moved(&self, data: &mut MoveData<Self>, motion: Vector) {
        if data.is_active {
            let last = core::mem::replace(&mut data.state.motion, motion);
            data.state.is_at_end |= motion.dot(&last) < -BACK_COS * motion.norm() * last.norm();
        }
    }

    fn on_jump(&self, now: &Situation<'_>, data: &MoveData<Self>) -> OnJump {
        let outward = data.state.normal;
        if leans_away(now, outward) { OnJump::PushesOff(outward * self.0.push_speed) } else { OnJump::Taken }
    }

    fn shift_origin(&self, state: &mut State, offset: Vector) {
        state.point += offset;
    }
}
