//! The extra columns that a scene can ask for.

use serde::Deserialize;
use surefoot_core::{Character, ContactKind, Event, Mode, TouchEvent};

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Reading {
    Height,
    /// The eye above the feet.
    Eye,
    FacingX,
    FacingZ,
    AirTime,
    /// The speed relative to the ground.
    Pace,
    /// 1 in the tick of the event.
    Jumped,
    Crushed,
    /// 1 while in the mode.
    Dash,
    WallSlide,
    Mantle,
    Ladder,
    Swim,
    RootMotion,
    MoveTo,
    Fly,
    Noclip,
    Slide,
    Hang,
    WallRun,
    Prone,
    Ride,
    Climb,
    SlopeSlide,
    /// The impact speed in the tick of a landing.
    Impact,
    /// How many contacts of the kind it has.
    Grounds,
    Walls,
    Ceilings,
    /// How many touches began and ended in the tick, and the highest closing speed of those that began.
    TouchesBegan,
    TouchesEnded,
    ClosingSpeed,
    /// 1 while it is.
    Blocked,
    AtLedge,
    Arrived,
    /// How far root motion has taken it in the tick.
    RootMotionMade,
    /// 1 while it holds a prop.
    Holding,
    /// In degrees.
    Pitch,
    /// How far the drawn feet are below the capsule's.
    FootDrop,
    /// The part of its up along the world's Y axis.
    UpY,
}

impl Reading {
    /// Its column, which is also how a scene file spells it.
    pub fn name(self) -> String {
        let snake = |(index, letter): (usize, char)| {
            let gap = (index > 0 && letter.is_uppercase()).then_some('_');
            gap.into_iter().chain(letter.to_lowercase())
        };
        format!("{self:?}").char_indices().flat_map(snake).collect()
    }

    pub fn take(self, character: &Character, events: &[Event]) -> f64 {
        let (pose, is_in) = (character.pose(1.0), |mode| f32::from(character.mode() == mode));
        let count = |kind| character.contacts().iter().filter(|contact| contact.kind == kind).count() as f32;
        let began = character.touch_events().filter_map(|event| match event {
            TouchEvent::Began(contact) => Some(contact.closing_speed),
            TouchEvent::Ended(_) => None,
        });
        let impact =
            |event: &Event| if let Event::Landed { impact_speed } = *event { impact_speed } else { 0.0 };
        f64::from(match self {
            Self::Height => pose.height,
            Self::Eye => (pose.eye - character.feet()).dot(&pose.up),
            Self::FacingX => character.facing().x,
            Self::FacingZ => character.facing().z,
            Self::AirTime => character.air_time(),
            Self::Pace => character.relative_velocity().norm(),
            Self::Jumped => events.contains(&Event::Jumped).into(),
            Self::Crushed => events.contains(&Event::Crushed).into(),
            Self::Dash => is_in(Mode::Dash),
            Self::WallSlide => is_in(Mode::WallSlide),
            Self::Mantle => is_in(Mode::Mantle),
            Self::Ladder => is_in(Mode::Ladder),
            Self::Swim => is_in(Mode::Swim),
            Self::RootMotion => is_in(Mode::RootMotion),
            Self::MoveTo => is_in(Mode::MoveTo),
            Self::Fly => is_in(Mode::Fly),
            Self::Noclip => is_in(Mode::Noclip),
            Self::Slide => is_in(Mode::Slide),
            Self::Hang => is_in(Mode::Hang),
            Self::WallRun => is_in(Mode::WallRun),
            Self::Prone => is_in(Mode::Prone),
            Self::Ride => is_in(Mode::Ride),
            Self::Climb => is_in(Mode::Climb),
            Self::SlopeSlide => is_in(Mode::SlopeSlide),
            Self::Holding => character.held().is_some().into(),
            Self::Pitch => pose.pitch.to_degrees(),
            Self::FootDrop => (character.feet() - pose.feet).dot(&pose.up),
            Self::UpY => pose.up.y,
            Self::AtLedge => character.is_at_ledge().into(),
            Self::Arrived => character.has_arrived().into(),
            Self::RootMotionMade => character.root_motion_made().norm(),
            Self::Impact => events.iter().map(impact).sum(),
            Self::Grounds => count(ContactKind::Ground),
            Self::Walls => count(ContactKind::Wall),
            Self::Ceilings => count(ContactKind::Ceiling),
            Self::TouchesBegan => began.count() as f32,
            Self::TouchesEnded => (character.touch_events().count() - began.count()) as f32,
            Self::ClosingSpeed => began.fold(0.0, f32::max),
            Self::Blocked => character.blocked_by().is_some().into(),
        })
    }
}
