//! What a move is. The built-in ones have nothing that a game's own do not.

use core::fmt::Debug;

use crate::{BodyId, ColliderId, Events, Intent, Mode, MoveData, Result, Situation, Vector};

/// A way to move other than walking, such as a dash, a grapple or a glider.
///
/// The value itself holds the settings. All that changes goes in [`State`](Self::State), which is saved and
/// rolled back with the character. [`Character::with_moves`](crate::Character::with_moves) adds moves.
///
/// One move at a time is *active*, and steers in place of the [`VelocityPolicy`](crate::VelocityPolicy).
/// A tick calls, in this order:
///
/// 1. [`exit`](Self::exit) of the active move, after a knockback, a launch or a teleport;
/// 2. [`update`](Self::update) of every move;
/// 3. [`start`](Self::start) of those with a higher priority than the active one, until one says yes;
/// 4. `exit` of the active move, if it was replaced or a jump ended it;
/// 5. [`drive`](Self::drive) of the active move. If it is finished, `exit` follows and another may start;
/// 6. [`adjust`](Self::adjust) of every move;
/// 7. [`moved`](Self::moved) and [`end_tick`](Self::end_tick) of every move, once the motion is planned.
///
/// An error from any of them ends the plan, and leaves the character and its moves as they were.
#[expect(unused_variables, reason = "the defaults do nothing, and the names are for the reader")]
pub trait CharacterMove: Sized {
    /// What it remembers between ticks, active or not.
    type State: Copy + Debug + Default + PartialEq;
    /// What the game tells it in each tick: buttons, an aim.
    type Input: Copy + Debug + Default + PartialEq;
    /// What it tells the game: see [`MoveData::emit`].
    type Event: Copy + Debug + PartialEq;

    /// It can replace only a move of a lower priority.
    fn priority(&self) -> Priority {
        Priority::DEFAULT
    }

    /// What [`Character::mode`](crate::Character::mode) says while it is active.
    fn mode(&self) -> Mode {
        Mode::Custom
    }

    /// Runs in every tick: the place for timers, button presses, speed and height.
    ///
    /// # Errors
    /// Those of its casts.
    fn update(
        &self,
        now: &Situation<'_>,
        data: &mut MoveData<Self>,
        modifiers: &mut Modifiers,
    ) -> Result<()> {
        Ok(())
    }

    /// Returns whether it becomes active now. It then drives in this very tick.
    ///
    /// # Errors
    /// Those of its casts.
    fn start(&self, now: &Situation<'_>, data: &mut MoveData<Self>) -> Result<bool> {
        Ok(false)
    }

    /// Steers for one tick. To walk or fall as usual and change only some of that, call
    /// [`Situation::steer`] first.
    ///
    /// # Errors
    /// Those of its casts.
    fn drive(
        &self,
        now: &Situation<'_>,
        data: &mut MoveData<Self>,
        intent: &mut Intent,
    ) -> Result<MoveStatus> {
        Ok(MoveStatus::Finished)
    }

    /// Runs in every tick, after the active move or the policy has steered: the place to add to that, as wind or
    /// recoil would. [`Situation::mode`] is that of this tick here.
    ///
    /// # Errors
    /// Those of its casts.
    fn adjust(&self, now: &Situation<'_>, data: &mut MoveData<Self>, intent: &mut Intent) -> Result<()> {
        Ok(())
    }

    /// Runs in every tick, with the motion that obstacles have left, relative to what carries the character.
    fn moved(&self, data: &mut MoveData<Self>, motion: Vector) {}

    /// What the jump button does while it is active, or about to be.
    fn on_jump(&self, now: &Situation<'_>, data: &MoveData<Self>) -> OnJump {
        OnJump::Ends
    }

    /// Whether it stays active through a [`KnockedBack`](MoveExit::KnockedBack) or a [`Launched`](MoveExit::Launched).
    fn survives(&self, exit: MoveExit) -> bool {
        false
    }

