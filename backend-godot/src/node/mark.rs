use std::rc::Rc;

use godot::classes::{Area3D, CollisionObject3D, Engine};
use godot::prelude::*;
use surefoot_boundary::Code;
use surefoot_core::{Mark, MarkKind};

use crate::clock::Clock;
use crate::convert::{body_id, vector};

/// Tells characters that its parent is ice, a conveyor, a ladder, water or a one-way platform.
///
/// The parent can be a body, an [Area3D], a [GridMap] or the root of CSG. Water and ladders are usually areas. A character swims
/// and climbs only if its settings have those moves on.
#[derive(GodotClass)]
#[class(init, tool, base = Node)]
pub struct SurefootMark {
    /// What the parent is. Nobody stands on what is unwalkable, and the free climb can be kept to what is climbable.
    #[export(enum = (Solid, OneWay, Water, Ladder, Unwalkable, Climbable))]
    pub kind: i32,
    /// How well feet hold on it. Ice is about 0.1.
    #[export(range = (0.0, 1.0, 0.01))]
    #[init(val = 1.0)]
    pub grip: f32,
    /// The velocity of a belt or a current, in the parent's axes. A static body's `constant_linear_velocity` is one too.
    #[export]
    pub conveyor: Vector3,
    marked: Option<(Rc<Clock>, InstanceId)>,
    base: Base<Node>,
}

impl SurefootMark {
    pub fn mark(&self) -> Mark {
        let mut mark = Mark::default();
        mark.kind = MarkKind::ALL.get(self.kind as usize).copied().unwrap_or_default();
        (mark.grip, mark.conveyor) = (self.grip, vector(self.conveyor));
        mark.validate().map_or_else(|_| Mark::default(), |()| mark)
    }
}

#[godot_api]
impl INode for SurefootMark {
    fn enter_tree(&mut self) {
        let Some(parent) = self.base().get_parent().filter(|_| !Engine::singleton().is_editor_hint()) else {
            return;
        };
        let clock = Clock::of(self.base().get_tree());
        clock.physics.marks.borrow_mut().insert(parent.instance_id(), self.to_gd());
        if let Ok(area) = parent.clone().try_cast::<Area3D>() {
            clock.physics.marked_areas.borrow_mut().insert(body_id(area.get_rid()), area.instance_id());
        }
        self.marked = Some((clock, parent.instance_id()));
    }

    fn exit_tree(&mut self) {
        let Some((clock, parent)) = self.marked.take() else { return };
        let mut marks = clock.physics.marks.borrow_mut();
        if marks.get(&parent) == Some(&self.to_gd()) {
            marks.remove(&parent);
            clock.physics.marked_areas.borrow_mut().retain(|_, area| *area != parent);
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let Some(parent) = self.base().get_parent() else { return PackedStringArray::new() };
        let has_shapes = parent.clone().try_cast::<CollisionObject3D>().is_ok()
            || parent.is_class("GridMap")
            || parent.is_class("CSGShape3D");
        let marks =
            parent.get_children().iter_shared().filter(|child| child.is_class("SurefootMark")).count();
        let warnings = [
            (
                !has_shapes,
                "A SurefootMark marks its parent, which must be a body, an Area3D, a GridMap or the root of CSG.",
            ),
            (
                marks > 1,
                "The parent has several marks, and only the last counts. One mark can have a kind, a grip and a conveyor.",
            ),
        ];
        warnings.into_iter().filter(|(holds, _)| *holds).map(|(_, text)| text.into()).collect()
    }
}
