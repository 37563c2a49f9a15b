//! Snapshots, replay and looking ahead.

use godot::prelude::*;
use surefoot_core::{Character, Error, Events, Input, Solo};

use super::SurefootCharacter3D;
use crate::Outcome;
use crate::convert::vector3;
use crate::script::{MoveStates, SurefootInput, SurefootMove};

const MOST_SECONDS: f32 = 1000.0;

/// A character's moves, while it plays alone.
struct Alone {
    moves: Vec<Gd<SurefootMove>>,
    states: MoveStates,
    /// The core is told only that a tick has failed.
    failure: Outcome,
}

impl Alone {
    fn tick(
        &mut self,
        twin: &mut Character,
        solo: &mut Solo<'_>,
        input: (&Input, &VarDictionary),
        dt: f32,
    ) -> Result<Events, Error> {
        if self.moves.is_empty() {
            return twin.update(solo, input.0, dt);
        }
        match self.states.plan(&self.moves, twin, solo, input, dt) {
            Ok((plan, MoveStates { states, .. })) => {
                twin.commit(solo, plan).inspect(|_| self.states.states = states)
            }
            Err(failure) => {
                self.failure = Err(failure);
                Err(Error::Backend("a move"))
            }
        }
    }
}

#[godot_api(secondary)]
impl SurefootCharacter3D {
    /// All that the character's next tick depends on, but for its settings. Take it in `_physics_process`. It names bodies by their
    /// paths from the character, so it holds in a later run and on a peer that has the same tree.
    #[func(gd_self)]
    fn get_snapshot(this: Gd<Self>) -> PackedByteArray {
        Self::with(&this, |actor| actor.save()).unwrap_or_default()
    }

    /// Makes it what a snapshot was taken of.
    #[func(gd_self)]
    fn restore(this: Gd<Self>, snapshot: PackedByteArray) -> bool {
        let restored = Self::with(&this, |actor| {
            actor.command(|character, physics| {
                let (snapshot, states) = actor.open(&snapshot)?;
                character.restore(physics, &snapshot)?;
                actor.moves.replace(states);
                Ok(())
            })
        });
        restored.is_some()
    }

    /// A snapshot in fewer bytes, to send to a peer that has the same release. They leave out the contacts and the ground, which
    /// the next tick senses anew.
    #[func(gd_self)]
    fn snapshot_compact(this: Gd<Self>, snapshot: PackedByteArray) -> PackedByteArray {
        Self::with(&this, |_| crate::snapshot::compact(&snapshot)).unwrap_or_default()
    }

    /// Makes a snapshot of those fewer bytes again.
    #[func(gd_self)]
    fn snapshot_expand(this: Gd<Self>, compact: PackedByteArray) -> PackedByteArray {
        Self::with(&this, |_| crate::snapshot::expand(&compact)).unwrap_or_default()
    }

    /// Whether two snapshots of this character are alike, to within `tolerance` in metres and m/s. If so, a prediction was right.
    #[func(gd_self)]
    fn snapshots_match(
        this: Gd<Self>,
        first: PackedByteArray,
        second: PackedByteArray,
        tolerance: f32,
    ) -> bool {
        let are_alike = Self::with(&this, |actor| {
            let (first, second) = (actor.open(&first)?, actor.open(&second)?);
            Ok(first.0.matches(&second.0, tolerance) && first.1.states == second.1.states)
        });
        are_alike == Some(true)
    }

    /// A copy of the input that its latest tick has played, with that of its navigation agent and its root motion. Keep it for `replay`.
    #[func]
    fn get_last_input(&self) -> Gd<SurefootInput> {
        let last = self.actor.as_ref().map(|actor| actor.last_input.borrow().clone()).unwrap_or_default();
        SurefootInput::of(last.0, &last.1)
    }

    /// Makes it what a snapshot was taken of, and plays one tick for each of the `inputs`, against the world as it stands. It moves
    /// no other body, and emits no signal.
    #[func(gd_self)]
    fn replay(this: Gd<Self>, snapshot: PackedByteArray, inputs: AnyArray) -> bool {
        let replayed = Self::with(&this, |actor| {
            let inputs: Vec<_> = inputs
                .iter_shared()
                .map(|input| {
                    input
                        .try_to::<Gd<SurefootInput>>()
                        .map_err(|_| format!("an input is {input}, but must be a SurefootInput"))
                })
                .collect::<Result<_, _>>()?;
            let inputs: Vec<_> =
                inputs.iter().map(|input| (input.bind().value, input.bind().custom.clone())).collect();
            actor.command(|character, physics| {
                let ((snapshot, states), dt) = (actor.open(&snapshot)?, actor.clock.dt());
                let mut alone = Alone { moves: this.bind().own_moves(), states, failure: Ok(()) };
                let played = character.replay(physics, &snapshot, inputs.len(), dt, |twin, solo, tick| {
                    alone.tick(twin, solo, (&inputs[tick].0, &inputs[tick].1), dt).map(drop)
                });
                alone.failure?;
                played?;
                actor.moves.replace(alone.states);
                Ok(())
            })
        });
        replayed.is_some()
    }

    /// Where its feet will be after each tick of the next `seconds`, if `held` is its input in all of them. It changes nothing.
    #[func(gd_self)]
    fn look_ahead(this: Gd<Self>, held: Gd<SurefootInput>, seconds: f32) -> PackedVector3Array {
        let way = Self::with(&this, |actor| {
            if !(0.0..=MOST_SECONDS).contains(&seconds) {
                return Err(format!("seconds is {seconds}, but must be from 0 to {MOST_SECONDS}").into());
            }
            let ticks = (seconds / actor.clock.dt()).round() as usize;
            let (mut input, custom, view) = (held.bind().value, held.bind().custom.clone(), actor.view());
            input.up = input.up.or(actor.last_input.borrow().0.up);
            let mut ahead = actor.catch_up()?.look_ahead(&view, actor.clock.dt())?;
            let mut alone = Alone {
                moves: this.bind().own_moves(),
                states: actor.moves.borrow().clone(),
                failure: Ok(()),
            };
            let sample = |_| {
                ahead
                    .tick_with(|twin, solo, dt| alone.tick(twin, solo, (&input, &custom), dt))
                    .map(|sample| vector3(sample.feet))
            };
            let way = (0..ticks).map(sample).collect::<Result<_, _>>();
            alone.failure.and(way.map_err(Into::into))
        });
        way.unwrap_or_default()
    }
}
