//! The state in a snapshot of format 2, and its migration to today's.
//!
//! This is a released format. Names are its keys, and the order of fields and of variants is its
//! layout where there are no keys: change neither. When a live type loses a field, or one changes its
//! meaning, take the `as` off its twin here and write that upgrade by hand.

use arrayvec::ArrayVec;
use serde::Deserialize;

use super::frozen::{Upgrade, enums, structs};
use crate::moves::built_in as live;
use crate::{Mark, Vector, motion, moves, sense, tick};

structs! {
    State {
        jump: JumpMachine, moves: Moves, move_states: States, started: bool, told_grounded: Option<bool>,
        height: Option<f32>, room: Option<[f32; 2]>, up: Vector, facing: Vector, feet: Vector, commanded: Vector,
        last_step: LastStep, velocity: Velocity, support: Option<Support>, step_base: StepBase, bearing: Bearing,
        drop_left: f32, air_time: f32, slip_time: f32, is_near_wall: bool, clear_path: ClearPath,
        contacts: Contacts, is_blocked: bool, jam_time: f32, is_at_ledge: bool, is_ghost: bool, broken_fall: f32,
        is_disabled: bool, plane: Option<Plane>, clock: Clock
    }
    JumpMachine as crate::JumpMachine {
        state: JumpState, held: bool, taking_off: Option<Takeoff>, buffer_left: f32, coyote_left: f32,
        air_jumps_used: u8, has_hold: bool
    }
    Moves as tick::Moves {
        active: Option<Active>, interruption: Option<MoveExit>, memory: [f32; 4], push_off_left: f32,
        grab_wait: f32, jump_is_taken: bool
    }
    Active as tick::Active { id: MoveId, mode: Mode }
    Velocity as tick::Velocity { own: Vector, platform: Vector, shove: Vector, slide: Vector, descent: f32 }
    Support as sense::Support {
        kind: SupportKind, rest: f32, point: Vector, normal: Vector, slope: Vector, surface: Surface,
        collider: Option<ColliderId>
    }
    Surface as crate::Surface {
        body: Option<BodyId>, kind: BodyKind, mass: f32, center: Vector, linear_velocity: Vector,
        angular_velocity: Vector, mark: Mark, catch_up: Vector
    }
    StepBase as sense::StepBase { point: Vector, gradient: Vector }
    Bearing as tick::GroundLoad { speed: f32, reaction: Vector, body: Option<BodyId> }
    ClearPath as motion::ClearPath { end: Vector, direction: Vector }
    CharacterContact as crate::CharacterContact {
        body: Option<BodyId>, collider: Option<ColliderId>, kind: ContactKind, point: Vector, normal: Vector,
        closing_speed: f32, missed_for: f32
    }
    Plane as motion::Plane { normal: Vector, offset: f32 }
    Clock as tick::Clock { scale: Option<f32>, is_stopped: bool, ride: Vector }

    States as moves::States {
        dash: Dash, mantle: Mantle, ladder: Ladder, swim: Swim, wall: Wall, crouch: Crouch, sprint: Sprint,
        root_motion: RootMotion, move_to: MoveTo, noclip: Noclip, fly: Fly, slide: Slide, hang: Hang,
        wall_run: WallRun, ledge_guard: LedgeGuard, arrive: Arrive
    }
    #[serde(rename = "State")]
    Dash as live::dash::State {
        direction: Vector, distance_left: f32, cooldown_left: f32, air_dashes_used: u8, held: bool, pressed: bool
    }
    #[serde(rename = "State")]
    Mantle as live::mantle::State { target: Vector, speed: f32, time_left: f32, held: bool, pressed: bool }
    #[serde(rename = "State")]
    Ladder as live::ladder::State { normal: Vector }
    #[serde(rename = "State")]
    Swim as live::swim::State { depth: Option<f32>, current: Vector }
    #[serde(rename = "State")]
    Wall as live::wall::State { touched: Vector, velocity: Vector, since_touch: f32, jumped_off: Vector }
    #[serde(rename = "State")]
    Crouch as live::crouch::State { is_diving: bool, is_tucked: bool }
    #[serde(rename = "State")]
    Sprint as live::sprint::State { is_on: bool }
    #[serde(rename = "State")]
    RootMotion as live::root_motion::State {
        is_playing: bool, asked: Vector, walked: Vector, made: Vector, ignored: Vector
    }
    #[serde(rename = "State")]
    MoveTo as live::move_to::State {
        target: Vector, body: Option<BodyId>, seconds: f32, arc_height: f32, elapsed: f32, fastest: f32
    }
    #[serde(rename = "State")]
    Noclip as live::noclip::State { room: Option<Vector> }
    #[serde(rename = "State")]
    Fly as live::fly::State {}
    #[serde(rename = "State")]
    Slide as live::slide::State { is_spent: bool, is_due: bool, motion: Vector, was_grounded: bool }
    #[serde(rename = "State")]
    Hang {
        point: Vector, normal: Vector, outward: Vector, stick: Vector, side: f32, wait: f32
    }
    #[serde(rename = "State")]
    WallRun as live::wall_run::State { normal: Vector, speed: f32, elapsed: f32 }
    #[serde(rename = "State")]
    LedgeGuard as live::ledge_guard::State {}
    #[serde(rename = "State")]
    Arrive as live::arrive::State { has_arrived: bool }
}

