//! Climbing onto a ledge: up until the feet are level with it, then forward.
//! Getting out of water, off the top of a ladder or a wall, and up from a hang are mantles too.

use super::hang::{LETTING_GO, hands, leans_away};
use super::ladder::Rung;
use super::swim::Swim;
use super::{body_velocity, is_firm, pressed_wall, pressure};
use crate::stored::plain;
use crate::{
    BodyKind, CharacterMove, Config, Footing, GroundContact, Intent, Ledge, MarkKind, Mode, Modifiers,
    MoveData, MoveExit, MoveStatus, OnJump, Priority, Ray, Result, Situation, Vector,
};

// In radii.
/// The lowest ledge that is worth a climb.
const LOWEST: f32 = 0.06;
/// How much of the way forward is left for when it has risen. Any more it covers on the way up, along a bank.
const LAST_STRETCH: f32 = 1.65;
/// How near to its place it has arrived: in the air, and on its feet.
const ARRIVED: [f32; 2] = [0.005, 0.1];

/// How high a bank it climbs out onto, above the water, as a share of its height.
const BANK_SHARE: f32 = 0.4;
/// A mantle is given up after this many times the time that it should take.
const PATIENCE: f32 = 2.0;
/// So is one that makes less than this share of its speed for this many seconds.
const STALLED: f32 = 0.1;
const LONGEST_STALL: f32 = 0.1;

pub(crate) struct Mantle;

plain! {
    pub(crate) struct State {
        /// Where the feet will stand. It moves with the ledge.
        pub target: Vector,
        pub speed: f32,
        pub time_left: f32,
        /// How long it has been getting nowhere.
        pub stalled: f32,
        /// The time until it tries again, after it has given up.
        pub wait: f32,
        /// Whether the jump button is down, and whether that is new.
        pub held: bool,
        pub pressed: bool,
    }
}

impl Mantle {
    /// The move, if any setting needs it.
    pub fn of(config: &Config) -> Option<Self> {
        let climbs = config.ladder.is_some() || config.hang.is_some() || config.climb.is_some();
        (climbs || config.mantle.is_some() || config.swim.is_some()).then_some(Self)
    }
}

/// The ledge at the wall that the input presses on, up to `reach` as a share of the character's height.
fn ledge_at_wall(now: &Situation<'_>, reach: f32) -> Result<Option<Ledge>> {
    let Some(wall) = pressed_wall(now)? else { return Ok(None) };
    now.find_ledge(-wall.normal, LOWEST * now.radius..=reach * now.config.capsule.total_height())
}

/// [`ledge_at_wall`], or else the one-way jetty that a swimmer wants to rise through.
fn ledge_at_shore(now: &Situation<'_>, reach: f32) -> Result<Option<Ledge>> {
    let bank = ledge_at_wall(now, reach)?;
    if bank.is_some() || !(now.input.jump || now.input.vertical > 0.0) || now.config.surfaces.is_none() {
        return Ok(bank);
    }
    let jetty =
        now.find_ledge(now.facing, LOWEST * now.radius..=reach * now.config.capsule.total_height())?;
    Ok(jetty.filter(|jetty| jetty.surface.mark.kind == MarkKind::OneWay))
}

/// The ledge that the ladder which it climbs leads to, at `speed`.
fn ledge_at_ladder(now: &Situation<'_>, speed: f32) -> Result<Option<Ledge>> {
    let Some(rung) = Rung::ahead(now)? else { return Ok(None) };
    // From the very top it also steps down onto a roof that the ladder stands out from.
    let lowest = if rung.goes_on(now, speed * now.dt)? { LOWEST * now.radius } else { -now.height / 2.0 };
    // It climbs until its knees are at the top.
    let highest = (now.height / 2.0).max(1.5 * now.radius + speed * now.dt);
    let Some(ledge) = now.find_ledge(-rung.normal, lowest..=highest)? else { return Ok(None) };
    let next_storey = (ledge.feet - now.feet).dot(&now.up) + now.height - now.radius;
    let is_passed = ledge.surface.mark.kind == MarkKind::OneWay && rung.goes_on(now, next_storey)?;
    Ok((!is_passed && !is_bare_top(now, &rung, &ledge)?).then_some(ledge))
}

