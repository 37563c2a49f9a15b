//! What happened to a character in a tick.

use crate::Mode;

/// One thing that happened to a character.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// It crouched.
    Crouched,
    /// It stood up from a crouch.
    StoodUp,
    /// It began to sprint.
    SprintBegan,
    /// It stopped sprinting.
    SprintEnded,
    /// A move ended: any [`Mode`] but walking and falling.
    ModeEnded(Mode),
    /// One of those began.
    ModeBegan(Mode),
    /// It took off for a jump of any kind.
    Jumped,
    /// That jump was off nothing.
    AirJumped,
    /// That jump was off a wall or a ladder.
    WallJumped,
    /// It let itself through a one-way platform.
    DroppedDown,
    /// It lost the ground, by a jump or otherwise.
    LeftGround,
    /// A ceiling stopped its rise.
    HitHead,
    /// Its feet arrived on the ground.
    Landed {
        /// How fast it was falling relative to that ground, in m/s. If steep faces have broken the fall, it is the
        /// speed that it would have had without them, so that fall damage cannot be dodged.
        impact_speed: f32,
    },
    /// Something is pressing into it, and it has nowhere to go.
    Crushed,
    /// Its ledge guard began to hold it back.
    StoppedAtLedge,
    /// It stands at its input's destination.
    Arrived,
    /// It lost the prop that it [held](crate::Character::hold): that was removed, got out of reach, or came under its feet.
    Dropped,
}

/// Everything that happened to a character in one tick. Read the fields, or iterate.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Events {
    /// True for [`Event::Crouched`], false for [`Event::StoodUp`].
    pub crouching: Option<bool>,
    /// True for [`Event::SprintBegan`], false for [`Event::SprintEnded`].
    pub sprinting: Option<bool>,
    /// See [`Event::ModeEnded`].
    pub mode_ended: Option<Mode>,
    /// See [`Event::ModeBegan`].
    pub mode_began: Option<Mode>,
    /// See [`Event::Jumped`].
    pub jumped: bool,
    /// See [`Event::AirJumped`].
    pub air_jumped: bool,
    /// See [`Event::WallJumped`].
    pub wall_jumped: bool,
    /// See [`Event::DroppedDown`].
    pub dropped_down: bool,
    /// See [`Event::LeftGround`].
    pub left_ground: bool,
    /// See [`Event::HitHead`].
    pub hit_head: bool,
    /// The impact speed of [`Event::Landed`].
    pub landed: Option<f32>,
    /// See [`Event::Crushed`].
    pub crushed: bool,
    /// See [`Event::StoppedAtLedge`].
    pub stopped_at_ledge: bool,
    /// See [`Event::Arrived`].
    pub arrived: bool,
    /// See [`Event::Dropped`].
    pub dropped: bool,
}

impl Events {
    /// The events, in the order in which they happened.
    pub fn iter(&self) -> EventIter {
        let events = [
            self.crouching.map(|down| if down { Event::Crouched } else { Event::StoodUp }),
            self.sprinting.map(|on| if on { Event::SprintBegan } else { Event::SprintEnded }),
            self.mode_ended.map(Event::ModeEnded),
            self.mode_began.map(Event::ModeBegan),
            self.jumped.then_some(Event::Jumped),
            self.air_jumped.then_some(Event::AirJumped),
            self.wall_jumped.then_some(Event::WallJumped),
            self.dropped_down.then_some(Event::DroppedDown),
            self.left_ground.then_some(Event::LeftGround),
            self.hit_head.then_some(Event::HitHead),
            self.landed.map(|impact_speed| Event::Landed { impact_speed }),
            self.crushed.then_some(Event::Crushed),
            self.stopped_at_ledge.then_some(Event::StoppedAtLedge),
            self.arrived.then_some(Event::Arrived),
            self.dropped.then_some(Event::Dropped),
        ];
        EventIter(events.into_iter())
    }
}

impl IntoIterator for Events {
    type Item = Event;
    type IntoIter = EventIter;

    fn into_iter(self) -> EventIter {
        self.iter()
    }
}

/// The [`Events`] of a tick, one by one.
#[derive(Clone, Debug)]
pub struct EventIter(core::array::IntoIter<Option<Event>, 15>);

impl Iterator for EventIter {
    type Item = Event;

    fn next(&mut self) -> Option<Event> {
        self.0.find_map(core::convert::identity)
    }
}
