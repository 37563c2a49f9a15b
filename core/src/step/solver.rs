//! Sequential impulses, for bodies that do not turn.

use crate::motion::RECOVERY_RATE;
use crate::{BodyId, BodyKind, Surface, Vector, math};

const ROUNDS: usize = 12;
/// A round that changes no velocity by more than this, in m/s, is the last.
const SETTLED: f32 = 1e-5;
/// An overlap is undone at this many times its depth a second.
const STIFFNESS: f32 = 20.0;

/// A body as the solver has it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Particle {
    pub(super) velocity: Vector,
    /// The further velocity that frees it from overlaps, and ends with the step.
    pub(super) push: Vector,
    inverse_mass: f32,
    radius: f32,
    friction: f32,
}

impl Particle {
    #[inline]
    pub(super) fn new(velocity: Vector, mass: f32, radius: f32, friction: f32) -> Self {
        Self { velocity, push: Vector::zeros(), inverse_mass: mass.recip(), radius, friction }
    }
}

/// A plane that a particle must not cross.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limit {
    /// The place of the particle that it limits.
    pub own: usize,
    /// That of the particle which it belongs to. Without one, nothing moves it.
    pub other: Option<usize>,
    /// The body that it belongs to, if contacts can move that.
    pub loose_body: Option<BodyId>,
    normal: Vector,
    gap: f32,
    velocity: Vector,
    impulse: f32,
}

impl Limit {
    pub(super) fn new(surface: &Surface, normal: Vector, gap: f32, velocity: Vector) -> Self {
        let loose_body =
            surface.body.filter(|_| matches!(surface.kind, BodyKind::Character | BodyKind::Dynamic));
        Self { own: 0, other: None, loose_body, normal, gap, velocity, impulse: 0.0 }
    }
}

/// Gives the `particles` the velocities that the `limits` leave them in a step of `dt`. A limit that names no particle is skipped.
pub fn solve(particles: &mut [Particle], limits: &mut [Limit], dt: f32) {
    relax(
        particles,
        limits,
        |particle| &mut particle.velocity,
        |limit, _, _| {
            let carried = if limit.other.is_none() { limit.velocity.dot(&limit.normal) } else { 0.0 };
            carried - limit.gap.max(0.0) / dt
        },
    );
    for limit in limits.iter() {
        if let Some(own) = particles.get_mut(limit.own).filter(|own| own.friction > 0.0) {
            let slip = math::across(own.velocity - limit.velocity, limit.normal);
            own.velocity -= slip.cap_magnitude(own.friction * limit.impulse * own.inverse_mass);
        }
    }
    if limits.iter().any(|limit| limit.gap < 0.0) {
        relax(
            particles,
            limits,
            |particle| &mut particle.push,
            |limit, own, other| {
                let parting =
                    (own.velocity - other.map_or(limit.velocity, |other| other.velocity)).dot(&limit.normal);
                let wanted = (-limit.gap * STIFFNESS.min(dt.recip())).min(RECOVERY_RATE * own.radius);
                (if limit.gap < 0.0 { wanted } else { -limit.gap / dt }) - parting
            },
        );
    }
}

/// Changes one `part` of the particles' velocities until each pair parts at the `least` speed of its limit.
fn relax(
    particles: &mut [Particle],
    limits: &mut [Limit],
    part: impl Fn(&mut Particle) -> &mut Vector,
    least: impl Fn(&Limit, &Particle, Option<&Particle>) -> f32,
) {
    limits.iter_mut().for_each(|limit| limit.impulse = 0.0);
    for _ in 0..ROUNDS {
        let mut largest = 0.0f32;
        for limit in limits.iter_mut() {
            let Some(mut own) = particles.get(limit.own).copied() else { continue };
            let mut other = limit.other.and_then(|other| particles.get(other).copied());
            let wanted = least(limit, &own, other.as_ref());
            let parting = *part(&mut own) - other.as_mut().map_or(Vector::zeros(), |other| *part(other));
            let softness = own.inverse_mass + other.map_or(0.0, |other| other.inverse_mass);
            let impulse = ((wanted - parting.dot(&limit.normal)) / softness).max(-limit.impulse);
            limit.impulse += impulse;
            largest = largest.max(impulse.abs() * softness);
            *part(&mut particles[limit.own]) += limit.normal * (impulse * own.inverse_mass);
            if let Some((place, other)) = limit.other.zip(other) {
                *part(&mut particles[place]) -= limit.normal * (impulse * other.inverse_mass);
            }
        }
        if largest <= SETTLED {
            break;
        }
    }
}
