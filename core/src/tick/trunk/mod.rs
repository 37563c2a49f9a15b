//! The trunk of a long body, or of one that lies down: capsules that turn with the facing. The engine does not have them. They
//! turn, pitch and stretch as far as walls let them, and hand those walls to the move.

mod ground;
mod shape;

use arrayvec::ArrayVec;

use super::Context;
use super::decide::Decided;
use super::observe::Observed;
use super::outer::{Outer, OuterWall};
use crate::math::{self, HalfSpace, nearest};
use crate::motion::RECOVERY_RATE;
use crate::moves::facing;
use crate::sense::Sensor;
use crate::stored::plain;
use crate::{BodyId, BodyKind, ContactList, Hit, Load, Result, Vector};
use ground::Profile;
use shape::{Posture, Shape};

/// How long the pitch takes to get two thirds of the way to that of the ground, in seconds.
const PITCHING: f32 = 0.08;
/// How long it takes to stretch out on the ground, and to draw the legs in again, in seconds.
const STRETCHING: [f32; 2] = [0.4, 0.25];
/// A change of posture is tried in strides of this many radii, which no thin wall slips between, and in this many at most.
const STRIDE: f32 = 0.5;
const MOST_STRIDES: f32 = 24.0;
/// How often a stride that does not fit is halved.
const HALVINGS: u8 = 4;
/// A surface whose normal has less than this horizontal part is over the trunk or under it, and no sidestep gets away from it.
const LEVEL: f32 = 0.2;
/// Two walls whose normals rise by this much can hold it up between them.
const PROPPING: f32 = 0.005;

plain! {
    pub(crate) struct Trunk {
        /// How far the nose is raised, in radians.
        pub pitch: f32,
        /// How much of its length it has, from 0 to 1. It grows where there is room, and so never starts out through a wall.
        pub stretch: f32,
    }
}

/// What is near the capsules, and is not their ground. Each one's distance is its gap.
type Touches = ArrayVec<Hit, { 2 * ContactList::CAPACITY }>;

struct Body<'a> {
    sensor: &'a Sensor<'a>,
    shape: Shape,
    ground: Profile,
    /// What is near the upright capsule.
    contacts: &'a [Hit],
    held: Option<BodyId>,
    is_limp: bool,
}

