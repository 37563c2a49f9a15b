//! What a character touches, as the game is told it.

use crate::math::ALIKE_COS;
use crate::stored::{Plain, plain};
use crate::{BodyId, ColliderId, Vector};

/// Where a contact is, for the character.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub enum ContactKind {
    /// What it stands on, or steps onto.
    #[default]
    Ground,
    /// Anything between the two, a slope that is too steep included.
    Wall,
    /// What faces down by more than 30°.
    Ceiling,
}

plain! {
    /// Something that a character touches at the end of a tick.
    #[non_exhaustive]
    pub struct CharacterContact {
        /// The body, unless the collider has none.
        pub body: Option<BodyId>,
        /// The collider, if the backend can tell.
        pub collider: Option<ColliderId>,
        /// Whether it is ground, a wall or a ceiling.
        pub kind: ContactKind,
        /// The place on the collider, in world space.
        pub point: Vector,
        /// From there towards the character, of length 1.
        pub normal: Vector,
        /// How fast the two would have closed along the normal in this tick, in m/s. At the first touch it is the
        /// speed of the impact. A [time scale](crate::Character::set_time_scale) does not change it.
        pub closing_speed: f32,
        /// How long it has been out of reach while the character pressed on.
        pub(crate) missed_for: f32,
    }
}

impl CharacterContact {
    /// The most contacts that a character has. Of more, it keeps the ground and then those that it hits hardest.
    pub const CAPACITY: usize = 6;

    /// What is touched, and as what.
    pub fn touched(&self) -> Touched {
        Touched { body: self.body, collider: self.collider, kind: self.kind }
    }
}

/// One collider as ground, as a wall or as a ceiling. A touch lasts as long as the character has any contact with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Touched {
    /// See [`CharacterContact::body`].
    pub body: Option<BodyId>,
    /// See [`CharacterContact::collider`].
    pub collider: Option<ColliderId>,
    /// See [`CharacterContact::kind`].
    pub kind: ContactKind,
}

/// A change in what a character touches.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TouchEvent {
    /// It has begun to touch something, at this contact.
    Began(CharacterContact),
    /// It no longer touches this.
    Ended(Touched),
}

/// What is touched, each once. It is packed, since every character has one.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct TouchedList {
    ids: [[u64; 2]; CharacterContact::CAPACITY],
    /// The kind, and whether there is a body and a collider.
    kinds: [Option<(ContactKind, bool, bool)>; CharacterContact::CAPACITY],
}

impl TouchedList {
    pub fn iter(&self) -> impl Iterator<Item = Touched> {
        self.ids.iter().zip(&self.kinds).map_while(|(&[body, collider], kind)| {
            let (kind, has_body, has_collider) = (*kind)?;
            let (body, collider) =
                (has_body.then_some(BodyId(body)), has_collider.then_some(ColliderId(collider)));
            Some(Touched { body, collider, kind })
        })
    }
}

/// A character's contacts: the ground first, and then by their closing speed.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Contacts {
    contacts: [CharacterContact; CharacterContact::CAPACITY],
    count: u8,
}

impl Contacts {
    #[inline]
    pub fn add(&mut self, new: CharacterContact) {
        if self.count == 0 { (self.contacts[0], self.count) = (new, 1) } else { self.rank(new) }
    }

    fn rank(&mut self, new: CharacterContact) {
        let rank = |contact: &CharacterContact| (contact.kind == ContactKind::Ground, contact.closing_speed);
        let is_same = |old: &CharacterContact| {
            // Two contacts with one collider whose normals are within 30° are one.
            old.touched() == new.touched() && old.normal.dot(&new.normal) > ALIKE_COS
        };
        // It takes the place of its twin, or a free one, or else that of the last.
        let place = self.iter().position(is_same).unwrap_or(self.len().min(CharacterContact::CAPACITY - 1));
        if self.get(place).is_none_or(|old| rank(&new) > rank(old)) {
            let ahead = self[..place].partition_point(|old| rank(old) >= rank(&new));
            self.count = self.count.max(place as u8 + 1);
            self.contacts[place] = new;
            (ahead..place).rev().for_each(|index| self.contacts.swap(index, index + 1));
        }
    }

    pub fn clear(&mut self) {
        self.count = 0;
    }

    pub fn has(&self, touched: Touched) -> bool {
        self.iter().any(|contact| contact.touched() == touched)
    }

    /// The first contact of each touch.
    pub fn firsts(&self) -> impl Iterator<Item = &CharacterContact> {
        let is_first = |&(index, new): &(usize, &CharacterContact)| {
            self[..index].iter().all(|old| old.touched() != new.touched())
        };
        self.iter().enumerate().filter(is_first).map(|(_, contact)| contact)
    }

    pub fn touched(&self) -> TouchedList {
        let mut list = TouchedList::default();
        for (index, &CharacterContact { body, collider, kind, .. }) in self.firsts().enumerate() {
            list.ids[index] = [body.map_or(0, |id| id.0), collider.map_or(0, |id| id.0)];
            list.kinds[index] = Some((kind, body.is_some(), collider.is_some()));
        }
        list
    }
}

impl core::ops::Deref for Contacts {
    type Target = [CharacterContact];

    fn deref(&self) -> &[CharacterContact] {
        &self.contacts[..self.count.into()]
    }
}

impl core::ops::DerefMut for Contacts {
    fn deref_mut(&mut self) -> &mut [CharacterContact] {
        &mut self.contacts[..self.count.into()]
    }
}

impl PartialEq for Contacts {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl Plain for Contacts {
    #[inline]
    fn excess(&self) -> u32 {
        self.iter().fold(0, |all, contact| all | contact.excess())
    }

    fn first_bad(&self, name: &'static str) -> Option<(&'static str, f32)> {
        self.iter().find_map(|contact| contact.first_bad(name))
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Contacts {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Contacts {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let read = arrayvec::ArrayVec::<CharacterContact, { CharacterContact::CAPACITY }>::deserialize(
            deserializer,
        )?;
        Ok(read.into_iter().collect())
    }
}

/// Contacts that are in order already.
#[cfg(feature = "serde")]
impl FromIterator<CharacterContact> for Contacts {
    fn from_iter<I: IntoIterator<Item = CharacterContact>>(stored: I) -> Self {
        let mut all = Self::default();
        for (place, contact) in all.contacts.iter_mut().zip(stored) {
            (*place, all.count) = (contact, all.count + 1);
        }
        all
    }
}
