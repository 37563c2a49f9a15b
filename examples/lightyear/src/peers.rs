//! A server with one character, and the client that steers and predicts it.

use std::net::{Ipv4Addr, SocketAddr};

use bevy::prelude::*;
use bevy::state::app::StatesPlugin;
use lightyear::frame_interpolation::FrameInterpolate;
use lightyear::prelude::client::input::InputSystems;
use lightyear::prelude::client::{ClientPlugins, RawClient};
use lightyear::prelude::input::native::{ActionState, InputMarker};
use lightyear::prelude::server::{RawServer, ServerPlugins};
use lightyear::prelude::*;
use surefoot::avian3d::prelude::*;

use crate::headless::{self, TICK};
use crate::protocol::{self, Hero, Pad};

/// It only names the client: no socket is opened.
const ADDRESS: SocketAddr = SocketAddr::new(std::net::IpAddr::V4(Ipv4Addr::LOCALHOST), 1);

/// An app, and its link to the other one.
pub struct Peer {
    pub app: App,
    pub link: Entity,
}

/// What the client's player holds.
#[derive(Resource, Default)]
pub struct Held(pub Pad);

pub fn server() -> Peer {
    let mut app = headless::app();
    app.add_plugins((StatesPlugin, ServerPlugins { tick_duration: TICK }, protocol::plugin));
    app.finish();
    app.cleanup();
    let world = app.world_mut();
    let server = world.spawn((RawServer, Linked)).id();
    let link =
        world.spawn((LinkOf { server }, Link::default(), PeerAddr(ADDRESS), ReplicationSender, Linked)).id();
    let shared =
        (Replicate::to_clients(NetworkTarget::All), PredictionTarget::to_clients(NetworkTarget::All));
    let owner = ControlledBy { owner: link, lifetime: default() };
    world.spawn((Hero, protocol::hero(), Position::from_xyz(0.0, 1.0, 0.0), shared, owner));
    Peer { app, link }
}

pub fn client() -> Peer {
    // lightyear does not correct what is further back than this. Its default is too few for a round trip of 300 ms.
    let mut prediction = PredictionManager::default();
    prediction.rollback_policy.max_rollback_ticks = 100;
    let mut app = headless::app();
    app.add_plugins((StatesPlugin, ClientPlugins { tick_duration: TICK }, protocol::plugin))
        .init_resource::<Held>()
        .insert_resource(prediction)
        .add_systems(
            PreUpdate,
            make_characters.after(ReplicationSystems::Receive).before(RollbackSystems::Check),
        )
        .add_systems(FixedPreUpdate, read_pad.in_set(InputSystems::WriteClientInputs));
    app.finish();
    app.cleanup();
    let link = app.world_mut().spawn((RawClient, LocalAddr(ADDRESS), ReplicationReceiver)).id();
    app.world_mut().entity_mut(link).insert(Linked);
    Peer { app, link }
}

fn make_characters(mut commands: Commands, new: Query<Entity, (Added<Hero>, With<Predicted>)>) {
    for entity in &new {
        commands.entity(entity).insert((protocol::hero(), InputMarker::<Pad>::default(), FrameInterpolate));
    }
}

fn read_pad(mut pads: Query<&mut ActionState<Pad>, With<InputMarker<Pad>>>, held: Res<Held>) {
    pads.iter_mut().for_each(|mut pad| pad.0 = held.0);
}
