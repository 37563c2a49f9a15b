//! What the node makes of how it was set up in the editor.

use godot::classes::{CapsuleShape3D, CollisionShape3D};
use godot::prelude::*;
use surefoot_core::{CapsuleSize, Config};

use super::SurefootCharacter3D;
use crate::Outcome;
use crate::convert::alive;

impl SurefootCharacter3D {
    fn child_shapes(&self) -> Vec<Gd<CollisionShape3D>> {
        self.base().get_children().iter_shared().filter_map(|child| child.try_cast().ok()).collect()
    }

    /// The size of an upright capsule that it has as a child, and the height of that one's middle.
    fn child_capsule(child: &Gd<CollisionShape3D>) -> Option<(CapsuleSize, f32)> {
        let (capsule, place) = (child.get_shape()?.try_cast::<CapsuleShape3D>().ok()?, child.get_transform());
        let is_upright = place.basis.col_b().distance_to(Vector3::UP) < 1e-4
            && place.origin.x.abs() + place.origin.z.abs() < 1e-3;
        is_upright.then(|| {
            (CapsuleSize::from_total_height(capsule.get_radius(), capsule.get_height()), place.origin.y)
        })
    }

    /// It changes with the settings.
    pub fn settings_version(&self) -> u64 {
        self.config.as_ref().map_or(0, |settings| settings.bind().version)
    }

    /// Its settings, and the height of the standing capsule's centre above its origin.
    pub fn config(&self) -> Outcome<(Config, f32)> {
        self.completed(self.config.as_ref().map_or(Ok(Config::new()), |settings| settings.bind().config())?)
    }

    /// The same from other settings than its own.
    pub fn completed(&self, mut config: Config) -> Outcome<(Config, f32)> {
        config.surfaces.get_or_insert_default();
        let child = self.child_shapes().iter().find_map(Self::child_capsule);
        let (size, lift) = child.unwrap_or((config.capsule, config.capsule.total_height() / 2.0));
        config.capsule = size;
        config.validate()?;
        Ok((config, lift))
    }

    pub(super) fn own_shape(&mut self) -> (u32, Gd<CapsuleShape3D>) {
        let known = self.shape.clone().unwrap_or_else(|| {
            let (shape, mut body) = (CapsuleShape3D::new_gd(), self.to_gd());
            let owner = body.create_shape_owner(&self.to_gd());
            body.shape_owner_add_shape(owner, &shape);
            (owner, shape)
        });
        self.shape.insert(known).clone()
    }

    /// The controller plans for one capsule, and any other shape would catch on what that passes.
    pub(super) fn disable_other_shapes(&mut self) {
        let (mut body, own) = (self.to_gd(), self.shape.as_ref().map(|own| own.0));
        for owner in body
            .get_shape_owners()
            .as_slice()
            .iter()
            .map(|&owner| owner as u32)
            .filter(|&owner| Some(owner) != own)
        {
            body.shape_owner_set_disabled(owner, true);
        }
    }

    /// Has the editor draw the capsule and the warnings as they are now. It tells nobody of a change to a child or to a scale.
    pub(super) fn show_in_editor(&mut self) {
        let ((owner, mut shape), mut body) = (self.own_shape(), self.to_gd());
        body.set_process_internal(true);
        if let Ok((Config { capsule, .. }, lift)) = self.config() {
            let place = Transform3D::IDENTITY.translated(Vector3::UP * lift);
            if (shape.get_radius(), shape.get_height(), body.shape_owner_get_transform(owner))
                != (capsule.radius(), capsule.total_height(), place)
            {
                shape.set_radius(capsule.radius());
                shape.set_height(capsule.total_height());
                body.shape_owner_set_transform(owner, place);
                body.update_gizmos();
            }
        }
        let warnings = self.warnings();
        if std::mem::replace(&mut self.warned, warnings) != self.warned {
            self.base_mut().update_configuration_warnings();
        }
    }

    pub(super) fn warnings(&self) -> Vec<String> {
        let (body, shapes) = (self.base(), self.child_shapes());
        let axes = if body.is_inside_tree() { body.get_global_basis() } else { body.get_basis() };
        let is_stray =
            |node: &Option<Gd<Node3D>>| alive(node).is_some_and(|node| !body.is_ancestor_of(&node));
        let agent_is_stray = alive(&self.navigation_agent)
            .is_some_and(|agent| agent.get_parent() != Some(body.clone().upcast()));
        let mistakes = [
            (
                (axes.get_scale() - Vector3::ONE).length() > 1e-3,
                "It is scaled, by itself or by a parent, which has no effect on a body. Set its size in the settings, and scale its model.",
            ),
            (
                shapes.len() > usize::from(shapes.iter().any(|child| Self::child_capsule(child).is_some())),
                "Its body is one upright capsule on its Y axis, so any other CollisionShape3D is turned off. Put hitboxes into an Area3D.",
            ),
            (body.get_collision_mask() == 0, "Its collision mask is empty, so it falls through everything."),
            (
                is_stray(&self.model) || is_stray(&self.head),
                "Its model and its head must be below it in the tree.",
            ),
            (agent_is_stray, "Its navigation agent must be its own child."),
            (
                alive(&self.root_motion_source).is_some_and(|mixer| mixer.get_root_motion_track().is_empty()),
                "Its root motion source has no root_motion_track.",
            ),
        ];
        let settings = self.config().err().map(|error| format!("Its settings are not allowed: {error}."));
        mistakes
            .into_iter()
            .filter(|(holds, _)| *holds)
            .map(|(_, text)| text.into())
            .chain(settings)
            .collect()
    }
}
