//! What a script can ask of the node.

use godot::prelude::*;
use surefoot_boundary::{Code, State};
use surefoot_core::{Character, ContactKind};

use super::SurefootCharacter3D;
use crate::convert::{vector, vector3};
use crate::script::{SurefootContact, SurefootPose, SurefootState, Value, dictionary};

impl SurefootCharacter3D {
    fn read<T: Default>(&self, read: impl FnOnce(&Character) -> T) -> T {
        self.actor
            .as_ref()
            .and_then(|actor| actor.character.try_borrow().ok())
            .map(|character| read(&character))
            .unwrap_or_default()
    }

    fn touches(&self, kind: ContactKind) -> bool {
        self.read(|character| character.contacts().iter().any(|contact| contact.kind == kind))
    }
}

#[godot_api(secondary)]
impl SurefootCharacter3D {
    /// Whether it stands on ground.
    #[func]
    fn is_on_floor(&self) -> bool {
        self.read(Character::is_grounded)
    }

    /// Whether it presses on a wall.
    #[func]
    fn is_on_wall(&self) -> bool {
        self.touches(ContactKind::Wall)
    }

    /// Whether it presses on a ceiling.
    #[func]
    fn is_on_ceiling(&self) -> bool {
        self.touches(ContactKind::Ceiling)
    }

    /// The normal of its ground, or zero in the air.
    #[func]
    fn get_floor_normal(&self) -> Vector3 {
        self.read(|character| {
            character
                .ground()
                .contact
                .filter(|_| character.is_grounded())
                .map(|ground| vector3(ground.normal))
        })
        .unwrap_or_default()
    }

    /// Its velocity relative to the platform that it rides, which is the one to animate by.
    #[func]
    fn get_relative_velocity(&self) -> Vector3 {
        self.read(|character| vector3(character.relative_velocity()))
    }

    /// The move that it is in, as a `MODE_` constant.
    #[func]
    fn get_mode(&self) -> i64 {
        self.read(|character| character.mode().code() as i64)
    }

    /// All that it is doing.
    #[func]
    fn get_character_state(&self) -> Gd<SurefootState> {
        SurefootState::of(self.read(|character| State::from(character)))
    }

    /// Where its feet and its eye are, and the way that it faces.
    #[func]
    fn get_character_pose(&self) -> Gd<SurefootPose> {
        SurefootPose::of(self.read(|character| character.pose(1.0)))
    }

    /// All that it touches, the ground first.
    #[func]
    fn get_contacts(&self) -> Array<Gd<SurefootContact>> {
        self.read(|character| character.contacts().iter().copied().map(SurefootContact::of).collect())
    }

    /// The wall that it presses on hardest, if walls leave it under a quarter of the speed that it wants. Otherwise `null`.
    #[func]
    fn get_blocked_by(&self) -> Option<Gd<SurefootContact>> {
        self.read(|character| character.blocked_by().map(SurefootContact::of))
    }

    /// Whether it would fit, standing, with its feet here.
    #[func(gd_self)]
    fn fits(this: Gd<Self>, feet: Vector3) -> bool {
        let fits = Self::with(&this, |actor| {
            let character = actor.catch_up()?;
            Ok(character.fits(&actor.view(), vector(feet), character.config().capsule)?)
        });
        fits == Some(true)
    }

    /// The nearest place for its feet at which it fits, within about three radii of `center`, or `null`.
    #[func(gd_self)]
    fn find_room(this: Gd<Self>, center: Vector3) -> Variant {
        let found = Self::with(&this, |actor| {
            let character = actor.catch_up()?;
            Ok(character.find_room(&actor.view(), vector(center), character.config().capsule)?)
        });
        found.flatten().variant()
    }

    /// Smooth readings to lean a model by: its `acceleration`, its `turn_rate` and its `ground_normal`. Call it once in each frame or
    /// each tick, with the length of that.
    #[func(gd_self)]
    fn update_lean(this: Gd<Self>, delta: f32) -> VarDictionary {
        let readings = Self::with(&this, |actor| {
            let (character, mut lean) = (actor.catch_up()?, actor.lean.get());
            lean.update(&character, &character.pose(1.0), delta)?;
            actor.lean.set(lean);
            Ok(
                vdict! { "acceleration" => vector3(lean.acceleration), "turn_rate" => lean.turn_rate, "ground_normal" => vector3(lean.ground_normal) },
            )
        });
        readings.unwrap_or_default()
    }

    /// Places up to eight feet on the ground for IK, from where the animation has them in the world. It gives the offset for the
    /// model as `hips`, and `feet` that each have a `position`, a `normal` and `has_ground`. Call it as you do `update_lean`.
    #[func(gd_self)]
    fn update_foot_ik(this: Gd<Self>, animated: PackedVector3Array, delta: f32) -> VarDictionary {
        let placed = Self::with(&this, |actor| {
            let (character, mut feet) = (actor.catch_up()?, actor.foot_ik.borrow_mut());
            let animated = animated.as_slice().iter().copied().map(vector);
            let placed: Array<_> = feet
                .update(&actor.view(), &character, &character.pose(1.0), animated, delta)?
                .iter()
                .map(dictionary)
                .collect();
            Ok(vdict! { "hips" => vector3(feet.hips), "feet" => &placed })
        });
        placed.unwrap_or_default()
    }
}
