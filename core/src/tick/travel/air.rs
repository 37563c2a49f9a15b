//! Flying and landing.

use super::{Arrival, Travelled, guard, is_blocked, landing};
use crate::motion::{Flight, Flown, Guard, Route, Start};
use crate::sense::Metrics;
use crate::tick::attribute::carried_by;
use crate::tick::decide::Decided;
use crate::tick::touch::add_touches;
use crate::tick::{Contacts, Context, Velocity};
use crate::{Result, Vector, math};

/// What acts on a flight, besides gravity.
pub(super) struct Air {
    pub drag: f32,
    /// What the ground that it leaves adds, for this tick alone.
    pub catch_up: Vector,
    pub guard: Option<Guard>,
}

/// Moves with nothing in its way.
pub(super) fn pass_through(context: &Context<'_>, Decided { motor, .. }: &Decided) -> Travelled {
    let (mut velocity, dt) = (motor.off_ground.unwrap_or(motor.velocity), context.sensor.dt);
    let gained = context.gravity * (motor.gravity_scale * dt);
    let commanded = velocity.own + velocity.carried() + motor.lag + gained / 2.0;
    velocity.own += gained;
    let motion = (commanded - velocity.platform) * dt;
    Travelled { commanded, motion, ..Travelled::nowhere(Arrival::InAir { hit_head: false }, velocity) }
}

/// Moves through the air.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(super) fn fly(
    context: &Context<'_>,
    start: &Start<'_>,
    decided: &Decided,
    mut velocity: Velocity,
    Air { drag, catch_up, guard }: Air,
    touches: &mut Contacts,
) -> Result<Travelled> {
    let (m, dt, motor) = (start.sensor.metrics, start.sensor.dt, &decided.motor);
    let (ride, scale) = (context.last.clock.ridden(start.platform), context.last.clock.scale());
    if motor.is_inertial {
        velocity.let_slide(m);
    }
    let before = velocity.momentum(m);
    velocity.fade(if motor.is_inertial { 0.0 } else { drag * dt });
    let unclipped = velocity.momentum(m);
    let after = unclipped + context.gravity * (motor.gravity_scale * dt);
    let [before, after] =
        [before, after].map(|speed| speed + m.up * (-m.rise(speed) - motor.fastest_fall).max(0.0));
    let lateral = m.flat(velocity.own + motor.lag) * dt;
    let drift = ((before + after) / 2.0 + m.up * m.rise(motor.lag) + catch_up) * dt;
    let mut route = Route::new(start, Vector::zeros());
    let Flown { motion, momentum, mut support, landed, hit_head } =
        Flight { lateral, drift, momentum: after, is_held: motor.holds_on, surf: decided.surf }
            .plan(&mut route, guard.as_ref())?;

    velocity.fly(m, momentum, |part, frame| route.clip(motion, part, frame));
    if motor.is_inertial {
        velocity.make_own(velocity.platform);
    }
    let mut arrival =
        Arrival::InAir { hit_head: hit_head && m.rise(drift - start.platform * dt).max(m.rise(drift)) > 0.0 };
    if let Some(support) = support.as_mut().filter(|_| landed) {
        let ground = carried_by(context, support, velocity.platform);
        if motor.holds_on || motor.is_inertial {
            // A current does not stop because the feet have touched the bottom.
            velocity.change_frame(ground);
        }
        if motor.is_inertial && support.is_planar() {
            velocity.own = math::across(velocity.own, support.normal);
        }
        velocity.land(m, ground);
        // As after a walk, it is seen from feet that it has carried.
        support.surface.center += (ground - start.platform) * dt;
        let ground = ground - support.surface.catch_up;
        arrival = landing(m, &context.last.clock, start.platform, ground, (before + after) / 2.0);
    }
    // A cap on the fall brakes it gently, and what a slide has lost beyond that was not lost at once.
    let [had, whole, left] = [before, after, momentum].map(|speed| m.rise(start.platform - speed).max(0.0));
    let so_far = if motor.holds_on { 0.0 } else { context.last.broken_fall };
    let most = if motor.holds_on { 0.0 } else { so_far.max(motor.fastest_fall * motor.fastest_fall) };
    let broken_fall = with_break(m, so_far, [had.min(whole), left], momentum - after).min(most);
    if !route.is_open() {
        add_touches(context, motion / dt, route.near(motion, (lateral + drift) / dt, ride, scale), touches);
    }
    Ok(Travelled {
        arrival,
        commanded: motion / dt,
        motion: motion - (start.platform + catch_up) * dt,
        velocity,
        support,
        is_blocked: is_blocked(&route, motion, decided.wish, start.platform),
        is_at_ledge: guard.is_some() && route.ledges_met(motion).next().is_some(),
        is_launched: false,
        is_stepping_down: !landed && guard::max_drop_in_fall(context, decided, &velocity).is_some(),
        broken_fall,
        is_near_wall: route.ends_near_wall(motion),
        meets_body: route.meets_body(),
        clear_path: route.clear_path.after(motion),
        step_base: None,
    })
}

/// The squares of the speeds that a fall has lost, which were `so_far` until a `push` slowed it from `had` to `left`. What
/// gravity adds within a tick of a slide is never speed, and so not in `had`.
fn with_break(m: &Metrics, so_far: f32, [had, left]: [f32; 2], push: Vector) -> f32 {
    let lost = had * had - left * left;
    match () {
        () if lost <= 0.0 => so_far,
        // A gentle face ends a fall as ground does, so the bumps of a chute do not add up.
        () if math::unit(push).is_some_and(|normal| m.is_walkable(normal)) => so_far.max(lost),
        () => so_far + lost,
    }
}
