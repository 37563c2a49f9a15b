//! Free climbing. The capsule stays upright, and follows the wall at a small gap. The mantle takes it over the top.

mod face;

use face::{Face, can_hold};

use super::body_velocity;
use crate::stored::plain;
use crate::{
    CapsuleContact, CharacterMove, ClimbConfig, Footing, Intent, Mode, MoveData, MoveStatus, OnJump,
    Priority, Ray, Result, Situation, Vector,
};

/// It takes hold of a wall that the input, or else its facing, points into by at least this cosine.
const GRAB_COS: f32 = 0.5;
/// From how far it does, in radii.
const GRAB: f32 = 0.25;
/// It keeps hold of an overhang that is this many degrees steeper than one that it would climb onto.
const KEEPING: f32 = 8.0;
/// How fast it closes in on the wall, in radii a second.
const SETTLING: f32 = 10.0;
/// It turns to the wall over this many seconds, and so does not twitch at each bump.
const TURNING: f32 = 0.1;
/// It takes the direction of a rough wall over this many seconds.
const AVERAGING: f32 = 0.3;
/// Input that points this much aside for each part of up or down goes straight: about 22°.
const SLANT: f32 = 0.4;

pub(crate) struct Climb(pub ClimbConfig);

plain! {
    pub(crate) struct State {
        /// Out of the wall that it is on, or was on last.
        pub normal: Vector,
        /// The horizontal direction in which input means up, and what the input last meant: to the right, and up.
        pub inward: Vector,
        pub stick: [f32; 2],
    }
}

impl State {
    /// What the input means on a wall that lies `inward`. A stick that is held keeps its meaning round corners, under a camera
    /// that turns along and under one that does not.
    fn read_stick(&mut self, now: &Situation<'_>, inward: Vector) -> [f32; 2] {
        let meaning =
            |inward: Vector| [inward.cross(&now.up), inward].map(|axis| now.input.movement.dot(&axis));
        let change = |[right, up]: [f32; 2]| libm::hypotf(right - self.stick[0], up - self.stick[1]);
        let is_held =
            self.stick != [0.0; 2] && change(meaning(self.inward)) < GRAB_COS * now.input.movement.norm();
        if !is_held || change(meaning(inward)) <= change(meaning(self.inward)) {
            self.inward = inward;
        } else if self.stick[0].abs() < self.stick[1].abs() && self.inward.dot(&inward) > GRAB_COS {
            // On its way up a rough wall, up is into the whole wall, and not into the facet that it took hold of.
            let mean = self.inward.lerp(&inward, (now.dt / AVERAGING).min(1.0));
            self.inward = now.direction(mean).unwrap_or(inward);
        }
        self.stick = meaning(self.inward);
        let [right, up] = straightened(self.stick);
        let up = up + now.input.vertical;
        [right, up].map(|part| part / libm::hypotf(right, up).max(1.0))
    }
}

/// `stick` without a slant below [`SLANT`], which is the wall's as likely as the player's. A diagonal stays as it is.
fn straightened([right, up]: [f32; 2]) -> [f32; 2] {
    let less = ((right.abs() - SLANT * up.abs()) / (1.0 - SLANT)).max(0.0).min(right.abs()).copysign(right);
    let stretch = libm::hypotf(right, up) / libm::hypotf(less, up).max(f32::MIN_POSITIVE);
    [less * stretch, up * stretch]
}

/// Whether `wall` goes on above the highest step, which a character on foot would walk up.
fn is_tall(now: &Situation<'_>, wall: &CapsuleContact) -> Result<bool> {
    let (inward, height) =
        (now.direction(-wall.normal).unwrap_or_default(), now.config.resolved_step_height());
    let height = height + GRAB * now.radius;
    let lean = height * wall.normal.dot(&now.up).max(0.0) / -wall.normal.dot(&inward);
    let above =
        now.cast_ray(Ray::new(now.feet + now.up * height, inward, (1.0 + GRAB) * now.radius + lean))?;
    Ok((wall.point - now.feet).dot(&now.up) > height.max(now.radius) + GRAB * now.radius
        || above.is_some_and(|above| !now.is_walkable(above.normal) && above.normal.dot(&wall.normal) > 0.9))
}

