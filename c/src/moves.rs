//! Moves that are written in C.

use std::cell::{Cell, RefCell};

use surefoot_boundary::{EventRecord, Now};
use surefoot_core::*;

use crate::cross::{Coded, Flag, Mirror, Origin, Vec3, c};
use crate::declare::{choices, records};
use crate::pointers::{In, Out, User, opaque};
use crate::status::{Outcome, Status, fail};

const MOST_MOVES: usize = 12;
const STATE_BYTES: usize = 256;

choices! {
    /// What the jump button does during a move.
    OnJumpKind {
        /// It jumps if it could without the move, and that ends the move.
        Ends
        /// It jumps if it could without the move, and the move goes on.
        Continues
        /// A press waits in the jump buffer.
        Waits
        /// The move has its own use for the button.
        Taken
        /// Any new press jumps, with the horizontal velocity `push`, and ends the move.
        PushesOff
    }
}

records! {
    /// What the function of a move is handed. It lasts until that returns.
    growing MoveCall {
        /// What the move remembers: `state_size` bytes, which start as zeros. If the tick fails, a change is undone.
        state: User = User::default(),
        /// What `surefoot_character_set_move_input` has last given the move, or zeros.
        input: In<()> = In::default(),
        /// Whether it is the active move.
        is_active: Flag = Flag::default(),
        /// The character's input, with a movement that is horizontal. It is null where `now` is.
        character_input: In<c::Input> = In::default(),
        /// The character. It is null in `moved` and `on_event`.
        now: In<c::Now> = In::default(),
        /// For `drive`, `adjust` and `exit` to change. It is null elsewhere.
        intent: Out<c::Intent> = Out::default(),
        /// For the functions that start with `surefoot_move_`.
        tick: In<Tick<'static, 'static>> = In::default(),
    }
    /// A way to move other than walking, such as a glider. One move at a time is active, and steers. Each function may be null.
    /// They run on the thread that plans, and again in a replay or a look ahead, so they must change nothing but their state.
    growing Move {
        /// The first argument of each function: the place for the move's settings.
        user: User = User::default(),
        /// It can replace only a move of a lower one.
        priority: i32 = Priority::DEFAULT.0,
        /// The bytes that it remembers, up to 256. They are copied as they are, and go into snapshots.
        state_size: u32 = 0,
        /// Whether it stays active through a knockback or a launch.
        survives_hits: Flag = Flag::default(),
    } + {
        /// Runs in every tick, active or not: the place for timers, presses, speed and height.
        fn update(call: In<MoveCall>, modifiers: Out<c::Modifiers>) -> ();
        /// Returns whether it becomes active now. It then drives in this very tick.
        fn start(call: In<MoveCall>) -> Flag;
        /// Steers for one tick, and returns whether it goes on. If not, the tick goes to the next move or to walking.
        fn drive(call: In<MoveCall>) -> Flag;
        /// Runs in every tick, after whatever steers: the place to add wind or recoil.
        fn adjust(call: In<MoveCall>) -> ();
        /// Runs in every tick, with the motion that obstacles have left.
        fn moved(call: In<MoveCall>, motion: Vec3) -> ();
        /// What the jump button does while it is active. Without it, a jump ends the move.
        fn on_jump(call: In<MoveCall>, push: Out<Vec3>) -> Coded<OnJumpKind>;
        /// Runs once for each start. The character goes on with the intent's velocity and momentum.
        fn exit(call: In<MoveCall>, reason: Coded<MoveExit>) -> ();
        /// Runs at the end of a tick, for each thing that has happened in it.
        fn on_event(call: In<MoveCall>, event: In<c::EventRecord>) -> ();
        /// Adds `offset` to each place in the world that `state` holds.
        fn shift_origin(state: User, offset: Vec3) -> ();
    }
    /// What a move of your own has told the game.
    growing Emitted {
        /// The move's place among the character's own.
        index: u32 = 0,
        /// What it gave to `surefoot_move_emit`.
        value: u64 = 0,
    }
}

