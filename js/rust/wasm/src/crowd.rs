//! The rules by which characters meet. `src/crowd.ts` has the same layouts.

use surefoot_core::*;
use surefoot_host::{Numbers, Slots};

use crate::done;
use crate::world::World;

/// With the characters of its coming update.
#[derive(Default)]
struct Gathering(Crowd, Vec<&'static mut Character>);

#[unsafe(no_mangle)]
extern "C" fn crowd_new() -> Box<Gathering> {
    Box::default()
}

#[unsafe(no_mangle)]
extern "C" fn crowd_free(_: Box<Gathering>) {}

/// The buffer has two ids, and then the rule if there is one.
#[unsafe(no_mangle)]
extern "C" fn crowd_set(Gathering(crowd, _): &mut Gathering, what: u32) {
    let slots = &mut Slots::default();
    let (a, b): (BodyId, Option<BodyId>) = (slots.get(), slots.get());
    let rule = slots
        .get::<Option<Meeting>>()
        .map(|meeting| if slots.get() { meeting.into() } else { meeting.sliding_off_heads() });
    match what {
        0 => crowd.set_default(rule.unwrap_or_default()),
        1 => crowd.set_rule(a, rule),
        2 => crowd.set_team(a, b.map(|team| team.0 as u32)),
        3 => crowd.set_team_rule(a.0 as u32, b.unwrap_or(a).0 as u32, rule),
        _ => crowd.set_pair_rule(a, b.unwrap_or(a), rule),
    }
}

/// JavaScript adds none twice, and calls [`crowd_update`] next.
#[unsafe(no_mangle)]
extern "C" fn crowd_add(Gathering(_, characters): &mut Gathering, character: &'static mut Character) {
    characters.push(character);
}

#[unsafe(no_mangle)]
extern "C" fn crowd_update(Gathering(crowd, characters): &mut Gathering, mut world: World) -> u32 {
    done(crowd.update(&mut world, characters.drain(..)))
}
