//! Running along walls.

use super::nearby::{ball, room_before};
use super::{SAME_WALL_COS, body_velocity, is_firm, is_sheer, turned_towards};
use crate::stored::plain;
use crate::{
    CapsuleContact, CharacterMove, Events, Feature, Footing, Intent, JumpState, Mode, Modifiers, MoveData,
    MoveExit, MoveStatus, OnJump, Priority, Result, Situation, Vector, WallRunConfig,
};

/// Input that is within 60° of the run starts it, and within 85° keeps it up.
const ALONG_COS: [f32; 2] = [0.5, 0.087];
/// How far from its waist the wall may be, and the radius of the tightest bend that it follows, in radii.
const REACH: f32 = 1.0;
const TIGHTEST_BEND: f32 = 2.0;
/// The sine of the steepest angle at which it closes in on its wall.
const CLOSING: f32 = 0.7;

pub(crate) struct WallRun(pub WallRunConfig);

plain! {
    pub(crate) struct State {
        /// Out of the wall that it runs on, or last ran on since it left the ground; or else zero.
        pub normal: Vector,
        /// Along `up × normal`, so that it is negative with the wall on the right. It is 0 after a run that was stopped.
        pub speed: f32,
        pub elapsed: f32,
    }
}

impl State {
    /// Whether something has stopped a run since it last stood or jumped.
    fn was_stopped(&self) -> bool {
        self.speed == 0.0 && self.normal != Vector::zeros()
    }

    fn velocity(&self, now: &Situation<'_>) -> Vector {
        now.up.cross(&self.normal) * self.speed
    }

    fn is_steered_along(&self, now: &Situation<'_>, least_cos: f32) -> bool {
        let ways = now.direction(now.input.movement).zip(now.direction(self.velocity(now)));
        ways.is_some_and(|(input, run)| input.dot(&run) >= least_cos)
    }
}

/// The wall beside its waist that faces about along `normal`: the nearest face, or else the nearest edge. Only a face
/// tells which way a wall runs. An edge may be that of a rib or a crack, or the wall's end.
fn wall_beside(now: &Situation<'_>, normal: Vector) -> Result<Option<CapsuleContact>> {
    let waist = ball(now, now.feet + now.up * (now.height / 2.0), now.radius);
    let walls = waist.find_contacts(REACH * now.radius)?.filter(|wall| {
        wall.normal.dot(&normal) >= SAME_WALL_COS
            && if is_face(wall) {
                is_sheer(now, wall.normal, &wall.surface)
            } else {
                is_firm(now, &wall.surface)
            }
    });
    Ok(walls.min_by_key(|wall| !is_face(wall)))
}

fn is_face(wall: &CapsuleContact) -> bool {
    wall.feature == Feature::Face
}

impl WallRun {
    /// The run that begins along the wall of `touch`, after one along a wall with the normal `last`, or zero.
    fn run_along(&self, now: &Situation<'_>, touch: &CapsuleContact, last: Vector) -> Result<Option<State>> {
        let Some(outward) = now.direction(touch.normal) else { return Ok(None) };
        // An edge is no sign of another wall.
        let wall = wall_beside(now, outward)?.filter(|wall| is_face(wall) || last == Vector::zeros());
        let Some(normal) = wall.and_then(|wall| now.direction(wall.normal)) else { return Ok(None) };
        let velocity =
            now.velocity - body_velocity(now, &touch.surface, touch.point) + touch.surface.catch_up;
        let run = State { normal, speed: velocity.dot(&now.up.cross(&normal)), elapsed: 0.0 };
        // A rise along a wall that leans is no way off it, whichever way that leans.
        let is_leaving = velocity.dot(&touch.normal).min(velocity.dot(&outward)) > now.radius;
        let starts = normal.dot(&last) < SAME_WALL_COS
            && !is_leaving
            && run.speed.abs() >= self.0.min_speed
            && run.is_steered_along(now, ALONG_COS[0]);
        Ok(starts.then_some(run))
    }
}

impl CharacterMove for WallRun {
    type State = State;
    type Input = ();
    type Event = ();

    fn priority(&self) -> Priority {
        Priority::WALL_RUN
    }

