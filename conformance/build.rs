//! Embeds the scenes, and writes the macros that make a test of each.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, error::Error, fs};

/// Each set of scenes: its constant, its macro and its folder.
const SETS: [[&str; 3]; 2] =
    [["COURSE", "course_tests", "scenes"], ["EXTRA", "extra_scene_tests", "extra-scenes"]];

fn scene_names(folder: &str) -> Result<Vec<String>, Box<dyn Error>> {
    let mut names = Vec::new();
    for entry in fs::read_dir(folder)? {
        names.extend(entry?.file_name().to_string_lossy().strip_suffix(".json").map(str::to_owned));
    }
    names.sort();
    Ok(names)
}

fn main() -> Result<(), Box<dyn Error>> {
    let root = env::var("CARGO_MANIFEST_DIR")?;
    let mut code = String::new();
    for [constant, macro_name, folder] in SETS {
        println!("cargo::rerun-if-changed={folder}");
        let (mut entries, mut tests) = (String::new(), String::new());
        for name in scene_names(folder)? {
            let path = Path::new(&root).join(folder).join(format!("{name}.json"));
            writeln!(entries, "({name:?}, include_str!({path:?})),")?;
            writeln!(tests, "#[test] fn r#{}() {{ ($test)({name:?}) }}", name.replace('-', "_"))?;
        }
        writeln!(code, "const {constant}: &[(&str, &str)] = &[{entries}];")?;
        writeln!(
            code,
            "#[doc(hidden)] #[macro_export] macro_rules! {macro_name} {{ ($test:expr) => {{ {tests} }} }}"
        )?;
    }
    Ok(fs::write(PathBuf::from(env::var("OUT_DIR")?).join("scenes.rs"), code)?)
}