#[repr(C, align(16))]
#[derive(Clone, Copy)]
pub(crate) struct MoveState([u8; STATE_BYTES]);

impl MoveState {
    fn of(bytes: &[u8]) -> Self {
        Self(std::array::from_fn(|index| bytes.get(index).copied().unwrap_or(0)))
    }
}

/// A character's own.
#[derive(Clone, Default)]
pub(crate) struct Moves {
    /// Each with its input.
    tables: Vec<(Move, MoveState)>,
    pub states: Vec<MoveState>,
}

impl Moves {
    pub fn add(&mut self, new: Move) -> Outcome {
        if self.tables.len() == MOST_MOVES || new.state_size as usize > STATE_BYTES {
            let (count, size) = (self.tables.len() + 1, new.state_size);
            let allowed = format!("at most {MOST_MOVES}, each with a `state_size` of at most {STATE_BYTES}");
            return fail(
                Status::InvalidValue,
                format!("this is move {count} and has {size} bytes, but a character must have {allowed}"),
            );
        }
        self.tables.push((new, MoveState::of(&[])));
        self.states.push(MoveState::of(&[]));
        Ok(())
    }

    fn check(&self, index: u32) -> Outcome<usize> {
        let count = self.tables.len();
        if (index as usize) < count {
            Ok(index as usize)
        } else {
            fail(Status::InvalidValue, format!("the move is {index}, but must be below {count}"))
        }
    }

    pub fn state(&self, index: u32) -> Outcome<&[u8]> {
        self.check(index).map(|index| &self.states[index].0[..self.tables[index].0.state_size as usize])
    }

    pub fn set_state(&mut self, index: u32, bytes: &[u8]) -> Outcome {
        let (length, size) = (bytes.len(), self.state(index)?.len());
        if length != size {
            return fail(
                Status::WrongSize,
                format!("the state of move {index} has {length} bytes, but must have {size}"),
            );
        }
        self.states[index as usize] = MoveState::of(bytes);
        Ok(())
    }

    pub fn set_input(&mut self, index: u32, bytes: &[u8]) -> Outcome {
        if bytes.len() > STATE_BYTES {
            return fail(
                Status::WrongSize,
                format!("the input has {} bytes, but must have at most {STATE_BYTES}", bytes.len()),
            );
        }
        self.check(index).map(|index| self.tables[index].1 = MoveState::of(bytes))
    }

    pub fn stored(&self) -> Vec<Vec<u8>> {
        (0..self.tables.len() as u32).filter_map(|index| self.state(index).ok()).map(Vec::from).collect()
    }

    pub fn with_stored(&self, states: &[Vec<u8>]) -> Outcome<Self> {
        let (mut moves, counts) = (self.clone(), [states.len(), self.tables.len()]);
        if counts[0] != counts[1] {
            return fail(
                Status::InvalidValue,
                format!("the snapshot has the states of {} moves, but must have {}", counts[0], counts[1]),
            );
        }
        (0..).zip(states).try_for_each(|(index, bytes)| moves.set_state(index, bytes)).map(|()| moves)
    }

    pub fn shift_origin(&mut self, offset: Vec3) {
        for ((table, _), state) in self.tables.iter().zip(&mut self.states) {
            table
                .shift_origin
                .inspect(|shift| shift(table.user, User(std::ptr::from_mut(state).cast()), offset));
        }
    }

    /// The plan of a tick, the states that this leaves, and what the moves emit.
    pub fn plan(
        &self,
        character: &Character,
        world: &dyn PhysicsQuery,
        input: &Input,
        dt: f32,
        origin: &Origin,
    ) -> Result<(Plan, Vec<MoveState>, Vec<Emitted>)> {
        if self.tables.is_empty() {
            return Ok((character.plan(world, input, dt)?, Vec::new(), Vec::new()));
        }
        let states = self.states.iter().copied().map(Cell::new).collect();
        let run = Run {
            tables: &self.tables,
            origin,
            states,
            emitted: RefCell::default(),
            failure: Cell::new(Ok(())),
        };
        let moves: (_, _, _, _, _, _, _, _, _, _, _, _) =
            std::array::from_fn::<_, MOST_MOVES, _>(|index| Remote { index, run: &run }).into();
        let plan = character.clone().with_moves(moves).plan(world, input, Default::default(), dt);
        let plan = run.failure.get().and(plan)?.plan;
        Ok((plan, run.states.into_iter().map(Cell::into_inner).collect(), run.emitted.into_inner()))
    }
}

