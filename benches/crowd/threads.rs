//! What a second thread does for planning.

use std::time::Instant;

use rayon::prelude::*;

use crate::level::DT;
use crate::measure::{Contender, TIMED, WARM_UP, median_ms};
use crate::on_rapier::Surefoot;

/// How many times faster two threads plan than one, by the clock on the wall.
pub fn rayon_speed_up(mut game: Surefoot) -> f64 {
    let pools = [1, 2].map(|threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap());
    let mut times = [Vec::new(), Vec::new()];
    for tick in 0..WARM_UP + TIMED {
        let physics = game.adapter.backend(&mut game.world);
        let (world, mut plans) = (physics.query(), [Vec::new(), Vec::new()]);
        // Whichever goes second finds the caches warm.
        for which in [tick % 2, 1 - tick % 2] {
            let crowd = game.crowd.par_iter().enumerate();
            let planning = crowd.map(|(index, character)| {
                character.plan(&world, &game.level.input(index, tick), DT).unwrap()
            });
            let start = Instant::now();
            pools[which].install(|| planning.collect_into_vec(&mut plans[which]));
            times[which].push(start.elapsed());
        }
        assert!(plans[0] == plans[1], "threads changed a plan");
        game.tick(tick);
    }
    let [one, two] = times.map(|times| median_ms(&times).unwrap_or_default());
    one / two
}

/// Bevy has one pool for a whole process, so each run is in a child of this one.
#[cfg(feature = "avian")]
pub mod bevy {
    use std::process::Command;
    use std::sync::{Arc, Mutex};
    use std::time::{Duration, Instant};

    use surefoot::avian::CharacterPolicy;
    use surefoot::avian::bevy::tasks::{ComputeTaskPool, TaskPoolBuilder};
    use surefoot::{Config, DirectPolicy, Intent, Situation, VelocityPolicy};

    use crate::level::Level;
    use crate::measure::{Contender, TIMED, WARM_UP, median_ms};
    use crate::on_avian::Avian;

    /// As [`rayon_speed_up`](super::rayon_speed_up), unless Bevy was built for one thread.
    pub fn speed_up() -> Option<f64> {
        let run = |threads: &str| {
            let child =
                Command::new(std::env::current_exe().ok()?).args(["--bevy-threads", threads]).output();
            serde_json::from_slice::<(f64, Vec<[f32; 3]>)>(&child.ok()?.stdout).ok()
        };
        let [one, two, two_again, one_again] = [run("1")?, run("2")?, run("2")?, run("1")?];
        assert!(one.1 == two.1, "threads changed a plan");
        Some((one.0 + one_again.0) / (two.0 + two_again.0))
    }

    /// Prints the median time from a tick's first plan to its last, and where everyone ends up.
    pub fn child(level: Level, threads: usize) {
        if TaskPoolBuilder::new().num_threads(2).build().thread_num() < 2 {
            return;
        }
        // The thread that waits for the pool works too, and Avian cannot do with a pool of none.
        // So the pool has one worker, and that is put to sleep for the run on one thread.
        let pool = ComputeTaskPool::get_or_init(|| TaskPoolBuilder::new().num_threads(1).build());
        if threads == 1 {
            let (send, asleep) = std::sync::mpsc::channel();
            let sleep = async move { send.send(()).map(|()| std::thread::sleep(Duration::MAX)) };
            pool.spawn(sleep).detach();
            asleep.recv().unwrap();
        }
        let mut game = Avian::new(level, Some(Config::new()));
        // Each has a stamp of its own, so that threads do not wait for each other.
        let stamps: Vec<_> = game.crowd.iter().map(|_| Arc::new(Mutex::new(Instant::now()))).collect();
        for (&entity, stamp) in game.crowd.iter().zip(stamps.clone()) {
            let stamping = CharacterPolicy::new(move |now: &Situation<'_>, intent: &mut Intent| {
                *stamp.lock().unwrap() = Instant::now();
                DirectPolicy.steer(now, intent).unwrap();
            });
            game.app.world_mut().entity_mut(entity).insert(stamping);
        }
        let span = |tick| {
            game.tick(tick);
            let times = || stamps.iter().map(|stamp| *stamp.lock().unwrap());
            times().max().unwrap() - times().min().unwrap()
        };
        let spans: Vec<_> = (0..WARM_UP + TIMED).map(span).collect();
        let places: Vec<_> = game.walkers().into_iter().map(|(feet, _)| feet).collect();
        println!("{}", serde_json::json!([median_ms(&spans), places]));
    }
}
