//! Who steers in this tick, and what the jump button means to them. One move is active at a time.

use crate::moves::{AnyMove, MoveId, Roster, steer_directly};
use crate::stored::plain;
use crate::{Error, Intent, JumpState, Mode, MoveExit, MoveStatus, OnJump, Priority, Result, Situation};

/// How long input has no say after a jump off a wall or a ladder, in seconds. With none, full air
/// control would put the character straight back.
const PUSH_OFF_TIME: f32 = 0.25;

plain! {
    pub(crate) struct Active {
        pub id: MoveId,
        pub mode: Mode,
    }
}

plain! {
    /// What the choice between the moves remembers.
    pub(crate) struct Moves {
        pub active: Option<Active>,
        /// What the game has done since the last tick. The moves hear of it in the next.
        pub interruption: Option<MoveExit>,
        pub memory: [f32; 4],
        pub push_off_left: f32,
        /// The time until it can take hold of a ladder or a ledge again.
        pub grab_wait: f32,
        /// Whether the jump button has been down since a move used it.
        pub jump_is_taken: bool,
    }
}

impl Moves {
    /// The active move, unless a teleport has left it behind.
    pub fn current(&self) -> Option<Active> {
        self.active.filter(|_| self.interruption != Some(MoveExit::Teleported))
    }

    /// What a character in `state` is doing.
    pub fn mode_in(&self, state: JumpState) -> Mode {
        match self.current() {
            Some(active) => active.mode,
            None if state == JumpState::Grounded => Mode::Ground,
            None => Mode::Air,
        }
    }

    /// Notes a knockback, a launch or a teleport. Of several, the most drastic counts.
    pub fn interrupt(&mut self, exit: MoveExit) {
        self.interruption = self.interruption.max(Some(exit));
        (self.push_off_left, self.grab_wait) =
            if exit == MoveExit::Teleported { (0.0, 0.0) } else { (self.push_off_left, PUSH_OFF_TIME) };
    }

    pub fn push_off(&mut self) {
        (self.push_off_left, self.grab_wait) = (PUSH_OFF_TIME, PUSH_OFF_TIME);
    }
}

/// Hands one tick from move to move.
pub(super) struct Arbiter<'a, 'b> {
    /// `None` for a character that has no move and the default policy.
    pub roster: Option<&'a mut Roster<'a, 'b>>,
    pub moves: Moves,
    /// Whether the active move is still the one of the last tick, with no exit in between.
    pub is_unbroken: bool,
    /// How many of the roster have had their turn to start. Each has one in a tick.
    asked: usize,
}

impl<'a, 'b> Arbiter<'a, 'b> {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn new(mut roster: Option<&'a mut Roster<'a, 'b>>, last: &Moves, dt: f32) -> Self {
        let mut moves = Moves { interruption: None, grab_wait: (last.grab_wait - dt).max(0.0), ..*last };
        if let Some(Active { id, .. }) = last.active.filter(|active| active.id != MoveId::Policy) {
            // New settings can have turned it off.
            match roster.as_mut().and_then(|roster| roster.get(id)) {
                Some(active) => active.set_active(true),
                None => moves.active = None,
            }
        }
        Self { roster, is_unbroken: moves.active == last.active, moves, asked: 0 }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn get(&mut self, id: MoveId) -> Option<&mut dyn AnyMove> {
        self.roster.as_mut()?.get(id)
    }

    /// Calls `visit` with every move, the highest first.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn try_for_each(&mut self, visit: impl FnMut(&mut dyn AnyMove) -> Result<()>) -> Result<()> {
        match &mut self.roster {
            Some(roster) => roster.try_for_each(visit),
            None => Ok(()),
        }
    }