/// The moves in one tick.
struct Run<'a> {
    tables: &'a [(Move, MoveState)],
    origin: &'a Origin,
    states: Vec<Cell<MoveState>>,
    emitted: RefCell<Vec<Emitted>>,
    /// The first bad value that a function has given back.
    failure: Cell<Result<()>>,
}

/// What a function of a move can ask of while it runs.
pub(crate) struct Tick<'a, 'b> {
    remote: Remote<'a>,
    now: Option<&'a Situation<'b>>,
    intent: Option<RefCell<&'a mut Intent>>,
}

opaque!(Tick<'_, '_>, "Tick", "The tick in which the function of a move runs.");

impl<'b> Tick<'_, 'b> {
    pub fn origin(&self) -> &Origin {
        self.remote.run.origin
    }

    pub fn now(&self) -> Result<&Situation<'b>> {
        self.now.ok_or(Error::Refused("`moved` and `on_event` cannot look at the world"))
    }

    pub fn emit(&self, value: u64) {
        self.remote.run.emitted.borrow_mut().push(Emitted {
            index: self.remote.index as u32,
            value,
            ..Emitted::default()
        });
    }

    /// Makes a change to the intent, as the function has it in `theirs`.
    pub fn change(
        &self,
        theirs: Out<c::Intent>,
        change: impl FnOnce(&mut Intent, &Situation<'_>) -> Result<()>,
    ) -> Outcome {
        let Some(mut intent) = self.intent.as_ref().map(RefCell::borrow_mut) else {
            return fail(Status::Refused, "only `drive`, `adjust` and `exit` have an intent");
        };
        let theirs = theirs.own("intent")?;
        theirs.fill(&mut intent, self.origin())?;
        change(&mut intent, self.now()?)?;
        *theirs = Mirror::of(**intent, self.origin());
        Ok(())
    }
}

#[derive(Clone, Copy)]
struct Remote<'a> {
    index: usize,
    run: &'a Run<'a>,
}

impl Remote<'_> {
    fn table(&self) -> Option<&Move> {
        self.run.tables.get(self.index).map(|(table, _)| table)
    }

    fn note<T>(&self, result: Result<T>) -> Option<T> {
        result.inspect_err(|&error| self.run.failure.set(self.run.failure.get().and(Err(error)))).ok()
    }

    /// Has `call` call the function that it `picks`, if the move has that.
    fn call<F, T>(
        &self,
        picks: impl FnOnce(&Move) -> Option<F>,
        (data, now, intent): (&MoveData<Self>, Option<&Situation<'_>>, Option<&mut Intent>),
        call: impl FnOnce(F, User, In<MoveCall>) -> T,
    ) -> Option<T> {
        let (Run { origin, states, tables, .. }, function) = (self.run, picks(self.table()?)?);
        let seen = now.map(|now| (Mirror::of(now.input, origin), Mirror::of(Now::from(now), origin)));
        let mut theirs: Option<c::Intent> = intent.as_deref().map(|&intent| Mirror::of(intent, origin));
        let tick = Tick { remote: *self, now, intent: intent.map(RefCell::new) };
        let arguments = MoveCall {
            state: User(states[self.index].as_ptr().cast()),
            input: In::to(&tables[self.index].1).cast(),
            is_active: Flag::of(data.is_active),
            character_input: seen.as_ref().map_or_else(In::default, |seen| In::to(&seen.0)),
            now: seen.as_ref().map_or_else(In::default, |seen| In::to(&seen.1)),
            intent: theirs.as_mut().map_or_else(Out::default, Out::to),
            tick: In::to(&tick).cast(),
            ..MoveCall::default()
        };
        let answer = call(function, tables[self.index].0.user, In::to(&arguments));
        if let Some((theirs, intent)) = theirs.zip(tick.intent) {
            self.note(theirs.fill(intent.into_inner(), origin));
        }
        Some(answer)
    }
}

