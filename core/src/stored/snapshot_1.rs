//! The state in a snapshot of format 1, and its migration to today's.
//!
//! This is a released format. Names are its keys, and the order of fields and of variants is its
//! layout where there are no keys: change neither. It shares no type with the live state.

use serde::Deserialize;

use crate::{BodyId, Vector, math, motion, moves, sense, tick};

/// Declares the format's structs. A key that is left out is zero.
macro_rules! structs {
    ($($name:ident { $($field:ident: $type:ty),* })*) => {$(
        #[derive(Default, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        #[allow(dead_code, reason = "some fields are only read past")]
        pub(crate) struct $name {
            $($field: $type),*
        }
    )*};
}

/// Declares the format's enums, each with the live one that it becomes.
macro_rules! enums {
    ($($name:ident as $live:ty { $($(#[$mark:meta])? $old:ident => $new:ident),* })*) => {$(
        #[derive(Default, Deserialize)]
        #[serde(rename_all = "snake_case")]
        enum $name {
            $($(#[$mark])? $old),*
        }

        impl From<$name> for $live {
            fn from(old: $name) -> Self {
                match old {
                    $($name::$old => Self::$new),*
                }
            }
        }
    )*};
}

structs! {
    State {
        jump: JumpMachine, moves: Moves, started: bool, crouching: bool, up: Vector, facing: Vector,
        feet: Vector, commanded: Vector, own: Vector, carry: Vector, shove: Vector, slide: Vector,
        support: Option<Support>, level: Level, sink: f32, bearing_speed: f32, drop_left: f32,
        air_time: f32, slip_time: f32, pressed_from: Vector, crowded: bool, squeezed: bool,
        stall: Stall, lifted: f32, lane: Lane, jam: Jam, crush: Crush
    }
    JumpMachine {
        state: JumpState, held: bool, taking_off: Option<Takeoff>, buffer_left: f32, coyote_left: f32,
        air_jumps_used: u8, has_hold: bool
    }
    Moves {
        mode: Option<Mode>, sprint: Sprint, wall: Wall, memory: [f32; 4], dash: Dash, mantle: Mantle,
        way: Vector, push_off_left: f32, grab_wait: f32
    }
    Sprint { is_on: bool }
    Wall { touched: Vector, since_touch: f32, jumped_off: Vector }
    Dash { cooldown_left: f32, air_dashes_used: u8, held: bool, pressed: bool }
    Mantle { height: f32, speed: f32, time_left: f32 }
    Support { stance: Stance, rest: f32, point: Vector, normal: Vector, slope: Vector, surface: Surface }
    Surface {
        body: Option<u64>, kind: BodyKind, mass: f32, center: Vector, linear_velocity: Vector,
        angular_velocity: Vector, mark: Mark
    }
    Level { height: f32, gradient: Vector }
    Stall { time: f32, drop: f32 }
    Lane { end: Vector, direction: Vector }
    Jam { wish: Vector, made: Vector, count: u8 }
    Crush { deepest: f32, deepenings: u8, is_reported: bool }
}

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Mark {
    kind: MarkKind,
    grip: f32,
    conveyor: Vector,
}

impl Default for Mark {
    fn default() -> Self {
        Self { kind: MarkKind::Solid, grip: 1.0, conveyor: Vector::zeros() }
    }
}

enums! {
    JumpState as crate::JumpState { Grounded => Grounded, Jumping => Jumping, #[default] Falling => Falling }
    Takeoff as moves::Takeoff { #[default] Ground => Ground, Foothold => Foothold, Air => Air }
    Mode as crate::Mode {
        Ground => Ground, #[default] Air => Air, Dash => Dash, WallSlide => WallSlide, Mantle => Mantle,
        Ladder => Ladder, Swim => Swim, Custom => Custom
    }
    Stance as sense::SupportKind {
        Face => Face, Wedged => Crease, Edge => Edge, Perched => Step, #[default] Steep => Steep
    }
    BodyKind as crate::BodyKind {
        #[default] Static => Static, Kinematic => Kinematic, Dynamic => Dynamic, Character => Character
    }
    MarkKind as crate::MarkKind { #[default] Solid => Solid, OneWay => OneWay, Water => Water, Ladder => Ladder }
}

/// What format 1 guessed about contacts is left behind: the next tick finds the real ones.
pub(super) fn migrate(old: State, height: f32) -> tick::State {
    let State { started, crouching, up, facing, feet, commanded, own, shove, slide, .. } = old;
    let State { bearing_speed, drop_left, air_time, slip_time, .. } = old;
    let (jump, (moves, move_states)) =
        (crate::JumpMachine::from(old.jump), migrate_moves(old.moves, feet, up));
    // A dash kept its speed here, and now leaves none behind.
    let own = math::across(own, move_states.dash.direction);
    tick::State {
        jump,
        moves,
        move_states,
        started,
        told_grounded: started.then_some(jump.state() == crate::JumpState::Grounded),
        height: crouching.then_some(height),
        up,
        facing,
        feet,
        commanded,
        velocity: tick::Velocity { own, platform: old.carry, shove, slide, descent: old.sink },
        support: old.support.map(Into::into),
        step_base: sense::StepBase { point: up * old.level.height, gradient: old.level.gradient },
        bearing: tick::Bearing { speed: bearing_speed, ..Default::default() },
        drop_left,
        air_time,
        slip_time,
        clear_path: motion::ClearPath { end: old.lane.end, direction: old.lane.direction },
        is_near_wall: old.crowded,
        room: None,
        last_step: tick::LastStep::Unrecorded,
        ..Default::default()
    }
}

impl From<JumpMachine> for crate::JumpMachine {
    fn from(old: JumpMachine) -> Self {
        let JumpMachine { held, buffer_left, coyote_left, air_jumps_used, has_hold, .. } = old;
        let (state, taking_off) = (old.state.into(), old.taking_off.map(Into::into));
        Self { state, held, taking_off, buffer_left, coyote_left, air_jumps_used, has_hold }
    }
}

/// Format 1 has one `way` for the move that is active: what is left of a dash or a mantle, or the direction of a
/// ladder. A knockback set it to zero, which ends each of them here too.
fn migrate_moves(old: Moves, feet: Vector, up: Vector) -> (tick::Moves, moves::States) {
    use moves::{MoveId, dash, ladder, mantle, sprint, wall};

    let Moves { memory, way, push_off_left, grab_wait, .. } = old;
    let Wall { touched, since_touch, jumped_off } = old.wall;
    let Dash { cooldown_left, air_dashes_used, held, pressed } = old.dash;
    let Mantle { height, speed, time_left } = old.mantle;
    let mut states = moves::States {
        dash: dash::State { cooldown_left, air_dashes_used, held, pressed, ..Default::default() },
        wall: wall::State { touched, since_touch, jumped_off, velocity: Vector::zeros() },
        sprint: sprint::State { is_on: old.sprint.is_on },
        ..Default::default()
    };
    let id = match old.mode {
        Some(Mode::Dash) => {
            (states.dash.direction, states.dash.distance_left) = math::split(way).unwrap_or_default();
            MoveId::Dash
        }
        Some(Mode::Mantle) => {
            states.mantle = mantle::State {
                held: true,
                pressed: false,
                target: feet + way + up * height,
                speed,
                time_left,
            };
            MoveId::Mantle
        }
        Some(Mode::Ladder) => {
            states.ladder = ladder::State { normal: -way };
            MoveId::Ladder
        }
        Some(Mode::Swim) => MoveId::Swim,
        Some(Mode::WallSlide) => MoveId::Wall,
        _ => MoveId::Policy,
    };
    let active = old.mode.map(|mode| tick::Active { id, mode: mode.into() });
    let interruption =
        (id == MoveId::Ladder && way == Vector::zeros()).then_some(crate::MoveExit::KnockedBack);
    (tick::Moves { active, interruption, memory, push_off_left, grab_wait, jump_is_taken: false }, states)
}

impl From<Support> for sense::Support {
    fn from(Support { stance, rest, point, normal, slope, surface }: Support) -> Self {
        let Surface { body, kind, mass, center, linear_velocity, angular_velocity, mark } = surface;
        let (body, kind) = (body.map(BodyId), kind.into());
        let mark = crate::Mark { kind: mark.kind.into(), grip: mark.grip, conveyor: mark.conveyor };
        let surface = crate::Surface {
            body,
            kind,
            mass,
            center,
            linear_velocity,
            angular_velocity,
            mark,
            catch_up: Vector::zeros(),
        };
        Self { kind: stance.into(), rest, point, normal, slope, surface, collider: None }
    }
}
