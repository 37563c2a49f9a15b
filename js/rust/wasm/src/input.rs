//! Input, headings and the fixed step.

use surefoot_core::{Controls, FixedStep, Heading, Keys, Vector};
use surefoot_host::{Numbers, Slots, answer};

#[unsafe(no_mangle)]
extern "C" fn controls_new() -> Box<Controls> {
    Box::default()
}

#[unsafe(no_mangle)]
extern "C" fn controls_free(_: Box<Controls>) {}

#[unsafe(no_mangle)]
extern "C" fn controls_set(controls: &mut Controls) {
    controls.set(Slots::default().get());
}

#[unsafe(no_mangle)]
extern "C" fn controls_take(controls: &mut Controls) {
    Slots::default().put(controls.take());
}

#[unsafe(no_mangle)]
extern "C" fn clock_new(dt: f32, max_steps: u32) -> u32 {
    answer(FixedStep::new(dt, max_steps), Slots::put_box)
}

#[unsafe(no_mangle)]
extern "C" fn clock_free(_: Box<FixedStep>) {}

#[unsafe(no_mangle)]
extern "C" fn clock_advance(clock: &mut FixedStep, elapsed: f32) -> u32 {
    answer(clock.advance(elapsed), |slots, due| slots.put_number(due.into()))
}

#[unsafe(no_mangle)]
extern "C" fn clock_alpha(clock: &FixedStep) -> f32 {
    clock.alpha()
}

/// Takes keys or a stick, and then up, and a yaw or the two axes of a camera.
#[unsafe(no_mangle)]
extern "C" fn steer() {
    let slots = &mut Slots::default();
    let stick = match slots.get() {
        true => {
            Keys { forward: slots.get(), back: slots.get(), left: slots.get(), right: slots.get() }.stick()
        }
        false => [slots.get(), slots.get()],
    };
    let up: Vector = slots.get();
    let heading = match slots.get() {
        Some(yaw) => Heading::from_yaw(yaw, up),
        None => Heading::from_camera(slots.get::<Vector>(), slots.get::<Vector>(), up),
    };
    Slots::default().put(heading.stick(stick));
}

/// Takes the forward and the up of a heading, a new up, and a turn about that.
#[unsafe(no_mangle)]
extern "C" fn carry_heading() {
    let slots = &mut Slots::default();
    let [forward, old, up] = [(); 3].map(|()| slots.get::<Vector>());
    let heading = Heading::from_camera(forward, Vector::zeros(), old).with_up(up).turned(slots.get());
    Slots::default().put(heading.forward()).put(heading.right()).put(heading.up());
}