impl Climb {
    fn face(&self, now: &Situation<'_>, feet: Vector, normal: Vector, leeway: f32) -> Result<Option<Face>> {
        Face::at(now, feet, normal, |wall| can_hold(now, &self.0, self.0.max_overhang_degrees + leeway, wall))
    }

    /// As much of `step` as has something to hold at its end, and the way to the wall from there.
    fn way(&self, now: &Situation<'_>, face: &Face, [aside, rise]: [Vector; 2]) -> Result<[Vector; 2]> {
        for step in [aside + rise, rise, aside].into_iter().filter(|&step| step != Vector::zeros()) {
            if let Some(next) = self.face(now, now.feet + step, face.normal, 0.0)? {
                return Ok([step, next.way_in(now)]);
            }
            // A slope can ease off into ground.
            if now.ground_at(now.feet + step, GRAB * now.radius)?.footing == Footing::Grounded {
                return Ok([step, Vector::zeros()]);
            }
        }
        Ok([Vector::zeros(), face.way_in(now)])
    }
}

impl CharacterMove for Climb {
    type State = State;
    type Input = ();
    type Event = ();

    fn priority(&self) -> Priority {
        Priority::CLIMB
    }

    fn mode(&self) -> Mode {
        Mode::Climb
    }

    fn start(&self, now: &Situation<'_>, data: &mut MoveData<Self>) -> Result<bool> {
        let asked = now.direction(now.input.movement + now.facing * now.input.vertical.max(0.0));
        let way = asked.or(Some(now.facing).filter(|_| !now.is_grounded()));
        let Some(way) = way.filter(|_| now.input.climb && now.can_grab) else { return Ok(false) };
        // With no input and the ground that near, it would be over at once.
        if asked.is_none() && now.ground_at(now.feet, GRAB * now.radius)?.footing == Footing::Grounded {
            return Ok(false);
        }
        for wall in now.find_contacts(GRAB * now.radius)? {
            let is_faced = now.direction(wall.normal).is_some_and(|outward| -outward.dot(&way) >= GRAB_COS);
            if is_faced && can_hold(now, &self.0, self.0.max_overhang_degrees, &wall) && is_tall(now, &wall)?
            {
                data.state = State { normal: wall.normal, ..State::default() };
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
        let face = self.face(now, now.feet, data.state.normal, KEEPING)?.filter(|_| now.input.climb);
        let Some((face, inward)) = face.and_then(|face| Some((face, now.direction(-face.normal)?))) else {
            return Ok(MoveStatus::Finished);
        };
        let [right, up] = data.state.read_stick(now, inward);
        if now.is_grounded() && up <= 0.0 {
            return Ok(MoveStatus::Finished);
        }
        let ([to_right, upward], most) = (face.axes(now), self.0.speed * now.dt);
        let [step, way_in] = self.way(now, &face, [to_right * (right * most), upward * (up * most)])?;
        let surface = &face.nearest.surface;
        let grip = now.feet + now.up * (face.nearest.point - now.feet).dot(&now.up);
        intent.hold_on(body_velocity(now, surface, grip) - surface.catch_up);
        intent.displacement =
            step + way_in.cap_magnitude(SETTLING * now.radius * now.dt) + surface.catch_up * now.dt;
        let facing = now.facing.lerp(&inward, (now.dt / TURNING).min(1.0));
        (intent.facing, intent.keeps_to_ground, data.state.normal) = (Some(facing), false, face.normal);
        Ok(MoveStatus::Running)
    }

    fn on_jump(&self, now: &Situation<'_>, data: &MoveData<Self>) -> OnJump {
        OnJump::PushesOff(now.direction(data.state.normal).unwrap_or_default() * self.0.push_speed)
    }
}
