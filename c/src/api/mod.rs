//! The exported functions, in the sections of the header.

mod alone;
mod builtin;
mod callbacks;
mod characters;
mod commands;
mod config;
mod crowd;
mod helpers;
mod kit;
mod readings;
mod worlds;

use surefoot_core::*;

use crate::actor::*;
use crate::cross::*;
use crate::declare::api;
use crate::pointers::*;
use crate::status::{Code, NOTHING, Outcome, Status, fail};
use crate::world::*;

pub(crate) const SECTIONS: [fn(&mut crate::header::Header); 11] = [
    config::declare,
    worlds::declare,
    builtin::declare,
    characters::declare,
    readings::declare,
    commands::declare,
    crowd::declare,
    alone::declare,
    helpers::declare,
    callbacks::declare,
    kit::declare,
];

/// Fills in `out` with `value`, or says that there is nothing.
fn give<M: Mirror>(out: Out<M>, name: &str, value: Option<M::Of>, origin: &Origin) -> Outcome {
    let place = out.place(name)?;
    value.map(|value| place.put(M::of(value, origin))).ok_or(NOTHING)
}
