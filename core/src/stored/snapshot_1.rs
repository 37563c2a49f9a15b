//! The state in a snapshot of format 1, and its migration to format 2.
//!
//! This is a released format. Names are its keys, and the order of fields and of variants is its
//! layout where there are no keys: change neither.

use serde::Deserialize;

use super::frozen::{Upgrade, enums, structs};
use super::snapshot_2 as new;
use crate::{Vector, math};

structs! {
    State {
        jump: JumpMachine, moves: Moves, started: bool, crouching: bool, up: Vector, facing: Vector,
        feet: Vector, commanded: Vector, own: Vector, carry: Vector, shove: Vector, slide: Vector,
        support: Option<Support>, level: Level, sink: f32, bearing_speed: f32, drop_left: f32,
        air_time: f32, slip_time: f32, pressed_from: Vector, crowded: bool, squeezed: bool,
        stall: Stall, lifted: f32, lane: Lane, jam: Jam, crush: Crush
    }
    JumpMachine as new::JumpMachine {
        state: JumpState, held: bool, taking_off: Option<Takeoff>, buffer_left: f32, coyote_left: f32,
        air_jumps_used: u8, has_hold: bool
    }
    Moves {
        mode: Option<Mode>, sprint: Sprint, wall: Wall, memory: [f32; 4], dash: Dash, mantle: Mantle,
        way: Vector, push_off_left: f32, grab_wait: f32
    }
    Sprint as new::Sprint { is_on: bool }
    Wall as new::Wall { touched: Vector, since_touch: f32, jumped_off: Vector }
    Dash as new::Dash { cooldown_left: f32, air_dashes_used: u8, held: bool, pressed: bool }
    Mantle { height: f32, speed: f32, time_left: f32 }
    Support { stance: Stance, rest: f32, point: Vector, normal: Vector, slope: Vector, surface: Surface }
    Surface {
        body: Option<u64>, kind: BodyKind, mass: f32, center: Vector, linear_velocity: Vector,
        angular_velocity: Vector, mark: Mark
    }
    Level { height: f32, gradient: Vector }
    Stall { time: f32, drop: f32 }
    Lane as new::ClearPath { end: Vector, direction: Vector }
    Jam { wish: Vector, made: Vector, count: u8 }
    Crush { deepest: f32, deepenings: u8, is_reported: bool }
}

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Mark {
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
    JumpState as new::JumpState { Grounded, Jumping, #[default] Falling }
    Takeoff as new::Takeoff { #[default] Ground, Foothold, Air }
    Mode as new::Mode { Ground, #[default] Air, Dash, WallSlide, Mantle, Ladder, Swim, Custom }
    Stance as new::SupportKind { Face, Wedged => Crease, Edge, Perched => Step, #[default] Steep }
    BodyKind as new::BodyKind { #[default] Static, Kinematic, Dynamic, Character }
    MarkKind as crate::MarkKind { #[default] Solid, OneWay, Water, Ladder }
}

/// What format 1 guessed about contacts is left behind: the next tick finds the real ones.
pub(super) fn migrate(old: State, height: f32) -> new::State {
    let State { started, crouching, up, facing, feet, commanded, own, shove, slide, .. } = old;
    let State { bearing_speed, drop_left, air_time, slip_time, .. } = old;
    let is_grounded = matches!(old.jump.state, JumpState::Grounded);
    let (moves, move_states) = migrate_moves(old.moves, feet, up);
    // A dash kept its speed here, and now leaves none behind.
    let own = math::across(own, move_states.dash.direction);
    new::State {
        jump: old.jump.upgrade(),
        moves,
        move_states,
        started,
        told_grounded: started.then_some(is_grounded),
        height: crouching.then_some(height),
        up,
        facing,
        feet,
        commanded,
        velocity: new::Velocity { own, platform: old.carry, shove, slide, descent: old.sink },
        support: old.support.upgrade(),
        step_base: new::StepBase { point: up * old.level.height, gradient: old.level.gradient },
        bearing: new::Bearing { speed: bearing_speed, ..Default::default() },
        drop_left,
        air_time,
        slip_time,
        clear_path: old.lane.upgrade(),
        is_near_wall: old.crowded,
        last_step: new::LastStep::Unrecorded,
        ..Default::default()
    }
}

/// Format 1 has one `way` for the move that is active: what is left of a dash or a mantle, or the direction of a
/// ladder. A knockback set it to zero, which ends each of them here too.
fn migrate_moves(old: Moves, feet: Vector, up: Vector) -> (new::Moves, new::States) {
    use new::MoveId;

    let Moves { memory, way, push_off_left, grab_wait, .. } = old;
    let Mantle { height, speed, time_left } = old.mantle;
    let (dash, wall, sprint) = (old.dash.upgrade(), old.wall.upgrade(), old.sprint.upgrade());
    let mut states = new::States { dash, wall, sprint, ..Default::default() };
    let id = match old.mode {
        Some(Mode::Dash) => {
            (states.dash.direction, states.dash.distance_left) = math::split(way).unwrap_or_default();
            MoveId::Dash
        }
        Some(Mode::Mantle) => {
            let target = feet + way + up * height;
            states.mantle = new::Mantle { held: true, pressed: false, target, speed, time_left };
            MoveId::Mantle
        }
        Some(Mode::Ladder) => {
            states.ladder = new::Ladder { normal: -way };
            MoveId::Ladder
        }
        Some(Mode::Swim) => MoveId::Swim,
        Some(Mode::WallSlide) => MoveId::Wall,
        _ => MoveId::Policy,
    };
    let is_knocked_off = matches!(id, MoveId::Ladder) && way == Vector::zeros();
    let interruption = is_knocked_off.then_some(new::MoveExit::KnockedBack);
    let active = old.mode.map(|mode| new::Active { id, mode: mode.upgrade() });
    (new::Moves { active, interruption, memory, push_off_left, grab_wait, jump_is_taken: false }, states)
}

impl Upgrade<new::Support> for Support {
    fn upgrade(self) -> new::Support {
        let Self { stance, rest, point, normal, slope, surface } = self;
        let Surface { body, kind, mass, center, linear_velocity, angular_velocity, mark } = surface;
        let surface = new::Surface {
            body: body.map(new::BodyId),
            kind: kind.upgrade(),
            mass,
            center,
            linear_velocity,
            angular_velocity,
            mark: crate::Mark { kind: mark.kind.upgrade(), grip: mark.grip, conveyor: mark.conveyor },
            catch_up: Vector::zeros(),
        };
        new::Support { kind: stance.upgrade(), rest, point, normal, slope, surface, collider: None }
    }
}