/// Poses the trunk for this tick, and holds `decided` to the turn that it has room for.
#[inline(never)]
pub(super) fn pose(
    context: &Context<'_>,
    observed: &Observed<'_>,
    decided: &mut Decided,
    lies_down: bool,
    outer: &mut Outer,
) -> Result<()> {
    let Context { request, last, ref sensor, .. } = *context;
    let (config, m, dt, footing) = (request.config, sensor.metrics, sensor.dt, observed.footing());
    let eased = |goal: f32| goal + (last.trunk.pitch - goal) * libm::expf(-dt / PITCHING);
    let eased = |goal: f32| Some(eased(goal)).filter(|pitch| (pitch - goal).abs() > 1e-4).unwrap_or(goal);
    let is_out = config.long_body.is_some() || (lies_down && config.prone.is_some());
    if !is_out || !decided.motor.collides {
        let stretch =
            if config.prone.is_some() { (last.trunk.stretch - dt / STRETCHING[1]).max(0.0) } else { 0.0 };
        outer.trunk = Trunk { pitch: if stretch > 0.0 { eased(0.0) } else { 0.0 }, stretch };
        return Ok(());
    }
    let (shape, from) = (Shape::of(config), facing::level(last.facing, m.up));
    let ground = Profile::under(sensor, &shape, from, footing)?;
    let held = last.held.and_then(|held| held.body);
    let body = Body {
        sensor,
        shape,
        ground,
        contacts: observed.contacts.unwrap_or_default(),
        held,
        is_limp: config.long_body.is_none(),
    };
    // The walls of a deck are seen as they are before it turns.
    let spin = footing
        .filter(|_| config.platforms.turns_facing)
        .map_or(0.0, |on| m.rise(on.surface.angular_velocity) * dt);
    let turn = facing::angle_to(from, decided.facing, m.up) - spin;
    let pitch = eased(body.ground.pitch(sensor, 0.75 * body.shape.parts[0].ends[0][1], footing.is_some()));
    let mut posture = Posture { facing: from, trunk: last.trunk };
    let start = posture;
    let is_falling = footing.is_none() && !decided.motor.holds_on && decided.motor.gravity_scale > 0.0;
    let is_propped =
        is_falling && body.touches(start, m.near)?.iter().any(|touch| m.rise(touch.normal) > PROPPING);
    let stretch = match is_propped {
        false if config.long_body.is_some() => 1.0,
        false => (last.trunk.stretch + dt / STRETCHING[0]).min(1.0),
        // What can neither stand nor slide off draws in, or it would hang there for good.
        true if is_stuck(context) => (last.trunk.stretch - dt / STRETCHING[1]).max(0.0),
        true => last.trunk.stretch,
    };
    let tilt = pitch - last.trunk.pitch;
    // A pitch that slid it would find other ground, and so another pitch.
    body.change(&mut posture, tilt, 0.0, |old, share| Posture {
        trunk: Trunk { pitch: old.trunk.pitch + tilt * share, ..old.trunk },
        ..old
    })?;
    posture.trunk.stretch = stretch.min(last.trunk.stretch);
    let growth = stretch - posture.trunk.stretch;
    body.change(&mut posture, growth, body.most_slide(), |old, share| Posture {
        trunk: Trunk { stretch: stretch - growth * (1.0 - share), ..old.trunk },
        ..old
    })?;
    let made = body.change(&mut posture, turn, body.most_slide(), |old, share| Posture {
        facing: facing::rotated(from, m.up, turn * share),
        ..old
    })?;
    if made < 1.0 {
        decided.facing = facing::rotated(from, m.up, turn * made + spin);
    }
    outer.trunk = posture.trunk;

    let velocity = &decided.motor.velocity;
    let speed = (velocity.own + velocity.carried() + decided.motor.lag)
        .norm()
        .max(velocity.own.norm() + velocity.shove.norm());
    let touches =
        body.touches(posture, (speed + context.gravity.norm() * dt) * dt + m.near + body.most_slide())?;
    let is_in_any = touches.iter().any(|touch| touch.distance < -m.inset);
    let owed = if is_in_any { (body.strain(posture)? - body.strain(start)?).max(0.0) } else { 0.0 };
    for touch in touches.iter().filter(|touch| !sensor.is_light(&touch.surface)) {
        for mut wall in body.walls_of(touch, footing.is_none()).into_iter().flatten() {
            // A rock can be ground from here and a wall from there, and would shake a character that was pushed out of it and
            // walked back in. So against its wish, it only slides out of what this tick's posture has taken it into.
            if footing.is_some()
                && touch.surface.kind == BodyKind::Static
                && decided.wish.dot(&wall.normal) < 0.0
            {
                wall.gap = wall.gap.max(-m.inset - owed);
            }
            outer.add(m, wall);
        }
    }
    outer.push = touches.iter().filter_map(|touch| push(context, decided, touch)).next();
    Ok(())
}

/// Whether the last tick in the air has left it with no fall. At the top of a jump, its mean speed and its last are never both so low.
fn is_stuck(context: &Context<'_>) -> bool {
    let (last, m) = (context.last, context.sensor.metrics);
    let speeds = [last.commanded - last.velocity.platform, last.velocity.own];
    speeds.iter().all(|&speed| m.rise(speed).abs() < context.pull() * context.sensor.dt / 5.0)
}

/// The force with which it presses on a prop that `touch` is on, if it walks into that.
fn push(Context { request, sensor, .. }: &Context<'_>, decided: &Decided, touch: &Hit) -> Option<Load> {
    let (m, surface) = (sensor.metrics, &touch.surface);
    let (body, way) =
        (surface.body.filter(|_| surface.kind == BodyKind::Dynamic)?, math::unit(-m.flat(touch.normal))?);
    let closing =
        (decided.wish + decided.motor.velocity.platform - surface.velocity_at(touch.point)).dot(&way);
    let force = (surface.mass * closing / sensor.dt).min(request.config.resolved_push_force());
    let reach = m.near + if sensor.is_light(surface) { closing * sensor.dt } else { 0.0 };
    // Through the centre of mass, the push neither tips it nor spins it.
    (decided.wish.dot(&way) > 0.0 && force > 0.0 && touch.distance <= reach)
        .then(|| Load::new(body, way * force, sensor.feet + surface.center))
}

