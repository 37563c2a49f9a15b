//! Sitting on a mount. The character has been put on its seat by the time that this runs.

use crate::stored::plain;
use crate::{
    BodyId, BodyState, CharacterMove, Intent, Mode, MoveData, MoveExit, MoveStatus, OnJump, Priority, Result,
    Seat, Situation, Vector,
};

/// A seat that is this many metres from where its body's velocity would have taken it has been teleported.
const TELEPORT: f32 = 2.0;

pub(crate) struct Ride;

plain! {
    pub(crate) struct State {
        /// `None` on foot.
        pub body: Option<BodyId>,
        pub seat: Seat,
        /// On a character, whose body does not turn: from that body's origin to the feet, in the world's axes.
        pub reach: Option<Vector>,
        /// Where the feet were at the start of the last tick.
        pub last: Option<Vector>,
        /// The mount's mass, if forces move it.
        pub mass: f32,
        /// If the mount is a long body: how far that reaches ahead and behind, and its radius.
        pub front: f32,
        pub back: f32,
        pub radius: f32,
    }
}

impl State {
    /// Where the feet are on `mount`, and the way that they face unless that is a character.
    pub fn place(&self, mount: &BodyState) -> (Vector, Option<Vector>) {
        let turn = mount.rotation.unwrap_or_default();
        match self.reach {
            Some(reach) => (mount.position + reach, None),
            None => (mount.position + turn * self.seat.offset, Some(turn * self.seat.facing)),
        }
    }

    /// The way that a mount which is a character faces, for a rider that has this `up` and this `facing`.
    pub fn mount_facing(&self, up: Vector, facing: Vector) -> Vector {
        let own = self.seat.facing;
        (up.cross(&facing) * own.x - facing * own.z).try_normalize(1e-6).unwrap_or(facing)
    }

    /// Whether a capsule of `radius` would be in the mount's trunk, which no cast sees. `from_seat` is in the mount's axes.
    pub fn is_in_trunk(&self, from_seat: Vector, radius: f32) -> bool {
        let (Self { front, back, radius: own, .. }, at) = (*self, self.seat.offset + from_seat);
        let along = at.z.max((own - front).min(0.0)).min((back - own).max(0.0));
        own > 0.0 && libm::hypotf(at.x, at.z - along) < own + radius
    }
}

impl Ride {
    pub fn of(state: &State) -> Option<Self> {
        state.body.map(|_| Self)
    }
}

impl CharacterMove for Ride {
    type State = State;
    type Input = ();
    type Event = ();

    fn priority(&self) -> Priority {
        Priority::RIDE
    }

    fn mode(&self) -> Mode {
        Mode::Ride
    }

    fn start(&self, _: &Situation<'_>, data: &mut MoveData<Self>) -> Result<bool> {
        Ok(data.state.body.is_some())
    }

    fn drive(
        &self,
        now: &Situation<'_>,
        data: &mut MoveData<Self>,
        intent: &mut Intent,
    ) -> Result<MoveStatus> {
        let Some(mount) = data.state.body.map_or(Ok(None), |body| now.body_state(body))? else {
            data.state = State::default();
            return Ok(MoveStatus::Finished);
        };
        // A body that the game moves by its pose has no velocity to tell, and no body tells its spin.
        let moved = data.state.last.replace(now.feet).map(|last| now.feet - last);
        let moved = moved.filter(|moved| (moved - mount.velocity * now.dt).norm() <= TELEPORT);
        intent.hold_on(moved.map_or(mount.velocity, |moved| moved / now.dt));
        (intent.collides, intent.facing) = (false, Some(Vector::zeros()));
        if let Some(facing) = data.state.place(&mount).1.and_then(|facing| now.direction(facing)) {
            intent.turn = libm::atan2f(facing.dot(&now.up.cross(&now.facing)), facing.dot(&now.facing));
        }
        Ok(MoveStatus::Running)
    }

    /// Noclip takes it off its seat.
    fn adjust(&self, _: &Situation<'_>, data: &mut MoveData<Self>, _: &mut Intent) -> Result<()> {
        if !data.is_active {
            data.state = State::default();
        }
        Ok(())
    }

    fn on_jump(&self, _: &Situation<'_>, _: &MoveData<Self>) -> OnJump {
        OnJump::Taken
    }

    fn survives(&self, _: MoveExit) -> bool {
        true
    }

    fn shift_origin(&self, state: &mut State, offset: Vector) {
        state.last = state.last.map(|last| last + offset);
    }
}
