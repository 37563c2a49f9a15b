//! The characters of a scene, and what is done with them.

use serde::{Deserialize, Serialize};
use surefoot_core::{
    BodyId, Character, Config, Hold, Input, MoveTo, PhysicsControl, PhysicsQuery, Result, RootMotion, Seat,
    Snapshot, Water,
};

use super::Timeline;

/// A character besides the one that the trace follows. It is traced as a named body.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Other {
    pub name: String,
    pub feet: [f32; 3],
    #[serde(default)]
    pub config: Config,
    pub snapshot: Option<Snapshot>,
    #[serde(default)]
    pub input: Timeline<Cue>,
}

/// The input from some time on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Cue {
    pub from: f64,
    pub r#move: [f32; 2],
    jump: bool,
    sprint: bool,
    dash: bool,
    crouch: bool,
    drop_down: bool,
    pub look: Option<[f32; 2]>,
    vertical: f32,
    fly: bool,
    noclip: bool,
    prone: bool,
    climb: bool,
    pub water: Option<Water>,
    pub up: Option<[f32; 3]>,
    pub gravity: Option<[f32; 3]>,
    pub destination: Option<[f32; 3]>,
    /// Its displacement and its turn are those of a second, so that it suits any tick rate.
    pub root_motion: Option<RootMotion>,
    /// A whole input as a game stored it, in place of all the above.
    raw: Option<Input>,
}

impl Cue {
    pub fn is_ambiguous(&self) -> bool {
        self.raw.is_some() && *self != Self { from: self.from, raw: self.raw, ..Self::default() }
    }

    pub fn input(&self, dt: f32) -> Input {
        if let Some(input) = self.raw {
            return input;
        }
        let Self { r#move: [x, z], jump, sprint, dash, crouch, drop_down, look, vertical, .. } = *self;
        let mut input = Input::new().with_movement([x, 0.0, z]).with_jump(jump).with_sprint(sprint);
        (input.look, input.vertical) = (look.map(|[x, z]| [x, 0.0, z].into()), vertical);
        (input.fly, input.noclip, input.destination) =
            (self.fly, self.noclip, self.destination.map(Into::into));
        (input.prone, input.climb, input.water) = (self.prone, self.climb, self.water);
        (input.up, input.gravity) = (self.up.map(Into::into), self.gravity.map(Into::into));
        input.root_motion = self.root_motion.map(|mut motion| {
            (motion.displacement, motion.turn) = (motion.displacement * dt, motion.turn * dt);
            motion
        });
        input.with_dash(dash).with_crouch(crouch).with_drop_down(drop_down)
    }
}

/// Velocity that the game adds to the body without telling the controller.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Kick {
    pub at: f64,
    pub velocity: [f32; 3],
}

/// A call of the [`Character`](surefoot_core::Character) method of the same name.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[expect(clippy::large_enum_variant, reason = "it is `Copy`, so nothing in it can be boxed")]
pub enum Command {
    /// With this velocity.
    Knockback([f32; 3]),
    /// With this velocity.
    Launch([f32; 3]),
    /// The feet go here.
    Teleport([f32; 3]),
    /// `set_time_scale`.
    TimeScale(f32),
    /// With this normal.
    LockToPlane([f32; 3]),
    /// With no argument.
    Disable,
    /// With no argument.
    Resume,
    /// `set_ignored`: from now on, it passes through the body that has this place in the scene's list.
    Ignore(u64),
    /// A `body` in it is a place in the scene's list too.
    MoveTo(MoveTo),
    /// With these settings.
    SetConfig(Config),
    /// The bodies in it are places in the scene's list, which goes on with the `others` and then the character.
    Restore(Snapshot),
    /// On the body that has this place in the scene's list, which goes on with the `others`.
    Mount(u64, Seat),
    /// With no argument.
    Dismount,
    /// The body that has this place in the scene's list.
    Hold(u64, Hold),
    /// With no argument.
    Release,
    /// With this velocity.
    Throw([f32; 3]),
}

impl Command {
    /// Returns it with the body that it names, if any, changed by `map`: from a place in a scene's list to an id, or back.
    #[must_use]
    pub fn map_body(self, map: impl FnOnce(BodyId) -> BodyId) -> Self {
        match self {
            Self::Ignore(body) => Self::Ignore(map(BodyId(body)).0),
            Self::Mount(body, seat) => Self::Mount(map(BodyId(body)).0, seat),
            Self::Hold(body, hold) => Self::Hold(map(BodyId(body)).0, hold),
            Self::MoveTo(order @ MoveTo { body: Some(body), .. }) => Self::MoveTo(order.following(map(body))),
            call => call,
        }
    }

    /// Makes the call. By now, the number of a body in it has to be that of a [`BodyId`].
    ///
    /// # Errors
    /// Whatever the character gives.
    pub fn carry_out(
        self,
        character: &mut Character,
        world: &mut (impl PhysicsQuery + PhysicsControl + ?Sized),
    ) -> Result<()> {
        match self {
            Self::Knockback(velocity) => character.knockback(velocity),
            Self::Launch(velocity) => character.launch(velocity),
            Self::Teleport(feet) => character.teleport(world, feet),
            Self::TimeScale(scale) => character.set_time_scale(scale),
            Self::LockToPlane(normal) => character.lock_to_plane(normal),
            Self::MoveTo(order) => character.move_to(order),
            Self::SetConfig(config) => character.set_config(world, config),
            Self::Restore(snapshot) => character.restore(world, &snapshot),
            Self::Disable => character.disable(world),
            Self::Resume => character.resume(world),
            Self::Ignore(body) => character.set_ignored(world, BodyId(body), true),
            Self::Mount(body, seat) => character.mount(world, BodyId(body), seat),
            Self::Dismount => character.dismount(world),
            Self::Hold(body, hold) => character.hold(world, BodyId(body), hold),
            Self::Release => {
                character.release();
                Ok(())
            }
            Self::Throw(velocity) => character.throw(world, velocity),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Order {
    pub at: f64,
    pub call: Command,
}
