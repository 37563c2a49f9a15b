//! The same scene somewhere else in the world.

use surefoot_core::nalgebra::{Isometry3, Point3, Vector3};

use super::{Command, Scene};

/// A turn about the Y axis, then a shift.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Placement {
    pub yaw_degrees: f32,
    pub shift: [f32; 3],
}

impl Placement {
    fn isometry(&self) -> Isometry3<f64> {
        Isometry3::new(
            Vector3::from(self.shift).cast(),
            Vector3::y() * f64::from(self.yaw_degrees).to_radians(),
        )
    }

    fn turn(&self, vector: &mut [f32; 3]) {
        *vector = (self.isometry() * Vector3::from(*vector).cast::<f64>()).cast::<f32>().into();
    }

    fn place(&self, point: &mut [f32; 3]) {
        *point = (self.isometry() * Point3::from(*point).cast::<f64>()).cast::<f32>().into();
    }

    /// Where a point of the placed scene lies in the scene as it was written.
    pub fn undo(&self, point: [f64; 3]) -> [f64; 3] {
        self.isometry().inverse_transform_point(&point.into()).into()
    }

    pub fn apply(&self, scene: &Scene) -> Scene {
        let mut scene = scene.clone();
        self.place(&mut scene.character.feet);
        self.turn(&mut scene.gravity);
        for body in &mut scene.bodies {
            *body = body.clone().turned([0.0, 1.0, 0.0], self.yaw_degrees);
            self.place(&mut body.at);
            self.turn(&mut body.velocity);
            for motion in &mut body.motion {
                self.turn(&mut motion.velocity);
                self.turn(&mut motion.spin);
            }
        }
        for other in &mut scene.others {
            self.place(&mut other.feet);
        }
        for order in scene.commands.iter_mut() {
            match &mut order.call {
                Command::Knockback(velocity)
                | Command::Launch(velocity)
                | Command::LockToPlane(velocity)
                | Command::Throw(velocity) => self.turn(velocity),
                Command::TimeScale(_) | Command::Disable | Command::Resume | Command::Ignore(_) => {}
                Command::SetConfig(_) | Command::Restore(_) => {}
                Command::Mount(..) | Command::Dismount | Command::Hold(..) | Command::Release => {}
                Command::MoveTo(order) => self.place(order.target.as_mut()),
                Command::Teleport(feet) => self.place(feet),
            }
        }
        for cue in
            scene.input.iter_mut().chain(scene.others.iter_mut().flat_map(|other| other.input.iter_mut()))
        {
            cue.destination.iter_mut().for_each(|place| self.place(place));
            cue.up.iter_mut().chain(&mut cue.gravity).for_each(|vector| self.turn(vector));
            if let Some(water) = &mut cue.water {
                self.place(water.surface.as_mut());
                self.turn(water.flow.as_mut());
            }
            cue.root_motion.iter_mut().for_each(|motion| self.turn(motion.displacement.as_mut()));
            for level in cue.look.iter_mut().chain([&mut cue.r#move]) {
                let mut vector = [level[0], 0.0, level[1]];
                self.turn(&mut vector);
                *level = [vector[0], vector[2]];
            }
        }
        scene.kicks.iter_mut().for_each(|kick| self.turn(&mut kick.velocity));
        scene
    }
}
