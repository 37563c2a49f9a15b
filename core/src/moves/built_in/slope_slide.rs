//! Sliding down ground that is too steep to stand on, and running out at its foot.

use super::{body_velocity, grip, is_firm, turned_towards};
use crate::stored::plain;
use crate::{
    CapsuleContact, CharacterMove, Intent, MarkKind, Mode, MoveData, MoveExit, MoveStatus, Priority, Ray,
    Result, Situation, SlopeSlideConfig, Surface, Vector,
};

/// The sines of the gentlest slope that it slides down, 3°, and the cosine of the steepest, 75°. A steeper one is a wall.
const GENTLEST_SINE: f32 = 0.05;
const STEEPEST_COS: f32 = 0.26;
/// Friction takes at most this share of the pull down the slope.
const MOST_FRICTION: f32 = 0.8;
/// It goes on where a bump has thrown it off the slope by no more than this many radii.
const FURTHEST_BOUNCE: f32 = 1.0;
/// It is on the slope within this many radii.
const TOUCHING: f32 = 0.1;

pub(crate) struct SlopeSlide(pub SlopeSlideConfig);

plain! {
    pub(crate) struct State {
        /// Its speed on the slope, and the horizontal part of that. Both are 0 once it runs out.
        pub speed: f32,
        pub run: f32,
    }
}

/// Whether `surface` is one to slide down where it has this `normal`.
fn is_slope(now: &Situation<'_>, normal: Vector, surface: &Surface) -> bool {
    let is_steep = !now.is_walkable(normal) || surface.mark.kind == MarkKind::Unwalkable;
    is_steep
        && normal.dot(&now.up) >= STEEPEST_COS
        && now.horizontal(normal).norm() >= GENTLEST_SINE
        && is_firm(now, surface)
}

fn slope_within(now: &Situation<'_>, radii: f32) -> Result<Option<CapsuleContact>> {
    Ok(now.find_contacts(radii * now.radius)?.find(|slope| is_slope(now, slope.normal, &slope.surface)))
}

impl SlopeSlide {
    fn slide(&self, now: &Situation<'_>, slope: &CapsuleContact, state: &mut State, intent: &mut Intent) {
        let SlopeSlideConfig { friction, steering, max_speed, .. } = self.0;
        let (normal, pull) = (slope.normal, -now.gravity.dot(&now.up));
        let velocity = intent.world_velocity() - body_velocity(now, &slope.surface, slope.point);
        let along = velocity - normal * velocity.dot(&normal);
        let across = now.direction(now.up.cross(&normal)).unwrap_or_default();
        let slippery = if now.config.surfaces.is_some() { slope.surface.mark.grip } else { 1.0 };
        let rub =
            (friction * slippery * normal.dot(&now.up)).min(MOST_FRICTION * now.horizontal(normal).norm());
        let is_touching = slope.gap <= TOUCHING * now.radius;
        let lost = (f32::from(is_touching) * rub * pull * now.dt).max(along.norm() - max_speed).max(0.0);
        let change =
            across * (now.input.movement.dot(&across) * steering * now.dt) - along.cap_magnitude(lost);
        intent.accelerate(change, change.norm() / now.dt, now.dt);
        (intent.is_inertial, intent.gravity_scale) = (true, 1.0);
        intent.facing = Some(along + normal).filter(|_| now.input.look.is_none());
        *state = State { speed: along.norm(), run: now.horizontal(along).norm() };
    }

    /// Returns whether it is still faster than the input asks for.
    fn run_out(&self, now: &Situation<'_>, state: &mut State, intent: &mut Intent) -> bool {
        let (State { speed: had, run }, own) = (core::mem::take(state), now.horizontal(intent.velocity));
        let Some(way) = now.direction(own) else { return false };
        // The foot of the slope turns all of its speed level, but for what walls have taken.
        let speed = if run > 0.0 { (had * own.norm() / run).min(had).max(own.norm()) } else { own.norm() };
        let rate = self.0.braking * grip(now);
        let asked = now.input.movement.dot(&way).max(0.0) * now.speed;
        if speed <= asked + rate * now.dt {
            return false;
        }
        let aim = now.direction(now.input.movement).unwrap_or(way);
        let way = turned_towards(now, way, aim, self.0.steering * now.input.movement.norm() * now.dt / speed);
        intent.velocity += way * speed - own;
        intent.accelerate(way * -speed, rate, now.dt);
        intent.facing = Some(way).filter(|_| now.input.look.is_none());
        true
    }
}

impl CharacterMove for SlopeSlide {
    type State = State;
    type Input = ();
    type Event = ();

    fn priority(&self) -> Priority {
        Priority::SLOPE_SLIDE
    }

    fn mode(&self) -> Mode {
        Mode::SlopeSlide
    }

    fn start(&self, now: &Situation<'_>, _: &mut MoveData<Self>) -> Result<bool> {
        if now.is_grounded() {
            return Ok(false);
        }
        let Some(slope) = now.contacts()?.find(|slope| is_slope(now, slope.normal, &slope.surface)) else {
            return Ok(false);
        };
        if (now.velocity - body_velocity(now, &slope.surface, slope.point)).dot(&now.up) > 0.0 {
            return Ok(false);
        }
        // The edge of a ledge and the foot of a bank are passed in a moment.
        let downhill = (slope.normal * slope.normal.dot(&now.up) - now.up).normalize();
        let further = slope.point + (downhill * 1.5 + slope.normal) * now.radius;
        let below = now.cast_ray(Ray::new(further, -slope.normal, 1.5 * now.radius))?;
        Ok(below.is_some_and(|below| is_slope(now, below.normal, &below.surface)))
    }

    fn drive(
        &self,
        now: &Situation<'_>,
        data: &mut MoveData<Self>,
        intent: &mut Intent,
    ) -> Result<MoveStatus> {
        let goes_on = if now.is_grounded() {
            self.run_out(now, &mut data.state, intent)
        } else {
            slope_within(now, FURTHEST_BOUNCE)?
                .inspect(|slope| self.slide(now, slope, &mut data.state, intent))
                .is_some()
        };
        Ok(if goes_on { MoveStatus::Running } else { MoveStatus::Finished })
    }

    fn exit(&self, now: &Situation<'_>, data: &mut MoveData<Self>, exit: MoveExit, intent: &mut Intent) {
        data.state = State::default();
        if matches!(exit, MoveExit::Finished | MoveExit::Jumped) {
            intent.coast(now);
        }
    }
}
