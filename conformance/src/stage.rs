//! A scene's bodies and characters in a world.

use std::borrow::Cow;

use surefoot_core::{BodyId, ColliderId, Config, Error, Result, Snapshot, Vector};

use crate::{Command, Driver, Motion, Prop, PropKind, Scene, Scenery};

/// How a character starts. The bodies in its snapshot are places in the scene's list.
struct Entrance {
    config: Config,
    feet: Vector,
    snapshot: Option<Snapshot>,
}

pub(crate) struct Stage<W, D> {
    pub world: W,
    props: Vec<BodyId>,
    pub hero: D,
    pub others: Vec<D>,
}

impl<W: Scenery, D: Driver<W>> Stage<W, D> {
    /// As `scene` starts.
    pub fn new(scene: &Scene) -> Result<Self> {
        let entrance = |config, feet: [f32; 3], snapshot| Entrance { config, feet: feet.into(), snapshot };
        let hero = entrance(scene.config(), scene.character.feet, scene.character.snapshot);
        let others = scene.others.iter().map(|other| entrance(other.config, other.feet, other.snapshot));
        let props: Vec<_> = scene.bodies.iter().map(Cow::Borrowed).collect();
        Self::build(scene, &props, &hero, &others.collect::<Vec<_>>())
    }

    /// A new world in which each body has the place, the rotation and the velocity that it has in this one, but no spin.
    pub fn rebuilt(&mut self, scene: &Scene) -> Result<Self> {
        let mut props: Vec<_> = scene.bodies.iter().map(Cow::Borrowed).collect();
        for (prop, &body) in props.iter_mut().zip(&self.props) {
            if matches!(prop.kind, PropKind::Kinematic | PropKind::Dynamic) {
                let (state, prop) = (self.world.body_state(body)?, prop.to_mut());
                let rotation = state.rotation.ok_or(Error::Unsupported("a restart without rotations"))?;
                (prop.at, prop.velocity) = (state.position.into(), state.velocity.into());
                prop.rotation = rotation.coords.into();
            }
        }
        let bodies: Vec<_> =
            (0..=self.props.len() + self.others.len()).map(|place| self.body_at(place)).collect();
        let place_of =
            |body| BodyId(bodies.iter().position(|&one| one == body).unwrap_or(bodies.len()) as u64);
        let entrance = |driver: &mut D| {
            let (character, _) = driver.read(&self.world)?;
            let snapshot = character.snapshot(&self.world)?.map_ids(place_of, |_| ColliderId(u64::MAX));
            Ok(Entrance { config: *character.config(), feet: character.feet(), snapshot: Some(snapshot) })
        };
        let hero = entrance(&mut self.hero)?;
        let others = self.others.iter_mut().map(entrance).collect::<Result<Vec<_>>>()?;
        Self::build(scene, &props, &hero, &others)
    }

    fn build(scene: &Scene, props: &[Cow<'_, Prop>], hero: &Entrance, others: &[Entrance]) -> Result<Self> {
        let mut world = D::world(scene.gravity.into());
        let add = |prop: &Cow<'_, Prop>| {
            let body = world.add(prop)?;
            prop.hinge.map_or(Ok(()), |axis| world.add_hinge(body, axis)).map(|()| body)
        };
        let props = props.iter().map(add).collect::<Result<_>>()?;
        let mut spawn = |one: &Entrance| D::spawn(&mut world, one.config, one.feet);
        let drivers = (spawn(hero)?, others.iter().map(spawn).collect::<Result<_>>()?);
        let mut stage = Self { world, props, hero: drivers.0, others: drivers.1 };
        hero.snapshot.map_or(Ok(()), |snapshot| stage.obey(Command::Restore(snapshot)))?;
        for (index, other) in others.iter().enumerate() {
            let restore = other.snapshot.map(|snapshot| stage.restoring(snapshot));
            restore.map_or(Ok(()), |restore| stage.others[index].obey(&mut stage.world, restore))?;
        }
        Ok(stage)
    }

    /// The body that has this place in the scene's list, which goes on with the others and then the character.
    pub fn body_at(&self, place: usize) -> BodyId {
        let characters = self.others.iter().chain([&self.hero]).map(D::body);
        self.props.iter().copied().chain(characters).nth(place).unwrap_or(BodyId(u64::MAX))
    }

    /// The command to restore `snapshot`, with this world's bodies for the places in it.
    fn restoring(&self, snapshot: Snapshot) -> Command {
        Command::Restore(snapshot.map_ids(|place| self.body_at(place.0 as usize), |collider| collider))
    }

    pub fn set_motion(&mut self, place: usize, motion: Motion) -> Result<()> {
        self.world.set_motion(self.props[place], motion.velocity.into(), motion.spin.into())
    }

    /// Gives the character a command whose bodies are places in the scene's list.
    pub fn obey(&mut self, call: Command) -> Result<()> {
        let other_at = |place: u64| self.others.get((place as usize).checked_sub(self.props.len())?);
        let mut found = Ok(());
        let call = match call {
            Command::Restore(snapshot) => self.restoring(snapshot),
            Command::Mount(place, seat) if let Some(mount) = other_at(place) => {
                return self.hero.mount(&mut self.world, mount, seat);
            }
            call => call.map_body(|place| {
                self.props.get(place.0 as usize).copied().unwrap_or_else(|| {
                    let (value, allowed) = (place.0 as f32, "the place of one in `bodies`, from 0");
                    found = Err(Error::InvalidValue { name: "a command's body", value, allowed });
                    place
                })
            }),
        };
        found.and_then(|()| self.hero.obey(&mut self.world, call))
    }
}
