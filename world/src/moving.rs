//! Colliders that the game moves: by a velocity, or by their poses.

use surefoot_core::step::turn_by;
use surefoot_core::{BodyId, Error, Result, Surface, Vector};
use surefoot_geometry::{Glide, Isometry, Placement, Timing};

use crate::BuiltinWorld;
use crate::collider::checked_pose;
use crate::slots::{Prop, Thing, slot_of};
use crate::world::add_in_order;

/// No platform is faster, in m/s or rad/s.
const FASTEST: f32 = 1e4;

#[derive(Clone, Debug, Default)]
pub(crate) struct Motion {
    velocity: Vector,
    spin: Vector,
    /// Its way to the pose that the game has given it.
    glide: Option<Glide>,
}

impl Prop {
    pub fn shift(&mut self, offset: Vector) {
        self.collider.pose.translation.vector += offset;
        if let Some(Glide { from, to, pivot, .. }) =
            self.motion.as_mut().and_then(|motion| motion.glide.as_mut())
        {
            for place in [&mut from.translation.vector, &mut to.translation.vector, pivot] {
                *place += offset;
            }
        }
    }

    /// The mean velocity of its origin in a coming step of `dt`.
    pub fn velocity(&self, dt: f32) -> Vector {
        self.motion.as_ref().map_or(Vector::zeros(), |motion| {
            let way = motion.glide.map(|glide| glide.to.translation.vector - glide.from.translation.vector);
            motion.velocity + way.unwrap_or_default() / dt
        })
    }

    /// What it is at `point`, in a coming step of `dt`.
    pub fn surface(&self, id: BodyId, point: Vector, timing: &Timing, dt: f32) -> Surface {
        let pose = &self.collider.pose;
        let surface = self.motion.as_ref().map_or(Surface::fixed(id), |motion| {
            let own =
                Surface::kinematic(id).with_motion(pose.translation.vector, motion.velocity, motion.spin);
            motion.glide.map_or(own, |glide| glide.add_to(own, point, timing, dt))
        });
        self.collider
            .mark
            .map_or(surface, |mark| surface.with_mark(mark.with_conveyor(pose.rotation * mark.conveyor)))
    }

    /// Takes a step, and returns whether it is still under way.
    fn step(&mut self, timing: &Timing, dt: f32) -> bool {
        let (pose, Some(motion)) = (&mut self.collider.pose, &mut self.motion) else { return false };
        *pose = motion.glide.map_or(*pose, |glide| glide.to);
        motion.glide.take_if(|glide| !glide.step(timing, dt));
        pose.translation.vector += motion.velocity * dt;
        if motion.spin != Vector::zeros() {
            pose.rotation = turn_by(motion.spin * dt) * pose.rotation;
            pose.rotation.renormalize();
        }
        motion.glide.is_some() || [motion.velocity, motion.spin] != [Vector::zeros(); 2]
    }
}

impl BuiltinWorld {
    /// Sets a collider's velocity, and its spin about its origin in rad/s. They hold until they are set again, or it is given a pose.
    ///
    /// # Errors
    /// A `body` that is no collider in this world, or [`Error::InvalidValue`] for a number that is not within ±10,000.
    pub fn set_velocity(
        &mut self,
        body: BodyId,
        velocity: impl Into<Vector>,
        spin: impl Into<Vector>,
    ) -> Result<()> {
        let (velocity, spin) = (velocity.into(), spin.into());
        for (name, vector) in [("the velocity", velocity), ("the spin", spin)] {
            if let Some(&value) = vector.iter().find(|part| !(-FASTEST..=FASTEST).contains(*part)) {
                return Err(Error::InvalidValue { name, value, allowed: "within ±10,000 on each axis" });
            }
        }
        let prop = self.slots.prop_mut(body)?;
        let motion = prop.motion.get_or_insert_default();
        prop.collider.pose = motion.glide.map_or(prop.collider.pose, |glide| glide.to);
        **motion = Motion { velocity, spin, glide: None };
        self.set_off(body);
        Ok(())
    }

