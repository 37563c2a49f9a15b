//! Embeds the scenes, and writes the macro that makes a test of each.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, error::Error, fs};

const FOLDERS: [(&str, &str); 2] = [("COURSE", "scenes"), ("EXTRA", "extra-scenes")];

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
    let (mut code, mut tests) = (String::new(), String::new());
    for (constant, folder) in FOLDERS {
        println!("cargo::rerun-if-changed={folder}");
        writeln!(code, "const {constant}: &[(&str, &str)] = &[")?;
        for name in scene_names(folder)? {
            let path = Path::new(&root).join(folder).join(format!("{name}.json"));
            writeln!(code, "({name:?}, include_str!({path:?})),")?;
            writeln!(tests, "#[test] fn r#{}() {{ ($test)({name:?}) }}", name.replace('-', "_"))?;
        }
        writeln!(code, "];")?;
    }
    writeln!(code, "/// Makes one test for each embedded scene, which calls `$test` with the scene's name.")?;
    writeln!(code, "#[macro_export] macro_rules! scene_tests {{ ($test:expr) => {{ {tests} }} }}")?;
    Ok(fs::write(PathBuf::from(env::var("OUT_DIR")?).join("scenes.rs"), code)?)
}
