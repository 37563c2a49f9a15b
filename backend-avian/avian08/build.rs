//! Tells the source that this crate shares with `surefoot-avian` which Avian it is built for.

fn main() {
    println!("cargo::rustc-check-cfg=cfg(avian08)");
    println!("cargo::rustc-cfg=avian08");
}
