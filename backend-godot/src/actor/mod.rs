//! A character in a running game. Scripts can call its node, and free that, at almost any moment, so it holds no borrow that
//! a reading needs while one runs, and each of its steps first looks whether the node is still there.

mod showing;
mod steering;
mod ticking;

use std::cell::{Cell, Ref, RefCell};
use std::rc::Rc;

use godot::classes::CapsuleShape3D;
use godot::classes::physics_server_3d::BodyMode;
use godot::prelude::*;
use surefoot_core::{BodyId, Character, Config, CrowdRule, Events, FootIk, Input, Lean, Vector};
use surefoot_geometry::Isometry;

pub use self::steering::RootMotionMode;
use crate::Outcome;
use crate::clock::Clock;
use crate::convert::{alive, body_id, pose, transform, vector};
use crate::node::SurefootCharacter3D;
use crate::physics::server;
use crate::physics::{Capsule, Shared, View};
use crate::script::MoveStates;

/// How far Jolt holds a body off another. Godot Physics lets them touch.
const JOLTS_CONTACT_RANGE: f32 = 0.02;

/// The node's properties, as they were last read. To borrow the node takes a call to the system, so a tick does that once.
#[derive(Default)]
pub struct Wiring {
    pub model: Option<Gd<Node3D>>,
    pub head: Option<Gd<Node3D>>,
    pub settings: u64,
    pub rule: CrowdRule,
    pub team: Option<u32>,
    pub has_moves: bool,
    pub stands_against_gravity: bool,
    pub has_root_motion: bool,
}

impl Wiring {
    /// The head of one that has no model, whose view is then its facing.
    fn first_person(&self) -> Option<Gd<Node3D>> {
        alive(&self.head).filter(|head| self.model.is_none() && head.is_inside_tree())
    }
}

pub struct Actor {
    pub node: Gd<SurefootCharacter3D>,
    pub clock: Rc<Clock>,
    pub capsule: Shared<Capsule>,
    pub character: RefCell<Character>,
    pub moves: RefCell<MoveStates>,
    /// With what its moves were told.
    pub last_input: RefCell<(Input, VarDictionary)>,
    pub events: Cell<Events>,
    pub lean: Cell<Lean>,
    pub foot_ik: RefCell<FootIk>,
    /// The last error of a tick, which is printed once however long it lasts.
    pub error: RefCell<Option<String>>,
    wiring: RefCell<Wiring>,
    is_in_tree: Cell<bool>,
    /// Whether it has ticked since the game was last told.
    has_news: Cell<bool>,
    /// Whether it coasts through the coming step, as its floor follows a shift of the origin only in that.
    awaits_floor: Cell<bool>,
    contact_range: Cell<f32>,
    gravity: Cell<Vector>,
    /// The version of the settings that it has.
    settings: Cell<Option<u64>>,
    /// What it stands on, and where that was expected to be by now.
    platform: Cell<Option<(BodyId, Isometry)>>,
    shown: RefCell<showing::Shown>,
    steering: RefCell<steering::Steering>,
}

impl Actor {
    /// Makes a character of `node`, whose shape `owner` has `shape`.
    pub fn new(node: Gd<SurefootCharacter3D>, owner: u32, shape: Gd<CapsuleShape3D>) -> Outcome<Rc<Self>> {
        // With settings that are not allowed it starts on the defaults, and its first tick says why.
        let own = node.bind().config().ok();
        let version = own.map(|_| node.bind().settings_version());
        let (config, lift) = own.map_or_else(|| node.bind().completed(Config::new()), Ok)?;
        let (clock, start) = (Clock::of(node.get_tree()), pose(node.get_global_transform()));
        let capsule = Rc::new(RefCell::new(Capsule::new(node.clone().upcast(), owner, shape, lift)));
        capsule.borrow_mut().space = node.get_world_3d().ok_or("it is in no 3D world")?.get_space();
        // It stands on the place of its feet, however the node leans.
        let upright = Isometry::from_parts(
            start.translation,
            crate::convert::upright(start.rotation, config.up.normalize()),
        );
        capsule.borrow().set_transform(transform(&upright));
        clock.physics.forget();
        let mut character = Character::attach(
            &mut View::new(&clock.physics, &capsule, Vector::zeros(), 0.0),
            config,
            body_id(node.get_rid()),
        )?;
        character.set_facing(upright.rotation * -Vector::z())?;
        let (moves, last_input, events, lean, foot_ik, error, is_in_tree, has_news) = Default::default();
        let wiring = node.bind().wiring().into();
        let (awaits_floor, contact_range, gravity, platform, shown, steering) = Default::default();
        Ok(Rc::new(Self {
            node,
            clock,
            capsule,
            character: character.into(),
            moves,
            last_input,
            events,
            lean,
            foot_ik,
            error,
            is_in_tree,
            has_news,
            awaits_floor,
            contact_range,
            gravity,
            settings: version.into(),
            wiring,
            platform,
            shown,
            steering,
        }))
    }