impl Body<'_> {
    /// How far the move of one tick takes it out of a wall.
    fn most_slide(&self) -> f32 {
        RECOVERY_RATE * self.sensor.metrics.radius * self.sensor.dt
    }

    /// Makes as much of a change to `posture` as a `slide` of this length gets it clear of, and returns that share. `size` is the change
    /// in radians, or as a share of its length.
    fn change(
        &self,
        posture: &mut Posture,
        size: f32,
        slide: f32,
        changed: impl Fn(Posture, f32) -> Posture,
    ) -> Result<f32> {
        let (start, [span, radius]) = (*posture, self.shape.span());
        if size == 0.0 || self.touches(start, size.abs() * span + self.sensor.metrics.near)?.is_empty() {
            *posture = changed(start, 1.0);
            return Ok(1.0);
        }
        let most = self.strain(start)?.max(slide);
        let mut stride = libm::ceilf(size.abs() * span / (STRIDE * radius)).clamp(1.0, MOST_STRIDES).recip();
        let (mut done, mut halvings) = (0.0f32, 0);
        while done < 1.0 && halvings <= HALVINGS {
            let share =
                if done + 1.5 * stride > 1.0 && halvings == 0 { 1.0 } else { (done + stride).min(1.0) };
            let fits = self.strain(changed(start, share))? <= most;
            if fits {
                (done, *posture) = (share, changed(start, share));
            }
            if !fits || halvings > 0 {
                (stride, halvings) = (stride / 2.0, halvings + 1);
            }
        }
        Ok(done)
    }

    /// How far it has to slide to be clear in `posture`. Where no slide does that, it is more than it can, by the depth that is left.
    fn strain(&self, posture: Posture) -> Result<f32> {
        let (m, most) = (self.sensor.metrics, self.most_slide());
        let (mut limits, mut depth) = (ArrayVec::<HalfSpace, { 3 * ContactList::CAPACITY }>::new(), 0.0f32);
        let touches = self.touches(posture, most + m.near)?;
        let is_firm =
            |touch: &&Hit| touch.surface.kind != BodyKind::Character && !self.sensor.is_light(&touch.surface);
        for wall in touches.iter().filter(is_firm).filter_map(|touch| self.walls_of(touch, false)[0]) {
            match math::split(m.flat(wall.normal)).filter(|&(_, length)| length > LEVEL) {
                Some((normal, length)) => {
                    limits.push(HalfSpace { normal, least: (-wall.gap - m.inset) / length })
                }
                None => depth = depth.max(-wall.gap - m.inset),
            }
        }
        let beside = self
            .contacts
            .iter()
            .filter(|wall| !m.is_walkable(wall.normal) && m.rise(wall.point) > m.step.min(m.radius / 2.0));
        limits.extend(beside.filter_map(|wall| {
            Some(HalfSpace { normal: math::unit(m.flat(wall.normal))?, least: -wall.distance.max(0.0) })
        }));
        let slide = nearest(Vector::zeros(), &limits);
        let depth = limits.iter().map(|limit| limit.shortfall(slide)).fold(depth, f32::max);
        Ok(if depth > self.sensor.noise() { most + depth } else { slide.norm() })
    }

    /// What is within `margin` of its capsules in `posture`.
    fn touches(&self, posture: Posture, margin: f32) -> Result<Touches> {
        let mut touches = Touches::new();
        for part in &self.shape.parts {
            let (ends, radius) = part.placed(self.sensor.metrics, posture);
            for touch in self.sensor.contacts_of(ends, radius, margin)? {
                // One that lies down is limp, and is not propped up on what it crawls off.
                let is_limp = self.is_limp && self.sensor.metrics.is_walkable(touch.normal);
                let is_held = self.held.is_some() && touch.surface.body == self.held;
                if !is_held && !is_limp && !self.ground.has(self.sensor, &touch)? {
                    touches.push(touch);
                }
            }
        }
        Ok(touches)
    }

    /// What `touch` is to the move. Nothing lifts the trunk, so what faces up is an upright wall. A top that it has come to lie on
    /// sends it off towards its feet, and in the air also holds it.
    fn walls_of(&self, touch: &Hit, is_in_air: bool) -> [Option<OuterWall>; 2] {
        let m = self.sensor.metrics;
        // Another character can walk into the trunk, and does not shove it so.
        let gap =
            if touch.surface.kind == BodyKind::Character { touch.distance.max(0.0) } else { touch.distance };
        let wall = OuterWall { touch: *touch, normal: touch.normal, gap, is_pushed: false };
        if m.rise(touch.normal) <= 0.0 {
            return [Some(wall), None];
        }
        let upright = match math::split(m.flat(touch.normal)) {
            Some((normal, length))
                if length > LEVEL && !(touch.is_on_face() && m.is_walkable(touch.normal)) =>
            {
                Some(OuterWall { normal, gap: gap / length, ..wall })
            }
            _ => math::unit(-m.flat(touch.point)).filter(|_| gap <= m.near).map(|normal| OuterWall {
                normal,
                gap: if is_in_air { -m.radius } else { gap },
                ..wall
            }),
        };
        [upright, Some(wall).filter(|_| is_in_air)]
    }
}
