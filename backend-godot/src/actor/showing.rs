//! Keeps the node and the body together: the node follows the body, unless a script has moved it.

use godot::builtin::math::ApproxEq;
use godot::prelude::*;
use surefoot_core::{Character, Pose, Vector};
use surefoot_geometry::{Isometry, MotionTracker};

use super::Actor;
use crate::Outcome;
use crate::convert::{alive, pose, transform, upright, vector, vector3};

/// A node's place changes by less than this share of its distance from the origin when a script only turns it.
const ROUNDING: f32 = 2e-6;

#[derive(Default)]
pub struct Shown {
    /// What the node was last given, in its parent's axes and in the world's.
    transforms: Option<[Transform3D; 2]>,
    /// The model, and its place as it was authored, from the feet.
    model: Option<(InstanceId, Transform3D)>,
    /// The head, and how far it was authored to the side and ahead.
    head: Option<(InstanceId, Vector3)>,
    /// Where the body was when the node left the tree.
    left_at: Option<Transform3D>,
}

impl Actor {
    fn transforms(&self) -> [Transform3D; 2] {
        [self.node.get_transform(), self.node.get_global_transform()]
    }

    pub(super) fn note_exit(&self) {
        self.shown.borrow_mut().left_at = Some(self.capsule.borrow().transform());
    }

    /// Godot has put the body where the node is. That is a step behind, and in the midst of `reparent` it is anywhere.
    pub(super) fn note_entry(&self) {
        let (now, mut shown) = (self.transforms(), self.shown.borrow_mut());
        shown.left_at.take().into_iter().for_each(|old| self.capsule.borrow().set_transform(old));
        // Whatever its new parent is, a new place in the world is a teleport, and a new rotation a turn.
        shown.transforms.get_or_insert(now)[0] =
            Transform3D::new(Basis::from_scale(Vector3::ZERO), Vector3::INF);
    }

    /// In the first person, turns the node about its up by as much of `turn` as is about that.
    pub fn turn_view(&self, character: &Character, turn: Vector) {
        let up = character.up();
        if turn.dot(&up) != 0.0 && self.is_there() && self.wiring.borrow().first_person().is_some() {
            let old = self.capsule.borrow().transform();
            self.turn_body(character, old.rotated(vector3(up), turn.dot(&up)));
        }
    }

    fn turn_body(&self, character: &Character, to: Transform3D) {
        let (capsule, mut rotation) = (self.capsule.borrow(), pose(to).rotation);
        if !capsule.is_released {
            rotation = upright(rotation, character.up());
        }
        capsule.set_transform(transform(&Isometry::from_parts(
            vector(capsule.transform().origin).into(),
            rotation,
        )));
    }

    /// A new position of the node is a teleport, and a new rotation turns it and its facing. One that its parent takes far goes with its world.
    pub(super) fn follow_node(&self) -> Outcome {
        let (now, old) = (self.transforms(), self.shown.borrow().transforms);
        let Some(old) = old.filter(|&old| old != now) else { return Ok(()) };
        self.shown.borrow_mut().transforms = Some(now);
        let (mut character, slack) = (self.character.borrow_mut(), ROUNDING * (1.0 + now[1].origin.length()));
        if now[0].basis != old[0].basis && now[1].basis.is_finite() && !now[1].basis.approx_eq(&old[1].basis)
        {
            self.turn_body(&character, now[1]);
            if !character.is_disabled() {
                character.set_facing(-vector(self.capsule.borrow().transform().basis.col_c()))?;
            }
        }
        let has_moved = [0, 1].map(|axes| {
            !now[axes].origin.is_finite() || now[axes].origin.distance_to(old[axes].origin) > slack
        });
        let offset = vector(now[1].origin - old[1].origin);
        if has_moved == [true, true] {
            let feet = self.feet_for(&character, now[1].origin);
            character.teleport(&mut self.view(), feet)?;
            self.platform.set(None);
        } else if has_moved[1] && offset.norm() > MotionTracker::LONGEST_GLIDE {
            character.shift_origin(&mut self.view(), offset)?;
            self.platform.set(None);
        }
        Ok(())
    }

    /// Shows the character where the step has left it.
    pub fn show(&self) {
        if !self.is_there() {
            return;
        }
        let mount = self
            .character
            .borrow()
            .riding()
            .filter(|mount| self.clock.physics.capsules.borrow().contains_key(mount));
        if let Some(mount) = mount.and_then(|mount| {
            self.clock.physics.object(mount)?.try_cast::<crate::node::SurefootCharacter3D>().ok()
        }) {
            mount
                .bind()
                .actor
                .iter()
                .for_each(|mount| self.character.borrow_mut().follow_mount(&mount.character.borrow()));
        }
        self.place_nodes();
    }

    pub(super) fn place_nodes(&self) {
        let (mut node, mut place) = (self.node.clone().upcast::<Node3D>(), self.capsule.borrow().transform());
        let (model, head) = (alive(&self.wiring.borrow().model), alive(&self.wiring.borrow().head));
        let is_riding = self.character.borrow().riding().is_some();
        let drawn =
            (is_riding || model.is_some() || head.is_some()).then(|| self.character.borrow().pose(1.0));
        if let Some(drawn) = drawn.filter(|_| is_riding) {
            // A rider's body is a step behind a seat that speeds up.
            place.origin = vector3(drawn.center - drawn.up * self.capsule.borrow().lift);
        }
        let rest = model.as_ref().filter(|model| model.is_inside_tree()).map(|model| self.rest_of(model));
        if node.get_global_transform() != place {
            node.set_global_transform(place);
        }
        if !self.is_there() {
            return;
        }
        self.shown.borrow_mut().transforms = Some(self.transforms());
        let Some(drawn) = drawn else { return };
        if let Some((mut model, rest)) = model.zip(rest) {
            let is_tumbling = self.capsule.borrow().is_released;
            model.set_global_transform(
                if is_tumbling { place * self.feet_in_node() } else { model_transform(&drawn) } * rest,
            );
        }
        if let Some(mut head) = alive(&head).filter(|head| head.is_inside_tree()) {
            let known = self.shown.borrow().head.filter(|known| known.0 == head.instance_id());
            let aside = known.map_or_else(
                || node.to_local(head.get_global_position()).slide(Vector3::UP),
                |known| known.1,
            );
            self.shown.borrow_mut().head = Some((head.instance_id(), aside));
            head.set_global_position(vector3(drawn.eye) + place.basis * aside);
        }
    }

    fn feet_in_node(&self) -> Transform3D {
        let below =
            self.capsule.borrow().lift - self.character.borrow().config().capsule.total_height() / 2.0;
        Transform3D::IDENTITY.translated(Vector3::UP * below)
    }

    fn rest_of(&self, model: &Gd<Node3D>) -> Transform3D {
        let known =
            self.shown.borrow().model.filter(|known| known.0 == model.instance_id()).map(|known| known.1);
        let rest = known.unwrap_or_else(|| {
            (self.node.get_global_transform() * self.feet_in_node()).affine_inverse()
                * model.get_global_transform()
        });
        self.shown.borrow_mut().model = Some((model.instance_id(), rest));
        rest
    }
}

/// At the feet, with -Z along the facing.
fn model_transform(&Pose { feet, up, facing, pitch, .. }: &Pose) -> Transform3D {
    let [x, y, z]: [Vector; 3] = [facing.cross(&up), up, -facing];
    Transform3D::new(
        Basis::from_cols(vector3(x), vector3(y), vector3(z)) * Basis::from_axis_angle(Vector3::RIGHT, pitch),
        vector3(feet),
    )
}
