//! Plays each scene that the built-in world can, and prints a hash of the bits of its trace. Machines on which the output is the
//! same can play in lockstep.

use std::hash::{DefaultHasher, Hasher};

use surefoot_conformance::{course, extra_scenes, replay, scene};
use surefoot_world::BuiltinWorld;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    for name in course().chain(extra_scenes()) {
        match replay::<BuiltinWorld>(&scene(name)?) {
            Ok(trace) => {
                let mut hasher = DefaultHasher::new();
                let numbers = trace.rows.iter().flat_map(|row| row.feet.iter().chain(&row.readings));
                numbers.for_each(|number| hasher.write_u64(number.to_bits()));
                println!("{name} {:016x}", hasher.finish());
            }
            Err(error) => println!("{name} is not played: {error}"),
        }
    }
    Ok(())
}