    pub fn body(&self) -> BodyId {
        body_id(self.capsule.borrow().rid)
    }

    pub fn enter(self: &Rc<Self>) {
        let space = self.node.get_world_3d().map_or(Rid::Invalid, |world| world.get_space());
        let state = server().space_get_direct_state(space);
        self.contact_range.set(
            if state.is_some_and(|state| state.is_class("GodotPhysicsDirectSpaceState3D")) {
                0.0
            } else {
                JOLTS_CONTACT_RANGE
            },
        );
        self.capsule.borrow_mut().space = space;
        self.capsule.borrow_mut().stepped_scale = None;
        self.gravity.set(self.capsule.borrow().gravity());
        self.is_in_tree.set(true);
        self.clock.physics.capsules.borrow_mut().insert(self.body(), self.capsule.clone());
        self.clock.add(self);
        self.note_entry();
    }

    pub fn leave(&self) {
        self.note_exit();
        self.capsule.borrow().wake_neighbours();
        self.is_in_tree.set(false);
        self.clock.physics.capsules.borrow_mut().remove(&self.body());
        self.clock.remove(self);
        self.clock.physics.forget();
    }

    fn is_there(&self) -> bool {
        self.is_in_tree.get() && self.node.is_instance_valid()
    }

    pub fn view(&self) -> View<'_> {
        View::new(&self.clock.physics, &self.capsule, self.gravity.get(), self.contact_range.get())
    }

    /// Prints an error that is new.
    fn report(&self, outcome: Outcome) {
        let Err(error) = outcome else { return };
        let text = Some(error.to_string());
        if self.is_there() && *self.error.borrow() != text {
            godot_error!("{}: {error}", self.node.get_path());
        }
        self.error.replace(text);
    }

    /// Takes in what scripts have done to the node, before a call of theirs.
    pub fn catch_up(&self) -> Outcome<Ref<'_, Character>> {
        if !self.is_there() {
            return Err("it must be in the scene tree".into());
        }
        self.clock.physics.forget();
        if self.character.try_borrow_mut().is_ok() {
            self.wiring.replace(self.node.bind().wiring());
            self.follow_node()?;
            self.report(self.follow_settings());
        }
        Ok(self.character.try_borrow()?)
    }

    /// Gives it a command, and shows where that leaves it.
    pub fn command<T>(
        &self,
        command: impl FnOnce(&mut Character, &mut View<'_>) -> Outcome<T>,
    ) -> Outcome<T> {
        self.catch_up()?;
        let before = self.capsule.borrow().transform();
        let mut character =
            self.character.try_borrow_mut().or(Err("a move cannot give its character a command"))?;
        let answer = command(&mut character, &mut self.view())?;
        drop(character);
        if self.is_there() && self.capsule.borrow().transform() != before {
            self.platform.set(None);
            self.place_nodes();
        }
        Ok(answer)
    }

    pub fn shift_origin(&self, offset: Vector) -> Outcome {
        self.command(|character, physics| {
            character.shift_origin(physics, offset)?;
            let floor =
                character.ground().contact.and_then(|ground| self.clock.physics.body(ground.surface.body?));
            self.awaits_floor.set(floor.is_some_and(|floor| floor.borrow().mode == BodyMode::KINEMATIC));
            Ok(())
        })
    }

    fn follow_settings(&self) -> Outcome {
        let version = Some(self.wiring.borrow().settings);
        if self.settings.replace(version) != version {
            let (config, lift) = self.node.bind().config()?;
            let old = std::mem::replace(&mut self.capsule.borrow_mut().next_lift, lift);
            let changed = self.character.borrow_mut().set_config(&mut self.view(), config);
            changed.inspect_err(|_| self.capsule.borrow_mut().next_lift = old)?;
        }
        Ok(())
    }

    /// Where the feet are if the node is at `origin`.
    fn feet_for(&self, character: &Character, origin: Vector3) -> Vector {
        let below = self.capsule.borrow().lift - character.config().capsule.total_height() / 2.0;
        vector(origin) + character.up() * below
    }
}
