//! Runs the two peers frame by frame, and measures what the player gets.

use std::fmt;

use bevy::ecs::component::Mutable;
use bevy::prelude::*;
use lightyear::prelude::*;
use surefoot::avian::CompactCharacterState;
use surefoot::avian3d::prelude::*;
use surefoot::prelude::*;

use crate::Args;
use crate::headless::TICK;
use crate::peers::{self, Held, Peer};
use crate::protocol::{Hero, Pad};
use crate::wire::Wire;

#[derive(Resource, Clone, Default)]
pub struct Report {
    pub rollbacks: u32,
    /// How far a rollback has moved the character, in metres.
    pub largest_correction: f32,
    /// How far it was drawn from where it had been drawn a frame before.
    pub largest_stride: f32,
    /// How far the client has it from where the server does, at the end.
    pub gap: f32,
    pub highest_ground: f32,
    pub jumps: u32,
    /// The means of a tick: the character's state, and all that the server and the client have sent.
    pub state_bytes: f32,
    pub server_bytes: f32,
    pub client_bytes: f32,
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { rollbacks, largest_correction, largest_stride, gap, highest_ground, jumps, .. } = self;
        let Self { state_bytes, server_bytes, client_bytes, .. } = self;
        writeln!(f, "  {jumps} jumps, on ground up to {highest_ground:.1} m high")?;
        writeln!(f, "  {rollbacks} rollbacks, the largest correction {largest_correction:.4} m")?;
        writeln!(
            f,
            "  drawn at most {largest_stride:.3} m apart in two frames, and {gap:.4} m from the server at the end"
        )?;
        writeln!(
            f,
            "  bytes a tick: {state_bytes:.0} of state, in {server_bytes:.0} from the server; {client_bytes:.0} from the client"
        )
    }
}

pub struct Session {
    server: Peer,
    client: Peer,
    down: Wire,
    up: Wire,
}

/// Where the character was last predicted to be.
#[derive(Resource, Default)]
struct Prediction(Vec3);

impl Session {
    /// Returns once the clocks agree and the client has its character.
    pub fn connect(&Args { delay, loss, seed, always_roll_back }: &Args) -> Self {
        let frames = (f32::from(delay) / 1e3 / TICK.as_secs_f32()).round() as usize;
        let [down, up] = [0, 1].map(|way| Wire::new(frames, f32::from(loss) / 100.0, seed << 1 | way));
        let mut session = Self { server: peers::server(), client: peers::client(), down, up };
        let note = |hero: Single<&Position, With<Hero>>, mut last: ResMut<Prediction>| last.0 = hero.0;
        let compare =
            |hero: Single<&Position, With<Hero>>, last: Res<Prediction>, mut report: ResMut<Report>| {
                report.rollbacks += 1;
                report.largest_correction = report.largest_correction.max(hero.distance(last.0));
            };
        (session.client.app.init_resource::<Prediction>().init_resource::<Report>())
            .add_systems(FixedLast, note.run_if(not(is_in_rollback)))
            .add_systems(
                PreUpdate,
                compare
                    .run_if(is_in_rollback)
                    .after(RollbackSystems::Rollback)
                    .before(RollbackSystems::EndRollback),
            )
            .add_observer(|on: On<CharacterEvent>, mut report: ResMut<Report>| {
                report.jumps += u32::from(on.kind == surefoot::Event::Jumped && !on.is_repeat);
            });
        if always_roll_back {
            session.client.app.world_mut().resource_mut::<PredictionManager>().rollback_policy.state =
                RollbackMode::Always;
        }
        (0..240).for_each(|_| session.frame());
        session
    }

    fn frame(&mut self) {
        mock_instant::global::MockClock::advance(TICK);
        self.client.app.update();
        self.server.app.update();
        self.up.carry(&mut self.client, &mut self.server);
        self.down.carry(&mut self.server, &mut self.client);
    }

    pub fn knock(&mut self, velocity: Vec3) {
        hero::<CharacterState>(&mut self.server).knockback(velocity).expect("the velocity is finite");
    }

    /// Plays so many `frames`, in each of which the player holds what `pad` says.
    pub fn play(&mut self, frames: usize, pad: fn(usize) -> Pad) -> Report {
        let (mut seen, mut state_bytes) = (Report::default(), 0);
        (self.down.bytes, self.up.bytes) = (0, 0);
        self.client.app.insert_resource(Report::default());
        for frame in 0..frames {
            let before = hero::<CharacterPose>(&mut self.client).center;
            self.client.app.insert_resource(Held(pad(frame)));
            self.frame();
            seen.largest_stride =
                seen.largest_stride.max(hero::<CharacterPose>(&mut self.client).center.distance(before));
            let ground = hero::<CharacterGround>(&mut self.client).point().unwrap_or_default();
            seen.highest_ground = seen.highest_ground.max(ground.y);
            let sent = CompactCharacterState(hero::<CharacterState>(&mut self.server).clone());
            state_bytes += postcard::to_stdvec(&sent).expect("a state can be sent").len();
        }
        let [state_bytes, server_bytes, client_bytes] =
            [state_bytes, self.down.bytes, self.up.bytes].map(|sum| sum as f32 / frames as f32);
        let gap =
            hero::<CharacterPose>(&mut self.client).center.distance(hero::<Position>(&mut self.server).0);
        let &Report { rollbacks, largest_correction, jumps, .. } = self.client.app.world().resource();
        Report { rollbacks, largest_correction, jumps, gap, state_bytes, server_bytes, client_bytes, ..seen }
    }
}

fn hero<C: Component<Mutability = Mutable>>(peer: &mut Peer) -> Mut<'_, C> {
    let world = peer.app.world_mut();
    world.query_filtered::<&mut C, With<Hero>>().single_mut(world).expect("each peer has the character")
}