enums! {
    JumpState as crate::JumpState { Grounded, Jumping, #[default] Falling }
    Takeoff as moves::Takeoff { #[default] Ground, Foothold, Air }
    MoveExit as crate::MoveExit { #[default] Finished, Replaced, Jumped, KnockedBack, Launched, Teleported }
    MoveId as moves::MoveId {
        #[default] Policy, Game(index: u8), Dash, Mantle, Ladder, Swim, Wall, Crouch, Sprint, RootMotion, MoveTo,
        Noclip, Fly, Slide, Hang, WallRun, LedgeGuard, Arrive
    }
    Mode as crate::Mode {
        Ground, #[default] Air, Dash, WallSlide, Mantle, Ladder, Swim, Custom, RootMotion, MoveTo, Fly, Noclip,
        Slide, Hang, WallRun
    }
    LastStep as tick::LastStep { #[default] Live, Recorded(change: Vector), Unrecorded }
    SupportKind as sense::SupportKind { Face, Crease, Edge, Step, #[default] Steep }
    BodyKind as crate::BodyKind { #[default] Static, Kinematic, Dynamic, Character }
    ContactKind as crate::ContactKind { #[default] Ground, Wall, Ceiling }
}

impl Upgrade<tick::State> for State {
    fn upgrade(self) -> tick::State {
        macro_rules! gather {
            ($type:ident: $($field:ident)*) => { tick::$type { $($field: self.$field.upgrade(),)* ..Default::default() } };
        }
        #[allow(clippy::needless_update, reason = "the later types may gain fields")]
        tick::State {
            ground_load: self.bearing.upgrade(),
            cache: gather!(Cache: is_near_wall clear_path),
            report: gather!(Report: told_grounded contacts is_blocked is_at_ledge),
            ..gather!(State:
                jump moves move_states started height room up facing feet commanded last_step velocity support step_base
                drop_left air_time slip_time jam_time is_ghost broken_fall is_disabled plane clock
            )
        }
    }
}

#[derive(Deserialize)]
pub(super) struct BodyId(pub u64);

impl Upgrade<crate::BodyId> for BodyId {
    fn upgrade(self) -> crate::BodyId {
        crate::BodyId(self.0)
    }
}

#[derive(Deserialize)]
pub(super) struct ColliderId(u64);

impl Upgrade<crate::ColliderId> for ColliderId {
    fn upgrade(self) -> crate::ColliderId {
        crate::ColliderId(self.0)
    }
}

impl Upgrade<live::hang::State> for Hang {
    fn upgrade(self) -> live::hang::State {
        let Self { point, normal, stick, side, wait, .. } = self;
        live::hang::State { point, normal, stick, side, wait, ..Default::default() }
    }
}

type Contacts = ArrayVec<CharacterContact, 6>;

impl Upgrade<tick::Contacts> for Contacts {
    fn upgrade(self) -> tick::Contacts {
        self.into_iter().map(Upgrade::upgrade).collect()
    }
}
