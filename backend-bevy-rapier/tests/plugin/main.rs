//! The tests of the plugin for Avian, on bevy_rapier, and those of what only this engine has.

#[path = "../../../backend-avian/tests/plugin/action.rs"]
mod action;
#[path = "../../../backend-avian/tests/plugin/alone.rs"]
mod alone;
#[path = "../../../backend-avian/tests/plugin/animated.rs"]
mod animated;
#[path = "../../../backend-avian/tests/plugin/control.rs"]
mod control;
#[path = "../../../backend-avian/tests/plugin/disabled.rs"]
mod disabled;
#[path = "../../../backend-avian/tests/plugin/frames.rs"]
mod frames;
#[path = "../../../backend-avian/tests/plugin/game.rs"]
mod game;
#[path = "../../../backend-avian/tests/plugin/joints.rs"]
mod joints;
#[path = "../../../backend-avian/tests/plugin/mistakes.rs"]
mod mistakes;
#[path = "../../../backend-avian/tests/plugin/moves.rs"]
mod moves;
#[path = "../../../backend-avian/tests/plugin/pause.rs"]
mod pause;
#[path = "../../../backend-avian/tests/plugin/rollback.rs"]
mod rollback;
#[path = "../../../backend-avian/tests/plugin/scenery.rs"]
mod scenery;
#[path = "../../../backend-avian/tests/plugin/settings.rs"]
mod settings;
#[path = "../../../backend-avian/tests/plugin/take_over.rs"]
mod take_over;

mod components;
mod engine;
mod timestep;

use std::time::Duration;

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_rapier3d::prelude::*;
use engine::*;
use game::*;
use surefoot_bevy_rapier::*;
use surefoot_core::{Config, Event as Kind};
