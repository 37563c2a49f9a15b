//! What characters do when they meet each other.

use std::collections::BTreeMap;

use bevy::ecs::lifecycle::HookContext;
use bevy::ecs::world::DeferredWorld;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use surefoot_core::{BodyState, Crowd, CrowdRule, Error};

use super::CharacterState;
use crate::ecs::{Body, CharacterIgnores, body_entity, body_id, from_bevy};
use crate::engine;

/// The rules by which characters meet: see [`Crowd`]. Without it, they push each other by mass.
///
/// Characters that separate or pass through are in each other's [`CharacterIgnores`] while they are near.
#[derive(Resource, Clone, Debug, Default)]
pub struct CharacterCrowd(Crowd);

impl CharacterCrowd {
    /// A crowd in which `default` holds wherever no other rule is set.
    pub fn new(default: impl Into<CrowdRule>) -> Self {
        Self(Crowd::new(default))
    }

    /// See [`Crowd::set_default`].
    pub fn set_default(&mut self, rule: impl Into<CrowdRule>) {
        self.0.set_default(rule);
    }

    /// See [`Crowd::set_team_rule`].
    pub fn set_team_rule(&mut self, a: u32, b: u32, rule: Option<CrowdRule>) {
        self.0.set_team_rule(a, b, rule);
    }

    /// See [`Crowd::set_pair_rule`].
    pub fn set_pair_rule(&mut self, a: Entity, b: Entity, rule: Option<CrowdRule>) {
        self.0.set_pair_rule(body_id(a), body_id(b), rule);
    }
}

/// A character's team and its own rule in the [`CharacterCrowd`].
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Reflect, Serialize, Deserialize)]
#[component(on_add = add_crowd)]
#[reflect(opaque, Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct CharacterMeeting {
    /// See [`Crowd::set_team`].
    pub team: Option<u32>,
    /// See [`Crowd::set_rule`].
    pub rule: Option<CrowdRule>,
}

fn add_crowd(mut world: DeferredWorld<'_>, _: HookContext) {
    world.commands().init_resource::<CharacterCrowd>();
}

type Member<'a> = (Entity, &'a mut CharacterState, Option<&'a CharacterMeeting>);

pub(super) fn update(world: &mut World, members: &mut QueryState<Member<'static>>) {
    let Some(mut crowd) = world.get_resource_mut::<CharacterCrowd>().map(|mut it| std::mem::take(&mut it.0))
    else {
        return;
    };
    let state_of = |body: Body| BodyState::new(from_bevy(body.position), from_bevy(body.velocity));
    let mut bodies = BTreeMap::new();
    for (entity, _, meeting) in members.iter(world) {
        let (id, CharacterMeeting { team, rule }) = (body_id(entity), meeting.copied().unwrap_or_default());
        crowd.set_team(id, team);
        crowd.set_rule(id, rule);
        bodies.insert(id, engine::body(world, entity).filter(|body| !body.is_disabled).map(state_of));
    }
    let characters =
        members.iter_mut(world).filter_map(|(_, state, _)| state.into_inner().character.as_mut());
    let present = characters.filter(|character| bodies.get(&character.body()).is_some_and(Option::is_some));
    let body_state = |id| bodies.get(&id).map(|body| body.unwrap_or_default()).ok_or(Error::UnknownBody(id));
    // Neither can fail: each of these characters has a body.
    let _ = crowd.look_at(present, &body_state);
    let _ = crowd.tell(|own, other, is_ignored| {
        set_ignored(world, [own, other].map(body_entity), is_ignored);
        Ok(())
    });
    // The game, or a rollback, may have written the lists since.
    for [a, b] in crowd.ignored().iter().map(|pair| pair.map(body_entity)) {
        [[a, b], [b, a]].into_iter().for_each(|pair| set_ignored(world, pair, true));
    }
    world.resource_mut::<CharacterCrowd>().0 = crowd;
}

fn set_ignored(world: &mut World, [own, other]: [Entity; 2], is_ignored: bool) {
    let Ok(mut own) = world.get_entity_mut(own) else { return };
    if own.get::<CharacterIgnores>().is_some_and(|ignores| ignores.bodies.contains(&other)) != is_ignored {
        let mut ignores = own.entry::<CharacterIgnores>().or_default().into_mut();
        ignores.bodies.retain(|&listed| listed != other);
        ignores.bodies.extend(is_ignored.then_some(other));
    }
}
