//! The node's properties, its signals and its life.

use std::rc::Rc;

use godot::classes::notify::Node3DNotification as Notification;
use godot::classes::{AnimationMixer, CapsuleShape3D, Engine, IRigidBody3D, RigidBody3D};
use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};
use surefoot_boundary::Code;
use surefoot_core::{CrowdRule, Meeting};

use crate::Outcome;
use crate::actor::{Actor, RootMotionMode, Wiring};
use crate::convert::alive;
use crate::script::{SurefootConfig, SurefootContact, SurefootInput, SurefootMove};

/// The properties of a rigid body that the controller sets, or that have no effect on it.
const TAKEN_OVER: [&str; 19] = [
    "mass",
    "physics_material_override",
    "center_of_mass_mode",
    "center_of_mass",
    "inertia",
    "sleeping",
    "can_sleep",
    "lock_rotation",
    "custom_integrator",
    "continuous_cd",
    "contact_monitor",
    "max_contacts_reported",
    "linear_velocity",
    "linear_damp_mode",
    "linear_damp",
    "angular_velocity",
    "angular_damp_mode",
    "angular_damp",
    "constant_torque",
];

/// A character that walks, jumps and takes stairs, and that is a real rigid body: it pushes, is pushed and has weight.
///
/// Set the properties of its `input` from a script. It moves by itself in each physics tick, after all scripts. Its origin is at its
/// feet, and it needs no [CollisionShape3D]. If it has one with a capsule, that gives its size and the place of its feet.
///
/// To set its position is a teleport. To turn it about its up turns its facing too.
#[derive(GodotClass)]
#[class(init, tool, base = RigidBody3D)]
pub struct SurefootCharacter3D {
    /// Its size, its speed, its jump and its moves. In a running game, it starts with the defaults.
    #[export]
    #[init(val = (!Engine::singleton().is_editor_hint()).then(SurefootConfig::new_gd))]
    pub config: Option<Gd<SurefootConfig>>,
    /// A child that is kept on the ground, glides over steps, and is turned with its -Z the way that the character faces.
    #[export]
    pub model: Option<Gd<Node3D>>,
    /// A child that is kept at the eye, which glides over steps and into a crouch. Put a camera or a [SpringArm3D] under it. With a head
    /// and no model the view is in the first person: the character faces where the head looks, and turns with a turntable.
    #[export]
    pub head: Option<Gd<Node3D>>,
    /// Whether its up is against the gravity of the areas that it is in, as on a planet. An up in the input or in the settings wins.
    #[export]
    #[init(val = true)]
    pub stands_against_gravity: bool,
    /// Moves of your own, of up to 12.
    #[export]
    moves: Array<Option<Gd<SurefootMove>>>,

    #[export_group(name = "Navigation")]
    /// While this has a way to go, it sets the movement, with its avoidance if that is on. Set its `target_position`.
    #[export]
    #[var(hint = NODE_TYPE, hint_string = "NavigationAgent3D")]
    pub navigation_agent: Option<Gd<Node>>,
    /// What it does when it meets another character. Where the rules of two differ, the later in this list holds.
    #[export(enum = (Push, Block, Separate, PassThrough))]
    meeting: i32,
    /// Whether it can stand on another's head, and another on its own. If not, the upper one slides off.
    #[export]
    #[init(val = true)]
    stands_on_heads: bool,
    /// Its team for `set_team_rule`, or -1 for none.
    #[export(range = (-1.0, 32.0, or_greater))]
    #[init(val = -1)]
    team: i32,

    #[export_group(name = "Root Motion", prefix = "root_motion_")]
    /// An [AnimationTree] or an [AnimationPlayer] whose `root_motion_track` moves and turns the character.
    #[export]
    pub root_motion_source: Option<Gd<AnimationMixer>>,
    /// What that motion does. Set it from a script to have root motion in some animations only.
    #[export]
    pub root_motion_mode: RootMotionMode,

    /// What it is asked to do.
    #[var]
    #[init(val = SurefootInput::new_gd())]
    pub input: Gd<SurefootInput>,

    pub actor: Option<Rc<Actor>>,
    /// The owner of its capsule, and that.
    pub(super) shape: Option<(u32, Gd<CapsuleShape3D>)>,
    /// The warnings that the editor has.
    pub(super) warned: Vec<String>,
    pub(super) base: Base<RigidBody3D>,
}

