//! Surefoot's core as WebAssembly. Each export takes its arguments from the buffer and leaves its answer there; the
//! TypeScript in `src` gives them their types, and is the API to use.

mod alone;
mod character;
mod crowd;
mod drawing;
mod input;
mod moves;
mod pieces;
mod readings;
mod snapshot;
mod track;
mod world;

use std::alloc::System;

use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

/// The bytes that are allocated now, for finding leaks.
#[unsafe(no_mangle)]
extern "C" fn live_bytes() -> usize {
    let stats = ALLOCATOR.stats();
    stats.bytes_allocated.wrapping_sub(stats.bytes_deallocated)
}

/// The answer of a call that has nothing to tell but an error.
fn done(result: surefoot_core::Result<()>) -> u32 {
    surefoot_host::answer(result, |slots, ()| slots)
}
