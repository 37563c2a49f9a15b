//! Plays a scene on a backend.

use surefoot_core::nalgebra::UnitQuaternion;
use surefoot_core::{Input, Result, Vector};

use crate::scene::Timeline;
use crate::stage::Stage;
use crate::{Command, Direct, Driver, Motion, Prop, PropKind, Row, Scene, SceneError, Scenery, Trace};

/// Plays `scene` on a new world of type `W`.
///
/// # Errors
/// If the scene is not valid, or the controller or the backend refuses something.
pub fn replay<W: Scenery>(scene: &Scene) -> Result<Trace, SceneError> {
    replay_with::<W, Direct>(scene)
}

/// [`replay`] with a [`Driver`] of your own.
///
/// # Errors
/// As [`replay`].
pub fn replay_with<W: Scenery, D: Driver<W>>(scene: &Scene) -> Result<Trace, SceneError> {
    scene.validate()?;
    let mut play = Play::<W, D>::new(scene)?;
    let props = scene.bodies.iter().enumerate().filter_map(|(place, prop)| Some((prop.name.clone()?, place)));
    let others = scene.others.iter().map(|other| other.name.clone()).zip(scene.bodies.len()..);
    let (names, tracked): (Vec<_>, Vec<_>) = props.chain(others).unzip();
    let rows = collect_exactly((0..scene.ticks()).map(|tick| play.tick(tick, &tracked)))?;
    let readings = scene.report.iter().map(|reading| reading.name()).collect();
    Ok(Trace { start: scene.character.feet.map(f64::from), names, readings, rows })
}

/// `collect` would leave room to grow, which is up to half of a long trace.
fn collect_exactly<T>(mut items: impl ExactSizeIterator<Item = Result<T>>) -> Result<Vec<T>> {
    let mut all = Vec::with_capacity(items.len());
    items.try_for_each(|item| item.map(|item| all.push(item))).map(|()| all)
}

struct Play<'a, W, D> {
    scene: &'a Scene,
    stage: Stage<W, D>,
    /// Each with the index of its body.
    motions: Timeline<(Motion, usize)>,
    planet: Option<&'a Prop>,
    /// On a planet, the turn from the scene's axes to the character's.
    frame: UnitQuaternion<f32>,
}

impl<'a, W: Scenery, D: Driver<W>> Play<'a, W, D> {
    fn new(scene: &'a Scene) -> Result<Self> {
        let bodies = scene.bodies.iter().enumerate();
        let motions = bodies.flat_map(|(index, body)| body.motion.iter().map(move |&motion| (motion, index)));
        let (motions, planet) = (motions.collect::<Vec<_>>().into(), scene.planet());
        Ok(Self { scene, stage: Stage::new(scene)?, motions, planet, frame: UnitQuaternion::identity() })
    }

    /// `tracked` has the places of the bodies that the trace names.
    fn tick(&mut self, tick: usize, tracked: &[usize]) -> Result<Row> {
        let (scene, dt) = (self.scene, self.scene.hz.recip() as f32);
        if tick > 0 && !scene.due(&scene.restarts, tick).is_empty() {
            self.restart(tick)?;
        }
        self.play_script(tick)?;
        let input = self.on_planet(scene.input_at(tick))?;
        let Stage { world, hero, others, .. } = &mut self.stage;
        hero.steer(world, &input, dt)?;
        for (driver, other) in others.iter_mut().zip(&scene.others) {
            driver.steer(world, &scene.cue_at(&other.input, tick), dt)?;
        }
        world.step(dt)?;
        others.iter_mut().try_for_each(|other| hero.follow_mount(world, other))?;

        let (character, events) = hero.read(world)?;
        let stage = &self.stage;
        let position = |id| stage.world.body_state(id).map(|state| state.position.cast::<f64>());
        let to_feet = character.pose(1.0).up * (character.config().capsule.total_height() / -2.0);
        // A rider's body is a step behind a seat that speeds up.
        let center = if character.riding().is_some() {
            character.pose(1.0).center.cast()
        } else {
            position(stage.hero.body())?
        };
        Ok(Row {
            time: (tick + 1) as f64 / scene.hz,
            feet: (center + to_feet.cast()).into(),
            grounded: character.is_grounded(),
            bodies: collect_exactly(
                tracked.iter().map(|&place| position(stage.body_at(place)).map(Into::into)),
            )?,
            readings: scene.report.iter().map(|reading| reading.take(&character, &events)).collect(),
        })
    }

    /// Goes on in a new world before `tick`, and tells that what the script told the old one for good.
    fn restart(&mut self, tick: usize) -> Result<()> {
        let scene = self.scene;
        let is_past = |time| scene.has_begun(time, tick - 1);
        self.stage = self.stage.rebuilt(scene)?;
        for &(motion, index) in &self.motions[..self.motions.count(is_past)] {
            if scene.bodies[index].kind == PropKind::Kinematic {
                self.stage.set_motion(index, motion)?;
            }
        }
        let calls = scene.commands[..scene.commands.count(is_past)].iter().map(|order| order.call);
        calls.filter(|call| matches!(call, Command::Ignore(_))).try_for_each(|call| self.stage.obey(call))
    }

    /// Moves the platforms, and deals the kicks and commands, of one tick.
    fn play_script(&mut self, tick: usize) -> Result<()> {
        let (scene, stage) = (self.scene, &mut self.stage);
        for &(motion, index) in scene.due(&self.motions, tick) {
            stage.set_motion(index, motion)?;
        }
        for kick in scene.due(&scene.kicks, tick) {
            let velocity = stage.world.body_state(stage.hero.body())?.velocity + Vector::from(kick.velocity);
            stage.world.set_linear_velocity(stage.hero.body(), velocity)?;
        }
        scene.due(&scene.commands, tick).iter().try_for_each(|order| stage.obey(order.call))
    }

    /// If the scene has a planet: the input with up away from it, and the movement turned along.
    fn on_planet(&mut self, input: Input) -> Result<Input> {
        let Some(planet) = self.planet else { return Ok(input) };
        let up = (self.stage.world.body_state(self.stage.hero.body())?.position - Vector::from(planet.at))
            .normalize();
        let half_turn = || UnitQuaternion::from_axis_angle(&Vector::z_axis(), std::f32::consts::PI);
        self.frame = UnitQuaternion::rotation_between(&(self.frame * Vector::y()), &up)
            .unwrap_or_else(half_turn)
            * self.frame;
        let gravity = up * -Vector::from(self.scene.gravity).norm();
        Ok(input.with_movement(self.frame * input.movement).with_up(up).with_gravity(gravity))
    }
}
