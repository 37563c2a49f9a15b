//! The only code that knows which physics engine runs the game.

use surefoot::builtin::BuiltinWorld;
use surefoot::conformance::{Prop, Scene, SceneError, Scenery, Trace, replay};
use surefoot::rapier::{RapierWorld, body_handle};
use surefoot::{BodyId, Vector};

pub const GRAVITY: Vector = Vector::new(0.0, -9.81, 0.0);

/// What the level needs besides a backend that can build scenery.
pub trait Engine: Scenery {
    fn name(&self) -> &'static str;

    /// Whether it has loose props.
    fn is_dynamic(&self) -> bool {
        true
    }

    /// A copy of a world that has taken no step, and whose only `body` is the static, unturned `prop`. The two share its shape, which
    /// for a large mesh takes many frames to build.
    fn copy(&self, body: BodyId, prop: &Prop) -> (Box<dyn Engine>, BodyId);

    /// In rad/s.
    fn spin(&self, body: BodyId) -> [f32; 3];

    /// Plays `scene` in a new world of this engine.
    fn replay(&self, scene: &Scene) -> Result<Trace, SceneError>;
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum Backend {
    Rapier,
    /// No engine, and so no loose props
    Builtin,
    /// Needs `--features avian`
    Avian,
}

impl Backend {
    pub fn create(self) -> Result<Box<dyn Engine>, &'static str> {
        match self {
            Self::Rapier => Ok(Box::new(RapierWorld::empty(GRAVITY))),
            Self::Builtin => Ok(Box::new(BuiltinWorld::empty(GRAVITY))),
            #[cfg(feature = "avian")]
            Self::Avian => Ok(Box::new(surefoot::avian::AvianWorld::empty(GRAVITY))),
            #[cfg(not(feature = "avian"))]
            Self::Avian => Err("Avian is not built in: add `--features avian` to the cargo command"),
        }
    }
}

impl Engine for RapierWorld {
    fn name(&self) -> &'static str {
        "Rapier"
    }

    fn copy(&self, body: BodyId, _: &Prop) -> (Box<dyn Engine>, BodyId) {
        let mut copy = self.clone();
        // Or its first step would weigh every triangle, for a mass that a fixed body has no use for.
        copy.edit(|world| world.colliders.iter_mut().for_each(|(_, collider)| collider.set_density(0.0)));
        (Box::new(copy), body)
    }

    fn spin(&self, body: BodyId) -> [f32; 3] {
        self.world().bodies[body_handle(body)].angvel().into()
    }

    fn replay(&self, scene: &Scene) -> Result<Trace, SceneError> {
        replay::<Self>(scene)
    }
}

impl Engine for BuiltinWorld {
    fn name(&self) -> &'static str {
        "the built-in world"
    }

    fn is_dynamic(&self) -> bool {
        false
    }

    fn copy(&self, body: BodyId, _: &Prop) -> (Box<dyn Engine>, BodyId) {
        (Box::new(self.clone()), body)
    }

    fn spin(&self, body: BodyId) -> [f32; 3] {
        self.velocity(body).unwrap_or_default().1.into()
    }

    fn replay(&self, scene: &Scene) -> Result<Trace, SceneError> {
        replay::<Self>(scene)
    }
}

#[cfg(feature = "avian")]
mod avian {
    use surefoot::avian::avian3d::prelude::{
        AngularVelocity, Collider, CollisionMargin, Friction, Position, Restitution, RigidBody, Rotation,
    };
    use surefoot::avian::{AvianWorld, body_entity, body_id};

    use super::*;

    impl Engine for AvianWorld {
        fn name(&self) -> &'static str {
            "Avian"
        }

        /// A Bevy app cannot be cloned.
        fn copy(&self, body: BodyId, prop: &Prop) -> (Box<dyn Engine>, BodyId) {
            let collider = self.world().get::<Collider>(body_entity(body)).cloned().unwrap_or_default();
            let surface =
                (CollisionMargin(0.0), Friction::new(prop.friction), Restitution::new(prop.restitution));
            let pose = (Position::new(prop.at.into()), Rotation::default());
            let mut copy = Self::empty(GRAVITY);
            let entity = copy.edit(|world| world.spawn((RigidBody::Static, collider, surface, pose)).id());
            (Box::new(copy), body_id(entity))
        }

        fn spin(&self, body: BodyId) -> [f32; 3] {
            self.world().get::<AngularVelocity>(body_entity(body)).copied().unwrap_or_default().to_array()
        }

        fn replay(&self, scene: &Scene) -> Result<Trace, SceneError> {
            replay::<Self>(scene)
        }
    }
}
