//! Goes on with a vehicle through a jump, as that turns, speeds up or brakes.

use super::{body_velocity, gives_way};
use crate::stored::plain;
use crate::{
    BodyId, BodyKind, CharacterMove, Config, Intent, Mode, MoveData, Priority, Ray, Result, Situation,
    Surface, Sweep, Vector,
};

/// How far below the feet the vehicle may be, in the character's heights.
const HIGHEST: f32 = 4.0;

pub(crate) struct Vehicle;

plain! {
    pub(crate) struct State {
        /// What it stands on or has jumped off, if that moves.
        pub body: Option<BodyId>,
        /// The horizontal velocity that it has from that.
        pub velocity: Vector,
    }
}

impl Vehicle {
    pub fn of(config: &Config) -> Option<Self> {
        config.follows_vehicles.then_some(Self)
    }
}

/// The horizontal velocity of `vehicle` below the feet, level with its centre. Higher up, its rocking would swing a jumper about.
fn travel(now: &Situation<'_>, vehicle: &Surface) -> Vector {
    let point = vehicle.center + now.horizontal(now.feet - vehicle.center);
    now.horizontal(body_velocity(now, vehicle, point) - vehicle.catch_up)
}

impl CharacterMove for Vehicle {
    type State = State;
    type Input = ();
    type Event = ();

    fn priority(&self) -> Priority {
        Priority::LOWEST
    }

    fn adjust(&self, now: &Situation<'_>, data: &mut MoveData<Self>, intent: &mut Intent) -> Result<()> {
        if let Some(ground) = now.ground.contact.filter(|_| now.is_grounded()) {
            let surface = &ground.surface;
            let body = surface.body.filter(|_| surface.kind != BodyKind::Static && !gives_way(now, surface));
            data.state = State { body, velocity: travel(now, surface) };
            return Ok(());
        }
        if data.state.body.is_none() || intent.holds_on || now.interruption.is_some() {
            data.state = State::default();
            return Ok(());
        }
        let down = Ray::new(now.feet + now.up * (now.height / 2.0), -now.up, (HIGHEST + 0.5) * now.height);
        let below = now.cast_shape(Sweep::sphere(down, now.radius / 2.0))?.map(|hit| hit.surface);
        match below {
            Some(vehicle) if vehicle.body == data.state.body => {
                let velocity = travel(now, &vehicle);
                let spin = now.up * (vehicle.angular_velocity.dot(&now.up) * now.dt);
                intent.momentum += velocity - core::mem::replace(&mut data.state.velocity, velocity);
                if now.mode == Mode::Air && now.config.feel.air_control.is_some() {
                    intent.velocity += spin.cross(&intent.velocity);
                }
                intent.turn += if now.config.platforms.turns_facing { spin.dot(&now.up) } else { 0.0 };
            }
            // Its cargo hides it for a moment.
            Some(other) if other.kind != BodyKind::Static => {}
            _ => data.state = State::default(),
        }
        Ok(())
    }
}