    /// Whether `exit`, which is the game's doing, ends the active move. A policy decides for itself.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn is_ended_by(&mut self, exit: MoveExit) -> bool {
        self.moves.active.is_some_and(|Active { id, .. }| {
            exit == MoveExit::Teleported || self.get(id).is_some_and(|active| !active.survives(exit))
        })
    }

    /// Ends the active move.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn exit(&mut self, now: &Situation<'_>, exit: MoveExit, intent: &mut Intent) {
        let Some(Active { id, .. }) = self.moves.active.take() else { return };
        self.is_unbroken = false;
        if let Some(active) = self.get(id) {
            let mut left = *intent;
            active.exit(now, exit, &mut left);
            intent.take_over(&if exit == MoveExit::Teleported { *intent } else { left });
        }
    }

    /// What the jump button means to `who`, or with no move.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn on_jump(&mut self, now: &Situation<'_>, who: Option<Active>) -> OnJump {
        who.and_then(|who| self.get(who.id)).map_or(OnJump::Continues, |found| found.on_jump(now))
    }

    /// The first move that starts, of those that outrank the active one. A jump that `is_due` comes before
    /// those that it would end.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn challenger(&mut self, now: &Situation<'_>, is_due: bool) -> Result<Option<Active>> {
        let to_beat = self.priority();
        while let Some((id, next)) = self
            .roster
            .as_mut()
            .and_then(|roster| roster.ranked(self.asked))
            .filter(|(_, next)| Some(next.priority()) > to_beat)
        {
            self.asked += 1;
            if !(is_due && next.on_jump(now) == OnJump::Ends) && next.start(now)? {
                return Ok(Some(Active { id, mode: next.mode() }));
            }
        }
        Ok(None)
    }

    /// Makes `new`, which has started, the active move.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn replace(&mut self, now: &Situation<'_>, new: Active, intent: &mut Intent) {
        self.exit(now, MoveExit::Replaced, intent);
        (self.moves.active, self.is_unbroken) = (Some(new), false);
    }

    /// Lets the active move steer, or the next that starts once it is finished, or else the policy.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn steer(&mut self, now: &Situation<'_>, has_jumped: bool, intent: &mut Intent) -> Result<()> {
        let is_pushing_off = self.moves.push_off_left > now.dt / 2.0 && !now.is_grounded();
        self.moves.push_off_left =
            if is_pushing_off { (self.moves.push_off_left - now.dt).max(0.0) } else { 0.0 };
        while let Some(Active { id, .. }) = self.moves.active
            && let Some(active) = self.get(id)
        {
            let mut wanted = *intent;
            if active.drive(now, &mut wanted)? == MoveStatus::Running {
                Error::check_vector("the active move's velocity", wanted.velocity)?;
                *intent = wanted;
                // It may have let the policy steer.
                if intent.is_custom && active.priority() < Priority::POLICY && active.mode() != Mode::Custom {
                    self.replace(now, POLICY, intent);
                }
                return Ok(());
            }
            intent.take_over(&wanted);
            self.exit(now, MoveExit::Finished, intent);
            self.moves.active = self.successor(now, id, has_jumped)?;
        }
        if !is_pushing_off {
            if self.roster.is_some() { now.steer(intent)? } else { steer_directly(now, intent) }
        }
        let active = intent.is_custom.then_some(POLICY);
        self.is_unbroken &= active == self.moves.active;
        self.moves.active = active;
        Ok(())
    }

    /// The first move that starts in place of `finished`, of those that have not been asked.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn successor(
        &mut self,
        now: &Situation<'_>,
        finished: MoveId,
        has_jumped: bool,
    ) -> Result<Option<Active>> {
        while let Some((id, next)) =
            self.roster.as_mut().and_then(|roster| roster.ranked(self.asked)).filter(|_| !has_jumped)
        {
            self.asked += 1;
            if id != finished && next.start(now)? {
                return Ok(Some(Active { id, mode: next.mode() }));
            }
        }
        Ok(None)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn priority(&mut self) -> Option<Priority> {
        let Active { id, .. } = self.moves.active?;
        Some(self.get(id).map_or(Priority::POLICY, |active| active.priority()))
    }
}

const POLICY: Active = Active { id: MoveId::Policy, mode: Mode::Custom };
