//! Hanging from a ledge, and moving along it. The mantle climbs up from here.

mod grip;

use grip::Grip;

use super::{SAME_WALL_COS, SHEER_SINE, pressed_wall, pressure, turned_towards};
use crate::stored::plain;
use crate::{
    CharacterMove, Footing, HangConfig, Intent, Mode, Modifiers, MoveData, MoveExit, MoveStatus, OnJump,
    Priority, Result, Situation, Vector,
};

/// The gap that it keeps to the face, and how far above or below its hands it catches a ledge, in radii.
const GAP: f32 = 0.02;
const CATCH: f32 = 0.75;
/// How fast it settles into its place, in radii a second.
const SETTLING: f32 = 10.0;
/// Input that is within 60° of straight out of the wall points away from it.
const AWAY_COS: f32 = 0.5;
/// How long after letting go it catches nothing, in seconds.
const LETTING_GO: f32 = 0.4;

pub(crate) struct Hang(pub HangConfig);

plain! {
    pub(crate) struct State {
        /// Where its hands are, which moves with the ledge, and the normal of the face there.
        pub point: Vector,
        pub normal: Vector,
        /// From the hands to its axis. It differs from the normal while it swings round a corner.
        pub outward: Vector,
        /// The input with which the shimmy began, and which way that leads: 1 along `up × normal`, or −1.
        pub stick: Vector,
        pub side: f32,
        pub wait: f32,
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

impl State {
    /// The share of its shimmy speed that the input asks for. A stick that is held keeps its meaning round corners.
    fn shimmy(&mut self, now: &Situation<'_>) -> f32 {
        let way = now.direction(now.input.movement).unwrap_or_default();
        if self.side == 0.0 || way.dot(&self.stick) < SAME_WALL_COS {
            let along = way.dot(&now.up.cross(&self.normal));
            (self.stick, self.side) = (way, if along.abs() > AWAY_COS { along.signum() } else { 0.0 });
        }
        self.side * now.input.movement.norm()
    }
}

/// The grip `step` metres along the ledge from `grip`, for a character whose axis is level with it at `axis`.
fn next_grip(now: &Situation<'_>, grip: &Grip, axis: Vector, step: f32) -> Result<Option<Grip>> {
    let along = now.up.cross(&grip.normal) * step.signum();
    let is_met = |corner: &Grip| {
        corner.normal.dot(&along) < 0.0
            && (axis - corner.point).dot(&corner.normal) <= (1.0 + 2.0 * GAP) * now.radius
    };
    if let Some(inner) = Grip::ahead(now, axis, along)?.filter(is_met) {
        return Ok(Some(inner));
    }
    let next = Grip::ahead(now, grip.point + grip.normal * now.radius + along * step.abs(), -grip.normal)?;
    // What lies well behind the face is another ledge.
    match next.filter(|next| (grip.point - next.point).dot(&grip.normal) <= now.radius / 2.0 + step.abs()) {
        None => grip.round_corner(now, along),
        next => Ok(next),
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

    fn update(&self, now: &Situation<'_>, data: &mut MoveData<Self>, _: &mut Modifiers) -> Result<()> {
        let is_teleported = now.interruption == Some(MoveExit::Teleported);
        data.state.wait = if is_teleported { 0.0 } else { (data.state.wait - now.dt).max(0.0) };
        Ok(())
    }

    fn start(&self, now: &Situation<'_>, data: &mut MoveData<Self>) -> Result<bool> {
        let is_free =
            matches!(now.mode, Mode::Air | Mode::WallSlide) && now.can_grab && data.state.wait == 0.0;
        let Some(way) = now.direction(now.input.movement).filter(|_| is_free && !lets_go(now)) else {
            return Ok(false);
        };
        let way = pressed_wall(now)?.and_then(|wall| now.direction(-wall.normal)).unwrap_or(way);
        let (hands, fall) = (hands(now, self.0.reach), -now.velocity.dot(&now.up).min(0.0) * now.dt);
        let grip = Grip::catch(now, way, [hands - CATCH * now.radius, hands + CATCH * now.radius + fall])?;
        let is_caught = |grip: &Grip| {
            let is_falling = (now.velocity - grip.velocity_at(now, grip.point) + grip.surface.catch_up)
                .dot(&now.up)
                <= 0.0;
            is_falling && pressure(now, grip.normal).is_some()
        };
        let Some(Grip { point, normal, .. }) = grip.filter(is_caught) else { return Ok(false) };
        // With ground that near, it stands.
        let sag = hands - (point - now.feet).dot(&now.up);
        data.state = State { point, normal, outward: normal, ..State::default() };
        Ok(now.ground_at(now.feet, sag.max(0.0) + GAP * now.radius)?.footing != Footing::Grounded)
    }

    fn drive(
        &self,
        now: &Situation<'_>,
        data: &mut MoveData<Self>,
        intent: &mut Intent,
    ) -> Result<MoveStatus> {
        let (state, most) = (&mut data.state, self.0.shimmy_speed * now.dt);
        let is_swinging = state.outward.dot(&state.normal) < 0.999;
        let axis = now.feet + now.up * (state.point - now.feet).dot(&now.up);
        // The hands do not run ahead of a body that something holds back.
        let from = if is_swinging { state.point + state.normal * now.radius } else { axis };
        let grip = Grip::ahead(now, from, -state.normal)?;
        let Some(mut grip) = grip.filter(|_| !lets_go(now) && !now.is_grounded()) else {
            *state = State { wait: LETTING_GO, ..State::default() };
            return Ok(MoveStatus::Finished);
        };
        let (step, old_normal) = (state.shimmy(now) * most, grip.normal);
        if step != 0.0 && !is_swinging {
            grip = next_grip(now, &grip, axis, step)?.unwrap_or(grip);
        }
        let is_inner = grip.normal.dot(&now.up.cross(&old_normal)) * step.signum() < -SHEER_SINE;
        let (outward, swing) = (if is_swinging { state.outward } else { old_normal }, most / now.radius);
        state.outward = if is_inner { grip.normal } else { turned_towards(now, outward, grip.normal, swing) };

        let place =
            grip.point + state.outward * ((1.0 + GAP) * now.radius) - now.up * hands(now, self.0.reach);
        intent.hold_on(grip.velocity_at(now, place) - grip.surface.catch_up);
        let fastest = most.max(SETTLING * now.radius * now.dt);
        intent.displacement = (place - now.feet).cap_magnitude(fastest) + grip.surface.catch_up * now.dt;
        intent.facing = Some(-state.outward);
        (state.point, state.normal) = (grip.point + grip.velocity_at(now, grip.point) * now.dt, grip.normal);
        Ok(MoveStatus::Running)
    }

    fn on_jump(&self, now: &Situation<'_>, data: &MoveData<Self>) -> OnJump {
        let outward = data.state.outward;
        if leans_away(now, outward) { OnJump::PushesOff(outward * self.0.push_speed) } else { OnJump::Taken }
    }

    fn shift_origin(&self, state: &mut State, offset: Vector) {
        state.point += offset;
    }
}
