//! A character as bytes.
//!
//! They are the snapshot as Rust stores it, and then the node path of each body that this names, and the states of the moves. The
//! ids of bodies differ from run to run and between peers, but their paths do not.

use std::cell::RefCell;
use std::collections::BTreeSet;

use godot::global::{bytes_to_var, var_to_bytes};
use godot::prelude::*;
use surefoot_core::{BodyId, ColliderId, CompactSnapshot, Snapshot, Vector};

use crate::Outcome;
use crate::actor::Actor;
use crate::script::MoveStates;

type Paths = Vec<(u64, String)>;
/// With the body's position and velocity.
type Compact = (CompactSnapshot, Vector, Vector, Paths, Vec<u8>);

fn mapped(snapshot: Snapshot, map: impl Fn(u64) -> u64) -> Snapshot {
    snapshot.map_ids(|id| BodyId(map(id.0)), |id| ColliderId(map(id.0)))
}

fn ids_in(snapshot: Snapshot) -> BTreeSet<u64> {
    let ids = RefCell::new(BTreeSet::new());
    mapped(snapshot, |id| ids.borrow_mut().replace(id).unwrap_or(id));
    ids.take()
}

fn damaged(bytes: &PackedByteArray, kind: &str) -> String {
    format!("these {} bytes must be a whole {kind}: are they cut short, or something else?", bytes.len())
}

fn parts(bytes: &PackedByteArray) -> Outcome<(Snapshot, Paths, Vec<u8>)> {
    let read: postcard::Result<(Snapshot, _, _)> = postcard::from_bytes(bytes.as_slice());
    let is_whole = read.as_ref().is_ok_and(|read| read.0.validate().is_ok());
    if !is_whole
        && postcard::take_from_bytes::<Compact>(bytes.as_slice()).is_ok_and(|(_, rest)| rest.is_empty())
    {
        return Err("these bytes are a compact snapshot, but must be a whole one: pass them through `snapshot_expand`".into());
    }
    Ok(read.map_err(|_| damaged(bytes, "snapshot"))?)
}

pub fn compact(bytes: &PackedByteArray) -> Outcome<PackedByteArray> {
    let (snapshot, mut paths, states) = parts(bytes)?;
    let (compact, Snapshot { position, velocity, .. }) = (snapshot.compact(), snapshot);
    let named = ids_in(compact.expand(position, velocity));
    paths.retain(|(id, _)| named.contains(id));
    Ok(postcard::to_stdvec(&(compact, position, velocity, paths, states))?.as_slice().into())
}

pub fn expand(bytes: &PackedByteArray) -> Outcome<PackedByteArray> {
    let (compact, position, velocity, paths, states): Compact =
        postcard::from_bytes(bytes.as_slice()).map_err(|_| damaged(bytes, "compact snapshot"))?;
    Ok(postcard::to_stdvec(&(compact.expand(position, velocity), paths, states))?.as_slice().into())
}

impl Actor {
    pub fn save(&self) -> Outcome<PackedByteArray> {
        let snapshot = self.catch_up()?.snapshot(&self.view())?;
        let node = |id| {
            self.clock
                .physics
                .object(BodyId(id))?
                .try_cast::<Node>()
                .ok()
                .filter(|node| node.is_inside_tree())
        };
        let paths: Paths = ids_in(snapshot)
            .into_iter()
            .filter_map(|id| Some((id, self.node.get_path_to(&node(id)?).to_string())))
            .collect();
        let states = &self.moves.borrow().states;
        let states = if states.is_empty() { Vec::new() } else { var_to_bytes(&states.to_variant()).to_vec() };
        Ok(postcard::to_stdvec(&(snapshot, paths, states))?.as_slice().into())
    }

    /// What is in `bytes`, with the ids of this run.
    pub fn open(&self, bytes: &PackedByteArray) -> Outcome<(Snapshot, MoveStates)> {
        let (snapshot, paths, states) = parts(bytes)?;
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
            bytes_to_var(&states.as_slice().into()).try_to().map_err(|_| damaged(bytes, "snapshot"))?
        };
        Ok((
            mapped(snapshot, |id| found(id).map_or(0, |id| id.0)),
            MoveStates { states, emitted: Vec::new() },
        ))
    }
}
