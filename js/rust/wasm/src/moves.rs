//! Moves that are written in JavaScript. Their state, input and events stay there: `src/moves.ts` is the other end.

use std::cell::Cell;

use surefoot_boundary::{GroundReading, Now};
use surefoot_core::*;
use surefoot_host::{Flat, Host, Method, Numbers, Slots, answer};

use crate::world::World;

/// The methods of a move, in the order of the bits that say which of them it has.
#[derive(Clone, Copy)]
enum Hook {
    Update,
    Start,
    Drive,
    Adjust,
    Moved,
    OnJump,
    Survives,
    Exit,
    EndTick,
}

#[derive(Clone, Copy)]
struct Remote<'a> {
    index: u8,
    hooks: u32,
    priority: i32,
    /// The first error of a method that cannot return one.
    failure: &'a Cell<Result<()>>,
}

/// What a method may ask of while it runs.
struct Frame<'a, 'b> {
    now: &'a Situation<'b>,
    intent: Option<&'a mut Intent>,
}

impl Remote<'_> {
    /// Calls `hook` with what `arguments` writes, and returns its answer if the move has it.
    fn call(
        &self,
        hook: Hook,
        is_active: bool,
        mut frame: Option<Frame<'_, '_>>,
        arguments: &dyn Fn(&mut Slots) -> &mut Slots,
    ) -> Result<Option<Slots>> {
        if self.hooks & 1 << hook as u32 == 0 {
            return Ok(None);
        }
        let slots = &mut Slots::default();
        slots.put(self.index).put(hook as u8).put(is_active).put(frame.is_some());
        if let Some(frame) = &mut frame {
            slots.put(frame.now.input).put(Now::from(frame.now)).put(frame.intent.as_deref().copied());
            slots.put_number(std::ptr::from_mut(frame).expose_provenance() as f64);
        }
        arguments(slots);
        let mut answer = Host::ask(Method::Move).inspect_err(|&error| self.failure.set(Err(error)))?;
        if let (Some(answer), Some(Frame { intent: Some(intent), .. })) = (&mut answer, frame) {
            intent.fill(answer);
        }
        Ok(answer)
    }
}

impl CharacterMove for Remote<'_> {
    type State = ();
    type Input = ();
    type Event = ();

    fn priority(&self) -> Priority {
        Priority(self.priority)
    }

    fn update(
        &self,
        now: &Situation<'_>,
        data: &mut MoveData<Self>,
        modifiers: &mut Modifiers,
    ) -> Result<()> {
        let frame = Some(Frame { now, intent: None });
        if let Some(mut answer) =
            self.call(Hook::Update, data.is_active, frame, &|slots| slots.put(*modifiers))?
        {
            modifiers.fill(&mut answer);
        }
        Ok(())
    }

    fn start(&self, now: &Situation<'_>, data: &mut MoveData<Self>) -> Result<bool> {
        let answer =
            self.call(Hook::Start, data.is_active, Some(Frame { now, intent: None }), &|slots| slots)?;
        Ok(answer.is_some_and(|mut answer| answer.get()))
    }

    fn drive(
        &self,
        now: &Situation<'_>,
        data: &mut MoveData<Self>,
        intent: &mut Intent,
    ) -> Result<MoveStatus> {
        let answer =
            self.call(Hook::Drive, data.is_active, Some(Frame { now, intent: Some(intent) }), &|slots| {
                slots
            })?;
        Ok(if answer.is_some_and(|mut answer| answer.get()) {
            MoveStatus::Running
        } else {
            MoveStatus::Finished
        })
    }

    fn adjust(&self, now: &Situation<'_>, data: &mut MoveData<Self>, intent: &mut Intent) -> Result<()> {
        self.call(Hook::Adjust, data.is_active, Some(Frame { now, intent: Some(intent) }), &|slots| slots)
            .map(drop)
    }

    fn moved(&self, data: &mut MoveData<Self>, motion: Vector) {
        let _ = self.call(Hook::Moved, data.is_active, None, &|slots| slots.put(motion));
    }

    fn on_jump(&self, now: &Situation<'_>, data: &MoveData<Self>) -> OnJump {
        let answer =
            self.call(Hook::OnJump, data.is_active, Some(Frame { now, intent: None }), &|slots| slots);
        let Ok(Some(mut answer)) = answer else { return OnJump::Ends };
        match answer.get::<u8>() {
            0 => OnJump::Ends,
            1 => OnJump::Continues,
            2 => OnJump::Waits,
            3 => OnJump::Taken,
            _ => OnJump::PushesOff(answer.get()),
        }
    }

    fn survives(&self, exit: MoveExit) -> bool {
        self.call(Hook::Survives, true, None, &|slots| slots.put(exit))
            .is_ok_and(|answer| answer.is_some_and(|mut answer| answer.get()))
    }

    fn exit(&self, now: &Situation<'_>, data: &mut MoveData<Self>, exit: MoveExit, intent: &mut Intent) {
        let _ = self.call(Hook::Exit, data.is_active, Some(Frame { now, intent: Some(intent) }), &|slots| {
            slots.put(exit)
        });
    }

    fn end_tick(&self, data: &mut MoveData<Self>, events: &Events) {
        let _ = self.call(Hook::EndTick, data.is_active, None, &|slots| slots.put_events(events));
    }
}