#[godot_api]
impl IRigidBody3D for SurefootCharacter3D {
    fn on_notification(&mut self, what: Notification) {
        match what {
            Notification::ENTER_TREE | Notification::INTERNAL_PROCESS
                if Engine::singleton().is_editor_hint() =>
            {
                self.show_in_editor()
            }
            Notification::ENTER_TREE => {
                let (this, (owner, shape), known) = (self.to_gd(), self.own_shape(), self.actor.clone());
                let guard = self.base_mut();
                let actor = known.map_or_else(|| Actor::new(this.clone(), owner, shape), Ok);
                let actor = actor
                    .inspect(Actor::enter)
                    .inspect_err(|error| godot_error!("{}: {error}", this.get_path()))
                    .ok();
                drop(guard);
                self.actor = actor;
                self.disable_other_shapes();
            }
            Notification::CHILD_ORDER_CHANGED if self.actor.is_some() => self.disable_other_shapes(),
            Notification::EXIT_TREE => self.actor.iter().for_each(|actor| actor.leave()),
            _ => {}
        }
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        if TAKEN_OVER.iter().any(|&name| property.property_name == name) {
            property.usage = PropertyUsageFlags::NONE;
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.warnings().iter().map(GString::from).collect()
    }
}

impl SurefootCharacter3D {
    pub fn own_moves(&self) -> Vec<Gd<SurefootMove>> {
        self.moves.iter_shared().flatten().collect()
    }

    pub fn wiring(&self) -> Wiring {
        Wiring {
            model: alive(&self.model),
            head: alive(&self.head),
            settings: self.settings_version(),
            rule: Self::crowd_rule(self.meeting.into(), self.stands_on_heads).unwrap_or_default(),
            team: u32::try_from(self.team).ok(),
            has_moves: !self.moves.is_empty(),
            stands_against_gravity: self.stands_against_gravity,
            has_root_motion: self.root_motion_mode != RootMotionMode::Off,
        }
    }

    pub(super) fn crowd_rule(meeting: i64, stands_on_heads: bool) -> Option<CrowdRule> {
        let meeting = *Meeting::ALL.get(usize::try_from(meeting).ok()?)?;
        Some(if stands_on_heads { meeting.into() } else { meeting.sliding_off_heads() })
    }

    /// Has `work` done with the character of `this`, and prints its error.
    pub(super) fn with<T>(this: &Gd<Self>, work: impl FnOnce(&Actor) -> Outcome<T>) -> Option<T> {
        let name = Some(this.get_name())
            .filter(|name| !name.is_empty())
            .unwrap_or_else(|| "SurefootCharacter3D".into());
        let actor = match godot::init::is_main_thread() {
            true => this.bind().actor.clone().ok_or("it must be in the scene tree of a running game"),
            false => Err("it must be called on the main thread"),
        };
        actor
            .map_err(Into::into)
            .and_then(|actor| work(&actor))
            .inspect_err(|error| godot_error!("{name}: {error}"))
            .ok()
    }
}

#[godot_api]
impl SurefootCharacter3D {
    /// It has jumped from the ground.
    #[signal]
    fn jumped();
    /// It has jumped in the air.
    #[signal]
    fn air_jumped();
    /// It has jumped off a wall.
    #[signal]
    fn wall_jumped();
    /// It has lost the ground, by a jump or a fall.
    #[signal]
    fn left_ground();
    /// It has landed, at `impact_speed` m/s.
    #[signal]
    fn landed(impact_speed: f32);
    /// A ceiling has ended its rise.
    #[signal]
    fn hit_head();
    /// It has begun to crouch.
    #[signal]
    fn crouched();
    /// It has stopped crouching.
    #[signal]
    fn stood_up();
    /// It has begun to sprint.
    #[signal]
    fn sprint_began();
    /// It has stopped sprinting.
    #[signal]
    fn sprint_ended();
    /// A move has begun. `mode` is a `MODE_` constant.
    #[signal]
    fn mode_began(mode: i64);
    /// A move has ended.
    #[signal]
    fn mode_ended(mode: i64);
    /// It has dropped through a one-way platform.
    #[signal]
    fn dropped_down();
    /// Something that moves has left it no room.
    #[signal]
    fn crushed();
    /// Its ledge guard has stopped it.
    #[signal]
    fn stopped_at_ledge();
    /// It has reached the destination of its input.
    #[signal]
    fn arrived();
    /// It has lost the prop that it held.
    #[signal]
    fn dropped();
    /// It has begun to touch a body, as ground, as a wall or as a ceiling.
    #[signal]
    fn touch_began(contact: Gd<SurefootContact>);
    /// It no longer does. Of the contact, only the body and the kind are known, and the body is `null` if it was freed.
    #[signal]
    fn touch_ended(contact: Gd<SurefootContact>);
    /// One of its `moves` has called its tick's `emit`.
    #[signal]
    fn move_emitted(source: Gd<SurefootMove>, value: Variant);
}