    /// Runs once for each start. What it leaves in [`Intent::velocity`] and [`Intent::momentum`] is what the
    /// character goes on with, but for a teleport.
    fn exit(&self, now: &Situation<'_>, data: &mut MoveData<Self>, exit: MoveExit, intent: &mut Intent) {}

    /// Runs at the end of every tick, with what happened in it, such as a landing.
    fn end_tick(&self, data: &mut MoveData<Self>, events: &Events) {}

    /// Adds `offset` to each place in the world that its state holds: see
    /// [`Character::shift_origin`](crate::Character::shift_origin).
    fn shift_origin(&self, state: &mut Self::State, offset: Vector) {}

    /// Replaces each body and each collider that its state names, as [`Snapshot::map_ids`](crate::Snapshot::map_ids) does.
    fn map_ids(
        &self,
        state: &mut Self::State,
        body: &mut dyn FnMut(BodyId) -> BodyId,
        collider: &mut dyn FnMut(ColliderId) -> ColliderId,
    ) {
    }
}

/// Which move wins. Of equals, the active one stays, and otherwise the first that was listed is asked first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Priority(pub i32);

impl Priority {
    /// That of noclip, which nothing replaces.
    pub const NOCLIP: Self = Self(i32::MAX);
    /// That of a rider, which only noclip replaces.
    pub const RIDE: Self = Self(i32::MAX - 1);
    /// Above every other built-in move.
    pub const DEFAULT: Self = Self(500);
    /// That of a [`MoveTo`](crate::MoveTo).
    pub const MOVE_TO: Self = Self(460);
    /// That of [`RootMotion`](crate::RootMotion) that replaces walking.
    pub const ROOT_MOTION: Self = Self(450);
    /// That of flying.
    pub const FLY: Self = Self(420);
    /// That of lying down.
    pub const PRONE: Self = Self(410);
    /// That of the dash.
    pub const DASH: Self = Self(400);
    /// That of the mantle.
    pub const MANTLE: Self = Self(400);
    /// That of a policy while it sets [`Intent::is_custom`].
    pub const POLICY: Self = Self(400);
    /// That of hanging from a ledge.
    pub const HANG: Self = Self(350);
    /// That of climbing a ladder.
    pub const LADDER: Self = Self(300);
    /// That of free climbing.
    pub const CLIMB: Self = Self(250);
    /// That of swimming.
    pub const SWIM: Self = Self(200);
    /// That of the wall run.
    pub const WALL_RUN: Self = Self(150);
    /// That of the wall slide.
    pub const WALL_SLIDE: Self = Self(100);
    /// That of sliding down a steep slope.
    pub const SLOPE_SLIDE: Self = Self(75);
    /// That of the slide.
    pub const SLIDE: Self = Self(50);
    /// Below every built-in move: it runs only in place of walking and falling.
    pub const LOWEST: Self = Self(0);
}

/// Whether a move goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MoveStatus {
    /// The intent is carried out, and it drives again in the next tick.
    Running,
    /// It does not take this tick. Of the intent, only the velocity and the momentum are kept, for the move or
    /// the policy that does.
    Finished,
}

/// Why a move stops being active.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum MoveExit {
    /// It said so itself.
    Finished,
    /// One of a higher priority started.
    Replaced,
    /// The character jumped. The intent has the take-off speed in it.
    Jumped,
    /// [`Character::knockback`](crate::Character::knockback) was called.
    KnockedBack,
    /// [`Character::launch`](crate::Character::launch) was called.
    Launched,
    /// [`Character::teleport`](crate::Character::teleport) was called.
    Teleported,
}

/// What the jump button does during a move.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum OnJump {
    /// It jumps if it could without the move, and that ends the move. Nor does the move start in such a tick.
    Ends,
    /// It jumps if it could without the move, and the move goes on.
    Continues,
    /// Any new press jumps, with this horizontal velocity, and ends the move. It counts as a wall jump: it spends
    /// no air jump, and input has no say for a quarter of a second. The vertical part is ignored, and the
    /// momentum stays.
    PushesOff(Vector),
    /// Nothing yet: a press waits in the jump buffer.
    Waits,
    /// Nothing: the move has its own use for the button, which has to be let go before it jumps again.
    Taken,
}

/// What moves change about the character for one tick, active or not. Each gets it as those of a higher
/// priority left it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Modifiers {
    /// The factor on [`Config::speed`](crate::Config::speed). It arrives as 1: multiply it.
    pub speed: f32,
    /// The total height to crouch to, in metres, from two radii (or the height of [`Config::prone`](crate::Config::prone)) up to
    /// the standing height. The character shrinks at once, and grows only where there is room. It needs
    /// [`set_capsule`](crate::PhysicsControl::set_capsule).
    pub height: Option<f32>,
    /// Whether it can jump. If not, the button is [`Taken`](OnJump::Taken).
    pub can_jump: bool,
    /// Something to jump off in the air, which is used before an air jump.
    pub foothold: Option<Foothold>,
    /// Whether a change of height in the air moves the feet, and not the head.
    pub tucks_feet: bool,
    /// The deepest drop that it walks down, in metres. At a deeper one it stops, and slides along the edge.
    pub max_drop: Option<f32>,
    /// A movement to take the place of the input's, for the policy and every move.
    pub movement: Option<Vector>,
    /// Whether it stretches out along its facing, to be as long as it was tall. It needs [`Config::prone`](crate::Config::prone).
    pub lies_down: bool,
}

impl Default for Modifiers {
    fn default() -> Self {
        Self {
            speed: 1.0,
            height: None,
            can_jump: true,
            foothold: None,
            tucks_feet: false,
            max_drop: None,
            movement: None,
            lies_down: false,
        }
    }
}

impl Modifiers {
    /// Crouches to `height`, unless another move has asked for less.
    pub fn crouch_to(&mut self, height: f32) {
        self.height = Some(self.height.filter(|&lower| lower < height).unwrap_or(height));
    }
}

/// Something other than the ground to jump off, such as a wall.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Foothold {
    /// The horizontal velocity with which a jump leaves it, relative to it.
    pub push: Vector,
    /// Its own velocity.
    pub velocity: Vector,
}

impl Foothold {
    /// One that moves at `velocity`, and that a jump leaves with `push`.
    pub fn new(push: impl Into<Vector>, velocity: impl Into<Vector>) -> Self {
        Self { push: push.into(), velocity: velocity.into() }
    }
}
