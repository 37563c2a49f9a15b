//! A character's part of a tick, and what the game is told of it.

use std::rc::Rc;

use godot::classes::physics_server_3d::BodyMode;
use godot::prelude::*;
use surefoot_boundary::{Code, EventKind, EventRecord, Touch, snake_case};
use surefoot_core::step::turn_between;
use surefoot_core::{BodyKind, CrowdRule, Meeting, Mode, PhysicsControl, PhysicsQuery, Ray, Sweep, Vector};
use surefoot_geometry::MotionTracker;

use super::Actor;
use crate::Outcome;
use crate::clock::Clock;
use crate::script::SurefootContact;

impl Actor {
    /// Reads where the step has left it.
    pub fn sync(&self) {
        if !self.is_there() {
            return;
        }
        let synced = || -> Outcome {
            self.follow_node()?;
            self.keep_to_platform(true)?;
            let mut character = self.character.borrow_mut();
            character.sync(&self.view())?;
            // What a script reads of the node's velocity is the body's.
            let mut capsule = self.capsule.borrow_mut();
            let velocity = capsule.velocity();
            if capsule.node.get_linear_velocity() != velocity {
                capsule.node.set_linear_velocity(velocity);
            }
            Ok(())
        };
        self.report(synced());
    }

    /// Moves it by as much as its platform has missed the place where that was expected. A kinematic one moves in the step, and a
    /// static one in the scripts.
    fn keep_to_platform(&self, is_after_step: bool) -> Outcome {
        let Some((id, expected)) = self.platform.get() else { return Ok(()) };
        let Some(platform) = self.clock.physics.body(id) else { return Ok(()) };
        let (actual, mode) = (platform.borrow().pose, platform.borrow().mode);
        if actual == expected || !platform.borrow().is_there || is_after_step != (mode == BodyMode::KINEMATIC)
        {
            return Ok(());
        }
        self.platform.set(Some((id, actual)));
        let (mut view, character) = (self.view(), self.character.borrow());
        if character.is_grounded() && character.config().platforms.turns_facing {
            self.turn_view(&character, turn_between(expected.rotation, actual.rotation));
        }
        let (position, up) = (view.body_state(self.body())?.position, character.up());
        let feet = position - up * (character.config().capsule.total_height() / 2.0);
        let miss = (actual * expected.inverse_transform_point(&feet.into())).coords - feet;
        let miss = if character.is_grounded() { miss } else { miss - up * miss.dot(&up) };
        let (length, rounding) = (miss.norm(), 4.0 * f32::EPSILON * (1.0 + feet.amax()));
        if !(rounding..=MotionTracker::LONGEST_GLIDE).contains(&length) {
            return Ok(());
        }
        let (collider, mut hit) = (character.capsule_at(position), Ok(None));
        let path = Ray::new(position + up * collider.offset, miss / length, length).with_caster(self.body());
        let sweep = Sweep::capsule(path, collider.radius, up * (collider.cylinder_height / 2.0));
        if length > collider.clearance {
            view.with_cache(&mut |world| {
                world.with_filter(&|other| other != Some(id), &mut |world| hit = world.cast_shape(&sweep))
            });
        }
        let free: Vector = hit?.map_or(miss, |hit| miss * (hit.distance / length));
        Ok(view.set_position(self.body(), position + free)?)
    }

    pub fn update_crowd(clock: &Clock, actors: &[Rc<Self>]) {
        let rule = |actor: &Self| {
            Some(actor.wiring.borrow().rule).filter(|&rule| rule != CrowdRule::from(Meeting::Push))
        };
        let (actors, mut crowd): (Vec<_>, _) =
            (actors.iter().filter(|actor| actor.is_there()).collect(), clock.crowd.borrow_mut());
        let is_ruled =
            actors.iter().any(|actor| rule(actor).is_some() || actor.wiring.borrow().team.is_some());
        // Once the last rule is gone, one more update frees the characters of it.
        let was_ruled = clock.is_ruled.replace(is_ruled);
        if let Some(first) = actors.first().filter(|_| is_ruled || was_ruled || !crowd.ignored().is_empty()) {
            for actor in &actors {
                crowd.set_rule(actor.body(), rule(actor));
                crowd.set_team(actor.body(), actor.wiring.borrow().team);
            }
            let mut characters: Vec<_> = actors.iter().map(|actor| actor.character.borrow_mut()).collect();
            first.report(
                crowd
                    .update(&mut first.view(), characters.iter_mut().map(|character| &mut **character))
                    .map_err(Into::into),
            );
        }
    }

