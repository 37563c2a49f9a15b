//! A grapple: it pulls the character to what it is aimed at, and lets it fly on from there.

use surefoot::*;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grapple {
    /// In metres.
    pub range: f32,
    /// In m/s, and m/s².
    pub speed: f32,
    pub acceleration: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Aim {
    pub fire: bool,
    pub direction: Vector,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Rope {
    pub anchor: Vector,
    was_held: bool,
    is_fired: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GrappleEvent {
    Missed,
    Attached(Vector),
    Released(MoveExit),
}

fn hands(now: &Situation<'_>) -> Vector {
    now.feet + now.up * (now.height - now.radius)
}

impl CharacterMove for Grapple {
    type State = Rope;
    type Input = Aim;
    type Event = GrappleEvent;

    fn update(&self, _: &Situation<'_>, data: &mut MoveData<Self>, _: &mut Modifiers) -> Result<()> {
        (data.state.is_fired, data.state.was_held) =
            (data.input.fire && !data.state.was_held, data.input.fire);
        Ok(())
    }

    fn start(&self, now: &Situation<'_>, data: &mut MoveData<Self>) -> Result<bool> {
        if !data.state.is_fired {
            return Ok(false);
        }
        let Some(hit) = now.cast_ray(Ray::new(hands(now), data.input.direction, self.range))? else {
            data.emit(GrappleEvent::Missed);
            return Ok(false);
        };
        data.state.anchor = hit.point;
        data.emit(GrappleEvent::Attached(hit.point));
        Ok(true)
    }

    fn drive(
        &self,
        now: &Situation<'_>,
        data: &mut MoveData<Self>,
        intent: &mut Intent,
    ) -> Result<MoveStatus> {
        let rope = data.state.anchor - hands(now);
        if !data.input.fire || rope.norm() < now.height {
            return Ok(MoveStatus::Finished);
        }
        // Looking along the rope tells whether the anchor is still there, and how it moves.
        let hit = now.cast_ray(Ray::new(hands(now), rope, rope.norm() + now.radius))?;
        let Some(hit) = hit.filter(|hit| hit.distance > rope.norm() - now.radius) else {
            return Ok(MoveStatus::Finished);
        };
        let anchor_velocity = hit.surface.carry(hit.point, now.dt);
        data.state.anchor += anchor_velocity * now.dt;

        // The rope takes over the whole velocity, whether a platform or a blast gave it.
        intent.set_world_velocity(intent.world_velocity());
        let goal = anchor_velocity + rope.normalize() * self.speed;
        intent.accelerate(goal - intent.velocity, self.acceleration, now.dt);
        (intent.gravity_scale, intent.facing) = (0.0, Some(rope));
        Ok(MoveStatus::Running)
    }

    fn on_jump(&self, now: &Situation<'_>, _: &MoveData<Self>) -> OnJump {
        OnJump::PushesOff(now.velocity)
    }

    fn exit(&self, now: &Situation<'_>, data: &mut MoveData<Self>, exit: MoveExit, intent: &mut Intent) {
        intent.coast(now);
        data.emit(GrappleEvent::Released(exit));
    }

    fn shift_origin(&self, state: &mut Rope, offset: Vector) {
        state.anchor += offset;
    }
}

/// A move is tested with no engine: a mock answers its casts.
#[cfg(feature = "mock")]
#[test]
fn attaches_only_within_its_range() -> Result<()> {
    let (config, wall) = (
        Config::new(),
        mock::Setup::free_fall().with_box([10.0, -9.0, -9.0], [11.0, 9.0, 9.0], Surface::default()),
    );
    let now = Situation::new(&config, &Input::new(), 1.0 / 60.0).with_world(&wall);
    for (range, expected) in
        [(9.0, GrappleEvent::Missed), (11.0, GrappleEvent::Attached([10.0, 1.6, 0.0].into()))]
    {
        let grapple = Grapple { range, speed: 15.0, acceleration: 60.0 };
        let mut data = MoveData::new(Rope::default(), Aim { fire: true, direction: Vector::x() });
        grapple.update(&now, &mut data, &mut Modifiers::default())?;
        assert_eq!(grapple.start(&now, &mut data)?, range > 10.0);
        assert!(data.events.iter().eq([expected]));
    }
    Ok(())
}
