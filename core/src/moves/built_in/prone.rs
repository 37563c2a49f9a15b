//! Lying down, crawling and getting up.

use super::swim::Swim;
use super::turned_towards;
use crate::stored::plain;
use crate::{
    CharacterMove, Intent, Mode, Modifiers, MoveData, MoveExit, MoveStatus, OnJump, Priority, ProneConfig,
    Ray, Result, Situation, Vector,
};

/// After a fall of this many seconds it no longer lies.
const LONGEST_FALL: f32 = 0.3;
/// How fast its height grows until it is as wide as it stands, in its standing radii a second. It gets out of the way of a wall
/// beside it meanwhile.
const RISING: f32 = 4.0;
/// How far aside it goes to get up, as a multiple of what its radius gains. A corner takes √2.
const SIDESTEP: f32 = 1.5;

pub(crate) struct Prone(pub ProneConfig);

plain! {
    pub(crate) struct State {
        /// Whether it lies in this tick, or is on its way up.
        pub is_down: bool,
        /// Whether it is on its way up.
        pub is_rising: bool,
    }
}

/// Whether the walls ahead and behind leave its length between them. It looks from its chest, which is above stairs and slopes.
fn has_room_to_lie(now: &Situation<'_>) -> Result<bool> {
    let (length, chest) = (now.config.capsule.total_height(), now.feet + now.up * (now.height - now.radius));
    let free = |way: Vector| -> Result<f32> {
        let wall = now.cast_ray(Ray::new(chest, way, length))?.filter(|hit| !now.is_walkable(hit.normal));
        Ok(wall.map_or(length, |wall| wall.distance))
    };
    Ok(free(now.facing)? + free(-now.facing)? >= length)
}

/// How far aside it has to go to be `height` tall at its full radius, if that is here or near.
fn room_to_rise(now: &Situation<'_>, height: f32) -> Result<Option<Vector>> {
    if !now.has_headroom(height)? {
        return Ok(None);
    }
    let mut risen = *now;
    (risen.radius, risen.height) = (now.config.capsule.radius(), height);
    let most = SIDESTEP * (risen.radius - now.radius) + risen.radius / 10.0;
    let way =
        risen.find_room()?.map(|feet| feet - now.feet).filter(|way| way.dot(&now.up).abs() <= risen.radius);
    Ok(way.map(|way| now.horizontal(way)).filter(|way| way.norm() <= most))
}

impl Prone {
    fn wants_to_lie(&self, now: &Situation<'_>, is_lying: bool) -> Result<bool> {
        let can = if is_lying {
            now.air_time <= LONGEST_FALL && now.mode != Mode::Ride
        } else {
            matches!(now.mode, Mode::Ground | Mode::Slide)
        };
        let is_afloat = || now.config.swim.map_or(Ok(false), |swim| Swim(swim).is_deep_at(now, now.feet));
        Ok(now.input.prone && can && !is_afloat()? && (is_lying || has_room_to_lie(now)?))
    }
}

impl CharacterMove for Prone {
    type State = State;
    type Input = ();
    type Event = ();

    fn priority(&self) -> Priority {
        Priority::PRONE
    }

    fn mode(&self) -> Mode {
        Mode::Prone
    }

    fn update(
        &self,
        now: &Situation<'_>,
        data: &mut MoveData<Self>,
        modifiers: &mut Modifiers,
    ) -> Result<()> {
        let (capsule, was_down) = (now.config.capsule, data.state.is_down);
        let lowest =
            now.config.crouch.map_or(capsule.total_height(), |crouch| crouch.resolved_height(capsule));
        let wants_to = self.wants_to_lie(now, was_down)?;
        let is_up = !wants_to && (!was_down || now.height >= lowest - now.radius / 100.0);
        data.state = State { is_down: !is_up, is_rising: false };
        if is_up {
            return Ok(());
        }
        let room = if wants_to { None } else { room_to_rise(now, lowest)? };
        (modifiers.lies_down, data.state.is_rising) = (room.is_none(), room.is_some());
        if let Some(aside) = room.and_then(|aside| now.direction(aside)) {
            // It does not crawl away from the room that it is getting up into.
            let movement = modifiers.movement.unwrap_or(now.input.movement);
            modifiers.movement = Some(movement - aside * movement.dot(&aside).min(0.0));
        }
        let growing =
            Some(now.height + RISING * capsule.radius() * now.dt).filter(|_| now.radius < capsule.radius());
        modifiers.crouch_to(match growing {
            _ if modifiers.lies_down => self.0.resolved_height(capsule),
            Some(height) => height.min(lowest),
            None => lowest,
        });
        modifiers.speed *= self.0.speed_factor;
        modifiers.can_jump = false;
        Ok(())
    }

    fn start(&self, _: &Situation<'_>, data: &mut MoveData<Self>) -> Result<bool> {
        Ok(data.state.is_down)
    }

    fn drive(
        &self,
        now: &Situation<'_>,
        data: &mut MoveData<Self>,
        intent: &mut Intent,
    ) -> Result<MoveStatus> {
        if !data.state.is_down {
            return Ok(MoveStatus::Finished);
        }
        now.steer(intent)?;
        let aim = intent.facing.or(now.input.look).unwrap_or(now.input.movement);
        let most = self.0.turn_rate_degrees.to_radians() * now.dt;
        let aim = now
            .direction(aim)
            .filter(|_| !data.state.is_rising)
            .map(|aim| turned_towards(now, now.facing, aim, most));
        intent.facing = Some(aim.unwrap_or_default());
        Ok(MoveStatus::Running)
    }

    fn on_jump(&self, _: &Situation<'_>, _: &MoveData<Self>) -> OnJump {
        OnJump::Taken
    }

    fn survives(&self, _: MoveExit) -> bool {
        true
    }
}
