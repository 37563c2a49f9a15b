//! Tells the source that this crate shares with `surefoot-avian` which Avian it is built for.

fn main() {
    println!("cargo::rustc-check-cfg=cfg(avian08)");
    // Bevy's `Reflect` derive names an operating system that Rust 1.95 does not know.
    println!("cargo::rustc-check-cfg=cfg(target_os, values(\"qnx\"))");
    println!("cargo::rustc-cfg=avian08");
}
