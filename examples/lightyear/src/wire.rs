//! A network that delays and loses packets, the same way in every run.

use std::collections::VecDeque;

use lightyear::link::{SendPayload, recv_payload_from_bytes};
use lightyear::prelude::Link;

use crate::peers::Peer;

/// One direction of it.
pub struct Wire {
    /// The packets of each frame that are on their way.
    frames: VecDeque<Vec<SendPayload>>,
    loss: f32,
    random: fastrand::Rng,
    /// How many bytes were sent, lost ones too.
    pub bytes: usize,
}

impl Wire {
    /// A packet arrives so many `frames` after it was sent, or with the chance `loss` never.
    pub fn new(frames: usize, loss: f32, seed: u64) -> Self {
        Self {
            frames: vec![Vec::new(); frames].into(),
            loss,
            random: fastrand::Rng::with_seed(seed),
            bytes: 0,
        }
    }

    /// Lets a frame pass.
    pub fn carry(&mut self, from: &mut Peer, to: &mut Peer) {
        let mut sent: Vec<_> = link(from).send.drain().collect();
        self.bytes += sent.iter().map(SendPayload::len).sum::<usize>();
        sent.retain(|_| self.random.f32() >= self.loss);
        self.frames.push_back(sent);
        for packet in self.frames.pop_front().unwrap_or_default() {
            link(to).recv.push_raw(recv_payload_from_bytes(packet));
        }
    }
}

fn link(peer: &mut Peer) -> &mut Link {
    peer.app.world_mut().get_mut::<Link>(peer.link).expect("a peer has a link").into_inner()
}