/// `update` with moves: after the input and the tick's length come the hooks and the priority of each of 12.
#[unsafe(no_mangle)]
extern "C" fn update_with_moves(character: &mut Character, mut world: World) -> u32 {
    let (slots, failure) = (&mut Slots::default(), &Cell::new(Ok(())));
    let (input, dt) = (slots.get(), slots.get());
    let moves: [_; 12] = std::array::from_fn(|index| Remote {
        index: index as u8,
        hooks: slots.number() as u32,
        priority: slots.number() as i32,
        failure,
    });
    let moves: (_, _, _, _, _, _, _, _, _, _, _, _) = moves.into();
    let plan = character.clone().with_moves(moves).plan(&world, &input, Default::default(), dt);
    let events = failure.get().and(plan).and_then(|plan| character.commit(&mut world, plan.plan));
    answer(events, |slots, events| slots.put_events(&events))
}

/// Answers the question with the number `question` for the method of a move that is running.
#[unsafe(no_mangle)]
extern "C" fn ask(Frame { now, .. }: &Frame<'_, '_>, question: u32) -> u32 {
    let slots = &mut Slots::default();
    match question {
        0 => answer(now.cast_ray(slots.get::<Sweep>().path), Slots::put),
        1 => answer(now.cast_shape(slots.get()), Slots::put),
        2 => answer(now.cast_marked(slots.get::<Sweep>().path, slots.get()), Slots::put),
        3 => answer(now.find_contacts(slots.get()), |slots, near| slots.put_list(&near.collect::<Vec<_>>())),
        4 => answer(now.ground_at(slots.get(), slots.get()).map(GroundReading::of), Slots::put),
        5 => answer(now.find_ledge(slots.get(), slots.get()..=slots.get()), |slots, ledge| {
            slots.put(ledge.map(|ledge| ledge.feet)).put(ledge.map(|ledge| ledge.surface))
        }),
        6 => answer(now.has_headroom(slots.get()), Slots::put),
        7 => answer(now.fits(slots.get()), Slots::put),
        8 => answer(now.body_state(slots.get()), Slots::put),
        9 => answer(Ok(now.in_plane(slots.get())), Slots::put),
        _ => answer(Ok(slots.get::<Surface>().carry(slots.get(), now.dt)), Slots::put),
    }
}

/// Takes the intent as the method has it now, makes the change with the number `change`, and answers with the intent.
#[unsafe(no_mangle)]
extern "C" fn change_intent(Frame { now, intent }: &mut Frame<'_, '_>, change: u32) -> u32 {
    let (slots, Some(intent)) = (&mut Slots::default(), intent) else { return 0 };
    intent.fill(slots);
    let mut result = Ok(());
    match change {
        0 => intent.set_world_velocity(slots.get::<Vector>()),
        1 => intent.hold_on(slots.get::<Vector>()),
        2 => intent.accelerate(slots.get(), slots.get(), now.dt),
        3 => intent.coast(now),
        _ => result = now.steer(intent),
    }
    answer(result, |slots, ()| slots.put(**intent))
}
