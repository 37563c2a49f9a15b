//! If the core pulled in `std`, this panic handler would be a second one, which stops the build.

#![no_std]

use core::alloc::{GlobalAlloc, Layout};

pub use surefoot::Character;

/// A static library has to name an allocator. This one is only linked, never run.
struct NoMemory;

// SAFETY: an allocator may always refuse.
unsafe impl GlobalAlloc for NoMemory {
    unsafe fn alloc(&self, _: Layout) -> *mut u8 {
        core::ptr::null_mut()
    }

    unsafe fn dealloc(&self, _: *mut u8, _: Layout) {}
}

#[global_allocator]
static ALLOCATOR: NoMemory = NoMemory;

#[panic_handler]
fn halt(_: &core::panic::PanicInfo<'_>) -> ! {
    loop {}
}
