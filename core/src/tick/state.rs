//! What a character remembers from one tick to the next.

use super::{Clock, Contacts, GroundLoad, Held, Moves, OneWays, Trunk, Velocity};
use crate::motion::{ClearPath, Plane, Slide};
use crate::moves::{States, facing};
use crate::sense::{Fit, Metrics, StepBase, Support};
use crate::stored::{Plain, plain};
use crate::{CapsuleBody, CapsuleSize, Config, JumpMachine, JumpState, Mode, MoveExit, Vector};

/// Who knows what contacts did to the velocity in the last step.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub(crate) enum LastStep {
    /// The engine, which took that step.
    #[default]
    Live,
    /// The step was before a restore, and the snapshot has this change in it.
    Recorded(Vector),
    /// The step was before a restore, and nobody recorded it.
    Unrecorded,
}

impl Plain for LastStep {
    fn excess(&self) -> u32 {
        if let Self::Recorded(change) = self { change.excess() } else { 0 }
    }

    fn first_bad(&self, name: &'static str) -> Option<(&'static str, f32)> {
        if let Self::Recorded(change) = self { change.first_bad(name) } else { None }
    }
}

plain! {
    /// What the last tick has found out about the surroundings, which saves the next one work. The default is that of open space.
    pub(crate) struct Cache {
        /// Whether the last move ended next to a wall or a step. Elsewhere the contact query is skipped.
        pub is_near_wall: bool,
        pub clear_path: ClearPath,
        /// The collider that the engine has.
        pub fit: Fit,
    }
}

plain! {
    /// What the game has been told. It decides the next events, and no movement.
    pub(crate) struct Report {
        /// Whether the events so far have left it on the ground. A launch or a teleport changes the jump's state
        /// between two ticks.
        pub told_grounded: Option<bool>,
        pub contacts: Contacts,
        pub is_blocked: bool,
        pub is_at_ledge: bool,
    }
}

plain! {
    /// Everything that a character remembers between ticks. It holds no config, no clock and no id of the character's own body.
    /// Its own fields are what persists; what is only a cache, or only reported, stands apart.
    pub(crate) struct State {
        pub jump: JumpMachine,
        pub moves: Moves,
        pub move_states: States,
        /// Whether a tick has run since the character was placed.
        pub started: bool,
        /// Its total height, if it is crouching.
        pub height: Option<f32>,
        /// The radius and the height that a press leaves room for, if that is less than it needs.
        pub room: Option<[f32; 2]>,
        /// The collider's axis.
        pub up: Vector,
        pub facing: Vector,
        /// Where the last plan put the feet, and the velocity that it wrote to get there.
        pub feet: Vector,
        pub commanded: Vector,
        pub last_step: LastStep,
        pub velocity: Velocity,
        /// The ground within reach, relative to `feet`.
        pub support: Option<Support>,
        pub step_base: StepBase,
        pub ground_load: GroundLoad,
        /// How far it has to fall before one-way platforms hold it again.
        pub drop_left: f32,
        pub air_time: f32,
        /// How long it has counted as grounded with nothing to stand on.
        pub slip_time: f32,
        /// How long it has been getting nowhere between a character and something else.
        pub jam_time: f32,
        /// Whether it has walked off a drop that a ledge guard allows, and has yet to land.
        pub is_stepping_down: bool,
        pub slide: Slide,
        /// Whether the body passes through everything.
        pub is_ghost: bool,
        /// The squares of the speeds that steep faces have taken from this fall.
        pub broken_fall: f32,
        /// Whether the body is the game's for now.
        pub is_disabled: bool,
        pub one_ways: OneWays,
        pub plane: Option<Plane>,
        pub clock: Clock,
        /// Whether it hangs from a joint.
        pub is_swinging: bool,
        pub cache: Cache,
        pub report: Report,
        pub trunk: Trunk,
        pub held: Option<Held>,
        /// On a joint, the upward speed that the last tick has added to its body's.
        pub joint_lift: f32,
    }
}

impl State {
    /// A character that stands upright at rest, with its body's origin at `center`.
    pub fn at_rest(config: &Config, center: Vector) -> Self {
        let m = Metrics::standing(config);
        Self {
            up: m.up,
            facing: facing::level(Vector::zeros(), m.up),
            feet: center - m.to_origin(),
            ..Self::default()
        }
    }

    /// The same character, put down at rest with its feet at `feet`. Its body keeps its shape.
    pub fn placed_at(&self, feet: Vector) -> Self {
        let Self { up, facing, height, room, mut moves, report, is_disabled, is_ghost, .. } = *self;
        moves.interrupt(MoveExit::Teleported);
        let (jump, clock) = (self.jump.reset(JumpState::Falling), self.clock.riding(Vector::zeros()));
        let plane = self.plane.map(|plane| Plane::through(feet, plane.normal));
        Self {
            up,
            facing,
            height,
            room,
            feet,
            moves,
            move_states: States { ride: Default::default(), ..self.move_states },
            jump,
            cache: Cache { fit: self.cache.fit, ..Cache::default() },
            report: Report { is_blocked: false, is_at_ledge: false, ..report },
            is_disabled,
            is_ghost,
            plane,
            clock,
            ..Self::default()
        }
    }

    /// The velocity that the last tick gave the body, in the world's time.
    #[inline]
    pub fn written(&self) -> Vector {
        self.commanded * self.clock.scale()
    }

    /// Its size, unless something presses on it.
    #[inline]
    pub fn size(&self, config: &Config) -> CapsuleSize {
        Self::size_at(config, self.height)
    }

    /// The size of a character that crouches to `height`. The settings may have changed since it did.
    #[inline]
    pub fn size_at(config: &Config, height: Option<f32>) -> CapsuleSize {
        let (radius, standing) = (config.capsule.radius(), config.capsule.total_height());
        let Some(height) = height.map(|height| height.min(standing).max(config.least_height())) else {
            return config.capsule;
        };
        // One that lies down is a ball.
        CapsuleSize::from_total_height(radius.min(height / 2.0), height)
    }

    #[inline]
    pub fn metrics(&self, config: &Config) -> Metrics {
        let full = self.size(config);
        let size = self.room.map_or(full, |[radius, height]| {
            CapsuleSize::from_total_height(radius.min(full.radius()), height.min(full.total_height()))
        });
        Metrics::new(config, self.up, size)
    }

    /// Its body, with the origin at `position`.
    pub fn body(&self, config: &Config, position: Vector) -> CapsuleBody {
        self.metrics(config).body(config, self.cache.fit, position)
    }

    /// Whether what a tick works out from its own sums [is sound](Plain::is_sound). What it has sensed was checked as it came in.
    #[inline]
    pub fn is_motion_sound(&self) -> bool {
        let rest = self.support.as_ref().map_or(0.0, |ground| ground.rest);
        let parts = [
            self.velocity.excess(),
            self.feet.excess(),
            self.facing.excess(),
            self.ground_load.excess(),
            self.step_base.excess(),
        ];
        parts.into_iter().fold([rest, self.broken_fall].excess(), |all, part| all | part) >> 31 == 0
    }

    pub fn is_solid(&self) -> bool {
        !self.is_ghost && (self.cache.fit != Fit::Absent || self.is_disabled)
    }

    pub fn is_grounded(&self) -> bool {
        self.jump.state() == JumpState::Grounded
    }

    pub fn mode(&self) -> Mode {
        self.moves.mode_in(self.jump.state())
    }
}
