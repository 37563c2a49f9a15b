//! Plays the conformance kit's scenes on the node, in a level that is made of nodes as a user makes one.
//!
//! Godot has no call that steps its world, so the kit runs as a coroutine whose `step` waits for the next physics tick.

mod drivers;
mod level;

use std::cell::Cell;

use corosensei::stack::DefaultStack;
use corosensei::{Coroutine, Yielder};
use godot::classes::{Engine, Os, Window};
use godot::prelude::*;
use surefoot_conformance::{self as kit, Scene, SceneError, Trace};

use self::drivers::{FOOTINGS, Ours, Theirs};
use self::level::Level;
use crate::Outcome;

thread_local! {
    static YIELDER: Cell<*const Yielder<(), ()>> = const { Cell::new(std::ptr::null()) };
}

fn wait_for_tick() {
    // SAFETY: only the coroutine gets here, and its yielder lasts for as long as it runs.
    unsafe { &*YIELDER.get() }.suspend(());
}

fn root() -> Gd<Window> {
    Engine::singleton()
        .get_main_loop()
        .and_then(|tree| tree.cast::<SceneTree>().get_root())
        .expect("the kit runs in a scene tree")
}

fn play(scene: &Scene, is_rival: bool) -> Result<Trace, SceneError> {
    Engine::singleton().set_physics_ticks_per_second(scene.hz.round() as i32);
    Engine::singleton().set_max_physics_steps_per_frame(100);
    while (root().get_physics_process_delta_time() * scene.hz.round() - 1.0).abs() > 1e-6 {
        wait_for_tick();
    }
    if !is_rival {
        return kit::replay_with::<Level, Ours>(scene);
    }
    FOOTINGS.take();
    let mut trace = kit::replay_with::<Level, Theirs>(scene)?;
    trace.rows.iter_mut().zip(FOOTINGS.take()).for_each(|(row, is_on_floor)| row.grounded = is_on_floor);
    Ok(trace)
}

/// Prints the trace of the scene in a file, or else a verdict on each of the kit's scenes that has `what` in its name.
fn run(what: &str, is_rival: bool) -> Outcome {
    if what.ends_with(".json") {
        print!("{}", play(&Scene::load(what)?, is_rival)?);
        return Ok(());
    }
    for (suite, name) in
        kit::course().map(|name| ("standard", name)).chain(kit::extra_scenes().map(|name| ("extra", name)))
    {
        let scene = kit::scene(name)?;
        match name.contains(what).then(|| play(&scene, is_rival).map(|trace| scene.faults(&trace))) {
            Some(Ok(faults)) if faults.is_empty() => println!("{suite} {name} passed"),
            Some(Ok(faults)) => println!("{suite} {name} failed: {}", faults[0]),
            Some(Err(error)) => println!("{suite} {name} failed: {error}"),
            None => {}
        }
    }
    Ok(())
}

/// Runs the kit on the user arguments of the command line, and then quits.
#[derive(GodotClass)]
#[class(init, base = Node)]
struct SurefootKit {
    coroutine: Option<Coroutine<(), (), Outcome>>,
    base: Base<Node>,
}

#[godot_api]
impl INode for SurefootKit {
    fn physics_process(&mut self, _: f64) {
        let coroutine = self.coroutine.get_or_insert_with(|| {
            Coroutine::with_stack(DefaultStack::new(64 << 20).expect("there is memory"), |yielder, ()| {
                YIELDER.set(yielder);
                let arguments = Os::singleton().get_cmdline_user_args();
                run(&arguments.get(0).unwrap_or_default().to_string(), arguments.contains("rival"))
            })
        });
        let outcome = if coroutine.done() {
            Some(Err("the kit has panicked".into()))
        } else {
            coroutine.resume(()).as_return()
        };
        if let Some(outcome) = outcome {
            let code = outcome.inspect_err(|error| eprintln!("error: {error}")).is_err();
            self.base().get_tree().quit_ex().exit_code(code.into()).done();
            self.base_mut().set_physics_process(false);
        }
    }
}
