//! A third-person camera's distance from the character.

use crate::error::{check, check_direction, check_not_negative};
use crate::{
    BodyId, BodyKind, Character, ColliderId, ContactQuery, Error, PhysicsQuery, Ray, Result, Surface, Sweep,
    Vector,
};

/// Through what it ignores, the arm feels its way in at most this many steps.
const MAX_STEPS: f32 = 64.0;

/// Keeps a camera out of walls: it comes in at once, and eases back out. Update it once a frame. It never affects the
/// simulation.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CameraArm {
    /// Its length with nothing in the way, in metres.
    pub length: f32,
    /// How far the camera keeps from walls, in metres. Default: 0.2. Below the near plane's reach, walls are cut open.
    pub radius: f32,
    /// How long it takes to get two thirds of the way back out, in seconds; 0 is at once. Default: 0.25.
    pub ease_time: f32,
    /// Its length in the last update.
    reached: Option<f32>,
}

impl CameraArm {
    /// An arm of `length` metres.
    pub fn new(length: f32) -> Self {
        Self { length, radius: 0.2, ease_time: 0.25, reached: None }
    }

    /// Makes the next update go straight to its place, as after a cut or a teleport.
    pub fn reset(&mut self) {
        self.reached = None;
    }

    /// The place for a camera that looks along `forward` at `pivot`, such as the character's eye, after a frame of
    /// `elapsed` seconds. It passes through characters, and through all that `character` does.
    ///
    /// # Errors
    /// A bad setting or argument, or whatever the backend gives. The arm is unchanged then.
    pub fn update<Q: PhysicsQuery + ?Sized>(
        &mut self,
        world: &Q,
        character: &Character,
        pivot: impl Into<Vector>,
        forward: impl Into<Vector>,
        elapsed: f32,
    ) -> Result<Vector> {
        self.update_ignoring(world, character, pivot, forward, elapsed, |surface, _| {
            surface.kind == BodyKind::Character
        })
    }

    /// [`update`](Self::update) that passes through what `is_ignored` says, in place of characters.
    ///
    /// # Errors
    /// As [`update`](Self::update).
    pub fn update_ignoring<Q: PhysicsQuery + ?Sized>(
        &mut self,
        world: &Q,
        character: &Character,
        pivot: impl Into<Vector>,
        forward: impl Into<Vector>,
        elapsed: f32,
        is_ignored: impl Fn(&Surface, Option<ColliderId>) -> bool,
    ) -> Result<Vector> {
        let (pivot, back) = (pivot.into(), -check_direction("forward", forward.into())?);
        Error::check_vector("pivot", pivot)?;
        check_not_negative("elapsed time", elapsed)?;
        check_not_negative("the arm's ease_time", self.ease_time)?;
        check("the arm's length", self.length, 0.0..=1e4, "from 0 to 1e4")?;
        check("the arm's radius", self.radius, 0.0..=1e4, "from 0 to 1e4")?;

        let free =
            self.free_length(&world, character.body(), Ray::new(pivot, back, self.length), &is_ignored)?;
        let left = if self.ease_time > 0.0 { libm::expf(-elapsed / self.ease_time) } else { 0.0 };
        let reached = self.reached.map_or(free, |last| free - (free - last).max(0.0) * left);
        self.reached = Some(reached);
        Ok(pivot + back * reached)
    }

    /// A sweep finds only the first thing, so within an ignored one it goes in steps and looks at all that it touches.
    fn free_length(
        &self,
        world: &dyn PhysicsQuery,
        caster: BodyId,
        arm: Ray,
        is_ignored: &dyn Fn(&Surface, Option<ColliderId>) -> bool,
    ) -> Result<f32> {
        let (step, mut done) = ((self.radius / 2.0).max(arm.length / MAX_STEPS), 0.0);
        while done < arm.length {
            let rest = Ray::new(arm.point_at(done), arm.direction, arm.length - done).with_caster(caster);
            let Some(hit) = world.cast_shape(&Sweep::sphere(rest, self.radius))? else { break };
            done += hit.distance.max(0.0);
            if !is_ignored(&hit.surface, hit.collider) {
                return Ok(done.min(arm.length));
            }
            let query =
                ContactQuery::new(arm.point_at(done), self.radius, Vector::zeros(), step).with_caster(caster);
            let near = world.find_contacts(&query)?;
            let walls = near.iter().filter(|wall| {
                !is_ignored(&wall.surface, wall.collider) && wall.normal.dot(&arm.direction) < 0.0
            });
            let to_wall = walls
                .map(|wall| wall.gap.max(0.0) / -wall.normal.dot(&arm.direction))
                .fold(f32::MAX, f32::min);
            if to_wall <= step {
                return Ok((done + to_wall).min(arm.length));
            }
            done += step;
        }
        Ok(arm.length)
    }
}
