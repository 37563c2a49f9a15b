//! A lightyear server and a predicting client in one process, on a bad network and a simulated clock.

#[path = "../../bevy/headless.rs"]
mod headless;
mod peers;
mod protocol;
mod session;
mod wire;

use bevy::prelude::*;
use clap::Parser;
use protocol::Pad;
use session::{Report, Session};

/// Runs a lightyear server and a predicting client, with no window, and reports the corrections and the traffic.
#[derive(Parser)]
struct Args {
    /// The delay in each direction, in milliseconds
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u16).range(..=250))]
    delay: u16,
    /// The packets that are lost in each direction, in percent
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u8).range(..=50))]
    loss: u8,
    /// What the choice of lost packets starts from
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Go back to the server's state with each packet, also when the prediction was right
    #[arg(long)]
    always_roll_back: bool,
}

/// Runs to and fro over the stairs in curves, with short jumps, long ones and double ones. It stops for the last second,
/// in which the server catches up.
fn run_about(frame: usize) -> Pad {
    if frame >= 1140 {
        return Pad::default();
    }
    let forward = if frame % 480 < 240 { 100 } else { -100 };
    let aside = (40.0 * ops::sin(frame as f32 / 30.0)) as i8;
    Pad { stick: [forward, aside], jump: matches!(frame % 330, 10..14 | 200..230 | 240..260) }
}

/// Plays 20 seconds alone, and then 3 in which the server knocks the character aside.
fn play(args: &Args) -> [Report; 2] {
    let mut session = Session::connect(args);
    let alone = session.play(1200, run_about);
    session.knock(Vec3::new(0.0, 3.0, 6.0));
    [alone, session.play(180, |_| Pad::default())]
}

fn main() {
    let [alone, knocked] = play(&Args::parse());
    println!("Running, jumping and climbing stairs:\n{alone}\nKnocked back by the server:\n{knocked}");
}

#[test]
fn only_what_the_client_cannot_know_is_corrected_and_that_smoothly() {
    let [alone, knocked] = play(&Args::parse_from(["lightyear"]));
    assert!(alone.highest_ground > 1.7 && alone.jumps >= 9, "{alone}");
    assert!(alone.largest_correction <= 0.01 && alone.gap < 0.01 && alone.state_bytes < 100.0, "{alone}");
    assert!(knocked.largest_correction > 0.5 && knocked.gap < 0.01, "{knocked}");
    assert!(knocked.largest_stride < knocked.largest_correction / 4.0, "{knocked}");
}
