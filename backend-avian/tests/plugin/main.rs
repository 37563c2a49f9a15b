//! The plugin in an app, as a game uses it. The crate for bevy_rapier runs these tests too, with an `engine` of its own and
//! without `avian` and `spared`.

#[cfg(avian08)]
extern crate surefoot_avian08 as surefoot_avian;

mod action;
mod alone;
mod animated;
mod avian;
mod control;
mod disabled;
mod engine;
mod frames;
mod game;
mod joints;
mod mistakes;
mod moves;
mod pause;
mod rollback;
mod scenery;
mod settings;
mod spared;
mod take_over;

use std::time::Duration;

use avian3d::prelude::*;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use engine::*;
use game::*;
use surefoot_avian::*;
use surefoot_core::{Config, Event as Kind};
