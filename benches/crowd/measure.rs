//! Times contenders against each other.

use std::io::Write;
use std::time::Duration;

use cpu_time::ProcessTime;

pub const WARM_UP: usize = 60;
pub const TIMED: usize = 300;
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

pub fn median_ms(times: &[Duration]) -> Option<f64> {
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
    if contenders.is_empty() {
        return Vec::new();
    }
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
