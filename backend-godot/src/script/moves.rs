//! Moves that are written in GDScript.

use std::cell::RefCell;

use godot::prelude::*;
use surefoot_core::{
    Character, CharacterMove, Input, Intent, Modifiers, MoveData, MoveExit, MoveStatus, OnJump, PhysicsQuery,
    Plan, Priority, Result, Situation,
};

use super::records::{SurefootIntent, SurefootModifiers};
use super::tick::{Lent, SurefootTick};
use crate::Outcome;
use crate::convert::vector;

const MOST_MOVES: usize = 12;

#[derive(Clone, Copy, Debug, Default, GodotConvert, Var, Export)]
#[godot(via = i64)]
pub enum JumpButton {
    #[default]
    EndsIt,
    JumpsAndGoesOn,
    Waits,
    IsItsOwn,
    PushesOff,
}

/// A way to move other than walking, such as a glider. Extend it, and add it to a character's `moves`.
///
/// One move at a time is active, and steers. Its methods run again in a replay and in a look ahead, and characters can share one, so
/// keep all that changes in the tick's `state`, and tell the game through the tick's `emit`.
#[derive(GodotClass)]
#[class(init, base = Resource)]
pub struct SurefootMove {
    /// It can replace only a move of a lower one. Those of the built-in moves are the `PRIORITY_` constants of [SurefootCharacter3D].
    #[export]
    #[init(val = Priority::DEFAULT.0)]
    priority: i32,
    /// Whether it stays active through a knockback or a launch.
    #[export]
    survives_hits: bool,
    /// What the jump button does while it is active. To push off is to jump with no ground, and to end the move.
    #[export]
    jump_button: JumpButton,
    base: Base<Resource>,
}

#[godot_api]
impl SurefootMove {
    /// Runs in every tick, active or not. It is the place for timers and presses, and to change the speed or the height.
    #[func(virtual, gd_self)]
    fn update(_this: Gd<Self>, _tick: Gd<SurefootTick>, _modifiers: Gd<SurefootModifiers>) {}

    /// Returns whether it becomes active now. It then drives in this very tick.
    #[func(virtual, gd_self)]
    fn start(_this: Gd<Self>, _tick: Gd<SurefootTick>) -> bool {
        false
    }

    /// Steers for one tick, and returns whether it goes on. If not, the tick goes to the next move or to walking.
    #[func(virtual, gd_self)]
    fn drive(_this: Gd<Self>, _tick: Gd<SurefootTick>, _intent: Gd<SurefootIntent>) -> bool {
        false
    }

    /// Runs in every tick, after whatever steers. It is the place to add wind or recoil.
    #[func(virtual, gd_self)]
    fn adjust(_this: Gd<Self>, _tick: Gd<SurefootTick>, _intent: Gd<SurefootIntent>) {}

    /// Runs once for each start, with a `MOVE_EXIT_` constant of [SurefootCharacter3D]. The character goes on as the intent says.
    #[func(virtual, gd_self)]
    fn exit(_this: Gd<Self>, _tick: Gd<SurefootTick>, _intent: Gd<SurefootIntent>, _reason: i64) {}

    /// Returns the horizontal velocity with which the jump button pushes off, if it does.
    #[func(virtual, gd_self)]
    fn push_off(_this: Gd<Self>, _tick: Gd<SurefootTick>) -> Vector3 {
        Vector3::ZERO
    }
}

/// What a character's moves remember, as a dictionary for each, and what they have emitted.
#[derive(Clone, Default)]
pub struct MoveStates {
    pub states: VarArray,
    pub emitted: Vec<(Gd<SurefootMove>, Variant)>,
}

impl MoveStates {
    /// The plan of a tick, and the states that this leaves.
    pub fn plan(
        &self,
        moves: &[Gd<SurefootMove>],
        character: &Character,
        world: &dyn PhysicsQuery,
        (input, custom): (&Input, &VarDictionary),
        dt: f32,
    ) -> Outcome<(Plan, Self)> {
        if moves.len() > MOST_MOVES {
            return Err(format!("it has {} moves, but must have at most {MOST_MOVES}", moves.len()).into());
        }
        let old = |index| self.states.get(index)?.try_to::<VarDictionary>().ok();
        let states = (0..moves.len())
            .map(|index| old(index).unwrap_or_default().duplicate_deep().to_variant())
            .collect();
        let run = RefCell::new(Self { states, emitted: Vec::new() });
        let scripted = |index| Scripted { index, script: moves.get(index), custom, run: &run };
        let all: (_, _, _, _, _, _, _, _, _, _, _, _) =
            std::array::from_fn::<_, MOST_MOVES, _>(scripted).into();
        let plan = character.clone().with_moves(all).plan(world, input, Default::default(), dt)?.plan;
        Ok((plan, run.into_inner()))
    }
}