    fn mode(&self) -> Mode {
        Mode::WallRun
    }

    fn update(&self, now: &Situation<'_>, data: &mut MoveData<Self>, _: &mut Modifiers) -> Result<()> {
        if !data.is_active && (now.air_time == 0.0 || now.interruption == Some(MoveExit::Teleported)) {
            data.state = State::default();
        }
        Ok(())
    }

    fn start(&self, now: &Situation<'_>, data: &mut MoveData<Self>) -> Result<bool> {
        // The two walls of a corner would hand it to and fro, and it would never fall.
        if now.is_grounded() || !now.can_grab || data.state.was_stopped() {
            return Ok(false);
        }
        for touch in now.contacts()?.filter(|wall| is_sheer(now, wall.normal, &wall.surface)) {
            if let Some(run) = self.run_along(now, &touch, data.state.normal)? {
                // A stride over rough ground is no leap.
                let step = now.config.resolved_step_height();
                if now.state != JumpState::Jumping
                    && now.ground_at(now.feet, step)?.footing == Footing::Grounded
                {
                    return Ok(false);
                }
                data.state = run;
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn drive(
        &self,
        now: &Situation<'_>,
        data: &mut MoveData<Self>,
        intent: &mut Intent,
    ) -> Result<MoveStatus> {
        let state = &mut data.state;
        let goes_on = !now.is_grounded()
            && state.elapsed < self.0.duration - now.dt / 2.0
            && state.is_steered_along(now, ALONG_COS[1]);
        let Some(wall) = wall_beside(now, state.normal)?.filter(|_| goes_on) else {
            return Ok(MoveStatus::Finished);
        };
        let center = now.feet + now.up * (now.height / 2.0);
        let carried = body_velocity(now, &wall.surface, center) - wall.surface.catch_up;
        // The velocity that is left does not tell: what leads along a wall ahead may lead into the wall beside it.
        let headway = (now.last_velocity - carried - wall.surface.catch_up).dot(&now.up.cross(&state.normal));
        if state.elapsed > 0.0
            && headway * state.speed.signum() < self.0.min_speed.min(state.speed.abs()) / 2.0
        {
            state.speed = 0.0;
            return Ok(MoveStatus::Finished);
        }
        let rise = (intent.world_velocity() - carried).dot(&now.up);
        let rise = if state.elapsed == 0.0 { rise.max(0.0) } else { rise };
        let speed = state.speed.abs().max(now.speed).copysign(state.speed);
        let (face, stride) = (now.direction(wall.normal).filter(|_| is_face(&wall)), speed.abs() * now.dt);
        let turn = stride / (TIGHTEST_BEND * now.radius);
        let normal = face.map_or(state.normal, |face| turned_towards(now, state.normal, face, turn));
        *state = State { normal, speed, elapsed: state.elapsed + now.dt };

        intent.set_world_velocity(state.velocity(now) + now.up * rise);
        intent.momentum = carried;
        // It keeps close to a face, and goes straight on past an edge.
        let rooms = now.find_contacts(REACH * now.radius)?.filter_map(|wall| room_before(now, &wall, normal));
        let pull = rooms
            .reduce(f32::min)
            .filter(|_| face.is_some())
            .map_or(0.0, |room| room.clamp(0.0, CLOSING * stride));
        // To close in turns the run, and does not make it faster.
        let lost = stride - libm::sqrtf(stride * stride - pull * pull);
        let along = now.up.cross(&normal) * speed.signum();
        intent.displacement = wall.surface.catch_up * now.dt - normal * pull - along * lost;
        intent.gravity_scale = (rise / (now.gravity.norm() * now.dt)).min(1.0).max(self.0.gravity_scale);
        intent.facing = Some(state.velocity(now)).filter(|_| now.input.look.is_none());
        Ok(MoveStatus::Running)
    }

    fn end_tick(&self, data: &mut MoveData<Self>, events: &Events) {
        if events.jumped && data.state.was_stopped() {
            data.state.speed = self.0.min_speed;
        }
    }

    fn on_jump(&self, now: &Situation<'_>, data: &MoveData<Self>) -> OnJump {
        OnJump::PushesOff(data.state.velocity(now) + data.state.normal * self.0.push_speed)
    }
}