    /// The velocity and the spin that a collider was last given.
    ///
    /// # Errors
    /// A `body` that is no collider in this world.
    pub fn velocity(&self, body: BodyId) -> Result<(Vector, Vector)> {
        let prop = self.slots.prop(body)?;
        Ok(prop.motion.as_ref().map(|motion| (motion.velocity, motion.spin)).unwrap_or_default())
    }

    /// Sends a collider to a pose in the coming step, with its riders. The `rotation` is a quaternion, as x, y, z and w.
    /// One that is over 2 m away is there at once, and leaves its riders.
    ///
    /// # Errors
    /// A `body` that is no collider in this world, or [`Error::InvalidValue`] for a bad pose.
    pub fn set_pose(&mut self, body: BodyId, position: impl Into<Vector>, rotation: [f32; 4]) -> Result<()> {
        self.send(body, checked_pose(position.into(), rotation)?, false)
    }

    /// [`set_pose`](Self::set_pose) for a collider that you move once a frame, and not in each tick. Call [`note_frame`](Self::note_frame) first.
    ///
    /// # Errors
    /// As that.
    pub fn set_frame_pose(
        &mut self,
        body: BodyId,
        position: impl Into<Vector>,
        rotation: [f32; 4],
    ) -> Result<()> {
        self.send(body, checked_pose(position.into(), rotation)?, true)
    }

    /// Tells that a frame of `elapsed` seconds has passed. Call it before a frame's ticks if you use [`set_frame_pose`](Self::set_frame_pose),
    /// so that a jump keeps the right speed.
    ///
    /// # Errors
    /// [`Error::InvalidValue`] if `elapsed` is negative or not finite.
    pub fn note_frame(&mut self, elapsed: f32) -> Result<()> {
        Error::check_dt(elapsed)?;
        let span = self.timing.frame_span.unwrap_or(0.0) + elapsed;
        (self.timing.is_in_fixed_loop, self.timing.frame_span) = (true, (span > 0.0).then_some(span));
        Ok(())
    }

    /// Where a collider is: its position, and its rotation as x, y, z and w. It gets to a pose that you have set in the next step.
    ///
    /// # Errors
    /// A `body` that is no collider in this world.
    pub fn pose(&self, body: BodyId) -> Result<(Vector, [f32; 4])> {
        let pose = self.slots.prop(body)?.collider.pose;
        Ok((pose.translation.vector, pose.rotation.coords.into()))
    }

    fn send(&mut self, body: BodyId, pose: Isometry, is_by_frame: bool) -> Result<()> {
        let (prop, offset) = (self.slots.prop_mut(body)?, Isometry::identity());
        let motion = prop.motion.get_or_insert_default();
        let now =
            Placement { collider: Self::collider_of(body), body, pose, offset, center: Vector::zeros() };
        let glide =
            now.glide_from([prop.collider.pose, offset], motion.glide.as_ref(), &self.timing, || is_by_frame);
        **motion = Motion { glide, ..Motion::default() };
        if glide.is_none() {
            prop.collider.pose = pose;
        }
        self.set_off(body);
        Ok(())
    }

    fn set_off(&mut self, body: BodyId) {
        add_in_order(&mut self.under_way, slot_of(body));
        self.refit(slot_of(body));
    }

    pub(crate) fn step_platforms(&mut self, dt: f32) {
        let (mut under_way, timing) = (core::mem::take(&mut self.under_way), self.timing);
        under_way.retain(|&slot| {
            let Thing::Prop(prop) = &mut self.slots[slot].thing else { return false };
            let goes_on = prop.step(&timing, dt);
            self.refit(slot);
            goes_on
        });
        (self.under_way, self.timing.frame_span) = (under_way, None);
    }
}
