//! Running along walls.

use super::{SAME_WALL_COS, body_velocity, is_sheer};
use crate::stored::plain;
use crate::{
    CapsuleContact, CharacterMove, Intent, Mode, Modifiers, MoveData, MoveExit, MoveStatus, OnJump, Priority,
    Ray, Result, Situation, Sweep, Vector, WallRunConfig,
};

/// Input that is within 60° of the run starts it, and within 85° keeps it up.
const ALONG_COS: [f32; 2] = [0.5, 0.087];
/// The size of the sphere that feels for the wall, how far it goes, and the gap to keep, in radii.
const FEELER: f32 = 0.5;
const REACH: f32 = 1.5;
const GAP: f32 = 0.02;

pub(crate) struct WallRun(pub WallRunConfig);

plain! {
    pub(crate) struct State {
        /// Out of the wall that it runs on, or last ran on since it left the ground; or else zero.
        pub normal: Vector,
        /// Along `up × normal`, so that it is negative with the wall on the right.
        pub speed: f32,
        pub elapsed: f32,
    }
}

impl State {
    fn velocity(&self, now: &Situation<'_>) -> Vector {
        now.up.cross(&self.normal) * self.speed
    }

    fn is_steered_along(&self, now: &Situation<'_>, least_cos: f32) -> bool {
        let ways = now.direction(now.input.movement).zip(now.direction(self.velocity(now)));
        ways.is_some_and(|(input, run)| input.dot(&run) >= least_cos)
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
        if now.is_grounded() || !now.can_grab {
            return Ok(false);
        }
        let run = |wall: CapsuleContact| {
            let normal = now.direction(wall.normal).filter(|_| is_sheer(now, wall.normal, &wall.surface))?;
            let velocity =
                now.velocity - body_velocity(now, &wall.surface, wall.point) + wall.surface.catch_up;
            let run = State { normal, speed: velocity.dot(&now.up.cross(&normal)), elapsed: 0.0 };
            let is_fresh = normal.dot(&data.state.normal) < SAME_WALL_COS;
            let is_leaving = velocity.dot(&normal) > now.radius;
            (is_fresh
                && !is_leaving
                && run.speed.abs() >= self.0.min_speed
                && run.is_steered_along(now, ALONG_COS[0]))
            .then_some(run)
        };
        let found = now.contacts()?.find_map(run);
        Ok(found.inspect(|&run| data.state = run).is_some())
    }

    fn drive(
        &self,
        now: &Situation<'_>,
        data: &mut MoveData<Self>,
        intent: &mut Intent,
    ) -> Result<MoveStatus> {
        let state = &mut data.state;
        let center = now.feet + now.up * (now.height / 2.0);
        let feeler = Sweep::sphere(Ray::new(center, -state.normal, REACH * now.radius), FEELER * now.radius);
        let wall = now.cast_shape(feeler)?.filter(|wall| is_sheer(now, wall.normal, &wall.surface));
        let found = wall.and_then(|wall| Some((wall, now.direction(wall.normal)?)));
        let goes_on = !now.is_grounded()
            && state.elapsed < self.0.duration - now.dt / 2.0
            && state.is_steered_along(now, ALONG_COS[1])
            && (state.elapsed == 0.0
                || now.horizontal(intent.velocity).norm() >= self.0.min_speed.min(state.speed.abs()) / 2.0);
        // At the wall's end, the sphere meets its edge.
        let Some((wall, normal)) =
            found.filter(|(_, normal)| goes_on && normal.dot(&state.normal) >= SAME_WALL_COS)
        else {
            return Ok(MoveStatus::Finished);
        };
        let carried = body_velocity(now, &wall.surface, center) - wall.surface.catch_up;
        let rise = (intent.world_velocity() - carried).dot(&now.up);
        let rise = if state.elapsed == 0.0 { rise.max(0.0) } else { rise };
        let speed = state.speed.abs().max(now.speed).copysign(state.speed);
        *state = State { normal, speed, elapsed: state.elapsed + now.dt };

        intent.set_world_velocity(state.velocity(now) + now.up * rise);
        intent.momentum = carried;
        let gap = (center - wall.point).dot(&wall.normal) - (1.0 + GAP) * now.radius;
        intent.displacement = wall.surface.catch_up * now.dt - normal * gap.clamp(0.0, speed.abs() * now.dt);
        intent.gravity_scale = (rise / (now.gravity.norm() * now.dt)).min(1.0).max(self.0.gravity_scale);
        intent.facing = Some(state.velocity(now)).filter(|_| now.input.look.is_none());
        Ok(MoveStatus::Running)
    }

    fn on_jump(&self, now: &Situation<'_>, data: &MoveData<Self>) -> OnJump {
        OnJump::PushesOff(data.state.velocity(now) + data.state.normal * self.0.push_speed)
    }
}
