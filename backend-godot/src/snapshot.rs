//! A character as bytes.
//!
//! They are the snapshot as Rust stores it, and then the node path of each body that this names, and the states of the moves. The
//! ids of bodies differ from run to run and between peers, but their paths do not.

use godot::global::{bytes_to_var, var_to_bytes};
use godot::prelude::*;
use surefoot_core::{BodyId, ColliderId, Snapshot};

use crate::Outcome;
use crate::actor::Actor;
use crate::script::MoveStates;

type Paths = Vec<(u64, String)>;

fn mapped(snapshot: Snapshot, map: impl Fn(u64) -> u64) -> Snapshot {
    snapshot.map_ids(|id| BodyId(map(id.0)), |id| ColliderId(map(id.0)))
}

impl Actor {
    pub fn save(&self) -> Outcome<PackedByteArray> {
        let (snapshot, ids) = (
            self.catch_up()?.snapshot(&self.view())?,
            std::cell::RefCell::new(std::collections::BTreeSet::new()),
        );
        mapped(snapshot, |id| ids.borrow_mut().replace(id).unwrap_or(id));
        let node = |id| {
            self.clock
                .physics
                .object(BodyId(id))?
                .try_cast::<Node>()
                .ok()
                .filter(|node| node.is_inside_tree())
        };
        let paths: Paths = ids
            .take()
            .into_iter()
            .filter_map(|id| Some((id, self.node.get_path_to(&node(id)?).to_string())))
            .collect();
        let states = &self.moves.borrow().states;
        let states = if states.is_empty() { Vec::new() } else { var_to_bytes(&states.to_variant()).to_vec() };
        Ok(postcard::to_stdvec(&(snapshot, paths, states))?.as_slice().into())
    }

    /// What is in `bytes`, with the ids of this run.
    pub fn open(&self, bytes: &PackedByteArray) -> Outcome<(Snapshot, MoveStates)> {
        let damaged = || {
            format!(
                "these {} bytes must be a whole snapshot: are they cut short, or something else?",
                bytes.len()
            )
        };
        let (snapshot, paths, states): (Snapshot, Paths, Vec<u8>) =
            postcard::from_bytes(bytes.as_slice()).map_err(|_| damaged())?;
        let found = |id: u64| {
            let node =
                self.node.get_node_or_null(paths.iter().find(|known| known.0 == id)?.1.as_str())?.upcast();
            // A `GridMap` has many bodies.
            if self.clock.physics.object(BodyId(id)).as_ref() == Some(&node) {
                Some(BodyId(id))
            } else {
                self.clock.physics.id_of(&node)
            }
        };
        let states = if states.is_empty() {
            VarArray::new()
        } else {
            bytes_to_var(&states.as_slice().into()).try_to().map_err(|_| damaged())?
        };
        Ok((
            mapped(snapshot, |id| found(id).map_or(0, |id| id.0)),
            MoveStates { states, emitted: Vec::new() },
        ))
    }
}