/// The ledge that it hangs from at `reach`, unless the input points away from that.
fn ledge_overhead(now: &Situation<'_>, reach: f32) -> Result<Option<Ledge>> {
    let walls = now.find_contacts((hands(now, reach) - now.height).max(0.0) + 2.0 * now.radius)?;
    let outward =
        walls.filter_map(|wall| now.direction(wall.normal).filter(|_| !now.is_walkable(wall.normal)));
    let outward = outward.min_by(|a, b| a.dot(&now.facing).total_cmp(&b.dot(&now.facing)));
    // Some backends have no contact with a thin deck.
    let outward = outward.unwrap_or(-now.facing);
    if leans_away(now, outward) {
        return Ok(None);
    }
    now.find_ledge(-outward, now.radius..=hands(now, reach) + 2.0 * now.radius)
}

/// The ledge that a climber's knees have come up to, on the way up at `speed`.
fn ledge_at_top(now: &Situation<'_>, speed: f32) -> Result<Option<Ledge>> {
    if (now.last_velocity - now.ride()).dot(&now.up) <= STALLED * speed
        && pressure(now, -now.facing).is_none()
    {
        return Ok(None);
    }
    now.find_ledge(
        now.facing,
        LOWEST * now.radius..=(now.height / 2.0).max(1.5 * now.radius + speed * now.dt),
    )
}

/// Whether `ledge` is only the top of the ladder itself, with nothing behind it.
fn is_bare_top(now: &Situation<'_>, rung: &Rung, ledge: &Ledge) -> Result<bool> {
    let (inward, step) = (now.direction(-rung.normal).unwrap_or_default(), now.config.resolved_step_height());
    let Some(top) = now.ground_at(ledge.feet, now.radius)?.contact else { return Ok(true) };
    let near = LOWEST * now.radius;
    let on_top = Ray::new(top.point + (now.up - inward / 4.0) * near, -now.up, 2.0 * near);
    Ok(now.cast_marked(on_top, MarkKind::Ladder)?.is_some()
        && now.ground_at(ledge.feet + inward * now.radius, step)?.footing != Footing::Grounded)
}

impl CharacterMove for Mantle {
    type State = State;
    type Input = ();
    type Event = ();

    fn priority(&self) -> Priority {
        Priority::MANTLE
    }

    fn mode(&self) -> Mode {
        Mode::Mantle
    }

    fn update(
        &self,
        now: &Situation<'_>,
        data: &mut MoveData<Self>,
        modifiers: &mut Modifiers,
    ) -> Result<()> {
        (data.state.pressed, data.state.held) = (now.input.jump && !data.state.held, now.input.jump);
        let is_teleported = now.interruption == Some(MoveExit::Teleported);
        data.state.wait = if is_teleported { 0.0 } else { (data.state.wait - now.dt).max(0.0) };
        // The way was found clear for the height that it began with.
        if data.is_active && now.is_crouching {
            modifiers.crouch_to(now.height);
        }
        Ok(())
    }