    pub fn tick(&self, dt: f32) {
        if !self.is_there() || self.awaits_floor.take() {
            return;
        }
        self.report(self.follow_node());
        self.report(self.follow_settings());
        self.report(self.keep_to_platform(false));
        self.report(self.update(dt));
    }

    fn update(&self, dt: f32) -> Outcome {
        self.gravity.set(self.capsule.borrow().gravity());
        let (input, mut view) = (self.take_input(dt), self.view());
        self.last_input.borrow_mut().0 = input;
        let events = if !self.wiring.borrow().has_moves {
            self.character.borrow_mut().update(&mut view, &input, dt)?
        } else {
            let (moves, custom) =
                (self.node.bind().own_moves(), self.node.bind().input.bind().custom.clone());
            self.last_input.borrow_mut().1 = custom.duplicate_deep();
            let before = self.moves.borrow().clone();
            let (plan, after) =
                before.plan(&moves, &self.character.borrow(), &view, (&input, &custom), dt)?;
            let events = self.character.borrow_mut().commit(&mut view, plan)?;
            self.moves.replace(after);
            events
        };
        self.events.set(events);
        self.has_news.set(true);
        if self.is_there() {
            view.prepare_step();
        }
        let character = self.character.borrow();
        if let Some(ground) = character
            .ground()
            .contact
            .filter(|_| character.is_grounded() && character.config().platforms.turns_facing)
        {
            self.turn_view(&character, ground.surface.angular_velocity * dt);
        }
        let ground = character.ground().contact.filter(|ground| {
            character.is_grounded() && matches!(ground.surface.kind, BodyKind::Static | BodyKind::Kinematic)
        });
        let follows = character.config().follows_vehicles && character.mode() == Mode::Air;
        let vehicle = self.platform.get().map(|(id, _)| id).filter(|_| follows);
        let platform = ground
            .and_then(|ground| ground.surface.body)
            .or(vehicle)
            .filter(|_| character.riding().is_none());
        self.platform
            .set(platform.and_then(|id| Some((id, self.clock.physics.body(id)?.borrow().next_pose))));
        Ok(())
    }

    /// Emits the signals of its latest tick.
    pub fn tell(&self) {
        if !self.has_news.take() {
            return;
        }
        let touches: Vec<_> = self.character.borrow().touch_events().map(Touch::from).collect();
        let emitted = std::mem::take(&mut self.moves.borrow_mut().emitted);
        let emit = |signal: &str, arguments: &dyn Fn() -> Vec<Variant>| {
            if self.node.is_instance_valid() {
                self.node.clone().emit_signal(signal, &arguments());
            }
        };
        for EventRecord { kind, mode, impact_speed } in EventRecord::all(&self.events.get()) {
            emit(&snake_case(EventKind::NAMES[kind.code()]), &|| match kind {
                EventKind::ModeBegan | EventKind::ModeEnded => vec![(mode.code() as i64).to_variant()],
                EventKind::Landed => vec![impact_speed.to_variant()],
                _ => Vec::new(),
            });
        }
        for Touch { has_begun, contact } in touches {
            let signal = if has_begun { "touch_began" } else { "touch_ended" };
            if self.node.is_instance_valid() && self.node.has_connections(signal) {
                emit(signal, &|| vec![SurefootContact::of(contact).to_variant()]);
            }
        }
        for (source, value) in emitted {
            emit("move_emitted", &|| vec![source.to_variant(), value.clone()]);
        }
    }
}
