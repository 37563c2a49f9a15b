//! What the core gives through methods and enums, as plain structs. [`structs!`](crate::structs) has the words for their fields.

#![expect(missing_docs, reason = "the list of structs has them")]

use surefoot_core::*;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct GroundReading {
    pub is_too_steep: bool,
    pub point: Vector,
    pub normal: Vector,
    pub distance: f32,
    pub body: Option<BodyId>,
    pub collider: Option<ColliderId>,
    pub velocity: Vector,
}

impl GroundReading {
    pub fn of(ground: Ground) -> Option<Self> {
        let GroundContact { point, normal, distance, surface, collider, velocity, .. } =
            ground.contact.filter(|_| ground.footing != Footing::Airborne)?;
        let is_too_steep = ground.footing == Footing::TooSteep;
        Some(Self { is_too_steep, point, normal, distance, body: surface.body, collider, velocity })
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct State {
    pub velocity: Vector,
    pub relative_velocity: Vector,
    pub facing: Vector,
    pub root_motion_made: Vector,
    pub jump_state: JumpState,
    pub mode: Mode,
    pub air_time: f32,
    pub time_scale: f32,
    pub is_crouching: bool,
    pub is_sprinting: bool,
    pub is_at_ledge: bool,
    pub has_arrived: bool,
    pub is_disabled: bool,
    pub active_move: Option<u8>,
    pub riding: Option<BodyId>,
    pub held: Option<BodyId>,
    pub ground: Option<GroundReading>,
}

impl From<&Character> for State {
    fn from(character: &Character) -> Self {
        Self {
            velocity: character.velocity(),
            relative_velocity: character.relative_velocity(),
            facing: character.facing(),
            root_motion_made: character.root_motion_made(),
            jump_state: character.jump_state(),
            mode: character.mode(),
            air_time: character.air_time(),
            time_scale: character.time_scale(),
            is_crouching: character.is_crouching(),
            is_sprinting: character.is_sprinting(),
            is_at_ledge: character.is_at_ledge(),
            has_arrived: character.has_arrived(),
            is_disabled: character.is_disabled(),
            active_move: character.active_move().map(|index| index as u8),
            riding: character.riding(),
            held: character.held(),
            ground: GroundReading::of(character.ground()),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Now {
    pub raw_movement: Vector,
    pub up: Vector,
    pub gravity: Vector,
    pub feet: Vector,
    pub facing: Vector,
    pub velocity: Vector,
    pub last_velocity: Vector,
    pub ride: Vector,
    pub radius: f32,
    pub height: f32,
    pub speed: f32,
    pub air_time: f32,
    pub dt: f32,
    pub is_crouching: bool,
    pub can_grab: bool,
    pub jump_state: JumpState,
    pub mode: Mode,
    pub interruption: Option<MoveExit>,
    pub ground: Option<GroundReading>,
}

impl From<&Situation<'_>> for Now {
    fn from(now: &Situation<'_>) -> Self {
        let Situation {
            raw_movement,
            up,
            gravity,
            feet,
            facing,
            velocity,
            last_velocity,
            radius,
            height,
            ..
        } = *now;
        let Situation {
            speed,
            air_time,
            dt,
            is_crouching,
            can_grab,
            state: jump_state,
            mode,
            interruption,
            ..
        } = *now;
        let (ride, ground) = (now.ride(), GroundReading::of(now.ground));
        Self {
            raw_movement,
            up,
            gravity,
            feet,
            facing,
            velocity,
            last_velocity,
            ride,
            radius,
            height,
            speed,
            air_time,
            dt,
            is_crouching,
            can_grab,
            jump_state,
            mode,
            interruption,
            ground,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Touch {
    pub has_begun: bool,
    pub contact: CharacterContact,
}

impl From<TouchEvent> for Touch {
    fn from(touch: TouchEvent) -> Self {
        match touch {
            TouchEvent::Began(contact) => Self { has_begun: true, contact },
            TouchEvent::Ended(old) => {
                let mut contact = CharacterContact::default();
                (contact.body, contact.collider, contact.kind) = (old.body, old.collider, old.kind);
                Self { has_begun: false, contact }
            }
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct EventRecord {
    pub kind: EventKind,
    pub mode: Mode,
    pub impact_speed: f32,
}

macro_rules! event_kinds {
    ($first:ident $($kind:ident)*) => {
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        pub enum EventKind {
            #[default]
            $first,
            $($kind),*
        }

        impl EventRecord {
            /// The records of a tick's events, in their order.
            pub fn all(events: &Events) -> impl Iterator<Item = Self> + use<> {
                events.into_iter().filter_map(|event| {
                    let kind = match event {
                        Event::$first => EventKind::$first,
                        $(Event::$kind { .. } => EventKind::$kind,)*
                        _ => return None,
                    };
                    Some(match event {
                        Event::ModeBegan(mode) | Event::ModeEnded(mode) => Self { kind, mode, ..Self::default() },
                        Event::Landed { impact_speed } => Self { kind, impact_speed, ..Self::default() },
                        _ => Self { kind, ..Self::default() },
                    })
                })
            }
        }
    };
}

macro_rules! the_last_enum {
    ($(#[$doc:meta])* EventKind $variants:tt) => { event_kinds! $variants };
    ($(#[$doc:meta])* $other:ident $variants:tt $($rest:tt)*) => { the_last_enum! { $($rest)* } };
}

crate::enums!(the_last_enum);
