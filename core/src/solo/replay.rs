//! Plays one character again from a snapshot.

use super::{Solo, Stage};
use crate::character::TICKS;
use crate::error::check;
use crate::{
    Character, CharacterWith, MoveSet, PhysicsControl, PhysicsQuery, Result, Snapshot, SnapshotWith, Vector,
};

impl Character {
    /// Makes this character what `from` was taken of, `ticks` ticks of `dt` ago, and plays those ticks again against the world as it
    /// stands. It touches no other body, and does not step the world. Call it between a step and the next update.
    ///
    /// `tick` is called for each tick with its number, from 0. It has to [`update`](Self::update) the character that it is given
    /// on the [`Solo`], by `dt`. The body is stepped after each call. A rider starts from where its platform was.
    ///
    /// # Errors
    /// As [`restore`](Self::restore), or what `tick` gives. Nothing is changed then.
    pub fn replay<B: PhysicsQuery + PhysicsControl + ?Sized>(
        &mut self,
        physics: &mut B,
        from: &Snapshot,
        ticks: usize,
        dt: f32,
        tick: impl FnMut(&mut Self, &mut Solo<'_>, usize) -> Result<()>,
    ) -> Result<()> {
        let (twin, end) = self.play_alone(&&*physics, from, ticks, dt, tick)?;
        self.restore(physics, &end).map(|()| self.draw_as(&twin))
    }

    /// What a [`replay`](Self::replay) would make of it, and the snapshot of that.
    #[doc(hidden)]
    pub fn play_alone(
        &self,
        world: &dyn PhysicsQuery,
        from: &Snapshot,
        ticks: usize,
        dt: f32,
        mut tick: impl FnMut(&mut Self, &mut Solo<'_>, usize) -> Result<()>,
    ) -> Result<(Self, Snapshot)> {
        let mut twin = self.alone();
        let mut solo = twin.rewind(world, from, ticks, dt)?;
        for number in 0..ticks {
            tick(&mut twin, &mut solo, number)?;
            solo.stage.step(world)?;
            solo.stage.held = twin.held().or(solo.stage.held);
        }
        twin.sync(&solo)?;
        let way_home = solo.stage.platforms.way_home(twin.raw_state());
        if way_home != Vector::zeros() {
            twin.shift_origin(&mut solo, way_home)?;
        }
        twin.snapshot(&solo).map(|end| (twin, end))
    }

    /// Restores `from` on a [`Solo`] that is `ticks` behind the world.
    fn rewind<'w>(
        &mut self,
        world: &'w dyn PhysicsQuery,
        from: &Snapshot,
        ticks: usize,
        dt: f32,
    ) -> Result<Solo<'w>> {
        check("dt", dt, TICKS, "from 1e-6 to 60 s")?;
        from.validate()?;
        let mut stage = Stage::new(world, self, -(ticks as f32) * dt, dt)?;
        stage.find_platforms(world, from.position)?;
        stage.held = stage.held.or(from.state.held.and_then(|held| held.body));
        stage.platforms.take_rider(&from.state);
        let mut solo = Solo { world, stage };
        self.restore(&mut solo, from).map(|()| solo)
    }
}

impl<M: MoveSet + Clone> CharacterWith<M> {
    /// [`Character::replay`], with the state of the moves.
    ///
    /// # Errors
    /// As that; nothing is changed.
    pub fn replay<B: PhysicsQuery + PhysicsControl + ?Sized>(
        &mut self,
        physics: &mut B,
        from: &SnapshotWith<M::State>,
        ticks: usize,
        dt: f32,
        tick: impl FnMut(&mut Self, &mut Solo<'_>, usize) -> Result<()>,
    ) -> Result<()> {
        let (twin, end) = self.play_alone(&&*physics, from, ticks, dt, tick)?;
        self.restore(physics, &end).map(|()| self.draw_as(&twin))
    }

    /// What a [`replay`](Self::replay) would make of its character, and the snapshot of that.
    #[doc(hidden)]
    pub fn play_alone(
        &self,
        world: &dyn PhysicsQuery,
        from: &SnapshotWith<M::State>,
        ticks: usize,
        dt: f32,
        mut tick: impl FnMut(&mut Self, &mut Solo<'_>, usize) -> Result<()>,
    ) -> Result<(Character, SnapshotWith<M::State>)> {
        let mut whole = Self::from_parts((**self).clone(), self.moves().clone(), from.moves);
        let (twin, end) =
            Character::play_alone(self, world, &from.character, ticks, dt, |twin, solo, number| {
                core::mem::swap(&mut *whole, twin);
                let result = tick(&mut whole, solo, number);
                core::mem::swap(&mut *whole, twin);
                result
            })?;
        Ok((twin, SnapshotWith { character: end, moves: *whole.state() }))
    }
}
