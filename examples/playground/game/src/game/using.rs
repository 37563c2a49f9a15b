//! The one key that mounts, dismounts, picks up and throws.

use surefoot::conformance::{Command, PropKind};
use surefoot::{Error, Hold, Result, Seat, Vector};

use super::Game;
use crate::level::Script;

/// How far from the player's middle it finds a thing, in metres.
const REACH: f32 = 2.5;

impl Game {
    /// Throws what the player holds, or gets off, or else uses the nearest horse, truck or crate.
    pub fn use_nearest(&mut self) -> Result<()> {
        let pose = self.hero.pose(1.0);
        if self.hero.held().is_some() {
            return self.try_command(Command::Throw((pose.facing * 8.0 + pose.up * 3.0).into()));
        }
        if self.hero.riding().is_some() {
            return self.try_command(Command::Dismount);
        }
        let distance = |point: Vector| (point - pose.center).norm();
        let is_horse = |other: &&surefoot::Character| {
            other.config().long_body.is_some() && distance(other.feet()) < REACH
        };
        if let Some(horse) = self.others.iter().find(is_horse) {
            return self.try_command(Command::Mount(horse.body().0, Seat::new([0.0, 1.0, 0.0])));
        }
        // A crate is held to the right, or the player would hide it from the camera.
        let radius = self.hero.config().capsule.radius();
        let hold = Hold::new([radius + 0.2, 0.6 * pose.height, -radius - 0.6]);
        let things = self.level.pieces.iter().zip(&self.placed).filter_map(|(piece, placed)| {
            let (body, distance) = (placed.body.0, distance(placed.poses[1].translation.vector));
            match (piece.script, piece.prop.kind, piece.prop.hinge) {
                (Script::Circle { ahead: 0.0, .. }, ..) => {
                    Some((distance / 2.0, Command::Mount(body, Seat::new([0.0, 0.12, 0.0]))))
                }
                (_, PropKind::Dynamic, None) => Some((distance, Command::Hold(body, hold))),
                _ => None,
            }
        });
        let nearest = things.filter(|(distance, _)| *distance < REACH).min_by(|a, b| a.0.total_cmp(&b.0));
        nearest.map_or(Ok(()), |(_, command)| self.try_command(command))
    }

    /// A player who has no room, or is out of reach or on top of a crate, just tries again.
    fn try_command(&mut self, command: Command) -> Result<()> {
        match self.command(command) {
            Err(Error::NoRoom | Error::Refused(_) | Error::InvalidValue { .. }) => Ok(()),
            result => result,
        }
    }
}
