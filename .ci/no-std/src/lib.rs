//! If the core pulled in `std`, this panic handler would be a second one. If it pulled in `alloc`,
//! an allocator would be missing. Either stops the build.

#![no_std]

pub use surefoot::Character;

#[panic_handler]
fn halt(_: &core::panic::PanicInfo<'_>) -> ! {
    loop {}
}
