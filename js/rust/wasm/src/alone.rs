//! Replays a character, and looks ahead. JavaScript plays each tick, on a copy of the character and on a [`Solo`].

use surefoot_core::*;
use surefoot_host::{Host, Image, Method, Numbers, Slots, answer};

use crate::done;
use crate::track::get_pose;
use crate::world::World;

fn play_tick(twin: &mut Character, solo: &mut Solo<'_>) -> Result<()> {
    let addresses =
        [std::ptr::from_mut(twin).expose_provenance(), std::ptr::from_mut(solo).expose_provenance()];
    addresses.into_iter().fold(&mut Slots::default(), |slots, address| slots.put_number(address as f64));
    Host::ask(Method::Tick).map(drop)
}

/// The buffer has the number of ticks, and their length.
#[unsafe(no_mangle)]
extern "C" fn replay(character: &mut Character, mut world: World, image: Box<Image>) -> u32 {
    let slots = &mut Slots::default();
    let (ticks, dt) = (slots.number() as usize, slots.get());
    done(character.replay(&mut world, &image.snapshot(), ticks, dt, |twin, solo, _| play_tick(twin, solo)))
}

/// As [`replay`]. JavaScript is handed the sample of each tick.
#[unsafe(no_mangle)]
extern "C" fn look_ahead(character: &Character, world: World) -> u32 {
    let slots = &mut Slots::default();
    let (ticks, dt) = (slots.number() as usize, slots.get());
    done(character.look_ahead(&world, dt).and_then(|mut ahead| {
        (0..ticks).try_for_each(|_| {
            let Sample { feet, velocity, facing, mode, .. } =
                ahead.tick_with(|twin, solo, _| play_tick(twin, solo).map(|()| Events::default()))?;
            Slots::default().put(feet).put(velocity).put(facing).put(mode);
            Host::ask(Method::Sample).map(drop)
        })
    }))
}

#[unsafe(no_mangle)]
extern "C" fn place_platform(_: &Character, solo: &mut Solo<'_>) -> u32 {
    let slots = &mut Slots::default();
    let (body, [now, from, to]) = (slots.get(), [(); 3].map(|()| get_pose(slots)));
    answer(solo.place_platform(body, &PlatformPoses { now, from, to }), |slots, ()| slots)
}
