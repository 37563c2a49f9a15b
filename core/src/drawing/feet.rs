//! Where a model's feet go on uneven ground.

use super::ease;
use crate::error::{check, check_not_negative};
use crate::sense::{Metrics, Sensor};
use crate::{Character, Error, Hit, PhysicsQuery, Pose, Result, Vector, math};

/// The most feet that one [`FootIk`] places.
const MOST_FEET: usize = 8;
/// The radius of a sole, in the character's radii. It finds a tread that only the toes or the heel are over.
const SOLE: f32 = 0.2;

/// Where a foot goes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct PlacedFoot {
    /// The target for its leg's IK, in world space. It is as far above the ground as the animation has it above the model's floor.
    pub position: Vector,
    /// The normal of the ground under it, to tilt it by.
    pub normal: Vector,
    /// Whether it has ground within reach.
    pub has_ground: bool,
}

/// Places a model's feet on the ground, and lowers its hips so that the legs reach. Update it once a frame, after the animation
/// and before your IK solver. It never affects the simulation.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct FootIk {
    /// How far a foot is raised or lowered at most, in metres. Default (`None`): one and a half step heights.
    pub reach: Option<f32>,
    /// How long the feet and the hips take to get two thirds of the way to their places, in seconds. Default: 0.05.
    pub smoothing: f32,
    /// What to add to the place of the hips, or of the whole model, as of the latest update. It points down, or is zero.
    pub hips: Vector,
    feet: [PlacedFoot; MOST_FEET],
    /// How far each is raised.
    lifts: [f32; MOST_FEET],
    count: usize,
}

impl Default for FootIk {
    fn default() -> Self {
        let (feet, lifts) = Default::default();
        Self { reach: None, smoothing: 0.05, hips: Vector::zeros(), feet, lifts, count: 0 }
    }
}

impl FootIk {
    /// With no foot placed yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes the next update go straight to its places, as after a teleport.
    pub fn reset(&mut self) {
        self.count = 0;
    }

    /// The feet as the latest update has placed them, in the order in which it was given them.
    pub fn feet(&self) -> &[PlacedFoot] {
        &self.feet[..self.count]
    }

    /// Places up to eight feet, after a frame of `elapsed` seconds. `animated` has their places in world space, for a model that
    /// stands at `pose` and is pitched by that. In the air they stay as they are animated.
    ///
    /// # Errors
    /// A bad setting or argument, or whatever the backend gives. Nothing is changed then.
    pub fn update<Q: PhysicsQuery + ?Sized>(
        &mut self,
        world: &Q,
        character: &Character,
        pose: &Pose,
        animated: impl IntoIterator<Item = impl Into<Vector>>,
        elapsed: f32,
    ) -> Result<&[PlacedFoot]> {
        let (config, up) = (character.config(), pose.up);
        let share = ease("the feet's smoothing", self.smoothing, elapsed)?;
        let reach = self.reach.unwrap_or(1.5 * config.resolved_step_height());
        check_not_negative("the feet's reach", reach)?;
        let metrics = Metrics::new(config, up, character.raw_state().size(config));
        let sensor = Sensor {
            caster: Some(character.body()),
            ..Sensor::new(&world, config, &metrics, pose.feet + carried_since(character, pose), 0.0)
        };
        let mut next = Self { count: 0, ..*self };
        for (index, foot) in animated.into_iter().map(Into::into).enumerate() {
            check("the number of feet", index as f32 + 1.0, ..=MOST_FEET as f32, "at most 8")?;
            Error::check_vector("a foot's position", foot)?;
            let level = math::across(foot - pose.feet, up);
            let floor = level + up * (level.dot(&pose.facing) * libm::tanf(pose.pitch));
            let ground = if character.is_grounded() { ground_at(&sensor, floor, reach)? } else { None };
            let (lift, normal) = ground.unwrap_or((0.0, up));
            let share = if index < self.count { share } else { 1.0 };
            let eased = self.lifts[index] + (lift - self.lifts[index]) * share;
            // A planted foot does not wait in a tread while it eases up.
            let spare = (foot - pose.feet - floor).dot(&up).max(0.0);
            next.lifts[index] = eased.max(ground.map_or(f32::MIN, |_| lift - spare));
            next.feet[index] = PlacedFoot {
                position: foot + up * next.lifts[index],
                normal: math::unit(self.feet[index].normal.lerp(&normal, share)).unwrap_or(normal),
                has_ground: ground.is_some(),
            };
            next.count += 1;
        }
        next.hips = up * next.lifts[..next.count].iter().copied().fold(0.0, f32::min);
        *self = next;
        Ok(self.feet())
    }
}

/// How far its platform is from where that is drawn with `pose`. The world is a part of a tick ahead of the picture.
fn carried_since(character: &Character, pose: &Pose) -> Vector {
    let (velocity, ahead) = (character.velocity(), character.pose(1.0).center - pose.center);
    let seconds = math::split(velocity).map_or(0.0, |(way, speed)| ahead.dot(&way) / speed);
    ((velocity - character.relative_velocity()) * seconds).cap_magnitude(character.config().capsule.radius())
}

/// How far the ground is above `floor`, and its normal, if that is within `reach`.
fn ground_at(sensor: &Sensor<'_>, floor: Vector, reach: f32) -> Result<Option<(f32, Vector)>> {
    let (m, sole) = (sensor.metrics, SOLE * sensor.metrics.radius);
    // One-way platforms hold what comes from above them.
    let top = reach.min(m.height - m.rise(floor).min(0.0) - m.near);
    let above = Sensor { feet: sensor.feet + floor + m.up * top, ..*sensor };
    let is_ground = |hit: &Hit| m.is_walkable(hit.normal) && !sensor.is_light(&hit.surface);
    let under = above.ray(Vector::zeros(), -m.up, top + reach)?.filter(is_ground);
    let edge = above.sphere(Vector::zeros(), sole, -m.up, top + reach)?;
    let edge = edge.filter(|edge| edge.distance > 0.0 && !edge.is_on_face() && is_ground(edge));
    let height = |hit: &Hit| top + m.rise(hit.point);
    Ok(match (under, edge) {
        (Some(under), edge) if edge.is_none_or(|edge| height(&edge) <= height(&under) + sole) => {
            Some((height(&under), under.normal))
        }
        (_, edge) => edge.map(|edge| (height(&edge), m.up)),
    })
}