    fn start(&self, now: &Situation<'_>, data: &mut MoveData<Self>) -> Result<bool> {
        let Config { mantle, ladder, swim, .. } = *now.config;
        let (ledge, speed) = match (now.mode, mantle, ladder, swim) {
            _ if !now.can_grab || data.state.wait > 0.0 => return Ok(false),
            (Mode::Ladder, _, Some(ladder), _) => (ledge_at_ladder(now, ladder.speed)?, ladder.speed),
            (Mode::Swim, .., Some(swim)) if !now.input.crouch && now.input.vertical >= 0.0 => {
                let reach = (swim.depth + BANK_SHARE).max(mantle.map_or(0.0, |mantle| mantle.reach));
                (ledge_at_shore(now, reach)?, swim.speed)
            }
            (Mode::Hang, ..)
                if let Some(hang) =
                    now.config.hang.filter(|_| data.state.pressed || now.input.vertical > 0.0) =>
            {
                (ledge_overhead(now, hang.reach)?, hang.climb_speed)
            }
            (Mode::Climb, ..) if let Some(climb) = now.config.climb => {
                (ledge_at_top(now, climb.speed)?, climb.speed)
            }
            (Mode::Swim | Mode::Hang, ..) => return Ok(false),
            (_, Some(mantle), ..) if !now.is_grounded() => (ledge_at_wall(now, mantle.reach)?, mantle.speed),
            _ => return Ok(false),
        };
        let Some(Ledge { feet: target, .. }) = ledge.filter(|ledge| is_firm(now, &ledge.surface)) else {
            return Ok(false);
        };
        if swim.map_or(Ok(false), |swim| Swim(swim).is_deep_at(now, target))? {
            return Ok(false);
        }
        let way = target - now.feet;
        let time_left = PATIENCE * (way.dot(&now.up).abs() + now.horizontal(way).norm()) / speed;
        data.state = State { target, speed, time_left, stalled: 0.0, ..data.state };
        Ok(true)
    }

    fn drive(
        &self,
        now: &Situation<'_>,
        data: &mut MoveData<Self>,
        intent: &mut Intent,
    ) -> Result<MoveStatus> {
        let State { target, speed, time_left, stalled, .. } = data.state;
        let (ground, ahead) = (now.ground_at(target, now.radius)?, now.horizontal(target - now.feet));
        if ahead.norm() <= ARRIVED[usize::from(now.is_grounded())] * now.radius {
            return Ok(MoveStatus::Finished);
        }
        let goes_on = time_left > 0.0 && stalled <= LONGEST_STALL;
        let holds =
            |ledge: &GroundContact| ground.footing == Footing::Grounded && is_firm(now, &ledge.surface);
        let Some(ledge) = ground.contact.filter(|ledge| goes_on && holds(ledge)) else {
            data.state.wait = LETTING_GO;
            return Ok(MoveStatus::Finished);
        };
        let target = target - now.up * ledge.distance;
        let (height, most) = ((target - now.feet).dot(&now.up), speed * now.dt);
        let can_walk = now.is_grounded() && height <= now.config.resolved_step_height();
        let approach = ahead - ahead.cap_magnitude(LAST_STRETCH * now.radius);
        let climb = (approach + now.up * if can_walk { 0.0 } else { height.max(0.0) }).cap_magnitude(most);
        let forward = (ahead - now.horizontal(climb)).cap_magnitude((most - climb.norm()).max(0.0));

        // A prop may be small and spin fast: only its own points move as it does.
        let grip = if ledge.surface.kind == BodyKind::Dynamic { ledge.point } else { now.feet };
        intent.hold_on(body_velocity(now, &ledge.surface, grip));
        (intent.displacement, intent.facing) = (climb + forward, Some(ahead));
        let target = target + body_velocity(now, &ledge.surface, target) * now.dt;
        let is_stalled =
            now.mode == Mode::Mantle && (now.last_velocity - intent.momentum).norm() < STALLED * speed;
        let stalled = if is_stalled { stalled + now.dt } else { 0.0 };
        data.state = State { target, time_left: time_left - now.dt, stalled, ..data.state };
        Ok(MoveStatus::Running)
    }

    fn on_jump(&self, _: &Situation<'_>, _: &MoveData<Self>) -> OnJump {
        OnJump::Waits
    }

    fn shift_origin(&self, state: &mut State, offset: Vector) {
        state.target += offset;
    }
}
