//! Times contenders against each other.

use std::io::Write;
use std::time::{Duration, Instant};

use cpu_time::ProcessTime;
use rayon::prelude::*;

use crate::level::DT;
use crate::on_rapier::Surefoot;

const WARM_UP: usize = 60;
const TIMED: usize = 300;
/// Contenders take turns of this many ticks, so that a slow spell of the machine hits them alike.
const TURN: usize = 20;

/// Where a character is, and whether it is grounded.
pub type Walker = ([f32; 3], bool);

pub trait Contender {
    /// Runs the controllers and the engine's step. Returns the controllers' part, if it is apart.
    fn tick(&mut self, tick: usize) -> Option<Duration>;

    /// Empty if it senses nothing.
    fn walkers(&mut self) -> Vec<Walker>;
}

#[derive(Default)]
pub struct Score {
    whole: Vec<Duration>,
    controllers: Vec<Duration>,
    last: Vec<Walker>,
    metres: f32,
    grounded: usize,
}

fn median_ms(times: &[Duration]) -> Option<f64> {
    let mut times = times.to_vec();
    times.sort();
    times.get(times.len() / 2).map(|time| time.as_secs_f64() * 1e3)
}

impl Score {
    pub fn whole_ms(&self) -> f64 {
        median_ms(&self.whole).unwrap_or_default()
    }

    pub fn controllers_ms(&self) -> Option<f64> {
        median_ms(&self.controllers)
    }

    /// The metres that a character walked and the share of ticks that it was grounded.
    pub fn work(&self) -> Option<(f32, f32)> {
        let count = self.last.len() as f32;
        (count > 0.0).then(|| (self.metres / count, self.grounded as f32 / count / TIMED as f32))
    }

    fn record(&mut self, contender: &mut dyn Contender, tick: usize) {
        let start = ProcessTime::now();
        let (controllers, whole) = (contender.tick(tick), start.elapsed());
        let walkers = contender.walkers();
        if tick >= WARM_UP {
            self.whole.push(whole);
            self.controllers.extend(controllers);
            self.metres += walkers
                .iter()
                .zip(&self.last)
                .map(|((now, _), (was, _))| (now[0] - was[0]).hypot(now[2] - was[2]))
                .sum::<f32>();
            self.grounded += walkers.iter().filter(|(_, grounded)| *grounded).count();
        }
        self.last = walkers;
    }
}

pub fn race(title: &str, contenders: &mut [Box<dyn Contender>]) -> Vec<Score> {
    let mut scores: Vec<_> = contenders.iter().map(|_| Score::default()).collect();
    for first in (0..WARM_UP + TIMED).step_by(TURN) {
        eprint!("\r{title}: tick {first} of {}  ", WARM_UP + TIMED);
        let _ = std::io::stderr().flush();
        for (contender, score) in contenders.iter_mut().zip(&mut scores) {
            (first..first + TURN).for_each(|tick| score.record(&mut **contender, tick));
        }
    }
    eprint!("\r{:1$}\r", "", title.len() + 20);
    scores
}

/// How many times faster two threads plan than one, by the clock on the wall.
pub fn planning_speed_up(mut game: Surefoot) -> f64 {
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
