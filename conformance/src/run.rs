//! Plays a scene on a backend.

use surefoot_core::{BodyId, Character, Config, Input, Result, Vector};

use crate::{Row, Scene, SceneError, Scenery, Trace};

/// A scripted time this near after a tick's start belongs to that tick.
pub(crate) const TIME_SLACK: f64 = 1e-6;

/// What steers the character in a world `W`. A plain [`Character`] is one; a plugin that runs
/// inside its engine's loop can be another.
pub trait Driver<W: Scenery>: Sized {
    /// The world to play in, with nothing in it yet.
    fn world(gravity: Vector) -> W {
        W::empty(gravity)
    }

    /// Adds the character to the world.
    ///
    /// # Errors
    /// Whatever the controller or the backend refuses.
    fn spawn(world: &mut W, config: Config, feet: Vector) -> Result<Self>;

    /// The character's rigid body.
    fn body(&self) -> BodyId;

    /// Runs the controller and one physics step. Returns whether the character is grounded.
    ///
    /// # Errors
    /// Whatever the controller or the backend refuses.
    fn tick(&mut self, world: &mut W, input: &Input, dt: f32) -> Result<bool>;
}

impl<W: Scenery> Driver<W> for Character {
    fn spawn(world: &mut W, config: Config, feet: Vector) -> Result<Self> {
        Self::spawn(world, config, feet)
    }

    fn body(&self) -> BodyId {
        Self::body(self)
    }

    fn tick(&mut self, world: &mut W, input: &Input, dt: f32) -> Result<bool> {
        self.update(world, input, dt)?;
        world.step(dt)?;
        Ok(self.is_grounded())
    }
}

/// Plays `scene` on a new world of type `W`.
///
/// # Errors
/// If the scene is not valid, or the controller or the backend refuses something.
pub fn replay<W: Scenery>(scene: &Scene) -> Result<Trace, SceneError> {
    replay_with::<W, Character>(scene)
}

/// [`replay`] with a [`Driver`] of your own.
///
/// # Errors
/// As [`replay`].
pub fn replay_with<W: Scenery, D: Driver<W>>(scene: &Scene) -> Result<Trace, SceneError> {
    scene.validate()?;
    let mut world = D::world(scene.gravity.into());
    let ids = scene.bodies.iter().map(|prop| world.add(prop)).collect::<Result<Vec<_>>>()?;
    let named = scene.bodies.iter().zip(&ids).filter_map(|(prop, &id)| Some((prop.name.clone()?, id)));
    let (names, tracked): (Vec<_>, Vec<_>) = named.unzip();
    let config = scene.config();
    let mut driver = D::spawn(&mut world, config, scene.character.feet.into())?;
    let to_feet = config.up.normalize() * (config.capsule.total_height() / -2.0);

    let mut rows = Vec::with_capacity(scene.ticks());
    for tick in 0..scene.ticks() {
        let input = play_script(scene, tick, &mut world, &ids, driver.body())?;
        let grounded = driver.tick(&mut world, &input, scene.hz.recip() as f32)?;
        let position = |id| world.body_state(id).map(|state| state.position.cast::<f64>());
        rows.push(Row {
            time: (tick + 1) as f64 / scene.hz,
            feet: (position(driver.body())? + to_feet.cast()).into(),
            grounded,
            bodies: tracked.iter().map(|&id| position(id).map(Into::into)).collect::<Result<_>>()?,
        });
    }
    Ok(Trace { start: scene.character.feet.map(f64::from), names, rows })
}

/// Moves the platforms and deals the kicks of one tick, and returns its input.
fn play_script(
    scene: &Scene,
    tick: usize,
    world: &mut impl Scenery,
    ids: &[BodyId],
    character: BodyId,
) -> Result<Input> {
    let has_begun = |time: f64| time <= tick as f64 / scene.hz + TIME_SLACK;
    let begins =
        |time: f64| has_begun(time) && (tick == 0 || time > (tick - 1) as f64 / scene.hz + TIME_SLACK);
    for (prop, &id) in scene.bodies.iter().zip(ids) {
        if let Some(motion) = prop.motion.iter().rfind(|motion| begins(motion.from)) {
            world.set_motion(id, motion.velocity.into(), motion.spin.into())?;
        }
    }
    for kick in scene.kicks.iter().filter(|kick| begins(kick.at)) {
        let velocity = world.body_state(character)?.velocity + Vector::from(kick.velocity);
        world.set_linear_velocity(character, velocity)?;
    }
    Ok(scene.input.iter().rfind(|cue| has_begun(cue.from)).map(|cue| cue.input()).unwrap_or_default())
}
