//! Writes `include/surefoot.h`, and adds what is new in it to `tests/layout.inc`.

use std::fs::{read_to_string, write};

fn main() -> std::io::Result<()> {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/layout.inc");
    let old = read_to_string(path)?;
    let new: String =
        surefoot_c::layout().into_iter().filter(|line| !old.contains(line)).map(|line| line + "\n").collect();
    write(path, old + &new)?;
    write(concat!(env!("CARGO_MANIFEST_DIR"), "/include/surefoot.h"), surefoot_c::header())
}
