//! The history of one collider that the game moves by its pose. `src/tracker.ts` is the other end.

use surefoot_core::{BodyId, ColliderId, Surface, Vector};
use surefoot_geometry::{Glide, Isometry, Placement, Timing, isometry};
use surefoot_host::{Numbers, Slots};

/// How much of its unevenness a guess keeps from tick to tick.
const MEMORY: f32 = 0.9;

/// JavaScript cannot tell who has written a pose. So the collider is followed three times: as if by the tick, as if before a frame's
/// ticks, and as if after them.
#[derive(Default)]
pub struct Track {
    /// Where the coming step leaves the body, unless the engine moves that, and the collider on the body.
    coming: [Option<Isometry>; 2],
    guesses: [Guess; 3],
    dt: f32,
}

#[derive(Default)]
struct Guess {
    glide: Option<Glide>,
    timing: Timing,
    unevenness: f32,
}

impl Track {
    /// The glide of the guess that has been the more even.
    fn glide(&self) -> Option<&Glide> {
        self.likeliest().glide.as_ref()
    }

    /// Of those that are as even, the first.
    fn likeliest(&self) -> &Guess {
        let [first, others @ ..] = &self.guesses;
        others.iter().fold(first, |best, other| if other.unevenness < best.unevenness { other } else { best })
    }
}

pub fn get_pose(slots: &mut Slots) -> Isometry {
    let (position, axis, w): (Vector, Vector, f32) = (slots.get(), slots.get(), slots.get());
    isometry(position, [axis.x, axis.y, axis.z, w])
}

#[unsafe(no_mangle)]
extern "C" fn track_new() -> Box<Track> {
    Box::default()
}

#[unsafe(no_mangle)]
extern "C" fn track_free(_: Box<Track>) {}

/// Takes the tick and the collider's placement, and answers with the pose at which casts should see it, if it glides.
#[unsafe(no_mangle)]
extern "C" fn track_see(track: &mut Track) {
    let slots = &mut Slots::default();
    let (dt, is_in_fixed_loop) = (slots.get(), slots.get());
    let spans: [Option<f32>; 3] = [None, slots.get(), slots.get()];
    let (pose, offset, center) = (get_pose(slots), get_pose(slots), slots.get());
    let (is_moved_by_engine, start) = (slots.get::<bool>(), slots.get::<bool>().then(|| get_pose(slots)));
    let now = Placement { collider: ColliderId(0), body: BodyId(0), pose, offset, center };

    let before = std::mem::replace(&mut track.coming, [(!is_moved_by_engine).then_some(pose), Some(offset)]);
    let old_pose = start.or(before[0].filter(|_| !is_moved_by_engine)).unwrap_or(pose);
    let old = [old_pose, before[1].unwrap_or(offset)];
    for (place, (Guess { glide, timing, unevenness }, frame_span)) in
        track.guesses.iter_mut().zip(spans).enumerate()
    {
        glide.take_if(|glide| !glide.step(timing, track.dt));
        *timing = Timing { is_in_fixed_loop, frame_span, since_tick: None };
        let (timing, is_by_frame) = (*timing, place > 0);
        *glide = now.glide_from(old, glide.as_ref(), &timing, || is_by_frame);
        // What moves between two ticks of one frame is not moved by the frame.
        let is_refuted = |glide: &Glide| is_by_frame && frame_span.is_none() && glide.from != glide.to;
        let change = |glide: Glide| if is_refuted(&glide) { 1e3 } else { glide.unevenness(&timing, dt) };
        *unevenness = MEMORY * *unevenness + glide.map_or(0.0, change);
    }
    track.dt = dt;
    let answer = &mut Slots::default();
    answer.put(track.glide().is_some());
    if let Some(Glide { from, .. }) = track.glide() {
        answer.put(from.translation.vector).put(from.rotation.imag()).put(from.rotation.w);
    }
}

/// Takes a surface and a point on it, and answers with the surface as it glides.
#[unsafe(no_mangle)]
extern "C" fn track_carry(track: &Track) {
    let slots = &mut Slots::default();
    let (surface, point): (Surface, Vector) = (slots.get(), slots.get());
    let carry = |glide: &Glide| glide.add_to(surface, point, &track.likeliest().timing, track.dt);
    Slots::default().put(track.glide().map_or(surface, carry));
}
