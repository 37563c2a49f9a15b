//! Surefoot's core as WebAssembly. Values cross as lists of numbers; `src/surefoot.ts` gives them
//! their types, and is the API to use.

mod bridge;
mod character;
mod input;
mod numbers;

use std::alloc::System;

use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};
use wasm_bindgen::prelude::*;

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

/// The bytes that are allocated now, for finding leaks.
#[wasm_bindgen(js_name = liveBytes)]
pub fn live_bytes() -> usize {
    let stats = ALLOCATOR.stats();
    stats.bytes_allocated.wrapping_sub(stats.bytes_deallocated)
}
