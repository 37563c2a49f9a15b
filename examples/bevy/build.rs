//! Copies the manual's page on Bevy for `src/lib.rs`, with its games changed to run with no window.

use std::path::Path;
use std::{env, fs, io};

const PAGE: &str = "../../docs/bevy.md";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed={PAGE}");
    // A copy of this example that has no manual beside it still builds; only that test fails.
    let page =
        fs::read_to_string(PAGE).unwrap_or_else(|error| format!("```\npanic!(\"{PAGE}: {error}\");\n```"));
    let run = |block: &str| {
        let loads_files = block.split("```").next().is_some_and(|code| code.contains("AssetServer"));
        let plugins = if loads_files { "WithFiles" } else { "OneSecond" };
        format!("```rust\n# use surefoot_bevy_example::{plugins} as DefaultPlugins;{block}")
    };
    let mut parts = page.split("```rust,no_run");
    let page = parts.next().unwrap_or_default().to_owned() + &parts.map(run).collect::<String>();
    fs::write(Path::new(&env::var_os("OUT_DIR").expect("Cargo sets it")).join("bevy.md"), page)
}
