//! What the server and the client both simulate.

use surefoot::rapier::{RapierWorld, body_id};
use surefoot::rapier3d::prelude::*;
use surefoot::{Character, Config, Input, PhysicsBackend, PhysicsQuery, Result};

pub const DT: f32 = 1.0 / 60.0;

pub struct Game {
    pub physics: RapierWorld,
    pub player: Character,
    /// In the same order on every peer.
    pub crates: Vec<RigidBodyHandle>,
}

impl Game {
    /// A field, a truck at 20 m/s with the player on it, and crates where the player will jump off.
    pub fn new() -> Result<Self> {
        let mut physics = RapierWorld::new();
        let crates = physics.edit(|world| {
            world.insert_collider(
                ColliderBuilder::cuboid(500.0, 0.5, 50.0).translation(Vector::Y * -0.5),
                None,
            );
            let truck =
                RigidBodyBuilder::kinematic_velocity_based().translation(Vector::new(-110.0, 0.6, 0.0));
            world.insert(truck.linvel(Vector::X * 20.0), ColliderBuilder::cuboid(8.0, 0.4, 2.0));
            let place =
                |index: u8| Vector::new(f32::from(index % 4) * 4.0, 0.4, f32::from(index / 4) * 3.0 + 6.0);
            let add = |index| {
                let body = RigidBodyBuilder::dynamic().translation(place(index));
                world.insert(body, ColliderBuilder::cuboid(0.4, 0.4, 0.4).mass(15.0)).0
            };
            (0..12).map(add).collect()
        });
        let player = Character::spawn(&mut physics, Config::shooter(), [-110.0, 1.0, 0.0])?;
        Ok(Self { physics, player, crates })
    }

    pub fn tick(&mut self, input: &Input) -> Result<()> {
        self.player.update(&mut self.physics, input, DT)?;
        self.physics.step(DT)?;
        self.player.sync(&self.physics)
    }

    /// The crates that are moving.
    pub fn moving_crates(&self) -> Vec<CrateState> {
        let moves = |&(_, &handle): &(u8, &RigidBodyHandle)| {
            self.physics.body_state(body_id(handle)).is_ok_and(|state| state.velocity.norm() > 1e-3)
        };
        let state = |(index, &handle): (u8, &RigidBodyHandle)| {
            let body = &self.physics.world().bodies[handle];
            (
                index,
                body.rotation().to_array(),
                [body.translation(), body.linvel(), body.angvel()].map(Into::into),
            )
        };
        (0..).zip(&self.crates).filter(moves).map(state).collect()
    }

    pub fn place_crate(&mut self, (index, rotation, [position, velocity, spin]): CrateState) {
        self.physics.edit(|world| {
            let body = &mut world.bodies[self.crates[usize::from(index)]];
            body.set_position(Pose::from_parts(position.into(), Rotation::from_array(rotation)), true);
            body.set_linvel(velocity.into(), true);
            body.set_angvel(spin.into(), true);
        });
    }
}

/// Its index, its rotation, and its position, velocity and spin.
pub type CrateState = (u8, [f32; 4], [[f32; 3]; 3]);