#[derive(Clone, Copy)]
struct Scripted<'a> {
    index: usize,
    script: Option<&'a Gd<SurefootMove>>,
    custom: &'a VarDictionary,
    run: &'a RefCell<MoveStates>,
}

impl Scripted<'_> {
    /// Has `call` call the script's `method`, if it has that.
    fn call<T>(
        &self,
        method: &str,
        now: &Situation<'_>,
        data: &MoveData<Self>,
        call: impl FnOnce(Gd<SurefootMove>, Gd<SurefootTick>) -> T,
    ) -> Option<T> {
        let script = self.script.filter(|script| script.has_method(method))?;
        let state = self.run.borrow().states.get(self.index)?.try_to().ok()?;
        let mut tick = Lent::new(now, self.custom, state, data.is_active);
        let answer = call(script.clone(), tick.0.clone());
        self.run
            .borrow_mut()
            .emitted
            .extend(tick.0.bind_mut().emitted.drain(..).map(|value| (script.clone(), value)));
        Some(answer)
    }

    /// The same for a method that changes the intent.
    fn steer<T>(
        &self,
        method: &str,
        (now, data, intent): (&Situation<'_>, &MoveData<Self>, &mut Intent),
        call: impl FnOnce(Gd<SurefootMove>, Gd<SurefootTick>, Gd<SurefootIntent>) -> T,
    ) -> Option<T> {
        self.call(method, now, data, |script, tick| {
            let theirs = SurefootIntent::of(*intent);
            let answer = call(script, tick, theirs.clone());
            *intent = theirs.bind().value;
            answer
        })
    }
}

impl CharacterMove for Scripted<'_> {
    type State = ();
    type Input = ();
    type Event = ();

    fn priority(&self) -> Priority {
        self.script.map_or(Priority::LOWEST, |script| Priority(script.bind().priority))
    }

    fn update(
        &self,
        now: &Situation<'_>,
        data: &mut MoveData<Self>,
        modifiers: &mut Modifiers,
    ) -> Result<()> {
        self.call("_update", now, data, |script, tick| {
            let theirs = SurefootModifiers::of(*modifiers);
            SurefootMove::update(script, tick, theirs.clone());
            *modifiers = theirs.bind().value;
        });
        Ok(())
    }

    fn start(&self, now: &Situation<'_>, data: &mut MoveData<Self>) -> Result<bool> {
        Ok(self.call("_start", now, data, SurefootMove::start) == Some(true))
    }

    fn drive(
        &self,
        now: &Situation<'_>,
        data: &mut MoveData<Self>,
        intent: &mut Intent,
    ) -> Result<MoveStatus> {
        let goes_on = self.steer("_drive", (now, data, intent), SurefootMove::drive);
        Ok(if goes_on == Some(true) { MoveStatus::Running } else { MoveStatus::Finished })
    }

    fn adjust(&self, now: &Situation<'_>, data: &mut MoveData<Self>, intent: &mut Intent) -> Result<()> {
        self.steer("_adjust", (now, data, intent), SurefootMove::adjust);
        Ok(())
    }

    fn on_jump(&self, now: &Situation<'_>, data: &MoveData<Self>) -> OnJump {
        match self.script.map(|script| script.bind().jump_button).unwrap_or_default() {
            JumpButton::EndsIt => OnJump::Ends,
            JumpButton::JumpsAndGoesOn => OnJump::Continues,
            JumpButton::Waits => OnJump::Waits,
            JumpButton::IsItsOwn => OnJump::Taken,
            JumpButton::PushesOff => OnJump::PushesOff(vector(
                self.call("_push_off", now, data, SurefootMove::push_off).unwrap_or_default(),
            )),
        }
    }

    fn survives(&self, _: MoveExit) -> bool {
        self.script.is_some_and(|script| script.bind().survives_hits)
    }

    fn exit(&self, now: &Situation<'_>, data: &mut MoveData<Self>, reason: MoveExit, intent: &mut Intent) {
        let reason = surefoot_boundary::Code::code(reason) as i64;
        self.steer("_exit", (now, data, intent), |script, tick, intent| {
            SurefootMove::exit(script, tick, intent, reason)
        });
    }
}
