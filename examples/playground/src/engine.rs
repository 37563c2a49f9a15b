//! The only code that knows which physics engine runs the game.

use surefoot::conformance::Scenery;
use surefoot::rapier::rapier3d::prelude::LockedAxes;
use surefoot::rapier::{RapierWorld, body_handle};
use surefoot::{BodyId, Vector};

pub const GRAVITY: Vector = Vector::new(0.0, -9.81, 0.0);

/// What the level needs besides a backend that can build scenery.
pub trait Engine: Scenery {
    fn name(&self) -> &'static str;

    /// The body's rotation as a quaternion, `[x, y, z, w]`.
    fn rotation(&self, body: BodyId) -> [f32; 4];

    /// Leaves a dynamic body free only to turn about its Z axis.
    fn hinge(&mut self, body: BodyId);
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Backend {
    Rapier,
    /// Needs `--features avian`
    Avian,
}

impl Backend {
    pub fn create(self) -> Result<Box<dyn Engine>, &'static str> {
        match self {
            Self::Rapier => Ok(Box::new(RapierWorld::empty(GRAVITY))),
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

    fn rotation(&self, body: BodyId) -> [f32; 4] {
        self.world().bodies[body_handle(body)].rotation().to_array()
    }

    fn hinge(&mut self, body: BodyId) {
        let locked = LockedAxes::all() - LockedAxes::ROTATION_LOCKED_Z;
        self.edit(|world| world.bodies[body_handle(body)].set_locked_axes(locked, true));
    }
}

#[cfg(feature = "avian")]
mod avian {
    use surefoot::avian::avian3d::prelude::{LockedAxes, Rotation};
    use surefoot::avian::{AvianWorld, body_entity};

    use super::{BodyId, Engine};

    impl Engine for AvianWorld {
        fn name(&self) -> &'static str {
            "Avian"
        }

        fn rotation(&self, body: BodyId) -> [f32; 4] {
            self.world().get::<Rotation>(body_entity(body)).copied().unwrap_or_default().to_array()
        }

        fn hinge(&mut self, body: BodyId) {
            self.edit(|world| {
                _ = world.entity_mut(body_entity(body)).insert(LockedAxes::ALL_LOCKED.unlock_rotation_z())
            });
        }
    }
}
