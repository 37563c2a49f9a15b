//! What happened to a character in a tick.

/// One thing that happened to a character.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// It took off for a jump.
    Jumped,
    /// It lost the ground, by a jump or otherwise.
    LeftGround,
    /// A ceiling stopped its rise.
    HitHead,
    /// Its feet arrived on the ground.
    Landed {
        /// How fast it was falling relative to that ground, in m/s.
        impact_speed: f32,
    },
}

/// Everything that happened to a character in one tick. Read the fields, or iterate.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Events {
    /// See [`Event::Jumped`].
    pub jumped: bool,
    /// See [`Event::LeftGround`].
    pub left_ground: bool,
    /// See [`Event::HitHead`].
    pub hit_head: bool,
    /// The impact speed of [`Event::Landed`].
    pub landed: Option<f32>,
}

impl Events {
    /// The events, in the order in which they happened.
    pub fn iter(&self) -> impl Iterator<Item = Event> + use<> {
        let events = [
            self.jumped.then_some(Event::Jumped),
            self.left_ground.then_some(Event::LeftGround),
            self.hit_head.then_some(Event::HitHead),
            self.landed.map(|impact_speed| Event::Landed { impact_speed }),
        ];
        events.into_iter().flatten()
    }
}
