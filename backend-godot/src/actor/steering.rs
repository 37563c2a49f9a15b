//! The input of a tick: the script's, with that of a navigation agent and of an animation.

use std::cell::Cell;
use std::rc::Rc;

use godot::classes::AnimationMixer;
use godot::classes::animation_mixer::AnimationCallbackModeProcess;
use godot::prelude::*;
use surefoot_core::{Input, RootMotion, RootMotionQueue, Vector};

use super::Actor;
use crate::convert::{alive, vector, vector3};

#[derive(Clone, Copy, Debug, Default, PartialEq, GodotConvert, Var, Export)]
#[godot(via = i64)]
pub enum RootMotionMode {
    Off,
    #[default]
    ReplacesWalking,
    AddsToWalking,
    IgnoresGravity,
}

/// A connection that ends with this.
struct Link(Gd<Object>, &'static str, Callable);

impl Drop for Link {
    fn drop(&mut self) {
        if self.0.is_instance_valid() {
            self.0.disconnect(self.1, &self.2);
        }
    }
}

/// Has `link` be one to the `signal` of `object`, or none.
fn relink<T: Inherits<Object>>(
    link: &mut Option<Link>,
    object: Option<&Gd<T>>,
    signal: &'static str,
    callable: impl FnOnce() -> Callable,
) {
    if link.as_ref().map(|link| link.0.instance_id_unchecked()) != object.map(Gd::instance_id) {
        *link = object.map(|object| Link(object.clone().upcast(), signal, callable()));
        link.iter_mut().for_each(|Link(object, signal, callable)| _ = object.connect(*signal, &*callable));
    }
}

#[derive(Default)]
pub struct Steering {
    links: [Option<Link>; 2],
    /// That of the coming tick.
    input: Input,
    /// What the agent's avoidance has made of its last wish.
    safe_velocity: Rc<Cell<Vector3>>,
    root_motion: RootMotionQueue,
    /// The seconds since the animation last moved it.
    silence: f32,
}

/// An animation that has said nothing for this long, in seconds, has stopped.
const LONGEST_FRAME: f32 = 0.1;

impl Actor {
    /// Reads the node, and asks the agent for the way. That runs the scripts which are connected to it.
    pub fn steer(self: &Rc<Self>) {
        if !self.is_there() {
            return;
        }
        let node = self.node.bind();
        let (agent, mixer, input) = (
            alive(&node.navigation_agent),
            alive(&node.root_motion_source),
            node.input.clone().bind_mut().take(),
        );
        self.wiring.replace(node.wiring());
        drop(node);
        let (own, steering) = (Rc::downgrade(self), &mut *self.steering.borrow_mut());
        relink(&mut steering.links[0], mixer.as_ref(), "mixer_applied", || {
            Callable::from_fn("Surefoot", move |_| {
                own.upgrade().iter().for_each(|actor| _ = actor.note_animation())
            })
        });
        relink(&mut steering.links[1], agent.as_ref(), "velocity_computed", || {
            let safe = steering.safe_velocity.clone();
            Callable::from_fn("Surefoot", move |arguments| {
                safe.set(arguments.first().and_then(|it| it.try_to().ok()).unwrap_or_default())
            })
        });
        let movement = agent
            .filter(|_| self.node.can_process())
            .and_then(|agent| self.follow(agent, steering.safe_velocity.get()));
        steering.input = input.with_movement(movement.unwrap_or(input.movement));
    }

    /// The bindings leave out `NavigationAgent3D`, which Godot calls experimental, so its methods go by their names.
    fn follow(&self, agent: Gd<Node>, safe_velocity: Vector3) -> Option<Vector> {
        let call = |method: &str, arguments: &[Variant]| {
            let is_there = agent.is_instance_valid() && agent.is_inside_tree() && self.is_there();
            is_there.then(|| agent.clone().try_call(method, arguments).ok()).flatten()
        };
        call("is_navigation_finished", &[]).filter(|is_finished| !is_finished.booleanize())?;
        let next = vector(call("get_next_path_position", &[])?.try_to().ok()?);
        let avoids = call("get_avoidance_enabled", &[])?.booleanize();
        let character = self.character.borrow();
        let (up, speed, ahead) = (character.up(), character.config().speed, next - character.feet());
        let way = (ahead - up * ahead.dot(&up)).try_normalize(1e-3).unwrap_or_default();
        if !avoids || speed == 0.0 {
            return Some(way);
        }
        call("set_velocity", vslice![vector3(way * speed)]);
        Some(vector(safe_velocity) / speed)
    }

    /// Takes the root motion of the frame or the tick that the mixer has just played.
    fn note_animation(&self) -> Option<()> {
        let node = self.is_there().then(|| self.node.bind())?;
        let (mixer, mode): (Gd<AnimationMixer>, _) =
            (alive(&node.root_motion_source)?, node.root_motion_mode);
        let track = Some(mixer.get_root_motion_track())
            .filter(|track| !track.is_empty() && mode != RootMotionMode::Off)?;
        let moved = mixer
            .get_node_or_null(&mixer.get_root_node())?
            .get_node_or_null(&NodePath::from(&GString::from(&track.get_concatenated_names())))?;
        // A bone moves in its skeleton's axes, and a node in its parent's.
        let frame = if track.get_subname_count() > 0 { moved } else { moved.get_parent()? };
        let axes = frame.try_cast::<Node3D>().ok()?.get_global_basis();
        let up = (axes.inverse() * vector3(self.character.try_borrow().ok()?.up())).normalized_or_zero();
        let about_up = |turn: Quaternion| {
            2.0 * (Vector3::new(turn.x, turn.y, turn.z).dot(up) * turn.w.signum()).atan2(turn.w.abs())
        };

        // The model has made the turns of the animation so far.
        let turned = if mixer.is_root_motion_local() {
            0.0
        } else {
            about_up(mixer.get_root_motion_rotation_accumulator())
        };
        let mut motion =
            RootMotion::new(vector(axes * mixer.get_root_motion_position().rotated(up, -turned)));
        motion.turn = about_up(mixer.get_root_motion_rotation());
        (motion.is_additive, motion.ignores_gravity) =
            (mode == RootMotionMode::AddsToWalking, mode == RootMotionMode::IgnoresGravity);
        let is_by_frame = mixer.get_callback_mode_process() == AnimationCallbackModeProcess::IDLE;
        let (dt, mut steering) = (self.clock.dt(), self.steering.try_borrow_mut().ok()?);
        steering.root_motion.add(
            motion,
            if is_by_frame { mixer.get_process_delta_time() as f32 } else { 0.0 },
            dt,
        );
        steering.silence = 0.0;
        Some(())
    }

    pub(super) fn take_input(&self, dt: f32) -> Input {
        let (wiring, steering) = (self.wiring.borrow(), &mut *self.steering.borrow_mut());
        let mut input = steering.input;
        steering.silence += dt;
        let is_on = wiring.has_root_motion;
        let played = steering.root_motion.take(dt, is_on && steering.silence < LONGEST_FRAME);
        // What is left of a frame when it is turned off does not hold up walking.
        input.root_motion =
            input.root_motion.or(played.map(|played| if is_on { played } else { played.additive() }));
        input.look =
            input.look.or_else(|| wiring.first_person().map(|head| -vector(head.get_global_basis().col_c())));

        let character = self.character.borrow();
        let (usual, up) = (character.config().up, character.up());
        if wiring.stands_against_gravity && usual == Vector::y() && input.up.is_none() {
            let against = (-input.gravity.unwrap_or(self.gravity.get())).try_normalize(1e-6).unwrap_or(up);
            input.up = Some(against).filter(|&against| against != usual);
        }
        input
    }
}
