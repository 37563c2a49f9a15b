//! When characters tick: after all that the game does in a physics tick, and just before Godot's step.

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

use godot::classes::{Engine, SceneTree};
use godot::prelude::*;
use surefoot_core::{Crowd, CrowdRule};

use crate::Outcome;
use crate::actor::Actor;
use crate::physics::Physics;

thread_local! {
    /// It lasts for as long as a character or a mark holds it, so that nothing of Godot's is left here when that ends.
    static CLOCK: RefCell<Weak<Clock>> = const { RefCell::new(Weak::new()) };
    /// The rules between teams, which each new clock starts with.
    static TEAMS: RefCell<Crowd> = RefCell::default();
}

pub struct Clock {
    pub physics: Physics,
    pub crowd: RefCell<Crowd>,
    /// Whether any character had a rule or a team in the last tick.
    pub is_ruled: Cell<bool>,
    /// Those that are in the tree.
    actors: RefCell<Vec<Weak<Actor>>>,
    tree: Gd<SceneTree>,
    connections: [(&'static str, Callable); 2],
    /// The seconds of the frames since the last tick, and the number of Godot's that this was.
    frames: Cell<f32>,
    ticked: Cell<Option<u64>>,
}

fn callable(work: fn(&Clock)) -> Callable {
    Callable::from_fn("Surefoot", move |_| Clock::running().iter().for_each(|clock| work(clock)))
}

impl Clock {
    pub fn running() -> Option<Rc<Self>> {
        CLOCK.with_borrow(Weak::upgrade)
    }

    /// The one that runs, or else a new one on `tree`.
    pub fn of(mut tree: Gd<SceneTree>) -> Rc<Self> {
        Self::running().unwrap_or_else(|| {
            let connections =
                [("physics_frame", callable(Self::begin)), ("process_frame", callable(Self::note_frame))];
            connections.iter().for_each(|(signal, callable)| _ = tree.connect(*signal, callable));
            let (physics, is_ruled, actors, frames, ticked) = Default::default();
            let crowd = TEAMS.with(Clone::clone);
            let clock = Rc::new(Self { physics, crowd, is_ruled, actors, tree, connections, frames, ticked });
            CLOCK.set(Rc::downgrade(&clock));
            if Engine::singleton().is_in_physics_frame() {
                clock.schedule();
            }
            clock
        })
    }

    pub fn set_team_rule(first: u32, second: u32, rule: Option<CrowdRule>) -> Outcome {
        if !godot::init::is_main_thread() {
            return Err("it must be called on the main thread".into());
        }
        if let Some(clock) = Self::running() {
            clock.crowd.try_borrow_mut()?.set_team_rule(first, second, rule);
        }
        TEAMS.with_borrow_mut(|teams| teams.set_team_rule(first, second, rule));
        Ok(())
    }

    pub fn add(&self, actor: &Rc<Actor>) {
        self.actors.borrow_mut().push(Rc::downgrade(actor));
    }

    pub fn remove(&self, actor: &Actor) {
        self.actors.borrow_mut().retain(|known| !std::ptr::eq(known.as_ptr(), actor));
    }

    /// A copy of the list, as scripts change that while it is gone through.
    pub fn actors(&self) -> Vec<Rc<Actor>> {
        self.actors.borrow().iter().filter_map(Weak::upgrade).collect()
    }

    pub fn dt(&self) -> f32 {
        self.tree.get_root().map_or(0.0, |root| root.get_physics_process_delta_time() as f32)
    }

    fn note_frame(&self) {
        if !self.tree.is_paused() {
            self.frames.update(|seconds| {
                seconds + self.tree.get_root().map_or(0.0, |root| root.get_process_delta_time() as f32)
            });
        }
    }

    /// Runs before the scripts of a tick, when Godot moves the nodes of rigid bodies.
    fn begin(&self) {
        self.physics.forget();
        let actors = self.actors();
        actors.iter().for_each(|actor| actor.sync());
        actors.iter().for_each(|actor| actor.show());
        self.schedule();
    }

    /// A call that a timer defers runs last: after the scripts, the animations, the tweens and the navigation.
    fn schedule(&self) {
        let mut timer =
            self.tree.clone().create_timer_ex(0.0).process_in_physics(true).ignore_time_scale(true).done();
        timer.connect_flags("timeout", &callable(Self::tick), godot::classes::object::ConnectFlags::DEFERRED);
    }

    fn tick(&self) {
        let (dt, number) = (self.dt(), Some(Engine::singleton().get_physics_frames()));
        if self.ticked.replace(number) == number || self.tree.is_paused() || dt <= 0.0 {
            return;
        }
        let actors = self.actors();
        actors.iter().for_each(|actor| actor.steer());
        self.physics.begin_tick(dt, self.frames.take());
        Actor::update_crowd(self, &actors);
        actors.iter().for_each(|actor| actor.tick(dt));
        self.physics.end_tick();
        actors.iter().for_each(|actor| actor.tell());
    }
}

impl Drop for Clock {
    fn drop(&mut self) {
        for (signal, callable) in self.connections.iter().filter(|_| self.tree.is_instance_valid()) {
            self.tree.clone().disconnect(*signal, callable);
        }
    }
}
