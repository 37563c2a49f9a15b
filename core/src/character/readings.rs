//! What a game reads from a character. All of it is as of the end of the latest tick.

use super::Character;
use crate::moves::MoveId;
use crate::sense::Support;
use crate::tick::sped_up;
use crate::{
    BodyId, CharacterContact, Config, ContactKind, Ground, JumpState, Mode, MoveExit, Pose, TouchEvent,
    Vector,
};

impl Character {
    /// The character's rigid body.
    pub fn body(&self) -> BodyId {
        self.body
    }

    /// The settings in use.
    pub fn config(&self) -> &Config {
        &self.config
    }

    /// Whether it is grounded, jumping or falling.
    pub fn jump_state(&self) -> JumpState {
        self.state.jump.state()
    }

    /// What it is doing.
    pub fn mode(&self) -> Mode {
        self.state.mode()
    }

    /// The place in its [`MoveSet`](crate::MoveSet) of the move that is active, if that is one of your own.
    pub fn active_move(&self) -> Option<usize> {
        match self.state.moves.current()?.id {
            MoveId::Game(index) => Some(index.into()),
            _ => None,
        }
    }

    /// Whether its feet are on the ground.
    pub fn is_grounded(&self) -> bool {
        self.state.is_grounded()
    }

    /// Whether it is crouching, by choice or for lack of room.
    pub fn is_crouching(&self) -> bool {
        self.state.height.is_some()
    }

    /// Whether it is sprinting, or in a jump from a sprint.
    pub fn is_sprinting(&self) -> bool {
        self.state.move_states.sprint.is_on && self.state.moves.interruption != Some(MoveExit::Teleported)
    }

    /// Whether its [ledge guard](Config::ledge_guard) is holding it back.
    pub fn is_at_ledge(&self) -> bool {
        self.state.report.is_at_ledge
    }

    /// Whether it stands at the input's [`destination`](crate::Input::destination).
    pub fn has_arrived(&self) -> bool {
        self.state.move_states.arrive.has_arrived
    }

    /// The part of the latest tick's [`root_motion`](crate::Input::root_motion) that obstacles have let it make.
    pub fn root_motion_made(&self) -> Vector {
        self.state.move_states.root_motion.made
    }

    /// The ground within the margin of the feet.
    pub fn ground(&self) -> Ground {
        let in_world_time = |ground: Support| Support {
            surface: sped_up(ground.surface, self.state.clock.scale()),
            ..ground
        };
        Ground::new(self.state.support.map(in_world_time).as_ref(), self.state.feet, self.state.up)
    }

    /// All that it touches, the ground first: at most [`CharacterContact::CAPACITY`]. Something that runs into a
    /// character at rest shows a tick late, and a small thing that bounces off within one tick not at all.
    pub fn contacts(&self) -> &[CharacterContact] {
        if self.state.started { &self.state.report.contacts } else { &[] }
    }

    /// The touches that ended in the latest update, and then those that began.
    pub fn touch_events(&self) -> impl Iterator<Item = TouchEvent> {
        let (before, now) = (&self.touched_before, &self.state.report.contacts);
        let ended = before.iter().filter(|&touched| !now.has(touched)).map(TouchEvent::Ended);
        ended.chain(
            now.firsts()
                .filter(|new| before.iter().all(|old| old != new.touched()))
                .copied()
                .map(TouchEvent::Began),
        )
    }

    /// The wall that it presses on hardest, if walls leave it under a quarter of the speed that it wants.
    pub fn blocked_by(&self) -> Option<CharacterContact> {
        self.contacts()
            .iter()
            .find(|contact| self.state.report.is_blocked && contact.kind != ContactKind::Ground)
            .copied()
    }

    /// The velocity in the world that the latest tick gave the body.
    pub fn velocity(&self) -> Vector {
        self.state.written()
    }

    /// Its velocity relative to the platform that it rides or last did: the one to animate the legs by.
    pub fn relative_velocity(&self) -> Vector {
        (self.state.commanded - self.state.velocity.platform) * self.state.clock.scale()
    }

    /// The horizontal direction that it faces, of length 1.
    pub fn facing(&self) -> Vector {
        self.state.facing
    }

    /// The seconds since it last stood, climbed or swam.
    pub fn air_time(&self) -> f32 {
        self.state.air_time
    }

    /// What its policy keeps: see [`Intent::memory`](crate::Intent::memory).
    pub fn memory(&self) -> [f32; 4] {
        self.state.moves.memory
    }

    /// Where its feet are: the bottom of its capsule. To draw a model, use those of its [`pose`](Self::pose).
    pub fn feet(&self) -> Vector {
        self.center() - self.up() * (self.config.capsule.total_height() / 2.0)
    }

    /// The centre of its standing capsule, which is the origin of its body.
    #[inline]
    pub fn center(&self) -> Vector {
        self.trail.center(&self.config, &self.state, 0.0)
    }

    /// The direction from its feet to its head.
    #[inline]
    pub fn up(&self) -> Vector {
        self.state.up
    }

    /// Where to draw it, at `alpha` of the way from the start (0) to the end (1) of the latest tick.
    pub fn pose(&self, alpha: f32) -> Pose {
        self.trail.pose(&self.config, &self.state, alpha)
    }
}
