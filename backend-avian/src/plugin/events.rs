//! What a game is told, and what it has been told before.

use std::mem::{Discriminant, discriminant};

use bevy::prelude::*;
use surefoot_core::{Character, Events, TouchEvent, Touched};

use crate::ecs::collider_entity;

/// How many ticks back a repeat is known as one.
const MEMORY: u32 = 512;

/// Something that happened to a character. Observe it, or read it with a `MessageReader`.
#[derive(EntityEvent, Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CharacterEvent {
    /// The character.
    pub entity: Entity,
    /// What happened.
    pub kind: surefoot_core::Event,
    /// Whether this was already told when the same tick was played before a rollback. Play a sound only if it was not.
    pub is_repeat: bool,
}

/// A character has begun or ceased to touch something. Observe it, or read it with a `MessageReader`.
#[derive(EntityEvent, Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CharacterTouchEvent {
    /// The character.
    pub entity: Entity,
    /// What happened.
    pub kind: TouchEvent,
    /// See [`CharacterEvent::is_repeat`].
    pub is_repeat: bool,
}

impl CharacterTouchEvent {
    /// The collider that it began to touch, unless this is the end of a touch.
    pub fn began(&self) -> Option<Entity> {
        if let TouchEvent::Began(contact) = self.kind { contact.collider.map(collider_entity) } else { None }
    }

    /// The collider that it no longer touches, unless this is the start of a touch.
    pub fn ended(&self) -> Option<Entity> {
        if let TouchEvent::Ended(touched) = self.kind { touched.collider.map(collider_entity) } else { None }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum News {
    Event(Discriminant<surefoot_core::Event>),
    Touching(Touched),
    Parted(Touched),
    Moves,
}

/// What was told of one character, each with the first and the last tick of which it was true. No rollback changes it.
#[derive(Default)]
pub(super) struct Told(Vec<(News, [u32; 2])>);

impl Told {
    fn has(&self, news: News, tick: u32) -> bool {
        self.0.iter().any(|&(old, [first, last])| (first..=last).contains(&tick) && old == news)
    }

    /// Notes `news` of `tick`, and returns whether it is a repeat.
    pub fn tell(&mut self, news: News, tick: u32) -> bool {
        let is_so_far = |(old, [first, last]): &&mut (News, [u32; 2])| {
            (*first..=last.saturating_add(1)).contains(&tick) && *old == news
        };
        if let Some((_, [_, last])) = self.0.iter_mut().rfind(is_so_far) {
            return tick <= std::mem::replace(last, tick.max(*last));
        }
        self.0.retain(|&(_, [first, last])| {
            first.saturating_sub(tick).max(tick.saturating_sub(last)) <= MEMORY
        });
        self.0.push((news, [tick; 2]));
        false
    }
}

/// The events of a tick, for all characters.
#[derive(Default)]
pub(super) struct Outbox {
    events: Vec<CharacterEvent>,
    touches: Vec<CharacterTouchEvent>,
}

impl Outbox {
    /// Adds what has happened to `character`, which is on `entity`, in its tick number `tick`.
    pub fn add(&mut self, entity: Entity, character: &Character, events: Events, tick: u32, told: &mut Told) {
        if events != Events::default() {
            let news = |event: &surefoot_core::Event| News::Event(discriminant(event));
            let event = |kind| CharacterEvent { entity, kind, is_repeat: told.has(news(&kind), tick) };
            self.events.extend(events.iter().map(event));
            for event in events.iter() {
                told.tell(news(&event), tick);
            }
        }
        for kind in character.touch_events() {
            let is_repeat = match kind {
                // A compact state has no contacts, and so begins again with those that have lasted.
                TouchEvent::Began(contact) => told.has(News::Touching(contact.touched()), tick),
                TouchEvent::Ended(touched) => told.tell(News::Parted(touched), tick),
            };
            self.touches.push(CharacterTouchEvent { entity, kind, is_repeat });
        }
        for contact in character.contacts() {
            told.tell(News::Touching(contact.touched()), tick);
        }
    }

    /// An observer may do anything, even despawn a character.
    pub fn send(self, world: &mut World) {
        for event in self.events {
            world.write_message(event);
            world.trigger(event);
        }
        for event in self.touches {
            world.write_message(event);
            world.trigger(event);
        }
        world.flush();
    }
}
