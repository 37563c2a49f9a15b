//! The messages, and a network that delays and loses them.

use std::collections::VecDeque;
use std::marker::PhantomData;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use surefoot::{CompactSnapshot, Input};

use crate::game::CrateState;

/// In ticks.
pub const DELAY: u32 = 6;
const LOSS: f32 = 0.05;

/// The latest inputs, from that of the tick `first` on. Each is sent several times, so that a loss does no harm.
#[derive(Serialize, Deserialize)]
pub struct Commands {
    pub first: u32,
    pub inputs: Vec<Input>,
}

/// How the server's world was after a tick.
#[derive(Serialize, Deserialize)]
pub struct Update {
    pub tick: u32,
    pub position: [f32; 3],
    pub velocity: [f32; 3],
    pub player: CompactSnapshot,
    pub crates: Vec<CrateState>,
}

pub struct Wire<M> {
    dice: fastrand::Rng,
    /// Each with the tick in which it arrives.
    packets: VecDeque<(u32, Vec<u8>)>,
    pub bytes: usize,
    message: PhantomData<M>,
}

impl<M: Serialize + DeserializeOwned> Wire<M> {
    pub fn new(seed: u64) -> Self {
        Self {
            dice: fastrand::Rng::with_seed(seed),
            packets: VecDeque::new(),
            bytes: 0,
            message: PhantomData,
        }
    }

    pub fn send(&mut self, now: u32, message: &M) {
        let packet = postcard::to_stdvec(message).expect("a message can be written");
        self.bytes += packet.len();
        self.packets.extend((self.dice.f32() >= LOSS).then_some((now + DELAY, packet)));
    }

    /// A packet that cannot be read is as good as lost.
    pub fn receive(&mut self, now: u32) -> impl Iterator<Item = M> {
        let due = self.packets.partition_point(|&(arrival, _)| arrival <= now);
        self.packets.drain(..due).filter_map(|(_, packet)| postcard::from_bytes(&packet).ok())
    }
}
