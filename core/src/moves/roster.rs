//! The moves that a character has in one tick, built-in and the game's alike, by priority.

use arrayvec::ArrayVec;

use super::built_in::{
    arrive, crouch, dash, fly, hang, ladder, ledge_guard, mantle, move_to, noclip, root_motion, slide,
    sprint, swim, wall, wall_run,
};
use super::set::{AnyMove, Bound, MOST_MOVES};
use crate::stored::plain;
use crate::{Config, Input, Priority};

/// Declares the built-in moves: each one's name, its type, and when it is on.
macro_rules! built_in {
    (|$config:ident, $input:ident, $states:ident| $($id:ident: $name:ident::$type:ident = $on:expr;)*) => {
        /// Names a move.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
        pub(crate) enum MoveId {
            /// A policy that sets `is_custom`.
            #[default]
            Policy,
            /// The game's move with this place in its set.
            Game(u8),
            $($id,)*
        }

        plain! {
            /// What each built-in move remembers. One that is off forgets.
            pub(crate) struct States {
                $(pub $name: $name::State,)*
            }
        }

        const BUILT_IN: &[MoveId] = &[$(MoveId::$id),*];

        struct BuiltIn {
            $($name: Option<Bound<$name::$type>>,)*
        }

        impl BuiltIn {
            fn new($config: &Config, $input: &Input, $states: &States) -> Self {
                Self { $($name: $on.map(|on| Bound::new(on, $states.$name, ())),)* }
            }

            fn get(&mut self, id: MoveId) -> Option<&mut dyn AnyMove> {
                match id {
                    $(MoveId::$id => Some(self.$name.as_mut()?),)*
                    MoveId::Policy | MoveId::Game(_) => None,
                }
            }

            fn is_empty(&self) -> bool {
                true $(&& self.$name.is_none())*
            }

            fn states(&self) -> States {
                States { $($name: self.$name.as_ref().map(|bound| bound.data.state).unwrap_or_default(),)* }
            }
        }
    };
}

// The order breaks ties, and is part of the snapshot's format: a new move goes last.
built_in! { |config, input, states|
    Dash: dash::Dash = config.dash.map(dash::Dash);
    Mantle: mantle::Mantle = mantle::Mantle::of(config);
    Ladder: ladder::Ladder = config.ladder.map(ladder::Ladder);
    Swim: swim::Swim = config.swim.map(swim::Swim);
    Wall: wall::Wall = config.wall.map(wall::Wall);
    Crouch: crouch::Crouch = config.crouch.map(crouch::Crouch);
    Sprint: sprint::Sprint = config.sprint.map(sprint::Sprint);
    RootMotion: root_motion::Animation = root_motion::Animation::of(input, &states.root_motion);
    MoveTo: move_to::TimedMove = move_to::TimedMove::of(&states.move_to);
    Noclip: noclip::Noclip = noclip::Noclip::of(config, &states.noclip);
    Fly: fly::Fly = config.fly.map(fly::Fly);
    Slide: slide::Slide = config.slide.map(slide::Slide);
    Hang: hang::Hang = config.hang.map(hang::Hang);
    WallRun: wall_run::WallRun = config.wall_run.map(wall_run::WallRun);
    LedgeGuard: ledge_guard::LedgeGuard = config.ledge_guard.map(ledge_guard::LedgeGuard);
    Arrive: arrive::Arrive = arrive::Arrive::of(input, &states.arrive);
}

/// Moves with their priorities, the highest first.
pub(crate) type Order = ArrayVec<(MoveId, Priority), { MOST_MOVES + BUILT_IN.len() }>;

pub(crate) struct Roster<'a, 'b> {
    built_in: BuiltIn,
    game: &'a mut [&'b mut dyn AnyMove],
    order: Order,
}

impl<'a, 'b> Roster<'a, 'b> {
    pub fn new(config: &Config, input: &Input, states: &States, game: &'a mut [&'b mut dyn AnyMove]) -> Self {
        let ids = (0..game.len() as u8).map(MoveId::Game).chain(BUILT_IN.iter().copied());
        let mut roster = Self { built_in: BuiltIn::new(config, input, states), game, order: Order::new() };
        if roster.game.is_empty() && roster.built_in.is_empty() {
            return roster;
        }
        for id in ids {
            if let Some(priority) = roster.get(id).map(|found| found.priority()) {
                let place = roster.order.partition_point(|&(_, other)| other >= priority);
                let _ = roster.order.try_insert(place, (id, priority));
            }
        }
        roster
    }

    /// The move, unless it is off or the policy.
    pub fn get(&mut self, id: MoveId) -> Option<&mut dyn AnyMove> {
        match id {
            MoveId::Game(index) => Some(&mut **self.game.get_mut(usize::from(index))?),
            _ => self.built_in.get(id),
        }
    }

    /// The move that is `rank` places below the highest.
    pub fn ranked(&mut self, rank: usize) -> Option<(MoveId, &mut dyn AnyMove)> {
        let &(id, _) = self.order.get(rank)?;
        Some((id, self.get(id)?))
    }

    /// Calls `visit` with every move, the highest first.
    pub fn try_for_each<E>(
        &mut self,
        mut visit: impl FnMut(&mut dyn AnyMove) -> Result<(), E>,
    ) -> Result<(), E> {
        (0..self.order.len()).try_for_each(|rank| self.ranked(rank).map_or(Ok(()), |(_, each)| visit(each)))
    }

    pub fn for_each(&mut self, mut visit: impl FnMut(&mut dyn AnyMove)) {
        let Ok(()) = self.try_for_each(|each| {
            visit(each);
            Ok::<_, core::convert::Infallible>(())
        });
    }

    pub fn states(&self) -> States {
        self.built_in.states()
    }
}