impl CharacterMove for Remote<'_> {
    type State = ();
    type Input = ();
    type Event = ();

    fn priority(&self) -> Priority {
        self.table().map_or(Priority::LOWEST, |table| Priority(table.priority))
    }

    fn update(
        &self,
        now: &Situation<'_>,
        data: &mut MoveData<Self>,
        modifiers: &mut Modifiers,
    ) -> Result<()> {
        let filled = self.call(
            |table| table.update,
            (data, Some(now), None),
            |update, user, call| {
                let mut theirs = Mirror::of(*modifiers, self.run.origin);
                update(user, call, Out::to(&mut theirs));
                theirs.fill(modifiers, self.run.origin)
            },
        );
        filled.unwrap_or(Ok(()))
    }

    fn start(&self, now: &Situation<'_>, data: &mut MoveData<Self>) -> Result<bool> {
        Ok(self
            .call(|table| table.start, (data, Some(now), None), |start, user, call| start(user, call))
            .is_some_and(Flag::is_set))
    }

    fn drive(
        &self,
        now: &Situation<'_>,
        data: &mut MoveData<Self>,
        intent: &mut Intent,
    ) -> Result<MoveStatus> {
        let goes_on = self.call(
            |table| table.drive,
            (data, Some(now), Some(intent)),
            |drive, user, call| drive(user, call),
        );
        Ok(if goes_on.is_some_and(Flag::is_set) { MoveStatus::Running } else { MoveStatus::Finished })
    }

    fn adjust(&self, now: &Situation<'_>, data: &mut MoveData<Self>, intent: &mut Intent) -> Result<()> {
        self.call(
            |table| table.adjust,
            (data, Some(now), Some(intent)),
            |adjust, user, call| adjust(user, call),
        );
        Ok(())
    }

    fn moved(&self, data: &mut MoveData<Self>, motion: Vector) {
        self.call(
            |table| table.moved,
            (data, None, None),
            |moved, user, call| moved(user, call, Vec3(motion.into())),
        );
    }

    fn on_jump(&self, now: &Situation<'_>, data: &MoveData<Self>) -> OnJump {
        let mut push = Vec3::default();
        let kind = self.call(
            |table| table.on_jump,
            (data, Some(now), None),
            |ask, user, call| ask(user, call, Out::to(&mut push)),
        );
        match kind.and_then(|kind| self.note(kind.get())) {
            None | Some(OnJumpKind::Ends) => OnJump::Ends,
            Some(OnJumpKind::Continues) => OnJump::Continues,
            Some(OnJumpKind::Waits) => OnJump::Waits,
            Some(OnJumpKind::Taken) => OnJump::Taken,
            Some(OnJumpKind::PushesOff) => OnJump::PushesOff(push.0.into()),
        }
    }

    fn survives(&self, _: MoveExit) -> bool {
        self.table().is_some_and(|table| table.survives_hits.is_set())
    }

    fn exit(&self, now: &Situation<'_>, data: &mut MoveData<Self>, reason: MoveExit, intent: &mut Intent) {
        self.call(
            |table| table.exit,
            (data, Some(now), Some(intent)),
            |exit, user, call| exit(user, call, reason.into()),
        );
    }

    fn end_tick(&self, data: &mut MoveData<Self>, events: &Events) {
        self.call(
            |table| table.on_event,
            (data, None, None),
            |tell, user, call| {
                EventRecord::all(events)
                    .for_each(|event| tell(user, call, In::to(&Mirror::of(event, self.run.origin))));
            },
        );
    }
}
