//! Measures the hands, the head, the eye and a camera against the scenery, with nothing of the controller's.

use serde_json::Value;
use surefoot::conformance::{PropKind, Scene, Scenery};
use surefoot::rapier::RapierWorld;
use surefoot::rapier3d::prelude as parry;
use surefoot::{CameraArm, Character, MarkKind, Mode, PhysicsQuery, Vector};

use crate::measure::nearest;

/// What is seen after a tick.
#[derive(Clone, Copy)]
pub struct Seen {
    /// Whether the body is a ragdoll.
    pub is_disabled: bool,
    /// Whether scenery lies between the body's middle and where that was, between it and the eye, and between the eye
    /// and the camera.
    pub has_gone_through: bool,
    pub is_eye_beyond: bool,
    pub is_camera_beyond: bool,
    /// In a hang, whether scenery is within an arm's length of the hands, and whether within twice that.
    pub has_hold: [bool; 2],
    /// In a crouch, whether there is ample room to stand.
    pub can_stand: bool,
    /// Whether scenery is half way into the trunk of a long body.
    pub is_trunk_deep: bool,
}

pub struct Watcher {
    /// The solid bodies that do not move.
    scenery: RapierWorld,
    arm: CameraArm,
    middle: Option<Vector>,
    dt: f32,
    pub seen: Vec<Seen>,
}

impl Watcher {
    pub fn new(file: &Value) -> Self {
        let (scene, mut scenery) = (Scene::from_json(&file.to_string()).unwrap(), RapierWorld::new());
        for prop in &scene.bodies {
            if prop.kind == PropKind::Static && prop.mark.is_none_or(|mark| mark.kind != MarkKind::OneWay) {
                scenery.add(prop).unwrap();
            }
        }
        Self {
            scenery,
            arm: CameraArm::new(4.0),
            middle: None,
            dt: scene.hz.recip() as f32,
            seen: Vec::new(),
        }
    }

    /// The camera goes round and round.
    pub fn look(&mut self, hero: &Character, world: &impl PhysicsQuery) {
        let (pose, center) = (hero.pose(1.0), world.body_state(hero.body()).unwrap().position);
        let (feet, eye) = (
            center - pose.up * (hero.config().capsule.total_height() / 2.0),
            center + (pose.eye - pose.center),
        );
        let at = |height: f32| feet + pose.up * height;
        let middle = if hero.is_disabled() { center } else { at(pose.height / 2.0) };
        let turn = 2.3 * self.dt * self.seen.len() as f32;
        let camera = self.arm.update(world, hero, eye, [turn.sin(), (0.4 * turn).cos(), turn.cos()], self.dt);
        let (last, hands) = (self.middle.replace(middle), at(1.05 * pose.height));
        let trunk = hero.config().long_body.map(|long| {
            let (sin, cos) = pose.pitch.sin_cos();
            let (along, above) = (pose.facing * cos + pose.up * sin, pose.up * cos - pose.facing * sin);
            [0.4 - long.back, long.front - 0.4].map(|end| at(0.4 - 0.4 / cos) + above + along * end)
        });
        self.seen.push(Seen {
            is_trunk_deep: trunk.is_some_and(|ends| self.is_within(0.2, ends)),
            is_disabled: hero.is_disabled(),
            has_gone_through: last.is_some_and(|last| self.lies_between(last, middle)),
            is_eye_beyond: self.lies_between(middle, eye),
            is_camera_beyond: self.lies_between(eye, camera.unwrap()),
            has_hold: [0.65, 1.3].map(|arm| hero.mode() == Mode::Hang && self.is_within(arm, [hands; 2])),
            can_stand: hero.is_crouching() && !self.is_within(0.43, [at(0.9), at(1.6)]),
        });
    }

    fn lies_between(&self, from: Vector, to: Vector) -> bool {
        let ray = parry::Ray::new(to_parry(from), to_parry(to - from));
        let mut colliders = self.scenery.world().colliders.iter();
        from != to && colliders.any(|(_, solid)| solid.shape().intersects_ray(solid.position(), &ray, 1.0))
    }

    /// Whether any scenery is within `radius` of the line between `ends`.
    fn is_within(&self, radius: f32, ends: [Vector; 2]) -> bool {
        let capsule = parry::Capsule::new(to_parry(ends[0]), to_parry(ends[1]), radius);
        self.scenery.world().colliders.iter().any(|(_, solid)| {
            nearest(solid.position(), solid.shape(), &capsule, false).iter().any(|piece| piece.gap < 0.0)
        })
    }
}

fn to_parry(vector: Vector) -> parry::Vector {
    parry::Vector::from_array(vector.into())
}
