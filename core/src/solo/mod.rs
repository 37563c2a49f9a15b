//! One character that moves alone, in a world that is not stepped: to replay it, or to look ahead.

mod look_ahead;
mod platforms;
mod replay;
mod view;

pub use look_ahead::{LookAhead, Sample};
pub use platforms::PlatformPoses;
pub(crate) use platforms::Ridden;

use alloc::sync::Arc;

use platforms::Platforms;
use view::View;

use crate::crowd::Rules;
use crate::step::{Body, solve};
use crate::tick::DEFAULT_GRAVITY;
use crate::{BodyId, CapsuleBody, Character, Error, PhysicsControl, PhysicsQuery, Result, Vector};

/// How far around it a character looks for platforms, in its heights.
const PLATFORM_REACH: f32 = 1.5;

/// The world as one character has it during [`Character::replay`]. Give it to that character's `update` and to its commands
/// in place of the real one, which it does not change.
///
/// Platforms are where their velocities say that they were. Props and other characters stand where they are now.
pub struct Solo<'w> {
    world: &'w dyn PhysicsQuery,
    stage: Stage,
}

/// All that a character has of its own when it moves alone.
#[derive(Clone, Debug)]
struct Stage {
    id: BodyId,
    body: Body,
    platforms: Platforms,
    /// Those of its crowd, which has only had the backend ignore the characters that are near it now.
    rules: Option<Arc<Rules>>,
    /// The prop that it holds, which would have gone along.
    held: Option<BodyId>,
}

impl Stage {
    /// That of `character` as it is now, at `time` seconds from the world's present.
    fn new(world: &dyn PhysicsQuery, character: &Character, time: f32, dt: f32) -> Result<Self> {
        let (id, state, now) = (character.body(), character.raw_state(), world.body_state(character.body())?);
        let mut body = Body::new(&character.capsule_at(now.position))?;
        body.set_velocity(now.velocity)?;
        body.contact_range = world.contact_range();
        (body.is_solid, body.is_released) = (state.is_solid(), state.is_disabled);
        let rules = character.neighbours().and_then(|neighbours| neighbours.rules.clone());
        let mut stage = Self {
            id,
            body,
            platforms: Platforms::new(time, dt, character.ridden()),
            rules,
            held: character.held(),
        };
        stage.find_platforms(world, now.position).map(|()| stage)
    }

    fn find_platforms(&mut self, world: &dyn PhysicsQuery, around: Vector) -> Result<()> {
        let CapsuleBody { radius, cylinder_height, mass, up, .. } = self.body.capsule;
        let mut query =
            self.body.query(PLATFORM_REACH * (cylinder_height + 2.0 * radius)).with_caster(self.id);
        (query.center, query.skips_one_way) = (around, false);
        self.platforms.find(world, query, up, mass)
    }

    fn step(&mut self, world: &dyn PhysicsQuery) -> Result<()> {
        let (view, dt) = (View { world, stage: self }, self.platforms.dt);
        let start =
            self.body.particle(world.gravity().unwrap_or(self.body.capsule.up * -DEFAULT_GRAVITY), dt);
        let (mut limits, mut end) = (self.body.limits(&view, self.id, start, dt)?, [start]);
        solve(&mut end, &mut limits, dt);
        self.body.advance(&start, &end[0], dt);
        self.platforms.step();
        self.find_platforms(world, self.body.capsule.position)
    }

    fn passes(&self, other: Option<BodyId>) -> bool {
        (other.is_some() && other == self.held)
            || self
                .rules
                .as_ref()
                .zip(other)
                .is_some_and(|(rules, other)| !rules.between(self.id, other).meeting.is_solid())
    }

    fn own(&mut self, body: BodyId) -> Result<&mut Body> {
        if body == self.id {
            Ok(&mut self.body)
        } else {
            Err(Error::Backend("a replay moves only its own character"))
        }
    }
}

impl Character {
    /// A copy to move alone. The others do not move with it, so it does not drift out of them.
    fn alone(&self) -> Self {
        let mut twin = self.clone();
        twin.neighbours_mut().drift = Vector::zeros();
        twin
    }
}

impl Solo<'_> {
    /// Says where a platform was in the tick that is about to be played, in place of the guess from its velocity. Call it before
    /// the `update`. Up to eight platforms move in a replay, and any others stand still.
    ///
    /// # Errors
    /// [`Error::InvalidValue`] for a pose that is not finite, or for a ninth platform.
    pub fn place_platform(&mut self, body: BodyId, poses: &PlatformPoses) -> Result<()> {
        self.stage.platforms.place(body, poses)
    }

    fn query(&self) -> View<'_> {
        View { world: self.world, stage: &self.stage }
    }
}

impl core::fmt::Debug for Solo<'_> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Solo").field("stage", &self.stage).finish_non_exhaustive()
    }
}

crate::forward_query!(Solo<'_>);

impl PhysicsControl for Solo<'_> {
    fn set_linear_velocity(&mut self, body: BodyId, velocity: Vector) -> Result<()> {
        self.stage.own(body)?.set_velocity(velocity)
    }

    fn set_capsule(&mut self, body: BodyId, capsule: &CapsuleBody) -> Result<()> {
        self.stage.own(body)?.set_capsule(capsule)
    }

    fn set_position(&mut self, body: BodyId, position: Vector) -> Result<()> {
        self.stage.own(body)?.set_position(position)
    }

    fn release_capsule(&mut self, body: BodyId) -> Result<()> {
        self.stage.own(body).map(Body::release)
    }

    fn set_passes_one_way(&mut self, body: BodyId, passes: bool) -> Result<()> {
        self.stage.own(body).map(|body| body.capsule.passes_one_way = passes)
    }

    fn set_solid(&mut self, body: BodyId, is_solid: bool) -> Result<()> {
        self.stage.own(body).map(|body| body.is_solid = is_solid)
    }

    fn note_move(&mut self, body: BodyId, is_clear: bool) {
        if let Ok(body) = self.stage.own(body) {
            body.note_move(is_clear);
        }
    }
}
