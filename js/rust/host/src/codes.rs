//! The core's enums as numbers. The kit writes their names into the TypeScript, in the same order.

use surefoot_core::*;

use crate::{Flat, Slots};

/// An enum that crosses as its place in a list.
pub trait Code: Copy + PartialEq + std::fmt::Debug + 'static {
    const ALL: &[Self];
}

macro_rules! codes {
    ($($type:ident { $($variant:ident)* })*) => {$(
        impl Code for $type {
            const ALL: &[Self] = &[$(Self::$variant),*];
        }

        impl Flat for $type {
            fn read(slots: &mut Slots) -> Self {
                Self::ALL.get(slots.number() as usize).copied().unwrap_or(Self::ALL[0])
            }

            fn write(self, slots: &mut Slots) {
                slots.put_number(Self::ALL.iter().position(|&known| known == self).unwrap_or(0) as f64);
            }
        }
    )*};
}

codes! {
    Mode { Ground Air Dash WallSlide Mantle Ladder Swim Custom RootMotion MoveTo Fly Noclip Slide Hang WallRun Prone Ride Climb SlopeSlide }
    JumpState { Grounded Jumping Falling }
    Footing { Airborne Grounded TooSteep }
    BodyKind { Static Kinematic Dynamic Character }
    MarkKind { Solid OneWay Water Ladder Unwalkable Climbable }
    Feature { Unknown Face Edge }
    ContactKind { Ground Wall Ceiling }
    Momentum { All NotDownward Horizontal Nothing }
    MoveExit { Finished Replaced Jumped KnockedBack Launched Teleported }
}

/// One of each kind of event.
pub const EVENTS: [Event; 17] = {
    use Event::*;
    [
        Crouched,
        StoodUp,
        SprintBegan,
        SprintEnded,
        ModeEnded(Mode::Dash),
        ModeBegan(Mode::Dash),
        Jumped,
        AirJumped,
        WallJumped,
        DroppedDown,
        LeftGround,
        HitHead,
        Landed { impact_speed: 0.0 },
        Crushed,
        StoppedAtLedge,
        Arrived,
        Dropped,
    ]
};

impl Slots {
    /// Their number, and then the kind and the value of each.
    pub fn put_events(&mut self, events: &Events) -> &mut Self {
        self.put_number(events.iter().count() as f64);
        for event in events.iter() {
            let kind = EVENTS
                .iter()
                .position(|known| std::mem::discriminant(known) == std::mem::discriminant(&event));
            self.put_number(kind.unwrap_or(0) as f64);
            match event {
                Event::ModeEnded(mode) | Event::ModeBegan(mode) => self.put(mode),
                Event::Landed { impact_speed } => self.put(impact_speed),
                _ => self.put(0f32),
            };
        }
        self
    }
}
