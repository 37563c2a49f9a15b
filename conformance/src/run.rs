//! Plays a scene on a backend.

use surefoot_core::nalgebra::UnitQuaternion;
use surefoot_core::{BodyId, Error, Input, Result, Snapshot, Vector};

use crate::scene::Timeline;
use crate::{Command, Direct, Driver, Motion, Prop, Row, Scene, SceneError, Scenery, Trace};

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
    let props = scene.bodies.iter().zip(&play.props).filter_map(|(prop, &id)| Some((prop.name.clone()?, id)));
    let others =
        scene.others.iter().zip(&play.others).map(|(other, driver)| (other.name.clone(), driver.body()));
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
    world: W,
    props: Vec<BodyId>,
    /// Each with the index of its body.
    motions: Timeline<(Motion, usize)>,
    planet: Option<&'a Prop>,
    hero: D,
    others: Vec<D>,
    /// On a planet, the turn from the scene's axes to the character's.
    frame: UnitQuaternion<f32>,
}

impl<'a, W: Scenery, D: Driver<W>> Play<'a, W, D> {
    fn new(scene: &'a Scene) -> Result<Self> {
        let mut world = D::world(scene.gravity.into());
        let add = |prop: &Prop| {
            let body = world.add(prop)?;
            prop.hinge.map_or(Ok(()), |axis| world.add_hinge(body, axis)).map(|()| body)
        };
        let props = scene.bodies.iter().map(add).collect::<Result<_>>()?;
        let hero = D::spawn(&mut world, scene.config(), scene.character.feet.into())?;
        let others = scene.others.iter().map(|other| D::spawn(&mut world, other.config, other.feet.into()));
        let others = others.collect::<Result<_>>()?;
        let bodies = scene.bodies.iter().enumerate();
        let motions = bodies.flat_map(|(index, body)| body.motion.iter().map(move |&motion| (motion, index)));
        let (motions, planet) = (motions.collect::<Vec<_>>().into(), scene.planet());
        let mut play =
            Self { scene, world, props, motions, planet, hero, others, frame: UnitQuaternion::identity() };
        if let Some(snapshot) = scene.character.snapshot {
            let restore = play.restoring(snapshot);
            play.hero.obey(&mut play.world, restore)?;
        }
        for (index, other) in scene.others.iter().enumerate() {
            let restore = other.snapshot.map(|snapshot| play.restoring(snapshot));
            restore.map_or(Ok(()), |restore| play.others[index].obey(&mut play.world, restore))?;
        }
        Ok(play)
    }

    /// The command to restore `snapshot`, with this world's bodies for the places in it.
    fn restoring(&self, snapshot: Snapshot) -> Command {
        let bodies = || self.props.iter().copied().chain(self.others.iter().chain([&self.hero]).map(D::body));
        let body_at = |place: BodyId| bodies().nth(place.0 as usize).unwrap_or(BodyId(u64::MAX));
        Command::Restore(snapshot.map_ids(body_at, |collider| collider))
    }

    fn tick(&mut self, tick: usize, tracked: &[BodyId]) -> Result<Row> {
        let (scene, dt) = (self.scene, self.scene.hz.recip() as f32);
        self.play_script(tick)?;
        let input = self.on_planet(scene.input_at(tick))?;
        self.hero.steer(&mut self.world, &input, dt)?;
        for (driver, other) in self.others.iter_mut().zip(&scene.others) {
            driver.steer(&mut self.world, &scene.cue_at(&other.input, tick), dt)?;
        }
        self.world.step(dt)?;

        let (character, events) = self.hero.read(&self.world)?;
        let position = |id| self.world.body_state(id).map(|state| state.position.cast::<f64>());
        let to_feet = character.pose(1.0).up * (character.config().capsule.total_height() / -2.0);
        // A rider's body is a step behind a seat that speeds up.
        let center = if character.riding().is_some() {
            character.pose(1.0).center.cast()
        } else {
            position(self.hero.body())?
        };
        Ok(Row {
            time: (tick + 1) as f64 / scene.hz,
            feet: (center + to_feet.cast()).into(),
            grounded: character.is_grounded(),
            bodies: collect_exactly(tracked.iter().map(|&id| position(id).map(Into::into)))?,
            readings: scene.report.iter().map(|reading| reading.take(&character, &events)).collect(),
        })
    }

    /// Moves the platforms, and deals the kicks and commands, of one tick.
    fn play_script(&mut self, tick: usize) -> Result<()> {
        let scene = self.scene;
        for &(motion, index) in scene.due(&self.motions, tick) {
            self.world.set_motion(self.props[index], motion.velocity.into(), motion.spin.into())?;
        }
        for kick in scene.due(&scene.kicks, tick) {
            let velocity = self.world.body_state(self.hero.body())?.velocity + Vector::from(kick.velocity);
            self.world.set_linear_velocity(self.hero.body(), velocity)?;
        }
        for order in scene.due(&scene.commands, tick) {
            let mut found = Ok(());
            let call = match order.call {
                Command::Restore(snapshot) => self.restoring(snapshot),
                call => call.map_body(|place| {
                    self.props.get(place.0 as usize).copied().unwrap_or_else(|| {
                        let (value, allowed) = (place.0 as f32, "the place of one in `bodies`, from 0");
                        found = Err(Error::InvalidValue { name: "a command's body", value, allowed });
                        place
                    })
                }),
            };
            found?;
            self.hero.obey(&mut self.world, call)?;
        }
        Ok(())
    }

    /// If the scene has a planet: the input with up away from it, and the movement turned along.
    fn on_planet(&mut self, input: Input) -> Result<Input> {
        let Some(planet) = self.planet else { return Ok(input) };
        let up = (self.world.body_state(self.hero.body())?.position - Vector::from(planet.at)).normalize();
        let half_turn = || UnitQuaternion::from_axis_angle(&Vector::z_axis(), std::f32::consts::PI);
        self.frame = UnitQuaternion::rotation_between(&(self.frame * Vector::y()), &up)
            .unwrap_or_else(half_turn)
            * self.frame;
        let gravity = up * -Vector::from(self.scene.gravity).norm();
        Ok(input.with_movement(self.frame * input.movement).with_up(up).with_gravity(gravity))
    }
}
