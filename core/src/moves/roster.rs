//! The moves that a character has in one tick, built-in and the game's alike, by priority.

use arrayvec::ArrayVec;

use super::built_in::{
    arrive, climb, crouch, dash, fly, hang, ladder, ledge_guard, mantle, move_to, noclip, prone, ride,
    root_motion, slide, slope_slide, sprint, swim, vehicle, wall, wall_run,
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

        const BUILT_IN: usize = [$(MoveId::$id),*].len();

        #[derive(Default)]
        struct BuiltIn {
            $($name: Option<Bound<$name::$type>>,)*
        }

        impl BuiltIn {
            /// Adds the moves that are on, also to `order`.
            fn fill(&mut self, $config: &Config, $input: &Input, $states: &States, order: &mut Order) {
                $(if let Some(on) = $on {
                    rank(order, MoveId::$id, self.$name.insert(Bound::new(on, $states.$name, ())));
                })*
            }

            fn get(&mut self, id: MoveId) -> Option<&mut dyn AnyMove> {
                match id {
                    $(MoveId::$id => Some(self.$name.as_mut()?),)*
                    MoveId::Policy | MoveId::Game(_) => None,
                }
            }

            fn save(&self, states: &mut States) {
                $(states.$name = self.$name.as_ref().map(|bound| bound.data.state).unwrap_or_default();)*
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
    Prone: prone::Prone = config.prone.map(prone::Prone);
    Ride: ride::Ride = ride::Ride::of(&states.ride);
    Climb: climb::Climb = config.climb.map(climb::Climb);
    SlopeSlide: slope_slide::SlopeSlide = config.slope_slide.map(slope_slide::SlopeSlide);
    Vehicle: vehicle::Vehicle = vehicle::Vehicle::of(config);
}

/// Moves with their priorities, the highest first.
type Order = ArrayVec<(MoveId, Priority), { MOST_MOVES + BUILT_IN }>;

fn rank(order: &mut Order, id: MoveId, new: &dyn AnyMove) {
    let priority = new.priority();
    let _ = order.try_insert(order.partition_point(|&(_, other)| other >= priority), (id, priority));
}

pub(crate) struct Roster<'a, 'b> {
    built_in: BuiltIn,
    game: &'a mut [&'b mut dyn AnyMove],
    order: Order,
}

impl<'a, 'b> Roster<'a, 'b> {
    /// A roster that has yet to be [filled](Self::fill). It is too large to be moved once it is.
    #[inline]
    pub fn new(game: &'a mut [&'b mut dyn AnyMove]) -> Self {
        Self { built_in: BuiltIn::default(), game, order: Order::new() }
    }

    pub fn fill(&mut self, config: &Config, input: &Input, states: &States) {
        for (each, index) in self.game.iter().zip(0..) {
            rank(&mut self.order, MoveId::Game(index), *each);
        }
        self.built_in.fill(config, input, states, &mut self.order);
    }

    pub fn is_empty(&self) -> bool {
        self.order.is_empty()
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

    pub fn save(&self, states: &mut States) {
        self.built_in.save(states);
    }
}
